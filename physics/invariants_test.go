package physics

import (
	"flag"
	"slices"
	"testing"
)

var (
	shotCount = flag.Uint64("shots", 5000, "number of seeded shots to check")
	firstSeed = flag.Uint64("seed", 0, "seed of the first shot")
)

func newStandardTables(t testing.TB) (tables []*Table) {
	for _, name := range TableNames() {
		tables = append(tables, newStandardTable(t, name))
	}
	return tables
}

func TestInvariantsHoldForSeededShots(t *testing.T) {
	tables, sim := newStandardTables(t), new(Simulator)
	failureCount, eventCount, maxEventCount, maxEventSeed := 0, 0, 0, uint64(0)
	for seed := *firstSeed; seed < *firstSeed+*shotCount && failureCount < 10; seed++ {
		s := newScenario(seed, tables)
		sim.SetTable(s.table)
		result, err := sim.Strike(s.balls, 0, s.shot, Paths)
		if err == nil {
			if eventCount += result.EventCount; result.EventCount > maxEventCount {
				maxEventCount, maxEventSeed = result.EventCount, seed
			}
			err = checkInvariants(s.table, result)
		}
		if err != nil {
			failureCount++
			t.Errorf("seed %d: %v", seed, err)
		}
	}
	t.Logf("%d shots, %d events, at most %d in a shot (seed %d)", *shotCount, eventCount, maxEventCount, maxEventSeed)
}

// These seeds produce a low flight over a jaw's arc, or a jammed row whose energy is in a ball that never initiates an impact.
func TestInvariantsHoldForRegressionSeeds(t *testing.T) {
	for _, seed := range []uint64{1242952, 1601208, 1635172, 1468111} {
		s := newScenario(seed, newStandardTables(t))
		if err := checkInvariants(s.table, mustStrike(t, s.table, s.shot, s.balls...)); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
}

func TestInvariantsHoldForEdgeCasesAndBreaks(t *testing.T) {
	table := newStandardTable(t, "pool-9ft")
	for _, name := range []string{"edge-cases", "break", "tight-break"} {
		for i, s := range loadShots(t, name) {
			if err := checkInvariants(table, mustStrike(t, table, s.shot, s.balls...)); err != nil {
				t.Errorf("%s, line %d: %v", name, i+1, err)
			}
		}
	}
}

func TestInvariantsHoldAcrossConsecutiveElevatedShots(t *testing.T) {
	tables := newStandardTables(t)
	for seed := range uint64(60) {
		s := newScenario(seed, tables)
		sim, balls := NewSimulator(s.table), s.balls
		for turn := range 15 {
			struck := slices.IndexFunc(balls, func(b Ball) bool { return b.State == OnTable })
			if struck < 0 {
				break
			}
			s.randomiseShot()
			s.shot.Elevation = s.sampleUniform(40, 90)
			result, err := sim.Strike(balls, struck, s.shot, Paths)
			if err == nil {
				balls, err = result.Balls, checkInvariants(s.table, result)
			}
			if err != nil {
				t.Fatalf("seed %d, turn %d: %v", seed, turn, err)
			}
		}
	}
}

func TestRecordLevelDoesNotChangeResult(t *testing.T) {
	tables := newStandardTables(t)
	for seed := range uint64(300) {
		s := newScenario(seed, tables)
		expected := mustStrike(t, s.table, s.shot, s.balls...)
		for _, record := range []Record{Positions, Events} {
			actual, err := NewSimulator(s.table).Strike(s.balls, 0, s.shot, record)
			if err != nil || !slices.Equal(actual.Balls, expected.Balls) || actual.EventCount != expected.EventCount {
				t.Fatalf("seed %d differs at level %d (%v)", seed, record, err)
			}
		}
	}
}
