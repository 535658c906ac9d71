package physics

import (
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/geom"
)

func TestPocketCapturesBallAlongItsAxis(t *testing.T) {
	for _, table := range newStandardTables(t) {
		for _, p := range table.Pockets {
			from := p.Mouth.AddScaled(p.Axis, -0.4)
			for _, speed := range []float64{0.5, 8} {
				actual := mustStrike(t, table, Shot{Speed: speed, Aim: p.Axis.Heading()}, table.Rest(from.X, from.Y)).Balls[0]
				if actual.State != Pocketed || actual.Pocket != p.ID {
					t.Errorf("%s, %v at %v m/s: %+v", table.Name, p.ID, speed, actual)
				}
			}
		}
	}
}

func TestFrozenBallPassesSidePocketAlongRail(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	result := mustStrike(t, table, Shot{Speed: 1}, table.Rest(0.5, poolRadius))
	if actual := result.Balls[0]; actual.State != Pocketed || actual.Pocket != FootRight {
		t.Errorf("got %+v, expected pocketed in foot-right", actual)
	}
}

func TestPocketAllowsRattleAndRestOnShelf(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	rattleCount := 0
	for aim := -9.0; aim < -3; aim += 0.1 {
		result := mustStrike(t, table, Shot{Speed: 4, Aim: aim}, table.Rest(1.9, 0.1))
		jawHitCount := 0
		for _, e := range result.Events {
			if e.Jaw && e.T < 0.3 {
				jawHitCount++
			}
		}
		if _, isOnTable := result.Track(nil, 0).At(0.4); jawHitCount >= 2 && isOnTable {
			rattleCount++
		}
	}
	if rattleCount == 0 {
		t.Error("no shot at 4 m/s along the rail hit two jaws and stayed on the table")
	}

	p := table.Pockets[FootLeft]
	nearHole := p.Hole.AddScaled(p.Axis, -p.Radius-0.002)
	b := table.Rest(nearHole.X, nearHole.Y)
	if actual := mustRun(t, table, b).Balls[0]; actual != b {
		t.Errorf("ball 2 mm from the hole: got %+v, expected it unchanged", actual)
	}
	if actual := mustStrike(t, table, Shot{Speed: 0.03, Aim: 45}, b).Balls[0]; actual.State != Pocketed {
		t.Errorf("ball struck at 0.03 m/s: got %+v, expected pocketed", actual)
	}
}

func TestJumpShotClearsBallOrRail(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	jump := mustStrike(t, table, Shot{Speed: 3, Elevation: 45}, table.Rest(0.3, 0.6), table.Rest(0.6, 0.6))
	if landing := findSegmentAfter(t, jump, 0, CushionHit); landing.Pos.X < 2 || jump.Events[2].Kind != SlateHit || jump.Events[2].Pos.X < 0.66 {
		t.Errorf("the jump did not clear the ball: %+v", jump.Events[:4])
	}
	if actual := mustStrike(t, table, Shot{Speed: 7, Elevation: 35}, table.Rest(2.1, 0.6)).Balls[0]; actual.State != Off {
		t.Errorf("jump at 7 m/s toward the rail: got %+v, expected Off", actual)
	}
}

func TestSideSpinCausesSwerveAndChangesRebound(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	swerve := mustStrike(t, table, Shot{Speed: 1.5, Elevation: 20, Side: 0.4}, table.Rest(0.3, 0.6))
	if start, rolling := findSegmentAfter(t, swerve, 0, Strike).Vel.Y, findSegmentAfter(t, swerve, 0, Roll).Vel.Y; start <= 0 || rolling >= 0 {
		t.Errorf("right side should squirt left and swerve right: %v, then %v", start, rolling)
	}
	for _, side := range []float64{0.4, -0.4} {
		rebound := findSegmentAfter(t, mustStrike(t, table, Shot{Speed: 1.5, Side: side}, table.Rest(2, 0.6)), 0, CushionHit).Vel
		if rebound.Y*side >= 0 {
			t.Errorf("side %v: got rebound velocity %v, expected Y of the opposite sign", side, rebound)
		}
	}
}

func TestCaromCornerReflectsBall(t *testing.T) {
	table := newStandardTable(t, "carom")
	result := mustStrike(t, table, Shot{Speed: 1, Aim: 225}, table.Rest(0.5, 0.5))
	if b, _ := result.Track(nil, 0).At(1.5); b.Pos.X < 0.1 || b.Pos.Y < 0.1 || checkInvariants(table, result) != nil {
		t.Errorf("got position %v at 1.5 s, expected a valid path at least 0.1 m from both cushions", b.Pos)
	}
}

func TestFrozenBallStruckIntoCushionStaysOnTable(t *testing.T) {
	for _, table := range newStandardTables(t) {
		for _, shot := range []Shot{{Speed: 0.2, Top: 0.5}, {Speed: 3}, {Speed: 15, Top: 0.5}, {Speed: 2, Elevation: 10}} {
			shot.Aim = 270
			result := mustStrike(t, table, shot, table.Rest(0.6, table.BallRadius))
			if err := checkInvariants(table, result); err != nil || result.Balls[0].State != OnTable {
				t.Errorf("%s, %+v: %+v, %v", table.Name, shot, result.Balls[0], err)
			}
		}
	}
}

func TestTimeOfImpactOfTwoRollingBalls(t *testing.T) {
	table := newLargeTable(t, setClothFriction(0.2, 0.01))
	result := mustRun(t, table, newMovingBall(table, 50, 0.6, 1), newMovingBall(table, 50.1+2*poolRadius, 0.4, 1))
	expectNear(t, "time of the collision", findSegmentAfter(t, result, 0, BallHit).Start, 0.5, 1e-7)
}

func TestRepeatedContactsTerminateWithoutEnergyGain(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	for _, lastX := range []float64{1.5, table.Length - poolRadius} {
		row := []Ball{table.Rest(lastX-0.6, 0.6)}
		for i := range 5 {
			row = append(row, table.Rest(lastX-float64(i)*2*poolRadius, 0.6))
		}
		result := mustStrike(t, table, Shot{Speed: 2, Top: 0.5}, row...)
		if err := checkInvariants(table, result); err != nil || result.EventCount > 1000 {
			t.Errorf("%d events, %v", result.EventCount, err)
		}
	}
}

func TestRunResolvesSimultaneousDrops(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	left, right := table.Rest(1.27, 0.835), table.Rest(1.27, 0.435)
	left.Vel.Y, right.Vel.Y = 1, -1
	result := mustRun(t, table, left, right)
	if result.Balls[0].Pocket != SideLeft || result.Balls[1].Pocket != SideRight || countEvents(result, Drop) != 2 {
		t.Errorf("got %+v, expected one ball in each side pocket", result.Balls)
	}
}

func TestContactIslandSplitsFrozenPairSymmetrically(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	for _, speed := range []float64{0.3, 2, 8} {
		result := mustStrike(t, table, Shot{Speed: speed}, table.Rest(1, 0.635), table.Rest(1.2, 0.635+poolRadius), table.Rest(1.2, 0.635-poolRadius))
		left, right := findSegmentAfter(t, result, 1, BallHit).Vel, findSegmentAfter(t, result, 2, BallHit).Vel
		expectNear(t, "difference of x velocities", left.X-right.X, 0, 1e-6)
		expectNear(t, "sum of y velocities", left.Y+right.Y, 0, 1e-6)
		expectNear(t, "cue ball's y velocity", findSegmentAfter(t, result, 0, BallHit).Vel.Y, 0, 1e-6)
	}
}

func TestCheckRejectsInvalidLayouts(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	hole := table.Pockets[SideLeft].Hole
	for expected, b := range map[error]Ball{
		ErrOutside:    table.Rest(-0.1, 0.5),
		ErrInCushion:  table.Rest(0.5, poolRadius-11e-6),
		ErrOverPocket: table.Rest(hole.X, hole.Y),
		ErrOverlap:    table.Rest(1+2*poolRadius-11e-6, 1),
		nil:           table.Rest(1+2*poolRadius-9e-6, 1),
	} {
		if err := table.Check([]Ball{table.Rest(1, 1), b}); !errors.Is(err, expected) {
			t.Errorf("got %v, expected %v", err, expected)
		}
	}
	if err := table.Check([]Ball{table.Rest(math.NaN(), 1)}); !errors.Is(err, ErrOutside) {
		t.Errorf("x = NaN: got %v, expected ErrOutside", err)
	}
}

func TestNewTableRejectsInvalidFrictionByName(t *testing.T) {
	for _, value := range []float64{0, -0.1, math.NaN(), math.Inf(1)} {
		for name, modify := range map[string]func(*Params){"slide_friction": setClothFriction(value, 0.01), "roll_friction": setClothFriction(0.2, value)} {
			spec, _ := Standard("carom")
			modify(&spec.Params)
			if _, err := NewTable(spec); err == nil || !strings.Contains(err.Error(), name) {
				t.Errorf("%s = %v: got %v, expected an error with that name", name, value, err)
			}
		}
	}
}

func TestStrikeReturnsErrEndlessAtEventLimit(t *testing.T) {
	table := newModifiedTable(t, "carom", func(s *Spec) {
		s.Params = newPoolParams()
		setClothFriction(1e-9, 1e-9)(&s.Params)
		s.Params.CushionRestitution, s.Params.CushionFriction = Constant(1), 0
	})
	if _, err := NewSimulator(table).Strike([]Ball{table.Rest(1, 1)}, 0, Shot{Speed: 5}, Positions); !errors.Is(err, ErrEndless) {
		t.Errorf("got %v, expected ErrEndless", err)
	}
}

func TestLiftReturnsMinClearingElevation(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	layout := []Ball{table.Rest(1.8, 0.6), table.Rest(1.7, 0.6)}
	shot, ok := table.Lift(layout, 0, Shot{Speed: 1})
	axis := geom.NewDirection(shot.Elevation)
	expectNear(t, "distance between the cue's axis and the ball behind", 0.1*axis.Y, poolRadius+CueTipRadius, 0.001)
	lower := shot
	lower.Elevation -= 0.1
	if !ok || !table.Clears(layout, 0, shot) || table.Clears(layout, 0, lower) {
		t.Errorf("%v° is not the minimum elevation that clears", shot.Elevation)
	}
	if unobstructed, _ := table.Lift(layout[:1], 0, Shot{Speed: 1}); unobstructed.Elevation != 0 {
		t.Errorf("no obstacle: got elevation %v°, expected 0", unobstructed.Elevation)
	}
	centre, _ := table.Lift([]Ball{table.Rest(poolRadius, 0.6)}, 0, Shot{Speed: 1})
	follow, _ := table.Lift([]Ball{table.Rest(poolRadius, 0.6)}, 0, Shot{Speed: 1, Top: 0.35})
	if centre.Elevation < 15 || follow.Elevation > 5 {
		t.Errorf("ball on the rail: got elevation %v° for centre ball and %v° for follow, expected at least 15 and at most 5", centre.Elevation, follow.Elevation)
	}
}

func TestCastReturnsNearestObstacle(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	layout := []Ball{table.Rest(1, 0.6), table.Rest(2, 0.6), table.Rest(1.5, 0.6+poolRadius)}
	if hit := table.Cast(layout, 0, layout[0].Pos, geom.NewDirection(0)); hit.Kind != BallHit || hit.Index != 2 || math.Abs(hit.Normal.Heading()+150) > 1e-6 {
		t.Errorf("toward +x: got %+v, expected ball 2", hit)
	}
	if hit := table.Cast(layout, 0, layout[0].Pos, geom.NewDirection(180)); hit.Kind != CushionHit || math.Abs(hit.Ghost.X-poolRadius) > 1e-9 {
		t.Errorf("toward -x: got %+v, expected the head cushion", hit)
	}
	if hit := table.Cast(nil, -1, geom.Vec{X: 1.27, Y: 0.6}, geom.NewDirection(90)); hit.Kind != Drop || hit.Index != int(SideLeft) {
		t.Errorf("toward +y: got %+v, expected the side-left pocket", hit)
	}
}
