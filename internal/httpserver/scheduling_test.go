package httpserver_test

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
)

func useOneWorker(config *httpserver.Config) { config.WorkerCount = 1 }

func (g gameClient) getMoves() []match.LogEntry {
	g.t.Helper()
	var record match.GameRecord
	g.srv.Get(g.getPath() + "/record").ExpectStatus(http.StatusOK).DecodeJSON(&record)
	return record.Moves
}

func TestBotReplyToAPersonHasPriorityOverBotOnlyGames(t *testing.T) {
	srv := servertest.StartServer(t, useOneWorker)
	personGame := createGame(t, srv, strings.Replace(botGameRequest, "direct", "beginner", 1))
	botGames := make([]gameClient, 10)
	for i := range botGames {
		botGames[i] = createGame(t, srv, `{"game":"snooker","race":25,"players":[{"bot":"max"},{"bot":"max"}],"seed":1}`)
	}
	personGame.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	personGame.waitForState("the bot has replied", newSeqCondition(2))

	moves, interveningMoveCount := personGame.getMoves(), 0
	for _, botGame := range botGames {
		for _, move := range botGame.getMoves() {
			if move.Timestamp.After(moves[0].Timestamp) && move.Timestamp.Before(moves[1].Timestamp.Add(-time.Millisecond)) {
				interveningMoveCount++
			}
		}
	}
	if interveningMoveCount >= len(botGames)/2 { // A few may end while the person's move is being stored. In a FIFO queue, all do.
		t.Errorf("%d bot games made %d moves while the person waited", len(botGames), interveningMoveCount)
	}
}

func TestWriteBudgetIsChargedForOversizedMovesOfAnImportedGame(t *testing.T) {
	srv := servertest.StartServer(t, useLimits(func(l *httpserver.Limits) { l.PerAddress.WriteBytes = newFixedQuota(1) }))
	var record match.GameRecord
	if err := jsoncodec.DecodeJSON(createGame(t, srv, `{"game":"3cushion","seed":1}`).getRecord(), &record); err != nil {
		t.Fatal(err)
	}
	params := &record.Table.Params
	params.SlideFriction, params.RollFriction, params.SpinDeceleration = 0.001, physics.Constant(0.001), 0
	params.CushionRestitution, params.CushionFriction, params.CushionRollLoss, params.BallRestitution = physics.Constant(1), 0, 0, 1
	record.Table.NoseHeight = record.Table.BallRadius
	data, err := jsoncodec.EncodeJSON(&record, locale.English)
	if err != nil {
		t.Fatal(err)
	}
	const longShot, shortShot = `{"seq":0,"shot":{"speed":6,"aim":20}}`, `{"seq":0,"shot":{"speed":0.1,"aim":20}}`
	first, second := importRecord(t, srv, data), importRecord(t, srv, data)
	first.postMove(0, longShot).ExpectStatus(http.StatusOK)
	second.postMove(0, longShot).ExpectStatus(http.StatusTooManyRequests, "very long shots")
	second.postMove(0, shortShot).ExpectStatus(http.StatusOK)
}
