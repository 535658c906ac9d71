package service

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/baize-billiards/baize/diagram"
	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/trackfile"
	"github.com/baize-billiards/baize/physics"
)

// FitShot estimates the stroke of a tracked shot with at most about simulationCount simulations. With withDiagram, it also returns an SVG of
// the recorded and simulated paths.
func FitShot(table *physics.Table, shot trackfile.TrackedShot, simulationCount int, withDiagram bool) (response api.FitResponse, svg []byte, err error) {
	if shot.Err != nil {
		return response, nil, shot.Err
	}
	result, err := fit.EstimateStroke(table, shot.Recording, simulationCount)
	if err != nil {
		return response, nil, err
	}
	if withDiagram {
		figure, err := buildFitFigure(table, shot, result)
		if err != nil {
			return response, nil, err
		}
		svg = diagram.DrawFigure(figure).RenderSVG()
	}
	return newFitResponse(table, shot, result), svg, nil
}

// newFitResponse converts r, the result of fitting shot on table.
func newFitResponse(table *physics.Table, shot trackfile.TrackedShot, r fit.Result) api.FitResponse {
	convertIntervals := func(intervals []fit.TrackInterval) (converted []api.FitInterval) {
		for _, interval := range intervals {
			converted = append(converted, api.FitInterval(interval))
		}
		return converted
	}
	response := api.FitResponse{
		ID: shot.ID, RMSE: r.RMSE, StartTime: r.StartTime, Simulation: api.SimulateRequest{Table: newTableSelection(table.Spec)},
		StruckBallID: shot.Tracks[r.Struck].Ball, Speed: r.Speed, Direction: r.Direction, Side: r.Side, Top: r.Top,
		SimulationCount: r.SimulationCount, Gaps: convertIntervals(r.Gaps), Outliers: convertIntervals(r.Outliers),
	}
	if len(r.Outliers) > 0 {
		response.InlierRMSE = r.InlierRMSE
	}
	for i, b := range r.Balls {
		ball := api.BallSnapshot{ID: shot.Tracks[i].Ball, X: &b.Pos.X, Y: &b.Pos.Y}
		if i == r.Struck {
			kinematics := newBallKinematics(ball.ID, b)
			ball.Velocity, ball.Spin = &kinematics.Velocity, &kinematics.Spin
		}
		response.Simulation.Balls = append(response.Simulation.Balls, ball)
	}
	return response
}

// buildFitFigure overlays shot's recorded paths on the simulated paths of its fitted stroke.
func buildFitFigure(table *physics.Table, shot trackfile.TrackedShot, result fit.Result) (diagram.Figure, error) {
	simulated, err := physics.NewSimulator(table).Run(result.Balls, physics.Paths)
	figure := diagram.Figure{
		Table: table, Balls: result.Balls, Title: "Shot " + strings.Trim(string(shot.ID), `"`),
		Notes: fmt.Sprintf("Dashed black: recorded. In each ball's colour: simulated at %.2f m/s with side %.2f and top %.2f. Error %.1f cm.",
			result.Speed, result.Side, result.Top, 100*result.RMSE),
		Shot: &diagram.SimulatedShot{Result: simulated, StruckIndex: result.Struck},
	}
	for _, track := range shot.Tracks {
		var positions []geom.Vec
		for _, sample := range track.SortByTime().Samples {
			positions = append(positions, geom.Vec{X: sample.X, Y: sample.Y})
		}
		figure.IDs, figure.RecordedPaths = append(figure.IDs, track.Ball), append(figure.RecordedPaths, positions)
	}
	return figure, err
}

// FitTableConstants fits table's physical constants to the valid shots, and returns a table object with every constant. The calibration's
// Rejected also holds the errors of the invalid shots, even if err is not nil.
func FitTableConstants(table *physics.Table, shots []trackfile.TrackedShot, reportProgress func(fractionDone float64)) (api.TableSelection, fit.Calibration, error) {
	recordings := make([]fit.Recording, len(shots))
	for i, shot := range shots {
		if shot.Err == nil {
			recordings[i] = shot.Recording
		}
	}
	calibration, err := fit.CalibrateTable(table, recordings, reportProgress)
	for i, shot := range shots {
		calibration.Rejected[i] = cmp.Or(shot.Err, calibration.Rejected[i])
	}
	selection := newTableSelection(calibration.Spec)
	selection.Physics = listPhysicsConstants(calibration.Spec.Params)
	return selection, calibration, err
}
