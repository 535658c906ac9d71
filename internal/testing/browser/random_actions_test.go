package browser

import (
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

var (
	actionCount = flag.Int("actions", 16, "random actions in each scenario of TestRandomActions")
	actionSeed  = flag.Uint64("seed", 1, "seed of TestRandomActions")
)

// A browserUser is one browser profile, with its own proxy.
type browserUser struct {
	tabs  []*Page
	proxy *LatencyProxy
	seats [2]bool
}

// An actionRun drives the users of one game, and of its restarts and rematches.
type actionRun struct {
	*gameFixture
	random  *rand.Rand
	users   []*browserUser
	history []string
}

// An actor is a tab that can take the next action, with the last server state that the tab was consistent with.
type actor struct {
	*browserUser
	*Page
	server serverSnapshot
}

func (a actor) isOver() bool { return a.server.state.Winner != api.NoSeat }

func (a actor) hasTurn() bool { return !a.isOver() && a.seats[a.server.state.Turn] }

func (a actor) canRestart() bool {
	players := a.server.state.Players
	return (a.seats[0] || players[0].Bot != "") && (a.seats[1] || players[1].Bot != "")
}

type randomAction struct {
	name      string
	weight    int
	isAllowed func(actor) bool
	run       func(*actionRun, actor)
}

func isAlwaysAllowed(actor) bool { return true }

var randomActions = []randomAction{
	{"shoot", 12, actor.hasTurn, (*actionRun).playMoveOnPage},
	{"shoot and interrupt", 5, actor.hasTurn, (*actionRun).shootAndInterrupt},
	{"restart", 2, actor.canRestart, (*actionRun).restartGame},
	{"next rack or rematch", 12, actor.isOver, (*actionRun).continueAfterRack},
	{"concede", 3, func(a actor) bool { return !a.isOver() }, (*actionRun).concedeRack},
	{"reload", 3, isAlwaysAllowed, func(_ *actionRun, a actor) { a.ReloadPage() }},
	{"go offline", 4, isAlwaysAllowed, (*actionRun).goOffline},
	{"open or close a second tab", 3, func(a actor) bool { return a.server.state.Saved }, (*actionRun).toggleSecondTab},
	{"restart the server", 2, isAlwaysAllowed, (*actionRun).restartServer},
}

// TestRandomActions checks after each action that every tab is consistent with the server. For a long run, pass -actions 150 -seed N.
func TestRandomActions(t *testing.T) {
	t.Parallel()
	for index, scenario := range []struct {
		name  string
		game  api.CreateGameRequest
		seats [][2]bool
	}{
		{"eight-ball on one screen", api.CreateGameRequest{Game: new("8ball"), Race: 2, ClockSeconds: 600}, [][2]bool{{true, true}}},
		{"snooker between friends", api.CreateGameRequest{Game: new("snooker"), ClockSeconds: 600}, [][2]bool{{true, false}, {false, true}}},
		{"eight-ball against a bot", api.CreateGameRequest{Game: new("8ball"), Players: []api.PlayerRequest{{}, {Bot: "direct"}}}, [][2]bool{{true, false}}},
	} {
		t.Run(scenario.name, func(t *testing.T) {
			t.Parallel()
			run := &actionRun{gameFixture: newGameFixture(t, scenario.game), random: rand.New(rand.NewPCG(*actionSeed, uint64(index)))}
			for _, seats := range scenario.seats {
				var tokens []*string
				for seat, isHeld := range seats {
					if isHeld {
						tokens = append(tokens, run.Tokens[seat])
					}
				}
				page, proxy := run.openThroughProxy(slowRoundTrip, Small, tokens...)
				run.users = append(run.users, &browserUser{[]*Page{page}, proxy, seats})
			}
			counts := map[string]int{}
			for range *actionCount {
				counts[run.runRandomAction()]++
			}
			run.waitForAllTabs()
			t.Log(counts)
		})
	}
}

// runRandomAction waits until every tab is consistent with the server, runs one action, and returns its name.
func (r *actionRun) runRandomAction() string {
	type choice struct {
		randomAction
		actor actor
	}
	var choices []choice
	for _, actor := range r.waitForAllTabs() {
		for _, action := range randomActions {
			if action.isAllowed(actor) {
				choices = append(choices, slices.Repeat([]choice{{action, actor}}, action.weight)...)
			}
		}
	}
	chosen := choices[r.random.IntN(len(choices))]
	r.history = append(r.history, chosen.name)
	chosen.run(r, chosen.actor)
	return chosen.name
}

// waitForAllTabs waits until every tab is consistent and no bot is to move, so that the game cannot change during the next action.
func (r *actionRun) waitForAllTabs() (actors []actor) {
	for _, user := range r.users {
		for _, tab := range user.tabs {
			actors = append(actors, actor{user, tab, r.waitForHumanTurn(tab, user.seats)})
		}
	}
	return actors
}

func (r *actionRun) waitForHumanTurn(tab *Page, seats [2]bool) serverSnapshot {
	for deadline := time.Now().Add(5 * waitTimeout); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		_, server := waitForConsistency(tab, r.server, seats, r.history)
		if state := server.state; state.Winner != api.NoSeat || state.Players[state.Turn].Bot == "" {
			return server
		}
	}
	r.t.Fatalf("the bot did not finish its turn, after %v", r.history)
	return serverSnapshot{}
}

// waitForEntry returns the entry that follows the actor's state, once the server has stored it.
func (r *actionRun) waitForEntry(a actor) match.LogEntry {
	for deadline := time.Now().Add(waitTimeout); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if snapshot, ok := readServerSnapshot(a.Page, r.server, a.server.state.ID); ok && len(snapshot.moves) > a.server.state.Seq {
			return snapshot.moves[a.server.state.Seq]
		}
	}
	r.t.Fatalf("move %d was never stored, after %v. Status text: %s", a.server.state.Seq, r.history, a.GetText(".status"))
	return match.LogEntry{}
}

// startMove answers a pending choice, or shoots with a quick drag of the power bar. It returns the page's snapshot from before the drag.
func (r *actionRun) startMove(a actor, isOnline bool) (aimSnapshot pageSnapshot) {
	prompt := load.ConvertJSON[rules.Prompt](a.server.state.Prompt)
	if len(prompt.Choices) > 0 {
		a.ClickButton(prompt.Choices[r.random.IntN(len(prompt.Choices))].LabelText.String())
		return aimSnapshot
	}
	if EvalScript[bool](a.Page, TableController+`.strokeEditor.isPlacing`) {
		a.ClickButton("Place")
	}
	a.WaitForPhase("aim")
	a.RunScript(TableController + `.surface.focus()`)
	a.PressKeys(strings.Repeat("n", 1+r.random.IntN(3)))
	if isOnline {
		aimSnapshot, _ = waitForConsistency(a.Page, r.server, a.seats, r.history)
	}
	a.PullPowerBar(0.15 + 0.7*r.random.Float64())
	a.WaitUntil(`!` + TableController + `.strokeEditor.isDrawnBack`)
	return aimSnapshot
}

func (r *actionRun) playMoveOnPage(a actor) {
	aimSnapshot := r.startMove(a, true)
	entry := r.waitForEntry(a)
	if entry.Shot == nil {
		return
	}
	if difference := compareDeclared(aimSnapshot, entry.Shot.Declarations, load.ConvertJSON[rules.Prompt](a.server.state.Prompt)); difference != "" {
		r.t.Fatalf("before the shot, %s", difference)
	}
}

// shootAndInterrupt takes a second action while the move's request is in flight or its shot is playing.
func (r *actionRun) shootAndInterrupt(a actor) {
	r.startMove(a, true)
	switch interruption := r.random.IntN(3); {
	case !a.server.state.Saved: // After a disconnection an unsaved game is re-racked, and its break is reported as not played.
	case interruption == 0:
		a.ReloadPage()
	case interruption == 1:
		r.restartServer(a)
	default:
		a.proxy.SetOffline(true)
		r.goOnline(a)
	}
	r.waitForEntry(a)
	if a.canRestart() && r.random.IntN(3) == 0 {
		a.WaitUntil(`location.pathname.startsWith("/g/") && document.querySelector(".surface")`)
		r.restartGame(a)
	}
}

func (r *actionRun) restartGame(a actor) {
	chooseFromMenu(a.Page, "Restart")
	a.WaitUntil(`(document.querySelector("dialog .primary")?.click(), history.state?.id && history.state.id !== %s)`, a.server.state.ID)
}

func (r *actionRun) concedeRack(a actor) {
	concedeOnPage(a.Page)
	expected := rules.Player(a.server.state.Turn)
	if !a.seats[expected] {
		expected = expected.GetOpponent()
	}
	if entry := r.waitForEntry(a); !entry.Move.Concede || entry.Seat != expected {
		r.t.Fatalf("seat %d made the move %+v, expected a concession by seat %d", entry.Seat, entry.Move, expected)
	}
}

// continueAfterRack starts the next rack, or has every user click the rematch button.
func (r *actionRun) continueAfterRack(a actor) {
	if a.server.state.MatchWinner == api.NoSeat {
		a.ClickElement(".actions .primary")
		r.waitForEntry(a)
		return
	}
	path := "/g/" + a.server.state.ID
	a.ClickElement(".actions button.primary")
	for _, user := range r.users {
		if user != a.browserUser {
			user.tabs[0].ClickButton("Accept rematch")
		}
	}
	a.WaitUntil(`location.pathname !== %s`, path)
	if len(r.users) == 1 {
		return // The user's other tab may show another game.
	}
	for _, user := range r.users {
		for _, tab := range user.tabs {
			tab.WaitUntil(`location.pathname !== %s`, path)
		}
	}
}

// goOffline disconnects the actor, who then moves or concedes, or whose opponent moves. The actor may reload before reconnecting.
func (r *actionRun) goOffline(a actor) {
	goOffline(a.Page, a.proxy)
	isStored := a.server.state.Saved
	expectsEntry := isStored && !a.isOver()
	switch {
	case !expectsEntry:
	case a.hasTurn() && r.random.IntN(4) > 0:
		r.startMove(a, false)
		a.WaitForText(".status", "waiting to be sent")
	case a.hasTurn() || len(r.users) == 1:
		concedeOnPage(a.Page)
		a.WaitForText(".status", "waiting to be sent")
	default:
		opponent := r.users[a.server.state.Turn]
		r.playMoveOnPage(actor{opponent, opponent.tabs[0], a.server})
	}
	if isStored && r.random.IntN(2) == 0 {
		reloadAcrossOutage(a.Page, a.proxy)
	}
	r.goOnline(a)
	if expectsEntry {
		r.waitForEntry(a)
	}
}

func (r *actionRun) goOnline(a actor) {
	for _, tab := range a.tabs {
		goOnline(tab, a.proxy)
	}
}

func (r *actionRun) toggleSecondTab(a actor) {
	if len(a.tabs) == 1 {
		a.tabs = append(a.tabs, a.OpenTab(EvalScript[string](a.Page, `location.href`)))
		return
	}
	a.tabs[1].Close()
	a.tabs = a.tabs[:1]
}

// restartServer waits until every tab has detected the disconnection, so that the next consistency check does not pass on stale state.
func (r *actionRun) restartServer(actor) {
	r.server.StopServer()
	for _, user := range r.users {
		for _, tab := range user.tabs {
			tab.WaitForText(".status", "Trying again")
		}
	}
	r.server.RestartServer()
}
