package browser

import (
	"math"
	"testing"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
	"github.com/baize-billiards/baize/study"
)

func TestSharedDrillStartsAimedAtItsBall(t *testing.T) {
	t.Parallel()
	sheet := coach.CreateLessonSheet(drill.ListLessons()[0], locale.English)
	sheet.Balls = append(sheet.Balls, study.Ball{ID: "9", X: sheet.Balls[0].X + 0.1, Y: sheet.Balls[0].Y - 0.1})
	link, err := sheet.EncodeLink()
	if err != nil {
		t.Fatal(err)
	}
	p := OpenPage(t, servertest.StartServer(t).URL+link, practiceScreen)
	p.WaitForText(".status", "Pot the 1")
	if actual, expected := p.GetStrokeValue("aim"), computeAngleDegrees(p.GetBallPosition("cue"), p.GetBallPosition("1")); math.Abs(actual-expected) > 0.01 {
		t.Errorf("the aim is %v, expected %v", actual, expected)
	}
}

func TestReplayCaptionQuotesBallSpeed(t *testing.T) {
	t.Parallel()
	f := newGameFixture(t, api.CreateGameRequest{Game: new("9ball"), Players: []api.PlayerRequest{{Name: "Ann"}, {Name: "Bo"}}})
	f.playMove(match.Move{Place: &rules.Point{X: 0.5, Y: 0.635}, Shot: &match.StrokeRequest{Speed: 3}})
	OpenPage(t, f.server.URL+"/g/"+f.ID+"/replay#1", Small).WaitForText(".caption", "4.0 m/s")
}
