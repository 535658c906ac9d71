package httpserver_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
)

func expectSmallAllocation(t *testing.T, request string, sendRequest func()) {
	t.Helper()
	if allocated := measureAllocation(sendRequest); allocated > 32<<20 {
		t.Errorf("%s allocated %d MB", request, allocated>>20)
	}
}

func TestPracticeRoutesStopAnEndlessShotAtTheirEventLimit(t *testing.T) {
	balls := []string{`{"id":"cue","x":0.1,"y":0.1}`}
	for i := 1; i < 64; i++ {
		balls = append(balls, fmt.Sprintf(`{"id":"%d","x":%g,"y":%g}`, i, 0.1+0.07*float64(i%8), 0.1+0.07*float64(i/8)))
	}
	const table = `{"base":"carom","nose_height":0.03075,"physics":{"slide_friction":1e-9,"roll_friction":1e-9,"ball_restitution":1,` +
		`"cushion_restitution":1,"ball_friction":0,"cushion_friction":0,"cushion_roll_loss":0}}`
	body := `{"sheet":{"table":` + table + `,"shot":{"speed":8,"aim":20},"balls":[` + strings.Join(balls, ",") + `]}}`
	srv := servertest.StartServer(t)
	var link api.PracticeLink
	srv.Post("/api/practice/link", body).ExpectStatus(http.StatusOK).DecodeJSON(&link)
	expectSmallAllocation(t, "a preview", func() {
		srv.Post("/api/practice/preview", body).ExpectStatus(http.StatusUnprocessableEntity, "too long")
	})
	expectSmallAllocation(t, "a diagram", func() {
		srv.Get("/api/diagram.svg?link="+url.QueryEscape(link.Link)).ExpectStatus(http.StatusUnprocessableEntity, "too long")
	})
}

func TestImportedGameStopsAnEndlessShotAtItsEventLimit(t *testing.T) {
	srv := servertest.StartServer(t)
	var record match.GameRecord
	if err := jsoncodec.DecodeJSON(createGame(t, srv, `{"game":"3cushion","seed":1}`).getRecord(), &record); err != nil {
		t.Fatal(err)
	}
	params := &record.Table.Params
	params.SlideFriction, params.RollFriction, record.Table.NoseHeight = 1e-9, physics.Constant(1e-9), record.Table.BallRadius
	params.CushionRestitution, params.CushionFriction, params.CushionRollLoss, params.BallRestitution = physics.Constant(1), 0, 0, 1
	params.BallFriction = physics.Constant(0)
	data, err := jsoncodec.EncodeJSON(&record, locale.English)
	if err != nil {
		t.Fatal(err)
	}
	g := importRecord(t, srv, data)
	expectSmallAllocation(t, "a move", func() {
		g.postMove(0, `{"seq":0,"shot":{"speed":6,"aim":20}}`).ExpectStatus(http.StatusUnprocessableEntity, "too long")
	})
	player := g.openSocket(0)
	expectSmallAllocation(t, "a preview", func() {
		if player.sendText(t, `{"aim":{"seq":0,"shot":{"speed":6,"aim":20}}}`); !strings.Contains(readNext(player, selectPreview).ErrorMessage.String(), "too long") {
			t.Error("the preview does not say that the shot is too long")
		}
	})
}
