package browser

import (
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/rules"
)

// holdMessagesScript keeps toasts, chat bubbles and the winner's banner visible by dropping the timers that remove them.
const holdMessagesScript = `{
	const setTimer = setTimeout;
	window.setTimeout = (run, delay) => /replaceChildren\(\)|"hidden"/.test(String(run)) && delay >= 3000 ? 0 : setTimer(run, delay);
}`

// findSample returns the game's sample with the longest text among those whose kind contains kindPart.
func findSample(t *testing.T, game rules.Game, kindPart string) *promptSample {
	t.Helper()
	samples := slices.DeleteFunc(exploreGame(t, game), func(s *promptSample) bool { return !strings.Contains(s.kind, kindPart) })
	if len(samples) == 0 {
		t.Fatalf("%s has no sample of the kind %q", game, kindPart)
	}
	return selectSamples(samples, func(*promptSample) string { return "" })[0]
}

const fullestCallKind = "call foul hand-anywhere open-table"

// connectPlayer opens a WebSocket that holds seat in game, without a browser.
func (v *layoutChecker) connectPlayer(game api.CreateGameResponse, seat rules.Player) *servertest.Socket {
	v.t.Helper()
	socket := v.server.DialSocket("/api/socket")
	socket.SendJSON(api.ClientMessage{Hello: &api.HelloMessage{GameID: game.ID, Tokens: []string{*game.Tokens[seat]}}})
	return socket
}

// playSoftSafety passes the turn with a shot that hits nothing, as move 2 of a sample's game.
func (v *layoutChecker) playSoftSafety(game api.CreateGameResponse, seat rules.Player) {
	v.t.Helper()
	move := api.MoveRequest{Seq: new(2), Move: api.Move{Shot: &api.StrokeRequest{Speed: 0.05}, Safety: true}}
	v.server.Post("/api/games/"+game.ID+"/moves", move, "Authorization", "Bearer "+*game.Tokens[seat]).ExpectStatus(http.StatusOK)
}

// checkLayoutWithText waits on each screen until selector shows text, and checks the layout.
func (v *layoutChecker) checkLayoutWithText(selector, text string) {
	v.t.Helper()
	forEachScreen(v.Page, func() {
		v.t.Helper()
		v.WaitForText(selector, text)
		checkLayout(v.Page, v.t.Name()+" "+text)
	})
}

func TestLayoutOfATurnWithMessagesAndWithoutAConnection(t *testing.T) {
	t.Parallel()
	v, sample := newLayoutChecker(t), findSample(t, rules.EightBall, fullestCallKind)
	v.AddInitScript(holdMessagesScript)
	game := v.openRecord(sample.buildRecord(friendMode), friendMode, sample.getSeat())
	friend := v.connectPlayer(game, sample.getSeat().GetOpponent())
	v.server.DialSocket("/api/socket").SendJSON(api.ClientMessage{Hello: &api.HelloMessage{GameID: game.ID}})
	v.checkLayoutWithText(".watchers", "1")
	v.WaitUntil(`document.querySelector(".clock:not(.stopped)")`)

	expected := getSurfaceBox(v.Page)
	friend.SendJSON(api.ClientMessage{Chat: "Bad luck with that one. Your table, then!"})
	v.WaitForText(".bubble", "Bad luck")
	if actual := getSurfaceBox(v.Page); actual != expected {
		t.Errorf("a chat bubble moved the table from %v to %v", expected, actual)
	}
	v.checkLayoutWithText(".bubble", "Bad luck")
	// The bubble shows only the start of a long message.
	friend.SendJSON(api.ClientMessage{Chat: strings.Repeat("Long. ", 83)})
	v.WaitForText(".bubble", "Long.")
	forEachScreen(v.Page, func() {
		isBubbleText := func(fault string) bool {
			return strings.HasPrefix(fault, `text "Long.`) && strings.Contains(fault, "clipped by span")
		}
		if faults := slices.DeleteFunc(findLayoutFaults(v.Page), isBubbleText); len(faults) > 0 {
			t.Errorf("at %d×%d a long chat message causes the faults %q", v.Screen.Width, v.Screen.Height, faults)
		}
	})
	v.ClickElement(".bubble")
	v.checkLayoutWithText(".chat", "Your table")
	v.ClickButton("Close the chat")
	v.EmulateScreen(laptopScreen)
	v.WaitForFrame()
	expected = getSurfaceBox(v.Page)
	v.ClickButton("Chat")
	v.WaitForFrame()
	v.ClickButton("Close the chat")
	v.WaitUntil(`Math.round(document.querySelector(".surface").getBoundingClientRect().height) === %s`, expected[3])

	v.PressKeys(kb.Enter)
	v.WaitForPhase("aim")
	v.WaitForPrediction()
	v.server.StopServer()
	v.checkLayoutWithText(".status", "The connection is lost")
	v.RunScript(`void (`+TableController+`.strokeEditor.prediction = {warning: %s})`, sample.warning)
	v.checkLayoutWithText(".warning", "Foul")
	v.WaitForText(".status", "The connection is lost")
	v.ClickButton("Shoot")
	v.checkLayoutWithText(".status", "Your shot is waiting to be sent")
}

func TestLayoutOfTheLongestToast(t *testing.T) {
	t.Parallel()
	v, sample := newLayoutChecker(t), findSample(t, rules.EightBall, fullestCallKind)
	v.AddInitScript(holdMessagesScript)
	v.openRecord(sample.buildRecord(friendMode), friendMode, sample.getSeat())
	v.RunScript(`void (Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); })`)
	v.ClickButton("Mute")
	v.checkLayoutWithText("#toast", "storage is full")
}

func TestLayoutOfTheEndOfAMatchBetweenFriends(t *testing.T) {
	t.Parallel()
	v, sample := newLayoutChecker(t), findSample(t, rules.Snooker, "over")
	v.AddInitScript(holdMessagesScript)
	mode, seat := friendMode, sample.getSeat()
	mode.raceLength, mode.players = 2, spectatorMode.players
	record := sample.buildRecord(mode)

	game := v.openRecord(record, mode, seat)
	v.ClickButton("Rematch")
	v.checkLayoutWithText(".actions", "Rematch offered")
	v.server.Delete("/api/games/"+game.ID, "Authorization", "Bearer "+*game.Tokens[seat.GetOpponent()]).ExpectStatus(http.StatusNoContent)
	v.checkLayoutWithText(".status", "has left the game")

	game = v.openRecord(record, mode, seat)
	v.connectPlayer(game, seat.GetOpponent()).SendJSON(api.ClientMessage{Rematch: true})
	v.WaitForText("#toast", "offers a rematch")
	v.checkLayoutWithText(".actions", "Accept rematch")
	v.ClickButton("Accept rematch")
	v.WaitUntil(`!location.pathname.includes(%s)`, game.ID)
	v.openGame(game.ID, game.Tokens[seat])
	v.checkLayoutWithText(".actions", "Open the rematch")

	game = v.openRecord(record, spectatorMode, seat)
	for _, seat := range []rules.Player{0, 1} {
		v.connectPlayer(game, seat).SendJSON(api.ClientMessage{Rematch: true})
	}
	v.WaitUntil(`!location.pathname.includes(%s)`, game.ID)
	v.openGame(game.ID)
	v.checkLayoutWithText(".actions", "Watch the rematch")
}

func TestLayoutOfAnOpenSeat(t *testing.T) {
	t.Parallel()
	v := newLayoutChecker(t)
	var game api.CreateGameResponse
	setup := api.CreateGameRequest{Game: new("3cushion"), Race: 3, ClockSeconds: 120, Players: []api.PlayerRequest{{Name: longNames[0]}, {IsOpen: true}}}
	v.server.Post("/api/games", setup).ExpectStatus(http.StatusCreated).DecodeJSON(&game)
	v.openGame(game.ID)
	v.checkLayoutWithText("dialog", "A seat is open")
	v.ClickButton("Just watch")
	v.checkLayoutWithText(".actions", "Join")

	v.openGame(game.ID, game.Tokens[0])
	v.checkLayoutWithText(".actions", "Invite")
	v.ClickButton("Invite")
	v.checkLayoutWithText("dialog", "Invite a friend")
	v.ClickButton("Close")
	v.ClickButton("Menu")
	v.checkLayoutWithText(".menu", "Concede")
	v.ClickButton("Concede")
	v.checkLayoutWithText("dialog", "the table closes")
	v.ClickElement("dialog .primary")
	v.checkLayoutWithText(".status", "The table is closed")
}

func TestLayoutOfAStoppedClockAndOfWaiting(t *testing.T) {
	t.Parallel()
	v, sample := newLayoutChecker(t), findSample(t, rules.EightBall, fullestCallKind)
	record := sample.buildRecord(friendMode)
	v.openRecord(record, friendMode, sample.getSeat().GetOpponent())
	v.checkLayoutWithText(".status", "The clock starts when")

	record.Moves[len(record.Moves)-1].StateAfter.ConsecutiveTimeouts = 4
	game := v.openRecord(record, friendMode, sample.getSeat())
	v.connectPlayer(game, sample.getSeat().GetOpponent())
	v.checkLayoutWithText(".status", "after four timeouts")
}

func TestLayoutOfABotsTurn(t *testing.T) {
	t.Parallel()
	v := newLayoutChecker(t)
	// The bot's move is not delivered, so its commentary stays visible.
	v.AddInitScript(`window.WebSocket = class extends WebSocket {
		constructor(url) {
			super(url);
			this.addEventListener("message", event => {
				if (window.hasRemark) event.stopImmediatePropagation();
				window.hasRemark ||= Boolean(JSON.parse(event.data).aim?.says);
			});
		}
	}`)
	sample := findSample(t, rules.EightBall, "call open-table")
	game := v.openRecord(sample.buildRecord(botMode), botMode, sample.getSeat())
	v.ClickButton("Hint")
	v.checkLayoutWithText("dialog", "Pick one")
	v.ClickButton("Close")
	v.playSoftSafety(game, sample.getSeat())
	v.WaitForSeq(3)
	v.checkLayoutWithText(".prompt", "Beginner: “")
}

func TestLayoutKeepsTablePositionFromPlacementToEndOfShot(t *testing.T) {
	t.Parallel()
	v, sample := newLayoutChecker(t), findSample(t, rules.EightBall, fullestCallKind)
	forEachScreen(v.Page, func() {
		v.openRecord(sample.buildRecord(friendMode), friendMode, sample.getSeat())
		v.WaitForPhase("place")
		v.RunScript(`(({surface, scene}) => {
			window.boxes = new Set();
			window.phases = new Set();
			const {seq} = document.querySelector("main").dataset;
			(function record() {
				if (document.querySelector("main").dataset.seq !== seq) return;
				const {x, y, width, height} = surface.getBoundingClientRect();
				boxes.add(String([x, y, width, height].map(Math.round)));
				phases.add(scene.phase);
				requestAnimationFrame(record);
			})();
		})(` + TableController + `)`)
		v.ClickButton("Place")
		v.WaitForPhase("aim")
		v.WaitForPrediction()
		v.RunScript(TableController + `.playback.toggleSlowMotion()`)
		v.PullPowerBar(0.5)
		v.WaitUntil(`phases.has("play")`)
		checkLayout(v.Page, "rolling")
		v.WaitForSeq(2)
		if boxes := EvalScript[[]string](v.Page, `[...boxes]`); len(boxes) != 1 {
			t.Errorf("at %d×%d the table had the boxes %q, expected one", v.Screen.Width, v.Screen.Height, boxes)
		}
	})
}
