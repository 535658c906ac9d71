package aim

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

var testBallIDs = []string{"cue", "1", "2"}

type shotFixture struct {
	table  *physics.Table
	balls  []physics.Ball
	shot   physics.Shot
	result *physics.Result
}

func simulateShot(t *testing.T, shot physics.Shot, positions ...[2]float64) shotFixture {
	t.Helper()
	table, _ := physics.StandardTable("pool-9ft")
	s := shotFixture{table: table, shot: shot}
	for _, p := range positions {
		s.balls = append(s.balls, table.Rest(p[0], p[1]))
	}
	var err error
	if s.result, err = physics.NewSimulator(table).Strike(s.balls, 0, shot, physics.Paths); err != nil {
		t.Fatal(err)
	}
	return s
}

func (s shotFixture) buildGuide(level AidLevel) Guide {
	return BuildGuide(testBallIDs[:len(s.balls)], 0, s.result, level)
}

func (s shotFixture) describeAim(level AidLevel) string {
	return DescribeAim(s.table, testBallIDs[:len(s.balls)], s.balls, 0, s.shot, new(s.buildGuide(level))).String()
}

func convertToVec(p [3]float64) geom.Vec { return geom.Vec{X: p[0], Y: p[1], Z: p[2]} }

func computeLineLength(line GuideLine) (metres float64) {
	for i := 1; i < len(line.Points); i++ {
		metres += convertToVec(line.Points[i]).Sub(convertToVec(line.Points[i-1])).Len()
	}
	return metres
}

// simulateStraightPot pots the 1 in the left side pocket from 0.57 m.
func simulateStraightPot(t *testing.T) shotFixture {
	return simulateShot(t, physics.Shot{Speed: 2, Aim: 90, Top: -0.45}, [2]float64{1.27, 0.4}, [2]float64{1.27, 0.7})
}

func TestBuildGuideShowsOnlyWhatEachLevelAllows(t *testing.T) {
	s := simulateStraightPot(t)
	contactDistance := 0.3 - 2*s.table.BallRadius
	if noAidsGuide := s.buildGuide(NoAids); noAidsGuide.Ghost != nil || noAidsGuide.Lines != nil || noAidsGuide.ShowsFirstHit {
		t.Errorf("NoAids: got %+v, expected an empty guide", noAidsGuide)
	}
	ghost := s.buildGuide(GhostBall)
	if len(ghost.Lines) != 1 || math.Abs(computeLineLength(ghost.Lines[0])-contactDistance) > 1e-4 || ghost.Ghost.Ball != "1" {
		t.Errorf("GhostBall: got %+v, expected one line to the contact with the 1", ghost)
	}
	shortGuide := s.buildGuide(ShortLines)
	if cue, object := shortGuide.Lines[0], shortGuide.Lines[1]; math.Abs(computeLineLength(object)-shortLineLength) > 1e-4 || object.Role != ObjectBall ||
		object.Pocket != "" || computeLineLength(cue) > contactDistance+shortLineLength+1e-4 || computeLineLength(cue) < contactDistance+0.1 {
		t.Errorf("ShortLines: got %+v, expected both lines truncated after the contact", shortGuide)
	}
	if fullGuide := s.buildGuide(WholePaths); fullGuide.Lines[1].Pocket != "side-left" {
		t.Errorf("WholePaths: got %+v, expected the 1 to end in side-left", fullGuide)
	}
}

func TestBuildGuideShowsCushionRebound(t *testing.T) {
	from, shot := [2]float64{0.5, 0.6}, physics.Shot{Speed: 2, Aim: 55}
	emptyTableGuide := simulateShot(t, shot, from).buildGuide(GhostBall)
	line := emptyTableGuide.Lines[0].Points
	if end := line[len(line)-1]; emptyTableGuide.Bank == nil || emptyTableGuide.Ghost.X != emptyTableGuide.Bank[0] || emptyTableGuide.Bank[1] < 1.24 || end[1] > 0.03 || emptyTableGuide.ShowsFirstHit {
		t.Fatalf("got %+v, expected a line from the left cushion to the right one", emptyTableGuide)
	}
	reboundMidpoint := convertToVec(line[len(line)-1]).Add(geom.Vec{X: emptyTableGuide.Bank[0], Y: emptyTableGuide.Bank[1]}).Scale(0.5)
	s := simulateShot(t, shot, from, [2]float64{reboundMidpoint.X, reboundMidpoint.Y})
	if kickGuide := s.buildGuide(GhostBall); *kickGuide.Bank != *emptyTableGuide.Bank || kickGuide.Ghost.Ball != "1" || !kickGuide.ShowsFirstHit {
		t.Errorf("with a ball on the rebound path: got %+v, expected the same bank and a hit on the 1", kickGuide)
	}
	if text := s.describeAim(GhostBall); !strings.Contains(text, "off the left cushion, hits the 1") {
		t.Errorf("got %q, expected a kick off the left cushion", text)
	}
}

func TestBuildGuideLinesMatchSimulationAndGhostOverlapsNoBall(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for range 200 {
		shot := physics.Shot{
			Speed: geom.SampleUniform(random, 0.2, 5), Aim: geom.SampleUniform(random, -15, 15), Elevation: 60 * math.Pow(random.Float64(), 3),
			Side: geom.SampleUniform(random, -0.35, 0.35), Top: geom.SampleUniform(random, -0.35, 0.35),
		}
		s := simulateShot(t, shot, [2]float64{1, 0.6}, [2]float64{1.4, 0.62}, [2]float64{1.42, 0.55})
		for _, level := range []AidLevel{GhostBall, WholePaths} {
			ghost := s.buildGuide(level).Ghost
			for _, ball := range s.balls[1:] {
				if gap := ball.Pos.Sub(geom.Vec{X: ghost.X, Y: ghost.Y, Z: ghost.Z}).Len() - 2*s.table.BallRadius; gap < -2e-5 {
					t.Fatalf("%+v: the ghost overlaps a ball by %v m", shot, -gap)
				}
			}
		}
		for _, line := range s.buildGuide(WholePaths).Lines {
			track := s.result.Track(nil, slices.Index(testBallIDs, line.Ball))
			for step := range 51 {
				ball, _ := track.At(s.result.Duration * float64(step) / 50)
				minDistance := math.Inf(1)
				for i := 1; i < len(line.Points); i++ {
					minDistance = min(minDistance, ball.Pos.NearestOnSegment(convertToVec(line.Points[i-1]), convertToVec(line.Points[i])).Sub(ball.Pos).Len())
				}
				if !(minDistance < 2*maxChordError) {
					t.Fatalf("%+v: ball %s passes %v m from its line", shot, line.Ball, minDistance)
				}
			}
		}
	}
}

func TestDescribeAimRevealsNoMoreThanGuide(t *testing.T) {
	pot := simulateStraightPot(t)
	for level, expected := range map[AidLevel]string{
		NoAids:     "Aim 90.0°, towards the 1.",
		GhostBall:  "Aim 90.0°, hits the 1 full. It heads straight for the side left pocket.",
		WholePaths: "Aim 90.0°, hits the 1 full. The 1 drops in the side left pocket.",
	} {
		if actual := pot.describeAim(level); !strings.HasPrefix(actual, expected) {
			t.Errorf("%s: got %q, expected %q", level, actual, expected)
		}
	}
	cutLeft := simulateShot(t, physics.Shot{Speed: 2, Aim: -271}, [2]float64{1.27, 0.4}, [2]float64{1.27, 0.7})
	if actual := cutLeft.describeAim(GhostBall); !strings.HasPrefix(actual, "Aim 89.0°, hits the 1 with a cut of 5° to the left. It heads 4.3° left of the side left") {
		t.Errorf("got %q, expected a 5° cut to the left", actual)
	}
	if actual := simulateShot(t, physics.Shot{Speed: 0.1}, [2]float64{1, 0.6}, [2]float64{2, 0.6}).describeAim(ShortLines); actual != "Aim 0.0°. No ball is hit." {
		t.Errorf("got %q, expected no hit", actual)
	}
}

func TestDescribeLayoutListsTargetsFirst(t *testing.T) {
	table, _ := physics.StandardTable("pool-9ft")
	referee, _ := rules.New(rules.NineBall, table, rules.Options{})
	state := referee.Rack(1, 0)
	state.Balls.PutBall(rules.Cue, rules.Point{X: 0.5, Y: 0.3})
	state.Balls.PutBall(1, rules.Point{X: 0.5, Y: 1})
	const expected = "The cue ball is at 50, 30. Balls on: The 1 at 50, 100, 70 away at 90°. Other balls: "
	if actual := DescribeLayout(table, &state); !strings.Contains(actual.String(), expected) || strings.Count(actual.String(), "away") != 9 {
		t.Errorf("got %q, expected 9 distances and %q", actual, expected)
	}
}
