package validation

import (
	"encoding/csv"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

func getMeasurementPath(t testing.TB, name string) string {
	directory := os.Getenv("BAIZE_MEASUREMENTS")
	if directory == "" {
		t.Skip("BAIZE_MEASUREMENTS is not set to the directory of published measurements")
	}
	return filepath.Join(directory, name)
}

type csvRow map[string]string

func (r csvRow) parseNumber(column string) float64 {
	value, _ := strconv.ParseFloat(r[column], 64)
	return value
}

func (r csvRow) parseDegrees(column string) float64 { return geom.ToDegrees(r.parseNumber(column)) }

func loadRows(t testing.TB, name string) (rows []csvRow) {
	text, err := os.ReadFile(getMeasurementPath(t, "lab/"+name+".csv"))
	if err != nil {
		t.Fatal(err)
	}
	records, err := csv.NewReader(strings.NewReader(string(text))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	for _, record := range records[1:] {
		r := csvRow{}
		for i, heading := range records[0] {
			r[heading] = record[i]
		}
		rows = append(rows, r)
	}
	return rows
}

// comparison simulates each row of a published table. maxRMSE is slightly above the figure in docs/maintainers/physics.md.
type comparison struct {
	file, table, quantity string
	xColumn               string // the column for the plot's x axis
	maxRMSE               float64
	compareRow            func(testRig, csvRow) (measured, simulated float64)
}

var namedSpeeds = map[string]float64{"slow": 0.447, "medium": 1.341, "fast": 3.129}

var comparisons = []comparison{
	{"pool_throw_vs_cut", "pool-9ft", "throw, °", "cut_rad", 0.7, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseDegrees("throw_rad"), rig.measureThrow(r.parseDegrees("cut_rad"), namedSpeeds[r["speed_class"]])
	}},
	{"pool_throw_vs_speed", "pool-9ft", "throw, °", "object_speed_mps", 1.4, func(rig testRig, r csvRow) (float64, float64) {
		speed := r.parseNumber("object_speed_mps") / math.Cos(r.parseNumber("cut_rad")) * 2 / (1 + rig.table.Params.BallRestitution)
		return r.parseDegrees("throw_rad"), rig.measureThrow(r.parseDegrees("cut_rad"), speed)
	}},
	{"pool_throw_colenso", "pool-9ft", "throw, °", "cue_speed_mps", 2.8, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseDegrees("throw_rad"), rig.measureThrow(r.parseDegrees("cut_rad"), r.parseNumber("cue_speed_mps"))
	}},
	{"ball_friction_marlow", "pool-9ft", "friction", "slip_speed_mps", 0.02, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseNumber("mu"), rig.table.Params.BallFriction.At(r.parseNumber("slip_speed_mps"))
	}},
	{"pool_squirt", "pool-9ft", "squirt, °", "tip_offset_m", 0.45, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseDegrees("squirt_rad"), rig.measureSquirt(r.parseNumber("tip_offset_m"), r.parseNumber("ball_speed_mps"))
	}},
	{"pool_cushion_straight", "pool-9ft", "rebound ratio", "speed_in_mps", 0.055, compareStraightRebound},
	{"pool_cushion_oblique", "pool-9ft", "exit angle, °", "angle_in_rad", 2.2, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseDegrees("angle_out_rad"), 90 - computeObliqueExitVelocity(rig, r).Heading()
	}},
	{"pool_cushion_oblique", "pool-9ft", "rebound ratio", "speed_in_mps", 0.065, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseNumber("speed_out_mps") / r.parseNumber("speed_in_mps"), computeObliqueExitVelocity(rig, r).Len() / r.parseNumber("speed_in_mps")
	}},
	{"pool_sliding_banks", "pool-9ft", "diamonds", "aim_diamonds", 0.55, compareSlidingBank},
	{"snooker_cushion_rebound", "snooker", "speed out, m/s", "speed_in_mps", 0.045, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseNumber("speed_out_mps"), r.parseNumber("speed_in_mps") * rig.measureReboundRatio(r.parseNumber("speed_in_mps"), 1)
	}},
	{"snooker_head_on", "snooker", "object speed, m/s", "cue_speed_mps", 0.045, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseNumber("object_speed_mps"), rig.findVelocityAfter(rig.simulateCut(0, r.parseNumber("cue_speed_mps"), 1), 1, physics.BallHit).Len()
	}},
	{"snooker_oblique_collision", "snooker", "cue ball's speed, m/s", "cut_rad", 0.05, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseNumber("cue_final_speed_mps"), computeRollingVelocityAfterCut(rig, r, 0).Len()
	}},
	{"snooker_oblique_collision", "snooker", "object speed, m/s", "cut_rad", 0.025, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseNumber("object_final_speed_mps"), computeRollingVelocityAfterCut(rig, r, 1).Len()
	}},
	{"snooker_oblique_collision", "snooker", "deflection, °", "cut_rad", 2, func(rig testRig, r csvRow) (float64, float64) {
		return r.parseDegrees("cue_final_angle_rad"), -computeRollingVelocityAfterCut(rig, r, 0).Heading()
	}},
}

func computeRollingVelocityAfterCut(rig testRig, r csvRow, ball int) geom.Vec {
	return rig.findVelocityAfter(rig.simulateCut(r.parseDegrees("cut_rad"), r.parseNumber("cue_speed_mps"), 1), ball, physics.Roll)
}

// compareStraightRebound uses the speed once rolling below 1 m/s, where the source's figures include the slide after the rebound.
func compareStraightRebound(rig testRig, r csvRow) (measured, simulated float64) {
	speed, roll := r.parseNumber("speed_in_mps"), r.parseNumber("arrival_spin_over_roll")
	if roll == 0 {
		roll = 0.6 // not measured; typical of the rest
	}
	if speed < 1 {
		return r.parseNumber("rebound_ratio"), rig.findVelocityAfter(rig.simulateBank(0, speed, roll, 0), 0, physics.Roll).Len() / speed
	}
	return r.parseNumber("rebound_ratio"), rig.measureReboundRatio(speed, roll)
}

// computeObliqueExitVelocity returns the mean velocity over the 0.7 s, or 0.7 m, after the rebound. Spin was not measured: slow balls are
// assumed to roll, and fast ones to have the 0.4 of natural roll measured in the straight hits.
func computeObliqueExitVelocity(rig testRig, r csvRow) geom.Vec {
	roll := map[string]float64{"slow": 1, "fast": 0.4}[r["speed_class"]]
	side := map[string]float64{"running": 1, "reverse": -1}[r["english"]]
	result := rig.simulateBank(r.parseDegrees("angle_in_rad"), r.parseNumber("speed_in_mps"), roll, side)
	duration := min(0.7, 0.7/r.parseNumber("speed_out_mps"))
	end, _ := result.Track(nil, 0).At(duration)
	return end.Pos.Sub(result.Segments[0].Pos).Scale(1 / duration)
}

// compareSlidingBank finds, by bisection, the diamond from which a ball that slides at 3 m/s toward the aim diamond banks into the corner.
func compareSlidingBank(rig testRig, r csvRow) (measured, simulated float64) {
	const diamond, width, behindNose = 0.3175, 1.27, 0.0937 // m
	aim, radius := r.parseNumber("aim_diamonds")*diamond, rig.table.BallRadius
	low, high := 0.0, 65.0
	for range 20 {
		degrees := (low + high) / 2
		path := rig.simulateBank(degrees, 3, 0, 0).Track(nil, 0)
		b, _ := path.At(0)
		for time := 0.0; b.Pos.Y < width-radius && time < 5; time += 0.0005 {
			b, _ = path.At(time)
		}
		if b.Pos.X-tableCentre < aim+(behindNose+radius)*math.Tan(geom.ToRadians(degrees))-radius {
			low = degrees
		} else {
			high = degrees
		}
	}
	return r.parseNumber("origin_diamonds"), (aim + (width+2*behindNose)*math.Tan(geom.ToRadians(low))) / diamond
}

func (c comparison) computeErrors(rig testRig, rows []csvRow) (rms, bias float64) {
	for _, r := range rows {
		measured, simulated := c.compareRow(rig, r)
		rms, bias = rms+geom.Square(simulated-measured), bias+simulated-measured
	}
	return math.Sqrt(rms / float64(len(rows))), bias / float64(len(rows))
}

func TestEngineMatchesLaboratoryMeasurements(t *testing.T) {
	for _, c := range comparisons {
		rms, bias := c.computeErrors(newTestRig(t, c.table), loadRows(t, c.file))
		t.Logf("%-26s %-22s RMS %.3f, mean %+.3f", c.file, c.quantity, rms, bias)
		if !(rms <= c.maxRMSE) {
			t.Errorf("%s, %s: got RMSE %.3f, expected at most %v", c.file, c.quantity, rms, c.maxRMSE)
		}
	}
}
