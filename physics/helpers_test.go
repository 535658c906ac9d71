package physics

import (
	"bufio"
	"encoding/json"
	"math"
	"os"
	"testing"

	"github.com/baize-billiards/baize/geom"
)

const poolRadius = 0.028575

func newStandardTable(t testing.TB, name string) *Table {
	t.Helper()
	return newModifiedTable(t, name, func(*Spec) {})
}

func newModifiedTable(t testing.TB, name string, modify func(*Spec)) *Table {
	t.Helper()
	spec, err := Standard(name)
	if err != nil {
		t.Fatal(err)
	}
	modify(&spec)
	table, err := NewTable(spec)
	if err != nil {
		t.Fatal(err)
	}
	return table
}

// newLargeTable returns a 100 × 100 m pool table, whose cushions a ball at (50, 50) does not reach.
func newLargeTable(t testing.TB, modify func(*Params)) *Table {
	t.Helper()
	return newModifiedTable(t, "pool-9ft", func(s *Spec) {
		s.Length, s.Width = 100, 100
		modify(&s.Params)
	})
}

// newMovingBall returns a ball at (x, 50) that moves along +x. rollRatio is its spin as a fraction of natural roll.
func newMovingBall(table *Table, x, speed, rollRatio float64) Ball {
	b := table.Rest(x, 50)
	b.Vel.X, b.Spin.Y = speed, rollRatio*speed/table.BallRadius
	return b
}

func mustRun(t testing.TB, table *Table, balls ...Ball) *Result {
	t.Helper()
	result, err := NewSimulator(table).Run(balls, Paths)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func mustStrike(t testing.TB, table *Table, shot Shot, balls ...Ball) *Result {
	t.Helper()
	result, err := NewSimulator(table).Strike(balls, 0, shot, Paths)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

// findSegmentAfter returns the segment of ball that starts at its first event of kind.
func findSegmentAfter(t testing.TB, r *Result, ball int, kind EventKind) Segment {
	t.Helper()
	for _, s := range r.Track(nil, ball) {
		if s.Event >= 0 && r.Events[s.Event].Kind == kind {
			return s
		}
	}
	t.Fatalf("ball %d has no %v event", ball, kind)
	return Segment{}
}

func countEvents(r *Result, kind EventKind) (count int) {
	for _, e := range r.Events {
		if e.Kind == kind {
			count++
		}
	}
	return count
}

func expectNear(t testing.TB, label string, actual, expected, tolerance float64) {
	t.Helper()
	if !(math.Abs(actual-expected) <= tolerance) {
		t.Errorf("%s: got %.10g, expected %.10g ± %g", label, actual, expected, tolerance)
	}
}

// buildRack returns a triangular rack of rowCount rows with its first ball at apex, and gap metres between neighbours.
func buildRack(table *Table, apex geom.Vec, rowCount int, gap float64) (balls []Ball) {
	pitch := 2*table.BallRadius + gap
	for row := range rowCount {
		for i := range row + 1 {
			balls = append(balls, table.Rest(apex.X+geom.Mul(float64(row), pitch*math.Sqrt(0.75)), apex.Y+geom.Mul(float64(2*i-row), pitch/2)))
		}
	}
	return balls
}

type shotFixture struct {
	balls []Ball
	shot  Shot
}

// loadShots reads testdata/name.jsonl. Every shot in it strikes ball 0 on the 9 ft table.
func loadShots(t testing.TB, name string) (shots []shotFixture) {
	t.Helper()
	f, err := os.Open("testdata/" + name + ".jsonl")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	table := newStandardTable(t, "pool-9ft")
	for lines := bufio.NewScanner(f); lines.Scan(); {
		var line struct {
			Balls []geom.Vec
			Shot  Shot
		}
		if err := json.Unmarshal(lines.Bytes(), &line); err != nil {
			t.Fatal(err)
		}
		fixture := shotFixture{shot: line.Shot}
		for _, p := range line.Balls {
			fixture.balls = append(fixture.balls, table.Rest(p.X, p.Y))
		}
		shots = append(shots, fixture)
	}
	return shots
}
