package httpserver_test

import (
	"bytes"
	"encoding/json/v2"
	"fmt"
	"net/http"
	"reflect"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
)

// startSecondRack concedes the first rack and returns the balls of the second.
func (g gameClient) startSecondRack() []api.BallSnapshot {
	g.t.Helper()
	seq := g.getState().Seq
	g.postMove(0, api.MoveRequest{Seq: new(seq), Concede: true}).ExpectStatus(http.StatusOK)
	g.postMove(0, api.MoveRequest{Seq: new(seq + 1), Next: true}).ExpectStatus(http.StatusOK)
	return g.getState().Balls
}

func (g gameClient) forfeitAndDecodeRecord() (record match.GameRecord) {
	g.t.Helper()
	g.postMove(0, api.MoveRequest{Seq: new(g.getState().Seq), Forfeit: true}).ExpectStatus(http.StatusOK)
	if err := json.Unmarshal(g.getRecord(), &record); err != nil {
		g.t.Fatal(err)
	}
	return record
}

func TestSeedIsWithheldWhilePeoplePlay(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), `{"game":"9ball","race":3,"players":[{},{"open":true}],"seed":77}`)
	for range 2 { // once with the seat open, and once with it taken
		for _, suffix := range []string{"", "/record", "/replay", "/hints"} {
			if bytes.Contains(g.srv.Get(g.getPath()+suffix).Body, []byte("seed")) {
				t.Errorf("GET %s contains a seed", suffix)
			}
		}
		if g.Tokens[1] == nil {
			g.joinSeat("B")
			g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
		}
	}
	first, second := importRecord(t, g.srv, g.getRecord()), importRecord(t, g.srv, g.getRecord())
	original, firstRack, secondRack := g.startSecondRack(), first.startSecondRack(), second.startSecondRack()
	if reflect.DeepEqual(original, firstRack) || reflect.DeepEqual(firstRack, secondRack) {
		t.Error("an import of the record has the same second rack as the original or another import")
	}
	if seed := g.forfeitAndDecodeRecord().Seed; seed != 77 {
		t.Errorf("the finished record's seed is %d, expected 77", seed)
	}
}

func TestSeedStaysInTheRecordOfAGameAgainstABot(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), `{"players":[{},{"bot":"direct"}],"seed":0}`)
	if !bytes.Contains(importRecord(t, g.srv, g.getRecord()).getRecord(), []byte(`"seed":"0"`)) {
		t.Error("seed 0 did not survive an export and an import")
	}
}

// The gaps in a rack are PCG outputs, from which its seed can be computed.
func TestSeedOfTheFirstRackDoesNotDetermineLaterRacks(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), `{"game":"9ball","race":3}`)
	firstRack, secondRack := g.getState().Balls, g.startSecondRack()
	record := g.forfeitAndDecodeRecord()
	sameSeed := createGame(t, g.srv, fmt.Sprintf(`{"game":"9ball","race":3,"seed":%d}`, record.Seed))
	if !reflect.DeepEqual(sameSeed.getState().Balls, firstRack) || reflect.DeepEqual(sameSeed.startSecondRack(), secondRack) {
		t.Error("expected the seed to give the same first rack and a different second rack")
	}
}

func TestSeedOfARematchIsIndependent(t *testing.T) {
	srv, seeds := servertest.StartServer(t), map[uint64]bool{}
	for range 2 {
		g := createGame(t, srv, twoPlayerRequest)
		seeds[g.forfeitAndDecodeRecord().Seed] = true
		seeds[g.agreeRematch().forfeitAndDecodeRecord().Seed] = true
	}
	if len(seeds) != 3 {
		t.Errorf("two matches with one seed and their rematches have seeds %v, expected 3 distinct", seeds)
	}
}
