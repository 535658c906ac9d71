package validation

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// These tests need only single published values, so they run without BAIZE_MEASUREMENTS.

func TestSquirtMatchesMeasurement(t *testing.T) { // Alciatore, "Squirt, Part II"
	for _, speed := range []float64{1, 5} {
		expectNear(t, "squirt at 13 mm", newTestRig(t, "pool-9ft").measureSquirt(0.013, speed), 2.5, 0.2)
	}
}

func TestThrowMaximumMatchesMeasurement(t *testing.T) { // Alciatore, "Throw, Part II"
	rig := newTestRig(t, "pool-9ft")
	for speed, expected := range map[float64]float64{0.447: 6.3, 1.341: 4.2, 3.129: 3.6} {
		maxThrow := 0.0
		for degrees := 1.0; degrees < 70; degrees++ {
			maxThrow = max(maxThrow, rig.measureThrow(degrees, speed))
		}
		expectNear(t, "maximum throw", maxThrow, expected, 1)
	}
	expectNear(t, "slow throw at 40°", rig.measureThrow(40, 0.447), 6.3, 1)
	expectNear(t, "fast throw at 25°", rig.measureThrow(25, 3.129), 3.6, 1)
}

func TestSnookerCushionReboundMatchesMeasurement(t *testing.T) { // Mathavan 2009, 2010
	for speed, expected := range map[float64]float64{0.8: 0.93, 1.6: 0.93, 2.5: 0.93, 2.7: 0.83, 3.4: 0.83} {
		expectNear(t, "rebound", newTestRig(t, "snooker").measureReboundRatio(speed, 1), expected, 0.05)
	}
}

func TestPoolCushionReboundMatchesMeasurement(t *testing.T) { // OpenBilliards
	rig := newTestRig(t, "pool-9ft")
	expectNear(t, "rebound ratio once rolling", rig.findVelocityAfter(rig.simulateBank(0, 0.7, 1, 0), 0, physics.Roll).Len()/0.7, 0.66, 0.07)
}

func TestSnookerCutMatchesMeasurement(t *testing.T) { // Mathavan 2014
	rig := newTestRig(t, "snooker")
	result := rig.simulateCut(40.5, 1.364, 1)
	cue := rig.findVelocityAfter(result, 0, physics.Roll)
	expectNear(t, "cue ball's speed", cue.Len(), 0.925, 0.05*0.925)
	expectNear(t, "object ball's speed", rig.findVelocityAfter(result, 1, physics.Roll).Len(), 0.7, 0.05*0.7)
	expectNear(t, "deflection", -cue.Heading(), 30.5, 2)
}

func TestTableSpeedMatchesWPASpecification(t *testing.T) { // the WPA specifies 4 to 4½ lengths for a firm stroke
	table, _ := physics.StandardTable("pool-9ft")
	result, err := physics.NewSimulator(table).Strike([]physics.Ball{table.Rest(0.635, 0.635)}, 0, physics.Shot{Speed: 5}, physics.Paths)
	if err != nil {
		t.Fatal(err)
	}
	distance := 0.0
	for _, s := range result.Segments {
		distance += s.PosAt(s.End).Sub(s.Pos).Len()
	}
	expectNear(t, "lengths", distance/table.Length, 4.25, 0.5)
}

// simulateBreak racks fifteen balls with gaps of up to gap metres, and launches a ball without spin at the apex.
func simulateBreak(t *testing.T, random *rand.Rand, gap, heading, speed float64) *physics.Result {
	t.Helper()
	table, _ := physics.StandardTable("pool-9ft")
	apex, diameter := geom.Vec{X: 1.905, Y: 0.635}, 2*table.BallRadius
	from := apex.AddScaled(geom.NewDirection(heading), -diameter-0.01)
	balls := []physics.Ball{testRig{t, table}.newMovingBall(from, heading, speed, 0, 0)}
	for row := range 5 {
		for i := range row + 1 {
			position := apex.AddScaled(geom.Vec{X: float64(row) * math.Sqrt(0.75), Y: float64(i) - float64(row)/2}, diameter+gap)
			position = position.AddScaled(geom.NewDirection(360*random.Float64()), gap/2*random.Float64())
			balls = append(balls, table.Rest(position.X, position.Y))
		}
	}
	return testRig{t, table}.mustRun(balls...)
}

func TestBreakOfTightRackReversesCueBall(t *testing.T) {
	for _, speed := range []float64{3, 8, 12} {
		result := simulateBreak(t, rand.New(rand.NewPCG(1, 1)), 1e-6, 0, speed)
		cue, _ := result.Track(nil, 0).At(0.01/speed + 0.002)
		expectNear(t, "rebound speed ratio", -cue.Vel.X/speed, 0.25, 0.15)
		expectNear(t, "rebound angle, degrees", cue.Vel.Scale(-1).Heading(), 0, 15)
	}
}

// The reference values are from other simulators (1.1 potted and 0.85 m at 8 m/s), since no survey of real breaks was found.
func TestBreakSpreadMatchesOtherSimulators(t *testing.T) {
	const breakCount = 300
	random := rand.New(rand.NewPCG(2, 2))
	var pottedCount, pairCount, distanceSum, headHalfCount float64
	for range breakCount {
		balls := simulateBreak(t, random, 5e-5, geom.SampleUniform(random, -15, 15), 10).Balls[1:]
		for i, b := range balls {
			if b.State != physics.OnTable {
				pottedCount++
				continue
			}
			if b.Pos.X < 1.27 {
				headHalfCount++
			}
			for _, other := range balls[:i] {
				if other.State == physics.OnTable {
					pairCount, distanceSum = pairCount+1, distanceSum+b.Pos.Sub(other.Pos).Len()
				}
			}
		}
	}
	expectNear(t, "balls potted", pottedCount/breakCount, 1.1, 0.6)
	expectNear(t, "mean distance between balls", distanceSum/pairCount, 0.95, 0.2)
	expectNear(t, "balls past the side pockets", headHalfCount/breakCount, 5.5, 2.5)
}
