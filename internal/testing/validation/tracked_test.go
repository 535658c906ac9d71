package validation

import (
	"flag"
	"os"
	"slices"
	"testing"

	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/internal/trackfile"
	"github.com/baize-billiards/baize/physics"
)

var crossValidate = flag.Bool("cross-validate", false, "calibrate on some tracked shots and score the others, which takes a minute")

func loadTrackedShots(t testing.TB, name string) (recordings []fit.Recording) {
	f, err := os.Open(getMeasurementPath(t, name))
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	file, err := trackfile.ReadShots(f, tabular.Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, shot := range file.Shots {
		recordings = append(recordings, shot.Recording)
	}
	return recordings
}

// computeFitErrors returns each shot's RMSE in cm.
func computeFitErrors(t testing.TB, table *physics.Table, recordings []fit.Recording, simulations int) (errors []float64) {
	for _, recording := range recordings {
		result, err := fit.EstimateStroke(table, recording, simulations)
		if err != nil {
			t.Fatal(err)
		}
		errors = append(errors, 100*result.RMSE)
	}
	return errors
}

func reportMedian(t *testing.T, label string, values []float64) float64 {
	t.Helper()
	values, n, sum := slices.Sorted(slices.Values(values)), len(values), 0.0
	for _, v := range values {
		sum += v
	}
	median := (values[n/2] + values[(n-1)/2]) / 2
	t.Logf("%s: median %.2f cm, mean %.2f cm, %d shots", label, median, sum/float64(n), n)
	return median
}

func TestStandardCaromTableFitsTrackedShots(t *testing.T) {
	table, _ := physics.StandardTable("carom")
	if reportMedian(t, "400 simulations", computeFitErrors(t, table, loadTrackedShots(t, "carom_2022.json"), 400)) > 4 {
		t.Error("the median error is above 4 cm")
	}
}

// Three-fold cross-validation. Calibration starts from the pool table's constants with a fast cloth, which are independent of the carom
// table's.
func TestCalibrateTableGeneralisesToHeldOutShots(t *testing.T) {
	if !*crossValidate {
		t.Skip("-cross-validate is not set")
	}
	const foldCount = 3
	spec, _ := physics.Standard("carom")
	pool, _ := physics.Standard("pool-9ft")
	spec.Params = pool.Params
	spec.Params.RollFriction = physics.Curve{Slow: 0.005, Fast: 0.01, Decay: 0.3}
	spec.Params.SpinDeceleration, spec.Params.CushionRollLoss, spec.Params.CushionTwistLoss = 5, 0, 0
	start, _ := physics.NewTable(spec)

	recordings, errorsByBudget := loadTrackedShots(t, "carom_2022.json"), map[int][]float64{}
	for fold := range foldCount {
		var training, heldOut []fit.Recording
		for i, recording := range recordings {
			if i%foldCount == fold {
				heldOut = append(heldOut, recording)
			} else {
				training = append(training, recording)
			}
		}
		calibration, err := fit.CalibrateTable(start, training, nil)
		if err != nil {
			t.Fatal(err)
		}
		table, _ := physics.NewTable(calibration.Spec)
		for _, simulations := range []int{400, fit.DefaultSimulations} {
			errorsByBudget[simulations] = append(errorsByBudget[simulations], computeFitErrors(t, table, heldOut, simulations)...)
		}
	}
	reportMedian(t, "400 simulations", errorsByBudget[400])
	if reportMedian(t, "default simulation count", errorsByBudget[fit.DefaultSimulations]) > 4 {
		t.Error("the median error is above 4 cm")
	}
}
