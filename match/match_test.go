package match

import (
	"encoding/json/v2"
	"errors"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/aim"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func newTestMatch(t testing.TB, settings Settings) *Match {
	t.Helper()
	settings = settings.WithDefaults()
	spec, _ := physics.Standard(settings.Game.Table())
	gameContext, err := NewGameContext(settings, spec)
	if err != nil {
		t.Fatal(err)
	}
	return NewMatch(NewMatchSetup(settings, gameContext, 1, 0, time.Time{}), gameContext)
}

func playAndApply(t testing.TB, m *Match, player rules.Player, move Move) (*Match, *LogEntry) {
	t.Helper()
	entry, err := m.PlayMove(player, move, time.Time{})
	if err != nil {
		t.Fatal(err)
	}
	return m.ApplyEntry(m.Seq, entry), entry
}

var breakShot = Move{Place: &rules.Point{X: 0.5, Y: 0.6}, Shot: &StrokeRequest{Speed: 7, Aim: 1.4, Side: 0.1}}

func TestRaceFollowsBreakOrderUntilWon(t *testing.T) {
	for order, expected := range map[BreakOrder][]rules.Player{AlternateBreaks: {0, 1, 0, 1}, WinnerBreaks: {0, 0, 1, 0}} {
		m := newTestMatch(t, Settings{Game: rules.NineBall, Race: 3, Break: order})
		var breakers []rules.Player
		var racks []rules.BallLayout
		for _, loser := range []rules.Player{1, 0, 1, 1} {
			if m.State.IsOver() {
				if _, err := m.PlayMove(0, breakShot, time.Time{}); err == nil || !strings.Contains(err.Error(), "next") {
					t.Errorf("shot between racks: got error %v, expected ErrRackOver", err)
				}
				m, _ = playAndApply(t, m, loser, Move{Next: true})
			}
			if slices.Contains(racks, m.State.Balls) {
				t.Errorf("rack %d duplicates an earlier rack", m.RackNumber)
			}
			breakers, racks = append(breakers, m.State.Turn), append(racks, m.State.Balls)
			m, _ = playAndApply(t, m, loser, Move{Concede: true})
		}
		if !slices.Equal(breakers, expected) || m.Winner != 0 || m.RacksWon != [2]int{3, 1} || m.RackNumber != 4 {
			t.Errorf("%s: got breakers %v, winner %d and racks %v; expected %v, 0 and [3 1]", order, breakers, m.Winner, m.RacksWon, expected)
		}
		if _, err := m.PlayMove(0, Move{Next: true}, time.Time{}); !errors.Is(err, rules.ErrGameOver) {
			t.Errorf("next rack after the match: got error %v, expected ErrGameOver", err)
		}
	}
}

func TestForfeitEndsMatchDuringOrBetweenRacks(t *testing.T) {
	duringRack := newTestMatch(t, Settings{Race: 5})
	betweenRacks, _ := playAndApply(t, duringRack, 0, Move{Concede: true})
	for _, m := range []*Match{duringRack, betweenRacks} {
		if m, _ = playAndApply(t, m, 1, Move{Forfeit: true}); m.Winner != 0 || !m.State.IsOver() {
			t.Errorf("got state %+v, expected a finished rack and winner 0", m.MatchState)
		}
	}
}

func TestPlayMoveAcceptsOnlyForfeitAtMoveLimit(t *testing.T) {
	m := newTestMatch(t, Settings{})
	m.Seq = MaxMoves - 1
	if _, err := m.PlayMove(0, breakShot, time.Time{}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got error %v, expected the move limit", err)
	}
	if m, _ = playAndApply(t, m, 0, Move{Forfeit: true}); m.Seq != MaxMoves {
		t.Errorf("got %d moves, expected MaxMoves", m.Seq)
	}
}

func TestPlayMoveRejectsShotTooLongToStore(t *testing.T) {
	settings := Settings{Game: rules.ThreeCushion}.WithDefaults()
	frictionlessSpec, _ := physics.Standard("carom")
	frictionlessSpec.Params.SlideFriction, frictionlessSpec.Params.RollFriction = 1e-6, physics.Constant(1e-6)
	frictionlessSpec.Params.CushionRestitution, frictionlessSpec.Params.CushionFriction = physics.Constant(1), 0
	gameContext, err := NewGameContext(settings, frictionlessSpec)
	if err != nil {
		t.Fatal(err)
	}
	m := NewMatch(NewMatchSetup(settings, gameContext, 1, 0, time.Time{}), gameContext)
	if _, err := m.PlayMove(0, Move{Shot: &StrokeRequest{Speed: 3, Aim: 20}}, time.Time{}); err == nil || !strings.Contains(err.Error(), "too long") {
		t.Errorf("got error %v, expected errShotTooLong", err)
	}
}

func TestConsecutiveTimeoutsResetAfterShot(t *testing.T) {
	m, _ := playAndApply(t, newTestMatch(t, Settings{Game: rules.NineBall}), 0, Move{Timeout: true})
	if m, _ = playAndApply(t, m, 1, Move{Timeout: true}); m.ConsecutiveTimeouts != 2 {
		t.Errorf("got %d consecutive timeouts, expected 2", m.ConsecutiveTimeouts)
	}
	if m, _ = playAndApply(t, m, 0, breakShot); m.ConsecutiveTimeouts != 0 {
		t.Errorf("after a shot: got %d consecutive timeouts, expected 0", m.ConsecutiveTimeouts)
	}
}

// computePosition evaluates path at time t, as the client does.
func computePosition(path TrackPath, t, radius float64) geom.Vec {
	var fields [segmentFieldCount]float64
	for _, segment := range path.Segments {
		if segment[0] <= t {
			clear(fields[copy(fields[:], segment):])
		}
	}
	dt := t - fields[0]
	evaluateParabola := func(p, v, a float64) float64 { return p + v*dt + a*dt*dt/2 }
	return geom.Vec{X: evaluateParabola(fields[1], fields[3], fields[5]), Y: evaluateParabola(fields[2], fields[4], fields[6]), Z: radius + evaluateParabola(fields[13], fields[14], fields[15])}
}

func TestBuildTrackMatchesEngineWithinHalfMillimetre(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, game := range []rules.Game{rules.Casual, rules.Snooker, rules.ThreeCushion} {
		m := newTestMatch(t, Settings{Game: game})
		table := m.Referee.Table()
		balls := m.Referee.AppendPhysicsBalls(nil, m.State, m.Referee.Prompt(m.State).DefaultPlacement)
		for range 20 {
			shot := physics.Shot{
				Speed: geom.SampleUniform(random, 2, 8), Aim: geom.SampleUniform(random, -5, 10), Elevation: 30 * math.Pow(random.Float64(), 3),
				Side: geom.SampleUniform(random, -0.3, 0.3), Top: geom.SampleUniform(random, -0.3, 0.3),
			}
			result, err := physics.NewSimulator(table).Strike(balls, 0, shot, physics.Paths)
			if err != nil {
				t.Fatal(err)
			}
			track := BuildTrack(table, m.BallIDs, result)
			for ball, path := range track.Paths {
				for step := range 101 {
					sampleTime := track.Duration * float64(step) / 100
					expected, isOnTable := result.Track(nil, ball).At(sampleTime)
					if positionError := computePosition(path, sampleTime, table.BallRadius).Sub(expected.Pos).Len(); isOnTable && positionError > 0.0005 {
						t.Fatalf("%s, %+v: ball %s has a position error of %v m at %v s", game, shot, path.Ball, positionError, sampleTime)
					}
				}
				if hasLeftTable := result.Balls[ball].State != physics.OnTable; hasLeftTable != (path.End != "") {
					t.Fatalf("ball %s: End is %q, which contradicts the simulation", path.Ball, path.End)
				}
			}
			if first := track.Events[0]; first.Kind != "strike" || first.Speed <= 0 {
				t.Fatalf("got first event %+v, expected a strike with positive speed", first)
			}
		}
	}
}

// newMidgameMatch returns eight-ball with the 3 near the left side pocket, the 11 near the right one, and player 0 on solids.
func newMidgameMatch(t *testing.T, aids aim.AidLevel) *Match {
	m := newTestMatch(t, Settings{Game: rules.EightBall, Aids: aids})
	state := &m.State
	state.IsOpeningShot, state.InHand, state.Groups = false, rules.NotInHand, [2]rules.Group{rules.Solids, rules.Stripes}
	state.Balls.PutBall(rules.Cue, rules.Point{X: 1.27, Y: 0.635})
	state.Balls.PutBall(3, rules.Point{X: 1.27, Y: 1})
	state.Balls.PutBall(11, rules.Point{X: 1.27, Y: 0.3})
	*state.Balls.GetBall(5) = rules.BallState{ID: 5, Status: rules.Pocketed}
	return m
}

func TestAutoCallUsesCallInferredByPreview(t *testing.T) {
	m, expected := newMidgameMatch(t, aim.ShortLines), Call{3, "side-left"}
	pot := Move{Shot: &StrokeRequest{Speed: 1.5, Aim: 90, Top: -0.3}}
	if preview := m.PreviewMove(pot); *preview.Call != expected || preview.Warning.String() != "" || preview.BallSpeed < 1.5 {
		t.Errorf("got preview %+v, expected the inferred call and no warning", preview)
	}
	if _, err := m.PlayMove(0, pot, time.Time{}); err == nil {
		t.Error("got no error, expected one for the missing call")
	}
	pot.AutoCall = true
	if after, entry := playAndApply(t, m, 0, pot); *entry.Shot.Call != expected || after.State.Turn != 0 || len(entry.Shot.Track.Paths) != 15 {
		t.Errorf("got call %+v and ruling %q, expected the inferred call to be made", entry.Shot.Call, entry.Ruling.Reason)
	}
	pot.Call = &Call{3, "foot-left"}
	if after, entry := playAndApply(t, m, 0, pot); *entry.Shot.Call != *pot.Call || after.State.Turn != 1 {
		t.Errorf("got call %+v, expected the explicit call to be kept and missed", entry.Shot.Call)
	}
}

func TestPreviewMoveWarnsOfFoulUnlessAidsAreOff(t *testing.T) {
	atStripe := Move{Shot: &StrokeRequest{Speed: 1, Aim: -90}}
	if preview := newMidgameMatch(t, aim.GhostBall).PreviewMove(atStripe); !strings.Contains(preview.Warning.String(), "the 11") {
		t.Errorf("got warning %q, expected one about the 11", preview.Warning)
	}
	if preview := newMidgameMatch(t, aim.NoAids).PreviewMove(atStripe); preview.Warning.String() != "" || preview.Ghost != nil || preview.Lines != nil || preview.Call == nil {
		t.Errorf("without aids: got preview %+v, expected a call but no warning or guide", preview)
	}
}

func TestPreviewMoveChecksPlacementAndCueClearance(t *testing.T) {
	m := newTestMatch(t, Settings{})
	outside := m.PreviewMove(Move{Place: &rules.Point{X: 1.5, Y: 0.6}})
	if !strings.Contains(outside.ErrorMessage.String(), "kitchen") || m.PreviewMove(Move{Place: outside.NearestPlacement}).ErrorMessage.String() != "" {
		t.Errorf("got %+v, expected a kitchen error and a legal nearest placement", outside)
	}
	nearRail := Move{Place: &rules.Point{X: 0.05, Y: 0.6}, Shot: &StrokeRequest{Speed: 3, Elevation: new(0.0)}}
	if m.PreviewMove(nearRail).HasClearance {
		t.Error("got clearance for a level cue near the rail, expected none")
	}
	nearRail.Shot.Lift = true
	lifted := m.PreviewMove(nearRail)
	if _, entry := playAndApply(t, m, 0, nearRail); !lifted.HasClearance || lifted.Elevation < 1 || entry.Shot.Stroke.Elevation != lifted.Elevation {
		t.Errorf("got elevation %v° in the preview and %v° in the shot, expected the same, at least 1°", lifted.Elevation, entry.Shot.Stroke.Elevation)
	}
}

func FuzzCheckRecordAcceptsOnlyPlayableRecords(f *testing.F) {
	for _, game := range rules.ListGames() {
		m := newTestMatch(f, Settings{Game: game})
		_, entry := playAndApply(f, m, 0, Move{Place: m.Referee.Prompt(m.State).DefaultPlacement, Shot: &StrokeRequest{Speed: 0.1}})
		seed, _ := json.Marshal(GameRecord{MatchSetup: *m.MatchSetup, Moves: []LogEntry{*entry}})
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		var record GameRecord
		if json.Unmarshal(data, &record) != nil || record.UpgradeAndCheck() != nil {
			return
		}
		gameContext, _ := NewGameContext(record.Settings, record.Table)
		m := NewMatch(&record.MatchSetup, gameContext)
		m.MatchState = *record.GetStateBefore(len(record.Moves))
		prompt := m.Referee.Prompt(m.State)
		moves := []Move{{Next: true}, {Timeout: true}, {Place: prompt.DefaultPlacement, AutoCall: true, Shot: &StrokeRequest{Speed: 3}}}
		for _, choice := range prompt.Choices {
			moves = append(moves, Move{Choose: choice.ID})
		}
		hasLegalMove := m.IsOver()
		for _, move := range moves {
			m.PreviewMove(move)
			_, err := m.PlayMove(m.State.Turn, move, time.Time{})
			hasLegalMove = hasLegalMove || err == nil
		}
		if !hasLegalMove {
			t.Error("got no legal move in an unfinished match")
		}
	})
}

func FuzzPlayMoveReturnsValidEntryOrError(f *testing.F) {
	for _, seed := range []string{
		`{"place":{"x":0.5,"y":0.6},"shot":{"speed":15,"aim":1e308,"elevation":89.9,"side":0.3},"auto_call":true}`,
		`{"place":{"x":1e308,"y":-1e308},"shot":{"speed":1e-300,"aim":0}}`,
		`{"place":{"x":0.5,"y":0.6},"shot":{"speed":5e-324,"aim":-1e17,"lift":true},"call":{"ball":"3","pocket":"side-left"}}`,
	} {
		f.Add([]byte(seed))
	}
	m := newTestMatch(f, Settings{Game: rules.EightBall, Aids: aim.WholePaths})
	f.Fuzz(func(t *testing.T, data []byte) {
		var move Move
		if json.Unmarshal(data, &move) != nil {
			return
		}
		if _, err := json.Marshal(m.PreviewMove(move)); err != nil {
			t.Errorf("marshal preview: %v", err)
		}
		entry, err := m.PlayMove(0, move, time.Time{})
		if err != nil {
			return
		}
		var stored LogEntry
		if data, err = json.Marshal(entry); errors.Join(err, json.Unmarshal(data, &stored)) != nil || !stored.Move.IsEqual(move) {
			t.Errorf("the entry's JSON round trip failed: %s: %v", data, err)
		}
		if err := m.checkEntry(&m.MatchState, &stored); err != nil {
			t.Errorf("the entry fails record validation: %v", err)
		}
	})
}

func BenchmarkPreviewMove(b *testing.B) {
	m := newTestMatch(b, Settings{})
	m, _ = playAndApply(b, m, 0, breakShot)
	move := Move{Place: m.Referee.Prompt(m.State).DefaultPlacement, Shot: &StrokeRequest{Speed: 2}}
	for b.Loop() {
		move.Shot.Aim += 7
		m.PreviewMove(move)
	}
}
