package service

import (
	"cmp"
	"context"
	"errors"

	"github.com/baize-billiards/baize/aim"
	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/study"
)

// skillLevels are the bot levels whose noise can model a person's.
var skillLevels = [...]bot.Level{bot.Beginner, bot.Club, bot.Pro}

// practiceSeed is fixed so that equal requests get equal responses.
const practiceSeed = 1

// parsePracticeRequest validates request, and returns its layout and the noise of its skill level.
func parsePracticeRequest(request *api.PracticeRequest) (*coach.PracticeLayout, analysis.Noise, error) {
	sheet, sheetErr := DecodePracticeSheet(request.Sheet)
	level, levelErr := bot.ParseLevel(cmp.Or(request.Skill, bot.Club.String()))
	if err := cmp.Or(sheetErr, levelErr); err != nil {
		return nil, analysis.Noise{}, err
	}
	layout, err := sheet.BuildLayout()
	return layout, level.Noise(), err
}

// getRequestedShot returns layout's shot, which must be set, with the cue elevated if the request asks for that.
func getRequestedShot(request *api.PracticeRequest, layout *coach.PracticeLayout) physics.Shot {
	shot := physics.Shot(*layout.Shot)
	if request.Lift {
		shot, _ = layout.Table.Lift(layout.StartBalls, 0, shot)
	}
	return shot
}

// tracePracticeShot validates request and simulates its shot, without checking the cue's clearance.
func tracePracticeShot(request *api.PracticeRequest) (layout *coach.PracticeLayout, shot physics.Shot, result *physics.Result, err error) {
	if layout, _, err = parsePracticeRequest(request); err != nil || layout.Shot == nil {
		return nil, shot, nil, cmp.Or(err, study.ErrNoShot)
	}
	shot = getRequestedShot(request, layout)
	result, err = layout.TraceShot(shot)
	return layout, shot, result, err
}

// CreatePracticeLink encodes the request's sheet as a link.
func CreatePracticeLink(_ context.Context, request api.PracticeRequest) (response api.PracticeLink, err error) {
	layout, _, err := parsePracticeRequest(&request)
	if err != nil {
		return response, err
	} else if layout.Shot != nil {
		layout.Shot = new(analysis.ShotParameters(getRequestedShot(&request, layout)))
	}
	response.Link, err = layout.CreateSheet().EncodeLink()
	return response, err
}

// PreviewPracticeShot returns the aim guide of the sheet's shot.
func PreviewPracticeShot(_ context.Context, request api.PracticeRequest) (match.MovePreview, error) {
	level := cmp.Or(aim.AidLevel(request.Aids), aim.WholePaths)
	layout, shot, result, err := tracePracticeShot(&request)
	if err = cmp.Or(level.CheckLevel(), err); err != nil {
		return match.MovePreview{}, err
	}
	preview := match.MovePreview{
		Elevation: shot.Elevation, HasClearance: layout.Table.Clears(layout.StartBalls, 0, shot),
		BallSpeed: analysis.ComputeBallSpeed(layout.Table, shot), Guide: aim.BuildGuide(layout.IDs, 0, result, level),
	}
	preview.Text = aim.DescribeAim(layout.Table, layout.IDs, layout.StartBalls, 0, shot, &preview.Guide)
	return preview, nil
}

// PlayPracticeShot plays the sheet's shot, and scores it if the sheet has a drill.
func PlayPracticeShot(ctx context.Context, request api.PracticeRequest) (response api.PracticeShotResponse, err error) {
	layout, shot, result, err := tracePracticeShot(&request)
	if err != nil {
		return response, err
	} else if !layout.Table.Clears(layout.StartBalls, 0, shot) {
		return response, locale.NewError("practice.error.no_clearance")
	}
	response.Track, response.Balls = match.BuildTrack(layout.Table, layout.IDs, result), layout.ListRemainingBalls(result.Balls)
	if layout.Drill != nil {
		attempt := layout.ScoreAttempt(result)
		status := layout.Drill.Scoring.ComputeRoundStatus(append(request.RoundPoints, attempt.Points))
		response.Attempt = &api.PracticeAttempt{Points: attempt.Points, Faults: splitSentences(attempt.Faults), RoundStatus: api.RoundStatus(status)}
		if attempt.Points == 0 {
			// Pass the stroke without lift, because the elevation that this aim required may not apply to the advised aim.
			response.Attempt.Advice = layout.SuggestAimCorrection(ctx, physics.Shot(*layout.Shot))
		}
	}
	return response, nil
}

// StudyPracticeShot runs the requested studies of the sheet's shot.
func StudyPracticeShot(ctx context.Context, request api.PracticeRequest) (response api.PracticeStudyResponse, err error) {
	layout, noise, err := parsePracticeRequest(&request)
	if err != nil || layout.Shot == nil {
		return response, cmp.Or(err, study.ErrNoShot)
	}
	shot := physics.Shot(*layout.Shot)
	if request.IncludeScatter {
		var scatters []study.BallScatter
		scatters, err = layout.SimulateScatter(ctx, shot, noise, practiceSeed)
		for _, scatter := range scatters {
			response.Scatter = append(response.Scatter, api.BallScatter(scatter))
		}
	}
	if err != nil || !request.IncludeAimWindow && !request.IncludePositionMap {
		return response, err
	}
	window, err := layout.FindAimWindow(ctx, shot)
	if err != nil || window == nil {
		return response, err
	}
	response.AimWindow = &api.AimWindow{Ball: window.Ball, Pocket: window.Pocket.String(), From: window.From, To: window.To}
	if !request.IncludePositionMap {
		return response, nil
	}
	positions, err := layout.ComputePositionMap(ctx, shot, window, noise, practiceSeed)
	response.PositionMap = &api.PositionMap{CellSize: positions.CellSize}
	for _, cell := range positions.Cells {
		response.PositionMap.Cells = append(response.PositionMap.Cells, api.PositionCell{
			Point: cell.Point, Shot: api.PlayedStroke(cell.Shot), BallSpeed: analysis.ComputeBallSpeed(layout.Table, cell.Shot), SuccessProbability: cell.Odds,
		})
	}
	return response, err
}

// FindPracticePlans returns the best shots on the sheet's layout, best first.
func FindPracticePlans(ctx context.Context, request api.PracticeRequest) (response []api.PracticePlan, err error) {
	layout, noise, err := parsePracticeRequest(&request)
	if err != nil {
		return nil, err
	}
	plans, err := layout.FindBestShots(ctx, noise, practiceSeed)
	for _, plan := range plans {
		response = append(response, newPracticePlan(layout.Table, plan, layout.IDs))
	}
	return response, err
}

// newPracticePlan converts plan. ballIDs maps a ball index to its id.
func newPracticePlan(table *physics.Table, plan bot.Plan, ballIDs []string) api.PracticePlan {
	converted := api.PracticePlan{
		Shot: api.PlayedStroke(plan.Shot), BallSpeed: analysis.ComputeBallSpeed(table, plan.Shot), Kind: string(plan.Kind),
		PotProbability: plan.Pot, ScratchProbability: plan.Scratch, NextPotProbability: plan.Next,
	}
	if plan.Ball != bot.NoBall {
		converted.Ball, converted.Pocket = ballIDs[plan.Ball], plan.Pocket.String()
	}
	return converted
}

// CheckDrill searches for a stroke that passes the sheet's drill, and estimates its pass probability at each skill level.
func CheckDrill(ctx context.Context, request api.PracticeRequest) (response api.PracticeCheckResponse, err error) {
	layout, _, err := parsePracticeRequest(&request)
	if err != nil || layout.Drill == nil {
		return response, cmp.Or(err, errors.New("the sheet needs a drill"))
	}
	shot, err := layout.SolveDrill(ctx, bot.Club.Noise(), practiceSeed)
	if err != nil || shot == nil {
		return response, err
	}
	response = api.PracticeCheckResponse{Shot: new(api.PlayedStroke(*shot)), PassProbabilities: map[string]float64{}}
	for _, level := range skillLevels {
		// Another seed gives noise samples that the search did not use.
		if response.PassProbabilities[level.String()], err = layout.EstimatePassProbability(ctx, *shot, level.Noise(), practiceSeed+1); err != nil {
			break
		}
	}
	return response, err
}
