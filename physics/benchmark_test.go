package physics

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/baize-billiards/baize/geom"
)

var workloads = []string{"break", "tight-break", "midgame", "endgame"}

func TestSimulatorDoesNotAllocateWhenReused(t *testing.T) {
	sim := NewSimulator(newStandardTable(t, "pool-9ft"))
	for _, name := range append(workloads, "edge-cases") {
		shots := loadShots(t, name)
		for _, record := range []Record{Positions, Events, Paths} {
			allocations := testing.AllocsPerRun(1, func() {
				for _, s := range shots {
					if _, err := sim.Strike(s.balls, 0, s.shot, record); err != nil {
						t.Fatal(err)
					}
				}
			})
			if allocations > 0 {
				t.Errorf("%s at level %d: %v allocations", name, record, allocations)
			}
		}
	}
}

func BenchmarkWorkload(b *testing.B) {
	table := newModifiedTable(b, "pool-9ft", func(s *Spec) { s.Params.TipRestitution = 1 })
	for _, name := range workloads {
		b.Run(name, func(b *testing.B) { benchmarkShots(b, table, loadShots(b, name)) })
	}
}

// benchmarkShots cycles through all the shots, since a short loop would train the branch predictor.
func benchmarkShots(b *testing.B, table *Table, shots []shotFixture) {
	sim, eventCount := NewSimulator(table), 0
	for i := 0; b.Loop(); i++ {
		s := &shots[i%len(shots)]
		result, err := sim.Strike(s.balls, 0, s.shot, Events)
		if err != nil {
			b.Fatal(err)
		}
		eventCount += result.EventCount
	}
	b.ReportMetric(float64(eventCount)/float64(b.N), "events/op")
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(eventCount), "ns/event")
}

// generateScatteredShots returns seeded shots on layouts of ballCount randomly placed balls.
func generateScatteredShots(table *Table, ballCount int, modify func(*scenario)) []shotFixture {
	shots := make([]shotFixture, 3000/ballCount)
	for i := range shots {
		s := &scenario{Rand: rand.New(rand.NewPCG(uint64(i), 7)), table: table}
		for len(s.balls) < ballCount {
			s.addRandomBalls(1)
		}
		s.shot = Shot{Speed: s.sampleUniform(1, 5), Side: s.sampleUniform(-0.3, 0.3), Top: s.sampleUniform(-0.3, 0.3)}
		s.aimAt(s.balls[1].Pos)
		modify(s)
		shots[i] = shotFixture{s.balls, s.shot}
	}
	return shots
}

func BenchmarkKind(b *testing.B) {
	pool, keepDefaults := newStandardTable(b, "pool-9ft"), func(*scenario) {}
	b.Run("snooker", func(b *testing.B) {
		benchmarkShots(b, newStandardTable(b, "snooker"), generateScatteredShots(newStandardTable(b, "snooker"), 22, keepDefaults))
	})
	b.Run("carom", func(b *testing.B) {
		benchmarkShots(b, newStandardTable(b, "carom"), generateScatteredShots(newStandardTable(b, "carom"), 3, keepDefaults))
	})
	b.Run("jump", func(b *testing.B) {
		benchmarkShots(b, pool, generateScatteredShots(pool, 10, func(s *scenario) { s.shot.Elevation = s.sampleUniform(30, 60) }))
	})
}

// The table's area is proportional to the ball count, at the density of sixteen balls on a 9 ft table.
func BenchmarkBallCount(b *testing.B) {
	for _, ballCount := range []int{16, 160, 256} {
		table := newModifiedTable(b, "pool-9ft", func(s *Spec) { s.Width = 1.27 * math.Sqrt(float64(ballCount)/16); s.Length = 2 * s.Width })
		b.Run(fmt.Sprint("scattered-", ballCount), func(b *testing.B) {
			benchmarkShots(b, table, generateScatteredShots(table, ballCount, func(*scenario) {}))
		})
	}
	pool := newStandardTable(b, "pool-9ft")
	b.Run("crowded-160", func(b *testing.B) { benchmarkShots(b, pool, generateScatteredShots(pool, 160, func(*scenario) {})) })
	for _, rowCount := range []int{5, 17, 21} {
		var shots []shotFixture
		frozen := append([]Ball{pool.Rest(0.4, 0.635)}, buildRack(pool, geom.Vec{X: 1.2, Y: 0.635}, rowCount, 0)...)
		for i := range 50 {
			shots = append(shots, shotFixture{frozen, Shot{Speed: 7, Aim: float64(i) / 100}})
		}
		b.Run(fmt.Sprint("frozen-", len(frozen)), func(b *testing.B) { benchmarkShots(b, pool, shots) })
	}
}
