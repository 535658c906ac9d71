package service

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json/v2"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
	"github.com/baize-billiards/baize/study"
)

// NewPracticeSheet converts a valid sheet to its API form.
func NewPracticeSheet(sheet coach.Sheet) api.PracticeSheet {
	content, _ := json.Marshal(sheet.SheetContent) // Only a NaN fails, which validation rejects.
	return api.PracticeSheet{Table: newTableSelection(sheet.Table), Content: content}
}

// DecodePracticeSheet is the inverse of NewPracticeSheet. It validates only the JSON and the table.
func DecodePracticeSheet(encoded api.PracticeSheet) (coach.Sheet, error) {
	// The content is decoded as the request's member "sheet", so that an error has the field's whole path.
	var request struct {
		Sheet coach.SheetContent `json:"sheet"`
	}
	if err := DecodeRequestJSON(fmt.Appendf(nil, `{"sheet":%s}`, cmp.Or(string(encoded.Content), "{}")), &request); err != nil {
		return coach.Sheet{}, err
	}
	table, err := buildTable(encoded.Table)
	if err != nil {
		return coach.Sheet{}, err
	}
	return coach.Sheet{Table: table.Spec, SheetContent: request.Sheet}, nil
}

// GetPracticeCatalog returns the practice page's menus and its initial sheet.
func (s *Service) GetPracticeCatalog() (catalog api.PracticeCatalogResponse, err error) {
	catalog.Tables = physics.TableNames()
	for _, level := range skillLevels {
		catalog.Skills = append(catalog.Skills, api.PracticeMenuItem{ID: level.String(), Title: level.DescribeTitle()})
	}
	for _, lesson := range drill.ListLessons() {
		catalog.Lessons = append(catalog.Lessons, api.PracticeLesson{ID: lesson.ID, Title: lesson.GetTitle(), Grade: lesson.GetGradeTitle(), GradeID: lesson.Grade})
	}
	catalog.Initial, err = buildPracticeResponse(createDefaultSheet(s.getDefaultSpec()))
	return catalog, err
}

// GetLesson returns the built-in drill id, with its sheet's title and notes in language.
func GetLesson(id string, language *locale.Language) (api.PracticeLayoutResponse, error) {
	for _, lesson := range drill.ListLessons() {
		if lesson.ID == id {
			return buildPracticeResponse(coach.CreateLessonSheet(lesson, language), nil)
		}
	}
	return api.PracticeLayoutResponse{}, api.NewError(api.CodeNotFound, locale.NewError("practice.error.unknown_lesson", "id", fmt.Sprintf("%.40q", id)))
}

// OpenPracticeLink returns the sheet that a link encodes.
func OpenPracticeLink(_ context.Context, request api.PracticeLink) (api.PracticeLayoutResponse, error) {
	layout, err := coach.OpenLink(request.Link)
	if err != nil {
		return api.PracticeLayoutResponse{}, err
	}
	return newPracticeResponse(layout), nil
}

// EditPracticeSheet applies the request's edit, if any, and validates the result.
func (s *Service) EditPracticeSheet(ctx context.Context, edit api.PracticeEditRequest) (api.PracticeLayoutResponse, error) {
	sheet, err := DecodePracticeSheet(edit.Sheet)
	if err != nil {
		return api.PracticeLayoutResponse{}, err
	} else if edit.CalibrationAnswers != nil {
		return matchSheetTable(ctx, sheet, edit.CalibrationAnswers)
	}
	return buildPracticeResponse(s.applySheetEdit(sheet, &edit))
}

func (s *Service) applySheetEdit(sheet coach.Sheet, edit *api.PracticeEditRequest) (_ coach.Sheet, err error) {
	table := sheet.Table
	switch {
	case edit.SettleBallID != "":
		err = sheet.PlaceBall(table, edit.SettleBallID)
	case edit.FreezeBallID != "":
		err = sheet.FreezeBall(table, edit.FreezeBallID)
	case edit.Rack != nil:
		game, err := rules.ParseGame(*edit.Rack)
		if err != nil {
			return sheet, err
		}
		setup, err := study.CreateRackedSetup(table, game, rand.Uint64())
		return coach.Sheet{Table: table, Setup: setup}, err
	case edit.TableName != "":
		table, err = s.getTableSpec(edit.TableName)
	case edit.TableFile != nil:
		loaded, err := ParseTableFile(bytes.NewReader(edit.TableFile))
		if err != nil {
			return sheet, locale.NewError("practice.error.table_file", "cause", err)
		}
		table = loaded.Spec
	case edit.TableSetting != nil:
		table, err = study.ApplyTableSetting(table, edit.TableSetting.Name, edit.TableSetting.Value)
	case edit.BallSpeed != nil:
		err = sheet.SetBallSpeed(table, *edit.BallSpeed)
	}
	if err != nil || table == sheet.Table {
		return sheet, err
	}
	return moveSheetToTable(sheet, table)
}

func createDefaultSheet(table physics.Spec) (coach.Sheet, error) {
	setup, err := study.CreateDefaultSetup(table)
	return coach.Sheet{Table: table, Setup: setup}, err
}

// moveSheetToTable returns sheet on table, or the default sheet if table is of another kind, and so has another ball set.
func moveSheetToTable(sheet coach.Sheet, table physics.Spec) (coach.Sheet, error) {
	if table.GetKind() != sheet.Table.GetKind() {
		return createDefaultSheet(table)
	}
	err := sheet.MoveToTable(sheet.Table, table)
	sheet.Table = table
	return sheet, err
}

// buildPracticeResponse validates sheet and describes it. It returns createErr, the error from creating sheet, if that is not nil.
func buildPracticeResponse(sheet coach.Sheet, createErr error) (api.PracticeLayoutResponse, error) {
	layout, err := sheet.BuildLayout()
	if err = cmp.Or(createErr, err); err != nil {
		return api.PracticeLayoutResponse{}, err
	}
	return newPracticeResponse(layout), nil
}

func newPracticeResponse(layout *coach.PracticeLayout) api.PracticeLayoutResponse {
	response := api.PracticeLayoutResponse{
		Sheet: NewPracticeSheet(layout.CreateSheet()), Table: newTableGeometry(layout.Table), Markings: study.GetMarkings(layout.Table), Link: layout.SourceLink,
	}
	for _, setting := range study.ListTableSettings(layout.Table.Spec) {
		response.TableSettings = append(response.TableSettings, api.TableSetting(setting))
	}
	games := rules.ListPracticeGames(layout.Table.GetKind())
	for _, ball := range games[0].ListBalls() {
		response.BallSet = append(response.BallSet, ball.String())
	}
	for _, game := range games {
		title := game.DescribeTitle()
		label := locale.NewText("practice.rack." + title[0].Code)
		if label[0].CheckCodes() != nil { // a registered game with a title of its own
			label = locale.NewText("practice.rack_unlisted", "game", title)
		}
		response.Racks = append(response.Racks, api.PracticeRack{ID: game.String(), Title: title, Label: label})
	}
	if layout.Drill != nil {
		response.TaskLines = splitSentences(append(layout.DescribeGoal(), layout.Drill.Scoring.DescribePassCondition()))
		response.TargetBallID = layout.FindTarget()
	}
	return response
}

func splitSentences(text locale.Text) []locale.Text { return slices.Collect(slices.Chunk(text, 1)) }
