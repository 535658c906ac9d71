package variants

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// noEvaluatorText is part of the error for a game whose family has no evaluator.
const noEvaluatorText = "has no evaluator"

func TestGameWithoutEvaluatorIsAnErrorForBotsAndTheCoach(t *testing.T) {
	for _, game := range []rules.Game{gameWithoutFamily, gameOfUnknownFamily} {
		referee, noise := createReferee(t, game), bot.Club.Noise()
		state := referee.Rack(1, 0)
		move := rules.Move{Place: referee.Prompt(state).DefaultPlacement, Shot: &physics.Shot{Speed: 8}, Lift: true}
		errs := map[string]error{}
		for _, level := range bot.ListLevels() {
			_, errs["Play at "+level.String()] = bot.New(level).Play(t.Context(), referee, state, 1)
		}
		_, errs["Solve"] = bot.InGame(referee, state).Solve(t.Context(), bot.Query{Noise: noise})
		_, errs["ReviewShot"] = coach.ReviewShot(t.Context(), referee, coach.Played{Before: state, Move: move}, noise, 1)
		_, errs["Hints"] = coach.Hints(t.Context(), referee, state, noise, 1)
		for call, err := range errs {
			if err == nil || !strings.Contains(err.Error(), game.String()+" "+noEvaluatorText) {
				t.Errorf("%s in %s: got %v, expected %q", call, game, err, noEvaluatorText)
			}
		}
	}
}

func TestGameWithoutEvaluatorIsServedOnlyBetweenPeople(t *testing.T) {
	server := servertest.StartServer(t)
	server.Post("/api/games", fmt.Sprintf(`{"game":%q,"players":[{},{"bot":"club"}]}`, gameWithoutFamily)).
		ExpectStatus(http.StatusUnprocessableEntity, noEvaluatorText)

	var created testGame
	server.Post("/api/games", fmt.Sprintf(`{"game":%q,"seed":1}`, gameWithoutFamily)).ExpectStatus(http.StatusCreated).DecodeJSON(&created)
	created.postMove(server, breakMove)
	created.postMove(server, `{"seq":1,"concede":true}`)
	server.Post(created.getPath()+"/review", "").ExpectStatus(http.StatusOK, `{"seq":0,"error":`, noEvaluatorText)
}
