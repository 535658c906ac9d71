package browser

import (
	"fmt"
	"maps"
	"math"
	"net/http"
	"strings"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// pageSnapshot is what a game page shows at one instant.
type pageSnapshot struct {
	GameID string `json:"gameID"`
	Seq    int    `json:"seq"`
	// IsIdle is true if the page shows the game in its URL, is online, is not animating, and has the preview of any pending stroke.
	IsIdle bool `json:"isIdle"`

	Ruling         string           `json:"ruling"`
	FoulNote       string           `json:"foulNote"`
	CurrentSeat    int              `json:"currentSeat"`
	Balls          map[string]Point `json:"balls"`
	ReplayDuration float64          `json:"replayDuration"`
	ClockSeconds   *int64           `json:"clock"` // nil while hidden or stopped

	CanShoot        bool                `json:"isOffered"`
	IsAiming        bool                `json:"isAiming"`
	CueBallPosition *rules.Point        `json:"place"`
	Stroke          match.StrokeRequest `json:"stroke"`
	// PickedBall is the called or nominated ball. CallMarkCount counts the marks drawn on the table for that ball and the called pocket.
	PickedBall    string `json:"pickedBall"`
	CalledPocket  string `json:"calledPocket"`
	CallMarkCount int    `json:"callMarkCount"`
}

// snapshotScript evaluates to a pageSnapshot. It first skips any shot playback.
const snapshotScript = `(() => {
	const tableController = document.querySelector(".surface")?.tableController, find = selector => document.querySelector(selector);
	if (!tableController) return {};
	const {scene, strokeEditor, playback} = tableController, clock = find(".clock:not(.stopped, [hidden])");
	playback.skipToEnd();
	return {
		gameID: find("main").dataset.gameId, seq: Number(find("main").dataset.seq),
		isIdle: (history.state?.id ?? location.pathname.slice(3)) === find("main").dataset.gameId &&
			!find(".status").textContent.includes("Trying again") && !tableController.cueAnimator.isStriking && (!strokeEditor.turn || strokeEditor.isPredicted),
		ruling: find(".ruling").textContent, foulNote: find(".notes").textContent,
		currentSeat: [...document.querySelectorAll(".player")].findIndex(player => player.ariaCurrent === "true"),
		balls: Object.fromEntries(scene.balls.map(({id, position}) => [id, {x: position.x, y: position.y}])),
		replayDuration: playback.track?.duration ?? 0, clock: clock && Number(clock.textContent),
		isOffered: Boolean(strokeEditor.turn), isAiming: Boolean(strokeEditor.turn) && !strokeEditor.isPlacing, place: strokeEditor.place, stroke: {...strokeEditor.stroke, lift: true},
		pickedBall: find(".picker [aria-pressed=true] .chip")?.ariaLabel?.replace(/^the /, "") ?? "", calledPocket: find(".actions select")?.value ?? "",
		callMarkCount: scene.layers.get("call")?.length ?? 0,
	};
})()`

// serverSnapshot is the server's state of a game.
type serverSnapshot struct {
	state api.GameState
	// match and moves are nil for a game that is not stored yet.
	match *match.Match
	moves []match.LogEntry
}

// readServerSnapshot returns ok false if the game id does not exist, or if its seq changed between the two requests.
func readServerSnapshot(p *Page, s *servertest.Server, id string) (snapshot serverSnapshot, ok bool) {
	p.t.Helper()
	response := s.Get("/api/games/" + id)
	if id == "" || response.Status != http.StatusOK {
		return snapshot, false
	}
	if response.DecodeJSON(&snapshot.state); !snapshot.state.Saved {
		return snapshot, true
	}
	f := &gameFixture{t: p.t, server: s}
	f.ID = id
	f.syncMatch()
	snapshot.match, snapshot.moves = f.match, f.moves
	return snapshot, f.match.Seq == snapshot.state.Seq
}

// waitForConsistency waits until the page is idle at the server's seq. The ruling, turn and balls must match at that moment. The shot
// controls, the call and the clock need a further message or tick, so they may match at any time before the timeout.
func waitForConsistency(p *Page, s *servertest.Server, seats [2]bool, history []string) (pageSnapshot, serverSnapshot) {
	p.t.Helper()
	difference := "the page is not idle at the server's seq"
	for deadline := time.Now().Add(waitTimeout); ; time.Sleep(20 * time.Millisecond) {
		page, _ := tryEvalScript[pageSnapshot](p, snapshotScript) // An error means that the page is loading.
		server, ok := readServerSnapshot(p, s, page.GameID)
		isFinal := time.Now().After(deadline)
		if ok && page.IsIdle && page.Seq == server.state.Seq {
			if difference = comparePosition(page, server); difference != "" {
				isFinal = true
			} else if difference = compareTurn(page, server, seats); difference == "" {
				return page, server
			}
		}
		if isFinal {
			p.SaveScreenshot("disagreement")
			p.t.Fatalf("%s\npage at seq %d, server at %d: %s\nlast actions: %q", difference, page.Seq, server.state.Seq, p.GetText("main"), history[max(0, len(history)-8):])
		}
	}
}

func comparePosition(page pageSnapshot, server serverSnapshot) string {
	state := server.state
	if !strings.Contains(page.Ruling, state.Reason.String()) || state.Reason.String() == "" && page.Ruling != "" {
		return fmt.Sprintf("the ruling is %q, expected %q", page.Ruling, state.Reason)
	}
	if expected := max(state.Winner, -1); expected >= 0 && page.CurrentSeat != int(expected) || expected < 0 && page.CurrentSeat != int(state.Turn) {
		return fmt.Sprintf("seat %d is marked, with turn %d and winner %d", page.CurrentSeat, state.Turn, state.Winner)
	}
	expectedBalls, actualBalls := map[string]Point{}, maps.Clone(page.Balls)
	for _, ball := range state.Balls {
		switch ball.State {
		case "rest":
			expectedBalls[ball.ID] = Point{*ball.X, *ball.Y}
		case "hand":
			delete(actualBalls, ball.ID)
		}
	}
	if !maps.Equal(actualBalls, expectedBalls) {
		return fmt.Sprintf("the balls are %v, expected %v", actualBalls, expectedBalls)
	}

	var replayDuration float64
	var foulCause string
	for seq, entry := range server.moves {
		if entry.StateAfter.RackNumber != state.RackNumber {
			continue
		}
		if entry.Shot != nil {
			replayDuration = entry.Shot.Track.Duration
		}
		if entry.Ruling.IsFoul {
			foulCause, _, _ = strings.Cut(strings.TrimPrefix(entry.Ruling.Reason.String(), "Foul: "), ". ")
			if seq == state.Seq-1 || state.Winner != api.NoSeat {
				foulCause = "" // The note shows only an earlier foul of an unfinished rack.
			}
		}
	}
	if page.ReplayDuration != replayDuration {
		return fmt.Sprintf("Replay has a shot of %v s, expected %v s", page.ReplayDuration, replayDuration)
	}
	if !strings.Contains(page.FoulNote, foulCause) || foulCause == "" && page.FoulNote != "" {
		return fmt.Sprintf("the note of the last foul is %q, expected %q", page.FoulNote, foulCause)
	}
	return ""
}

func compareTurn(page pageSnapshot, server serverSnapshot, seats [2]bool) string {
	state := server.state
	if expected := state.Winner == api.NoSeat && seats[state.Turn] && len(state.Choices) == 0; page.CanShoot != expected {
		return fmt.Sprintf("shot controls enabled: got %v, expected %v", page.CanShoot, expected)
	}
	if (page.ClockSeconds == nil) != (state.ClockMS == nil) {
		return fmt.Sprintf("the clock runs on the page: %v, on the server: %v", page.ClockSeconds != nil, state.ClockMS != nil)
	}
	if page.ClockSeconds != nil && server.match != nil {
		expected := min(float64(*state.ClockMS)/1000, float64(server.match.ClockSeconds))
		if math.Abs(float64(*page.ClockSeconds)-expected) > 1.5 {
			return fmt.Sprintf("the clock shows %d, expected %.1f", *page.ClockSeconds, expected)
		}
	}
	if state.Winner != api.NoSeat && page.CallMarkCount > 0 {
		return "a call is marked on a finished rack"
	}
	if !page.IsAiming || server.match == nil {
		return ""
	}
	preview := server.match.PreviewMove(match.Move{Place: page.CueBallPosition, Shot: &page.Stroke})
	return compareDeclared(page, preview.Declarations, load.ConvertJSON[rules.Prompt](state.Prompt))
}

func compareDeclared(page pageSnapshot, expected match.Declarations, prompt rules.Prompt) string {
	var ball, pocket string
	if expected.Call != nil {
		ball, pocket = expected.Call.Ball.String(), expected.Call.Pocket
	} else if expected.Nominate != rules.NoBall && (prompt.Nominees.Len() > 1 || prompt.HasFreeBall) {
		ball = expected.Nominate.String()
	}
	if page.PickedBall != ball || page.CalledPocket != pocket || ball != "" && page.CallMarkCount == 0 {
		return fmt.Sprintf("the page declares %q, %q with %d marks, expected %q, %q", page.PickedBall, page.CalledPocket, page.CallMarkCount, ball, pocket)
	}
	return ""
}
