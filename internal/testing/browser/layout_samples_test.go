package browser

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// promptSample is the state with the longest text among those that the referee produced for one kind of prompt.
type promptSample struct {
	kind   string
	setup  *match.MatchSetup
	state  rules.State
	prompt rules.Prompt
	ruling rules.RulingReport // its Reason is empty before the first move
	// earlierFoul is the game's longest foul, for the "Last foul" note. It is nil if ruling is a foul or ends the rack.
	earlierFoul *rules.RulingReport
	// warning is the longest warning about an aimed stroke, among the game's prompts with the same Nominate.
	warning string
	// openingPosition is a legal position for the ball in hand in setup.Start, or nil if it is not in hand.
	openingPosition *rules.Point
}

func getRulingLength(ruling *rules.RulingReport) int {
	return len(ruling.Reason.String()) + len(ruling.Rule)
}

func (s *promptSample) getTextLength() int {
	return getRulingLength(&s.ruling) + len(s.prompt.Text) + 3*s.prompt.Targets.Len()
}

// classifyPrompt returns a key that differs between states that need different controls or sentences.
func classifyPrompt(state *rules.State, prompt *rules.Prompt, ruling *rules.RulingReport) string {
	if state.IsOver() {
		return fmt.Sprintf("%s over %s", state.Game, ruling.Messages[len(ruling.Messages)-1].Code)
	}
	parts := []string{state.Game.String()}
	for _, choice := range prompt.Choices {
		parts = append(parts, choice.ID.String())
	}
	canShoot := len(prompt.Choices) == 0
	features := map[string]bool{
		"hand-" + state.InHand.String():          canShoot && state.InHand != rules.NotInHand,
		"nominate-" + prompt.Nomination.String(): prompt.Nomination != rules.Forbidden,

		"opening":    canShoot && state.IsOpeningShot,
		"call":       prompt.Call != rules.Forbidden,
		"open-table": prompt.Call != rules.Forbidden && prompt.Targets.Len() > 8,
		"push-out":   prompt.CanPushOut,
		"free-ball":  prompt.HasFreeBall,

		"warning":  prompt.Warning.String() != "",
		"touching": slices.ContainsFunc(prompt.Instruction, func(m locale.Message) bool { return m.Code == "prompt.touching_ball" }),
		"foul":     ruling.IsFoul,
	}
	for _, message := range prompt.SpotLabel {
		features["spot-"+message.Code] = true
	}
	maps.DeleteFunc(features, func(_ string, isPresent bool) bool { return !isPresent })
	return strings.Join(append(parts, slices.Sorted(maps.Keys(features))...), " ")
}

// listPromptSamples plays seeded random racks of every game, and returns one sample of each kind of prompt.
func listPromptSamples(t testing.TB) (samples []*promptSample) {
	t.Helper()
	for _, game := range rules.ListGames() {
		samples = append(samples, exploreGame(t, game)...)
	}
	return samples
}

func exploreGame(t testing.TB, game rules.Game) []*promptSample {
	t.Helper()
	const stepCount = 10_000
	settings := match.Settings{Game: game, ThreeBallBreak: game == rules.NineBall}.WithDefaults()
	spec, err := physics.Standard(game.Table())
	if err != nil {
		t.Fatal(err)
	}
	gameContext, err := match.NewGameContext(settings, spec)
	if err != nil {
		t.Fatal(err)
	}
	setup := match.NewMatchSetup(settings, gameContext, 1, 0, time.Now())
	explorer := ruleExplorer{referee: gameContext.Referee, random: rand.New(rand.NewPCG(1, 2)), longestWarnings: map[rules.Requirement]string{}}
	samples := map[string]*promptSample{}
	state, ruling, longestFoul := setup.InitialState.State, rules.RulingReport{}, rules.RulingReport{}
	for range stepCount {
		prompt := gameContext.Referee.Prompt(state)
		sample := &promptSample{kind: classifyPrompt(&state, &prompt, &ruling), setup: setup, state: state, prompt: prompt, ruling: ruling}
		if existing := samples[sample.kind]; existing == nil || sample.getTextLength() > existing.getTextLength() {
			samples[sample.kind] = sample
		}
		if ruling.IsFoul && len(ruling.Cause.String()) > len(longestFoul.Cause.String()) {
			longestFoul = ruling
		}
		if state.IsOver() {
			state, ruling = setup.InitialState.State, rules.RulingReport{}
		} else if next, nextRuling, err := explorer.playRandomMove(state, &prompt); err == nil {
			state, ruling = explorer.perturbLayout(next), nextRuling.BuildReport()
		}
	}
	for _, sample := range samples {
		sample.warning, sample.openingPosition = explorer.longestWarnings[sample.prompt.Nomination], gameContext.Referee.Prompt(setup.InitialState.State).DefaultPlacement
		if sample.ruling.Reason.String() != "" && !sample.ruling.IsFoul && !sample.state.IsOver() {
			sample.earlierFoul = &longestFoul
		}
	}
	return slices.SortedFunc(maps.Values(samples), func(a, b *promptSample) int { return strings.Compare(a.kind, b.kind) })
}

// ruleExplorer makes random moves. Described shots finish racks; simulated shots trigger the rules that depend on ball positions.
type ruleExplorer struct {
	referee         *rules.Referee
	random          *rand.Rand
	simulator       physics.Simulator
	longestWarnings map[rules.Requirement]string
}

func (e *ruleExplorer) pickBall(balls rules.BallSet) rules.Ball {
	if balls == 0 {
		return rules.NoBall
	}
	return slices.Collect(balls.All())[e.random.IntN(balls.Len())]
}

func (e *ruleExplorer) playRandomMove(state rules.State, prompt *rules.Prompt) (rules.State, rules.Ruling, error) {
	var move rules.Move
	switch randomValue := e.random.Float64(); {
	case randomValue < 0.002:
		move.Concede = true
	case randomValue < 0.02:
		move.Timeout = true
	case len(prompt.Choices) > 0:
		move.Choose = prompt.Choices[e.random.IntN(len(prompt.Choices))].ID
	case prompt.SpotLabel.String() != "" && randomValue < 0.3:
		move.Spot = true
	case randomValue < 0.75:
		return e.referee.Describe(state, e.describeRandomShot(&state, prompt))
	default:
		shot := physics.Shot{Speed: 0.3 + 2*e.random.Float64(), Aim: 360 * e.random.Float64()}
		move = rules.Move{Shot: &shot, Lift: true, Place: prompt.DefaultPlacement, Safety: prompt.CanPlaySafety, AllowNoNominee: true}
		if preview, err := e.referee.PreviewShot(&e.simulator, state, move); err == nil && len(preview.Warning.String()) > len(e.longestWarnings[prompt.Nomination]) {
			e.longestWarnings[prompt.Nomination] = preview.Warning.String()
		}
	}
	outcome, err := e.referee.Play(&e.simulator, state, state.Turn, move)
	return outcome.State, outcome.Ruling, err
}

func (e *ruleExplorer) describeRandomShot(state *rules.State, prompt *rules.Prompt) (phrases []string) {
	addPhrase := func(probability float64, words ...any) {
		if e.random.Float64() < probability {
			phrases = append(phrases, fmt.Sprintln(words...))
		}
	}
	target := e.pickBall(prompt.Targets)
	switch {
	case prompt.Call != rules.Forbidden:
		addPhrase(1, "call", target, "head-right")
	case prompt.Nomination == rules.Required:
		addPhrase(1, "nominate", target)
	case prompt.CanPushOut:
		addPhrase(0.3, "push")
	}
	addPhrase(0.1, "hit", e.pickBall(state.GetObjectBalls()))
	addPhrase(0.95, "hit", target)
	for range 4 {
		addPhrase(0.7, "rail", e.pickBall(state.Balls.GetBallsOnTable()))
	}
	if !e.referee.Table().HasPockets() {
		addPhrase(0.7, "hit", e.pickBall(state.GetObjectBalls()&^target.ToSet()))
	} else {
		addPhrase(0.55, "pot", target)
		addPhrase(0.05, "pot", e.pickBall(state.GetObjectBalls()), "foot-left")
		addPhrase(0.1, "pot", prompt.Striker)
	}
	addPhrase(0.02, "off", e.pickBall(state.GetObjectBalls()))
	return phrases
}

// perturbLayout occasionally creates positions that random shots rarely reach: touching balls, and all object balls in the kitchen.
func (e *ruleExplorer) perturbLayout(state rules.State) rules.State {
	changed, table := state, e.referee.Table()
	switch {
	case state.IsOver() || state.IsOpeningShot || e.random.Float64() > 0.15:
	case state.InHand == rules.Kitchen:
		for index, ball := range slices.Collect(state.GetObjectBalls().All()) {
			changed.Balls.PutBall(ball, rules.Point{X: 0.1 + 0.02*float64(index), Y: 0.1 + 0.07*float64(index)})
		}
	case state.InHand == rules.NotInHand:
		other := state.Balls.GetBall(e.pickBall(state.GetObjectBalls()))
		changed.Balls.PutBall(state.GetStrikerBall(), rules.Point{X: other.X - 2*table.BallRadius, Y: other.Y})
	}
	if e.referee.CheckState(changed) != nil {
		return state
	}
	return changed
}

// checkPromptCoverage fails the test unless the prompts of samples use every game, choice and field of rules.Prompt, and
// every catalog entry of a prompt or a choice.
func checkPromptCoverage(t testing.TB, samples []*promptSample) {
	t.Helper()
	unusedEntries := locale.English.ListTemplates("prompt.")
	maps.Copy(unusedEntries, locale.English.ListTemplates("choice."))
	delete(unusedEntries, "prompt.opening_side.left") // A standard rack starts on the left, so it offers only the right.
	for _, sample := range samples {
		messages := slices.Concat(sample.prompt.Instruction, sample.prompt.Warning, sample.prompt.SpotLabel)
		for _, choice := range sample.prompt.Choices {
			messages = append(messages, choice.LabelText...)
		}
		for _, message := range messages {
			delete(unusedEntries, message.Code)
		}
	}
	for code := range unusedEntries {
		t.Errorf("no visited prompt uses the catalog entry %s", code)
	}
	for _, game := range rules.ListGames() {
		if !slices.ContainsFunc(samples, func(s *promptSample) bool { return s.state.Game == game && s.state.IsOver() }) {
			t.Errorf("no visited state ends a rack of %s", game)
		}
	}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[rules.Prompt]()) {
		isSet := func(sample *promptSample) bool {
			return !reflect.ValueOf(sample.prompt).FieldByIndex(field.Index).IsZero()
		}
		if !slices.ContainsFunc(samples, isSet) {
			t.Errorf("no visited prompt sets Prompt.%s", field.Name)
		}
	}
}
