package httpserver_test

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

type ballPositions map[rules.Ball][2]float64

// importSnookerPosition imports a frame with player 0 to shoot. Of the balls absent from positions,
// colours are on their spots, reds are off the table and the cue ball is in hand.
func importSnookerPosition(t *testing.T, srv *servertest.Server, status rules.GameStatus, positions ballPositions) gameClient {
	t.Helper()
	settings := match.Settings{Game: rules.Snooker}.WithDefaults()
	spec, err := physics.Standard("snooker")
	if err != nil {
		t.Fatal(err)
	}
	gameContext, err := match.NewGameContext(settings, spec)
	if err != nil {
		t.Fatal(err)
	}
	record := match.GameRecord{MatchSetup: *match.NewMatchSetup(settings, gameContext, 1, 0, time.Now()), Players: [2]match.Player{{Name: "A"}, {Name: "B"}}}
	state := &record.InitialState.State
	state.GameStatus = status
	state.Game, state.Winner = rules.Snooker, rules.Nobody
	for red := range rules.Reds.All() {
		*state.Balls.GetBall(red) = rules.BallState{ID: red, Status: rules.OffTable}
	}
	for ball, position := range positions {
		state.Balls.PutBall(ball, rules.Point{X: position[0], Y: position[1]})
	}
	if state.Balls.GetBall(rules.Cue).Status == rules.HeldInHand {
		state.InHand = rules.InD
	}
	body, err := jsoncodec.EncodeJSON(record, locale.English)
	if err != nil {
		t.Fatal(err)
	}
	return importRecord(t, srv, body)
}

func TestMoveRulingsInImportedSnookerPositions(t *testing.T) {
	srv := servertest.StartServer(t)
	enclosedRed := ballPositions{
		rules.Cue: {2.4, 1.4}, rules.Red1: {1.2, 0.02625},
		rules.Yellow: {1.1465, 0.02625}, rules.Green: {1.2535, 0.02625}, rules.Brown: {1.17325, 0.07325}, rules.Blue: {1.22675, 0.07325},
	}
	for _, c := range []struct {
		name            string
		status          rules.GameStatus
		positions       ballPositions
		move            string
		expectedScore   [2]int
		expectedReplace bool
	}{
		{
			"red hit before the nominated free ball", rules.GameStatus{HasFreeBall: true},
			ballPositions{rules.Cue: {1.2, 0.4}, rules.Green: {1.7, 0.46}, rules.Red1: {2.2, 0.4}},
			`"nominate":"blue","shot":{"speed":1.5,"aim":-0.5}`, [2]int{0, 4}, true,
		},
		{
			"red after red", rules.GameStatus{IsOnColour: true, Score: [2]int{1, 0}},
			ballPositions{rules.Cue: {1.5, 0.3}, rules.Red1: {1, 0.3}, rules.Red1 + 1: {3, 1.5}},
			`"auto_call":true,"shot":{"speed":1,"aim":180}`, [2]int{1, 7}, true,
		},
		{"no attempt at an enclosed red", rules.GameStatus{}, enclosedRed, `"shot":{"speed":0.1,"aim":20}`, [2]int{0, 4}, true},
		{"attempt at an enclosed red", rules.GameStatus{}, enclosedRed, `"shot":{"speed":0.8,"aim":-131.1}`, [2]int{0, 5}, false},
		{
			"quarter-ball push stroke", rules.GameStatus{}, ballPositions{rules.Cue: {2, 0.4}, rules.Red1: {2.0535, 0.4}},
			`"shot":{"speed":2,"aim":45.86}`, [2]int{0, 4}, false,
		},
	} {
		g := importSnookerPosition(t, srv, c.status, c.positions)
		g.postMove(0, `{"seq":0,`+c.move+`}`).ExpectStatus(http.StatusOK)
		if state := g.getState(); !state.Foul || state.Score != c.expectedScore || slices.Contains(state.Choices, "replace") != c.expectedReplace {
			t.Errorf("%s: score %v, expected a foul with score %v and replace=%t: %s", c.name, state.Score, c.expectedScore, c.expectedReplace, state.Reason)
		}
		checkImportAndReview(t, srv, g.getRecord())
	}
}

func TestMoveRejectsAPlacementThatTouchesABall(t *testing.T) {
	g := importSnookerPosition(t, servertest.StartServer(t), rules.GameStatus{}, ballPositions{rules.Red1: {0.6, 0.75}})
	g.postMove(0, `{"seq":0,"place":{"x":0.5475,"y":0.75},"shot":{"speed":0.3,"aim":180}}`).ExpectStatus(http.StatusUnprocessableEntity, "touch a red")

	socket := g.openSocket(0)
	socket.sendText(t, `{"aim":{"id":1,"seq":0,"place":{"x":0.5475,"y":0.75}}}`)
	rejected := readNext(socket, selectPreview)
	if !strings.Contains(rejected.ErrorMessage.String(), "touch a red") || rejected.NearestPlacement == nil {
		t.Fatalf("preview %+v, expected a problem and a nearest position", rejected)
	}
	g.postMove(0, api.MoveRequest{Seq: new(0), Place: rejected.NearestPlacement, Shot: &api.StrokeRequest{Speed: 0.3, Aim: 90}}).ExpectStatus(http.StatusOK)
}

func TestStateCountsAFreeBallInRemaining(t *testing.T) {
	positions := ballPositions{rules.Cue: {1.2, 0.4}, rules.Green: {1.7, 0.4}, rules.Red1: {2.2, 0.4}}
	if remaining := importSnookerPosition(t, servertest.StartServer(t), rules.GameStatus{HasFreeBall: true}, positions).getState().RemainingPoints; remaining != 43 {
		t.Errorf("remaining is %d, expected 43", remaining)
	}
}

func TestThreeCushionOpenerChoosesASideAndStrikesTheWhiteInEveryGame(t *testing.T) {
	srv := servertest.StartServer(t)
	g := createGame(t, srv, `{"game":"3cushion","race":2,"players":[{"name":"A"},{"name":"B"}],"seed":1}`)
	g.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusOK)
	g.postMove(0, `{"seq":1,"next":true}`).ExpectStatus(http.StatusOK)
	before := g.getState()
	if before.Turn != 1 || getPrompt(before).Striker != rules.White {
		t.Errorf("player %d opens with %s, expected player 1 with white", before.Turn, getPrompt(before).Striker)
	}
	g.postMove(1, `{"seq":2,"spot":true}`).ExpectStatus(http.StatusOK)
	if from, to := *before.Balls[0].Y, *g.getState().Balls[0].Y; (from < 0.71) == (to < 0.71) {
		t.Errorf("white moved from y=%v to y=%v, expected the other side", from, to)
	}
	g.postMove(1, `{"seq":3,"shot":{"speed":0.5,"aim":0}}`).ExpectStatus(http.StatusOK)
	if after := checkImportAndReview(t, srv, g.getRecord()).getState(); after.Turn != 0 || getPrompt(after).Striker != rules.Yellow {
		t.Errorf("player %d strikes %s, expected player 0 with yellow", after.Turn, getPrompt(after).Striker)
	}
}

// checkImportAndReview imports record twice. It forfeits one copy, checks that each shot is replayed
// and reviewed, and returns the other copy.
func checkImportAndReview(t *testing.T, srv *servertest.Server, record []byte) gameClient {
	t.Helper()
	g := importRecord(t, srv, record)
	g.postMove(0, api.MoveRequest{Seq: new(g.getState().Seq), Forfeit: true}).ExpectStatus(http.StatusOK)
	var replay api.ReplayResponse
	srv.Get(g.getPath() + "/replay").ExpectStatus(http.StatusOK).DecodeJSON(&replay)
	shotCount := 0
	for _, move := range replay.Moves {
		if move.Shot != nil {
			shotCount++
		}
	}
	if servertest.IsRaceEnabled() {
		return importRecord(t, srv, record) // The positions differ only in a search that runs on one goroutine.
	}
	reviews := g.getReviews("")
	if shotCount == 0 || len(reviews) != shotCount {
		t.Errorf("%d reviews of %d shots", len(reviews), shotCount)
	}
	for _, review := range reviews {
		if review.Summary == nil {
			t.Errorf("shot was not reviewed: %+v", review)
		}
	}
	return importRecord(t, srv, record)
}

// The records in testdata/rulings-v1 were written by the first release, and hold moves and states that
// the referee does not produce. They must not be regenerated.
func TestImportAcceptsVersion1RecordsWithSupersededRulings(t *testing.T) {
	srv := servertest.StartServer(t)
	for name, expectedStriker := range map[string]rules.Ball{
		"touching-placement": rules.Cue, "last-black": rules.Cue, "yellow-to-open": rules.Yellow, "yellow-opened": rules.White,
	} {
		t.Run(name, func(t *testing.T) {
			g := checkImportAndReview(t, srv, readFile(t, "testdata/rulings-v1", name+".json"))
			state := g.getState()
			if state.Winner != api.NoSeat || getPrompt(state).Striker != expectedStriker {
				t.Errorf("winner %d and striker %s, expected no winner and %s", state.Winner, getPrompt(state).Striker, expectedStriker)
			}
			if after := g.playUntil(newSeqCondition(state.Seq + 1)); after.Seq != state.Seq+1 {
				t.Errorf("seq is %d, expected %d", after.Seq, state.Seq+1)
			}
		})
	}
}
