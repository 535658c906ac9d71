package service

import (
	"context"
	"errors"
	"strconv"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
	"github.com/baize-billiards/baize/study"
)

// ListCalibrationShots returns the shots to play on a real table to calibrate the sheet's, each with a link that shows it.
func ListCalibrationShots(ctx context.Context, request api.PracticeRequest) (response []api.CalibrationShot, err error) {
	layout, _, err := parsePracticeRequest(&request)
	if err == nil {
		_, err = layout.EstimateSearchBudget(ctx)
	}
	if err != nil {
		return nil, err
	}
	for _, homeShot := range fit.BuildHomeShots(layout.Table) {
		sheet := coach.Sheet{Table: layout.Table.Spec, Shot: new(analysis.ShotParameters(homeShot.Shot))}
		for i, ball := range homeShot.Balls {
			sheet.Balls = append(sheet.Balls, study.Ball{ID: strconv.Itoa(i), Point: ball.Pos.ToPoint()})
		}
		sheet.Balls[0].ID = rules.Cue.String()
		shot := api.CalibrationShot{Title: homeShot.Title, Instructions: homeShot.Instructions}
		if shot.Link, err = sheet.EncodeLink(); err != nil {
			return nil, err
		}
		for _, q := range homeShot.Questions {
			shot.Questions = append(shot.Questions, api.CalibrationQuestion{ID: q.ID, Text: q.GetText(), Unit: q.Unit, Low: q.Low, High: q.High, Typical: q.Predicted})
		}
		response = append(response, shot)
	}
	return response, nil
}

// matchSheetTable fits the sheet's table to the calibration answers, and describes the result in the response's Notice.
func matchSheetTable(ctx context.Context, sheet coach.Sheet, answers map[string]float64) (response api.PracticeLayoutResponse, err error) {
	layout, err := sheet.BuildLayout()
	if err == nil {
		_, err = layout.EstimateSearchBudget(ctx)
	}
	if err != nil {
		return response, err
	}
	notice := locale.NewText("calibration.notice.matched")
	table, err := fit.MatchTable(layout.Table, answers)
	if shortDraw, ok := errors.AsType[*fit.ShortDrawError](err); ok {
		table, notice = shortDraw.Table, locale.NewText("calibration.notice.short_draw")
	} else if err != nil {
		return response, err
	}
	response, err = buildPracticeResponse(moveSheetToTable(sheet, table))
	response.Notice = notice
	return response, err
}
