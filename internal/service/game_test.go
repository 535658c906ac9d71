package service_test

import (
	"bytes"
	"encoding/json/v2"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

// These tests use no server, database, timer or goroutine, and also run as WebAssembly.

// gameHost is all that a Game needs around it: a Store, a clock and a listener.
type gameHost struct {
	*service.Service
	t           *testing.T
	now         time.Time
	moves       []*api.PlayedMove
	deleteCount int
}

func (h *gameHost) HandleMove(played *api.PlayedMove)                       { h.moves = append(h.moves, played) }
func (h *gameHost) HandleSeating()                                          {}
func (h *gameHost) HandleChat(*api.ChatMessage, func(service.SeatSet) bool) {}
func (h *gameHost) HandleDeletion()                                         { h.deleteCount++ }
func (h *gameHost) GetPresence() api.PresenceMessage                        { return api.PresenceMessage{} }

func newGameHost(t *testing.T) *gameHost {
	h := &gameHost{t: t, now: time.Date(2020, 1, 1, 12, 0, 0, 0, time.UTC)}
	h.Service = &service.Service{Store: memoryStore{}, Now: func() time.Time { return h.now }}
	return h
}

func (h *gameHost) requireNoError(err error) {
	if h.t.Helper(); err != nil {
		h.t.Fatal(err)
	}
}

func (h *gameHost) requireValue[T any](value T, err error) T {
	h.t.Helper()
	h.requireNoError(err)
	return value
}

func (h *gameHost) decodeJSON[T any](text string) (value T) {
	h.t.Helper()
	h.requireNoError(jsoncodec.DecodeJSON([]byte(text), &value))
	return value
}

func (h *gameHost) createGame(request string) api.CreateGameResponse {
	return h.requireValue(h.CreateGame(h.t.Context(), nil, h.decodeJSON[api.CreateGameRequest](request)))
}

func (h *gameHost) loadGame(id string) *service.Game {
	g := h.requireValue(h.LoadGame(h.t.Context(), id))
	g.AttachListener(h.t.Context(), h)
	return g
}

func (h *gameHost) encodeJSON(value any) []byte {
	return h.requireValue(jsoncodec.EncodeJSON(value, locale.English))
}

// chooseMove returns the move that the bot of the given level would request for the player whose turn it is.
func (h *gameHost) chooseMove(m *match.Match, level bot.Level) (request api.MoveRequest) {
	move := match.Move{Next: true}
	if !m.State.IsOver() {
		move = match.ConvertMove(h.requireValue(bot.New(level).Play(h.t.Context(), m.Referee, m.State, uint64(m.Seq))).Move)
	}
	h.requireNoError(json.Unmarshal(h.encodeJSON(move), &request))
	request.Seq = new(m.Seq)
	return request
}

func TestGamePlaysAWholeMatchAgainstABotAcrossReloads(t *testing.T) {
	h := newGameHost(t)
	created := h.createGame(`{"game":"9ball","race":2,"clock":30,"seed":1,"players":[{},{"bot":"direct"}]}`)
	g, level := h.loadGame(created.ID), h.requireValue(bot.ParseLevel("direct"))
	for !g.Match().IsOver() {
		h.now = g.Match().SettledAt.Add(time.Second)
		switch action, dueAt := g.GetNextAction(); {
		case action == match.ActionBotMove:
			h.requireNoError(g.PlayServerMove(h.requireValue(service.SearchBotMove(t.Context(), g.Match(), g.GetPlayers()))))
		case action == match.ActionTimeout && dueAt.Sub(h.now) != 29*time.Second:
			t.Fatalf("at %v the deadline is %v, expected 29 s later", h.now, dueAt)
		case action == match.ActionTimeout && !slices.ContainsFunc(h.moves, func(played *api.PlayedMove) bool { return played.State.Foul }):
			h.now = dueAt
			h.requireNoError(g.PlayServerMove(service.TimeoutMove))
		default:
			h.requireValue(g.PlayMove(*created.Tokens[0], h.chooseMove(g.Match(), level)))
		}
		if before := h.encodeJSON(g.BuildState()); len(h.moves)%3 == 0 {
			if g = h.loadGame(created.ID); !bytes.Equal(h.encodeJSON(g.BuildState()), before) {
				t.Fatalf("got the state %s after a reload, expected %s", h.encodeJSON(g.BuildState()), before)
			}
		}
	}
	if final := g.BuildState(); final.Seq != len(h.moves) || final.RacksWon[final.MatchWinner] != 2 {
		t.Errorf("the match ended at seq %d with racks %v, expected seq %d and a winner of 2", final.Seq, final.RacksWon, len(h.moves))
	}

	document, _, err := h.ExportRecord(t.Context(), created.ID, locale.English)
	file := h.encodeJSON(h.requireValue(document, err))
	imported := h.requireValue(h.ImportGames(t.Context(), nil, h.requireValue(h.PrepareImport(file))))
	replay := h.requireValue(h.ReadReplayPage(t.Context(), imported.ID, 0))
	if len(replay.Moves) != len(h.moves) {
		t.Fatalf("the imported game has %d moves, expected %d", len(replay.Moves), len(h.moves))
	}
	for seq, played := range replay.Moves {
		played.State.ID, played.State.ClockMS, played.State.ClockPaused = created.ID, h.moves[seq].State.ClockMS, h.moves[seq].State.ClockPaused
		if actual, expected := h.encodeJSON(played), h.encodeJSON(h.moves[seq]); !bytes.Equal(actual, expected) {
			t.Fatalf("move %d: got %s from the imported game, expected %s", seq, actual, expected)
		}
	}
}

func TestDefaultNamesAreDerivedForTheReader(t *testing.T) {
	h := newGameHost(t)
	id := h.createGame(`{"players":[{},{"bot":"club"}]}`).ID
	if stored := h.requireValue(h.Store.ReadLastEntries(t.Context(), id, service.SeatLog, 1))[0].Body; bytes.Contains(stored, []byte(`"name"`)) {
		t.Errorf("got the seating %s, expected no name", stored)
	}
	for index, expected := range []string{"Player 1", "Club player bot"} {
		player := h.loadGame(id).BuildState().Players[index]
		if !player.HasDefaultName || player.Name.String() != expected || locale.Pseudo.Format(player.Name...) == expected {
			t.Errorf("got %+v, expected the default name %q from the catalog", player, expected)
		}
	}
}

func TestPlayMoveRetriesOnAConflictWithAnotherGame(t *testing.T) {
	h := newGameHost(t)
	created := h.createGame(`{"race":2}`)
	current, stale := h.loadGame(created.ID), h.loadGame(created.ID)
	concession := h.decodeJSON[api.MoveRequest](`{"seq":0,"concede":true}`)
	h.requireValue(current.PlayMove(*created.Tokens[0], concession))
	if state := h.requireValue(stale.PlayMove(*created.Tokens[0], concession)); state.Seq != 1 || state.RacksWon != [2]int{0, 1} {
		t.Errorf("a repeated move gave seq %d and racks %v, expected 1 and [0 1]", state.Seq, state.RacksWon)
	}
	h.requireValue(current.PlayMove(*created.Tokens[0], h.decodeJSON[api.MoveRequest](`{"seq":1,"next":true}`)))
	_, err := stale.PlayMove(*created.Tokens[1], h.decodeJSON[api.MoveRequest](`{"seq":1,"forfeit":true}`))
	if code := service.ConvertToAPIError(err).Code; code != api.CodeMoveStaleSeq || stale.Match().Seq != 2 {
		t.Errorf("a conflicting move gave %s at seq %d, expected %s at seq 2", code, stale.Match().Seq, api.CodeMoveStaleSeq)
	}
}

func TestListedGameLeavesTheLobbyWhenItIsFullExpiredOrDeleted(t *testing.T) {
	h := newGameHost(t)
	created := h.createGame(`{"listed":true,"players":[{},{"open":true}]}`)
	g, other := h.loadGame(created.ID), h.loadGame(created.ID)
	expectLobbySize := func(expected int) {
		if t.Helper(); len(h.requireValue(h.ListLobbyGames(t.Context()))) != expected {
			t.Errorf("the lobby does not have %d games", expected)
		}
	}
	expectLobbySize(1)
	h.requireValue(g.JoinSeat(api.JoinRequest{}))
	expectLobbySize(0)
	h.requireValue(g.ReopenSeat(*created.Tokens[0]))
	expectLobbySize(1)
	h.now = h.now.Add(time.Hour)
	expectLobbySize(0)
	h.requireNoError(g.LeaveSeat(*created.Tokens[0]))
	if _, err := other.JoinSeat(api.JoinRequest{}); !errors.Is(err, service.ErrGameNotFound) || h.deleteCount != 2 {
		t.Errorf("a join after the deletion gave %v and %d notifications, expected ErrGameNotFound and 2", err, h.deleteCount)
	}
}
