package fit

import (
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"gonum.org/v1/gonum/mat"

	"github.com/baize-billiards/baize/physics"
)

// Calibration minimises the robust loss Σ log(mean square error + errorScale²) over shots, so that a shot which the model cannot fit has
// little influence. Each step solves for the table's parameters and all the strokes jointly, by eliminating each shot's five unknowns from
// its normal equations (Schur complement).
const (
	errorScale = 0.002 // m
	// priorWeight regularises a parameter toward its initial value, which matters if the shots constrain it weakly.
	priorWeight = 0.1
)

// Calibration is a table fitted to tracked shots.
type Calibration struct {
	Spec      physics.Spec
	ShotCount int           // recordings that were used
	Rejected  map[int]error // the error of each other recording, by index
	// The median RMSE in m over the shots that were used, before and after calibration.
	ErrorBefore, ErrorAfter float64
}

// calibrationStage is one round of calibration: a new search for every stroke, then optimisation of the table's parameters.
type calibrationStage struct {
	horizon        float64 // s; short in early stages, while the parameters may be far from the optimum
	maxSimulations int
}

var calibrationStages = []calibrationStage{{1, 300}, {2.5, 400}, {6, 500}, {unlimitedHorizon, 1000}, {unlimitedHorizon, 1500}}

// CalibrateTable fits the constants of cloth, balls and cushions to recordings, starting from table. It uses all cores, and its result does not
// depend on their number. reportProgress, if not nil, is called with the fraction of the work that is done.
func CalibrateTable(table *physics.Table, recordings []Recording, reportProgress func(done float64)) (Calibration, error) {
	c := calibrator{initialTable: table, table: table, parameters: listTableParameters(&table.Params)}
	result := Calibration{Rejected: map[int]error{}}
	for i, recording := range recordings {
		if s, err := prepareShot(table, recording); err != nil {
			result.Rejected[i] = err
		} else {
			c.shots = append(c.shots, &shotFit{preparedShot: s})
		}
	}
	if len(c.shots) == 0 {
		return result, errors.New("there is no usable shot to calibrate from")
	}
	c.offsets = make([]float64, len(c.parameters))

	c.searchAllStrokes(calibrationStages[len(calibrationStages)-1])
	result.ErrorBefore = c.computeMedianError()
	for i, stage := range calibrationStages {
		if reportProgress != nil {
			reportProgress(float64(i+1) / float64(len(calibrationStages)+1))
		}
		c.searchAllStrokes(stage)
		if err := c.optimiseParameters(); err != nil {
			return result, fmt.Errorf("calibrating: %w", err)
		}
	}
	result.Spec, result.ShotCount, result.ErrorAfter = c.table.Spec, len(c.shots), c.computeMedianError()
	return result, nil
}

// shotFit is a shot with its best stroke so far, and its terms of the normal equations.
type shotFit struct {
	*preparedShot
	problem *strokeProblem
	best    candidate // on the current table
	trial   candidate // on the table that tryStep evaluates

	hessian          mat.Dense    // of its loss with respect to the table's parameters, with the stroke eliminated
	negativeGradient mat.VecDense // of the same loss
	sensitivity      mat.Dense    // derivative of the optimal stroke with respect to the table's parameters
}

type calibrator struct {
	initialTable, table *physics.Table
	parameters          []tableParameter
	offsets             []float64 // of each parameter from its initial value, in units of its stdDev
	shots               []*shotFit
	horizon             float64 // of the current stage
}

// forEachShot calls work for every shot, in parallel on all cores.
func (c *calibrator) forEachShot(table *physics.Table, work func(*lmSolver, *shotFit)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			solver := &lmSolver{table: table}
			for i := next.Add(1) - 1; i < int64(len(c.shots)); i = next.Add(1) - 1 {
				solver.problem, solver.horizon = c.shots[i].problem, c.horizon
				work(solver, c.shots[i])
			}
		})
	}
	workers.Wait()
}

func (c *calibrator) searchAllStrokes(s calibrationStage) {
	c.horizon = s.horizon
	c.forEachShot(c.table, func(solver *lmSolver, f *shotFit) {
		previous := candidate{cost: math.Inf(1)}
		if f.problem != nil {
			previous = solver.refineStroke(f.best.stroke, 60)
		}
		if f.best = solver.searchStruckBalls(f.preparedShot, s.maxSimulations); f.best.cost < previous.cost {
			f.problem = solver.problem
		} else {
			f.best = previous
		}
	})
}

func (c *calibrator) computeMedianError() float64 {
	costs := make([]float64, len(c.shots))
	for i, f := range c.shots {
		costs[i] = f.best.cost
	}
	slices.Sort(costs)
	return (math.Sqrt(costs[len(costs)/2]) + math.Sqrt(costs[(len(costs)-1)/2])) / 2
}

func (c *calibrator) computeLoss(offsets []float64, getCandidate func(*shotFit) candidate) (sum float64) {
	for _, f := range c.shots {
		sum += math.Log(getCandidate(f).cost + errorScale*errorScale)
	}
	for _, x := range offsets {
		sum += priorWeight * x * x
	}
	return sum
}

// optimiseParameters runs Levenberg-Marquardt on the table's parameters until the improvement per shot is below minImprovement.
func (c *calibrator) optimiseParameters() (err error) {
	const minImprovement = 0.001
	runLevenbergMarquardt(dampingSchedule{initial: 0.01, increase: 8, decrease: 5, max: 1000, maxIterations: 15}, func() (equations *normalEquations) {
		equations, err = c.lineariseLoss()
		return equations
	}, func(step []float64) (isAccepted, isFinished bool) {
		var improvement float64
		improvement, err = c.tryStep(step)
		return improvement > 0, err != nil || improvement > 0 && improvement < minImprovement*float64(len(c.shots))
	})
	return err
}

// tryStep adds step to the offsets and refits the strokes. It keeps the result if improvement, the decrease of the loss, is positive.
func (c *calibrator) tryStep(step []float64) (improvement float64, err error) {
	offsets := slices.Clone(c.offsets)
	for i, parameter := range c.parameters {
		offsets[i] = parameter.clampOffset(&c.initialTable.Spec, offsets[i]+step[i])
		step[i] = offsets[i] - c.offsets[i]
	}
	table, err := buildOffsetTable(c.initialTable.Spec, c.parameters, offsets)
	if err != nil {
		return 0, err
	}
	c.forEachShot(table, func(solver *lmSolver, f *shotFit) {
		var strokeStep mat.VecDense
		strokeStep.MulVec(&f.sensitivity, mat.NewVecDense(len(step), step))
		initial := solver.problem.applyStep(f.best.stroke, strokeStep.RawVector().Data)
		if solver.evaluateStroke(f.best.stroke).cost < solver.evaluateStroke(initial).cost {
			initial = f.best.stroke
		}
		f.trial = solver.refineStroke(initial, 25)
	})
	currentLoss := c.computeLoss(c.offsets, func(f *shotFit) candidate { return f.best })
	if improvement = currentLoss - c.computeLoss(offsets, func(f *shotFit) candidate { return f.trial }); improvement > 0 {
		c.offsets, c.table = offsets, table
		for _, f := range c.shots {
			f.best = f.trial
		}
	}
	return improvement, nil
}
