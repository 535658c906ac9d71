package httpserver_test

import (
	"math"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/study"
)

func TestCalibrationIsIdempotentAndReportsInconsistentAnswers(t *testing.T) {
	s := servertest.StartServer(t)
	edit := api.PracticeEditRequest{Sheet: getInitialSheet(s), CalibrationAnswers: map[string]float64{
		"lag_out": 1.3, "lag_back": 5.5, "lag_stop": 6.5, "bank_return": 5.2, "draw_object": 3, "draw_back": 1.5,
	}}
	expected := postPractice[api.PracticeLayoutResponse](s, "edit", edit)
	edit.Sheet = expected.Sheet
	var actual api.PracticeLayoutResponse
	s.Post("/api/practice/edit", edit).ExpectStatus(http.StatusOK, "The draw does not fit").DecodeJSON(&actual)
	if !reflect.DeepEqual(actual.Sheet.Table, expected.Sheet.Table) {
		t.Errorf("the second calibration gives %+v, expected %+v", actual.TableSettings, expected.TableSettings)
	}
	edit.CalibrationAnswers = map[string]float64{"lag_out": 2, "lag_back": 5, "lag_stop": 7}
	s.Post("/api/practice/edit", edit).ExpectStatus(http.StatusUnprocessableEntity, "A timed lag does not fit", "is 2 seconds")
}

func TestBallSpeedOfPlansAndPositionMapMatchesPreview(t *testing.T) {
	s := servertest.StartServer(t)
	request := api.PracticeRequest{Sheet: getInitialSheet(s), IncludePositionMap: true}
	plan := postPractice[[]api.PracticePlan](s, "solve", request)[0]
	cell := postPractice[api.PracticeStudyResponse](s, "study", request).PositionMap.Cells[0]
	for shot, actual := range map[api.PlayedStroke]float64{plan.Shot: plan.BallSpeed, cell.Shot: cell.BallSpeed} {
		replaceShot(t, &request.Sheet, shot)
		if expected := postPractice[match.MovePreview](s, "preview", request).BallSpeed; actual != expected {
			t.Errorf("%+v has ball_speed %v, expected %v", shot, actual, expected)
		}
	}
}

func TestEditSetsTheStrokeFromABallSpeed(t *testing.T) {
	s := servertest.StartServer(t)
	sheet := getInitialSheet(s)
	modifySheet(t, &sheet, func(sheet *coach.Sheet) { sheet.Shot.Side, sheet.Shot.Top = 0.2, -0.3 })
	response := postPractice[api.PracticeLayoutResponse](s, "edit", api.PracticeEditRequest{Sheet: sheet, BallSpeed: new(2.5)})
	if actual := postPractice[match.MovePreview](s, "preview", api.PracticeRequest{Sheet: response.Sheet}).BallSpeed; math.Abs(actual-2.5) > 1e-9 {
		t.Errorf("the ball speed is %v, expected 2.5", actual)
	}
	for _, speed := range []float64{0, 30} {
		s.Post("/api/practice/edit", api.PracticeEditRequest{Sheet: sheet, BallSpeed: &speed}).ExpectStatus(http.StatusUnprocessableEntity, "ball speed", "at most")
	}
}

func TestOpenLinkReturnsTargetBallOfSharedDrill(t *testing.T) {
	s := servertest.StartServer(t)
	sheet := coach.CreateLessonSheet(drill.ListLessons()[0], locale.English)
	sheet.Balls = append(sheet.Balls, study.Ball{ID: "9", X: sheet.Balls[0].X + 0.1, Y: sheet.Balls[0].Y - 0.1})
	link := postPractice[api.PracticeLink](s, "link", api.PracticeRequest{Sheet: service.NewPracticeSheet(sheet)})
	response := postPractice[api.PracticeLayoutResponse](s, "open", link)
	if response.TargetBallID != "1" {
		t.Errorf("the target is %q, expected the drill's ball and not the nearer 9", response.TargetBallID)
	}
	if response.Link != link.Link {
		t.Errorf("got link %q, expected %q", response.Link, link.Link)
	}
}

func TestShotAdviceFollowsBankOrCombinationOfBuiltInDrill(t *testing.T) {
	s := servertest.StartServer(t)
	for _, id := range []string{"cross-side", "combination", "kick-to-pot"} {
		var response api.PracticeLayoutResponse
		s.Get("/api/practice/lessons/" + id).ExpectStatus(http.StatusOK).DecodeJSON(&response)
		modifySheet(t, &response.Sheet, func(sheet *coach.Sheet) { sheet.Shot.Aim -= 2 }) // The request carries the attempt instead of the drill's own stroke.
		attempt := postPractice[api.PracticeShotResponse](s, "shot", api.PracticeRequest{Sheet: response.Sheet, Lift: true}).Attempt
		if !strings.HasSuffix(attempt.Advice.String(), "more to the left.") {
			t.Errorf("%s, 2° to the right: the advice is %q, expected a turn to the left", id, attempt.Advice)
		}
	}
}
