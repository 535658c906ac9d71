package rules

import (
	"errors"
	"fmt"
	"strings"

	"github.com/baize-billiards/baize/physics"
)

// Describe judges a turn of the player to move, given as text phrases.
//
// Declarations come first: "call BALL POCKET", "safety", "push", "nominate COLOUR". Events follow in order: "hit BALL", "rail BALL", "pot
// BALL [POCKET]", "off BALL" and, under the three-ball break rule, "cross BALL" for a ball that passes the head string. "choose OPTION"
// must be the only phrase of its turn.
//
// Phrases contain no positions, so the balls do not move, and rules that depend on position are not applied.
func (r *Referee) Describe(state State, phrases []string) (State, Ruling, error) {
	move, events, err := r.parseTurn(phrases)
	if err == nil {
		err = checkMove(&state, state.Turn, &move)
	}
	if err != nil {
		return state, Ruling{}, err
	}
	if move.Shot == nil {
		result, err := r.applyNonShotMove(&state, state.Turn, &move)
		if err != nil {
			return state, Ruling{}, err
		}
		return result.State, result.Ruling, nil
	}
	if err := checkDeclarations(&state, &move); err != nil {
		return state, Ruling{}, err
	}
	rc := r.acquireContext(&state, &move)
	defer r.contextPool.Put(rc)
	if state.InHand != NotInHand {
		rc.placeCueBall(r.FindDefaultPlacement(state))
	}
	for _, event := range events {
		if err := rc.applyDescribedEvent(event); err != nil {
			return state, Ruling{}, fmt.Errorf("%.60q: %w", event.text, err)
		}
	}
	rc.applyRules()
	return rc.State, rc.ruling, nil
}

// phrase is one parsed declaration or event of a described turn.
type phrase struct {
	text, verb string
	ball       Ball
	pocket     *physics.PocketID
	choice     Choice
}

// phraseSyntax gives a verb's arguments. Brackets in usage mark an optional one.
type phraseSyntax struct {
	usage                              string
	minArgumentCount, maxArgumentCount int
}

var syntaxByVerb = map[string]phraseSyntax{
	"call": {"call BALL POCKET", 2, 2}, "safety": {"safety", 0, 0}, "push": {"push", 0, 0}, "nominate": {"nominate BALL", 1, 1},
	"choose": {"choose OPTION", 1, 1}, "hit": {"hit BALL", 1, 1}, "rail": {"rail BALL", 1, 1}, "pot": {"pot BALL [POCKET]", 1, 2},
	"off": {"off BALL", 1, 1}, "cross": {"cross BALL", 1, 1},
}

func (r *Referee) parseTurn(texts []string) (move Move, events []phrase, err error) {
	move.Shot, events = &physics.Shot{}, make([]phrase, 0, len(texts))
	for _, text := range texts {
		parsed, err := r.parsePhrase(text)
		if err != nil {
			return move, nil, fmt.Errorf("%.60q: %w", text, err)
		}
		var isRepeated bool
		switch parsed.verb {
		case "choose":
			if len(texts) > 1 {
				return move, nil, fmt.Errorf("%.60q: a choice is a turn by itself", text)
			}
			return Move{Choose: parsed.choice}, nil, nil
		case "call":
			isRepeated, move.Call = move.Call.Ball != NoBall, Call{parsed.ball, *parsed.pocket}
		case "safety":
			isRepeated, move.Safety = move.Safety, true
		case "push":
			isRepeated, move.Push = move.Push, true
		case "nominate":
			isRepeated, move.Nominate = move.Nominate != NoBall, parsed.ball
		default:
			events = append(events, parsed)
			continue
		}
		if isRepeated || len(events) > 0 {
			return move, nil, fmt.Errorf("%.60q: a declaration is made once, before the events", text)
		}
	}
	return move, events, nil
}

func (r *Referee) parsePhrase(text string) (parsed phrase, err error) {
	words := make([]string, 0, 3) // Unlike the result of strings.Fields, this stays on the stack.
	for word := range strings.FieldsSeq(strings.ToLower(text)) {
		words = append(words, word)
	}
	if len(words) > 0 {
		parsed, words = phrase{text: text, verb: words[0]}, words[1:]
	}
	syntax, isKnown := syntaxByVerb[parsed.verb]
	if !isKnown || parsed.verb == "cross" && !r.options.ThreeBallBreak {
		return parsed, errors.New("unknown phrase: start with call, safety, push, nominate, hit, rail, pot, off or choose")
	}
	if len(words) < syntax.minArgumentCount || len(words) > syntax.maxArgumentCount {
		return parsed, fmt.Errorf("the phrase has the form %q", syntax.usage)
	}
	if len(words) == 0 {
		return parsed, nil
	}
	if parsed.verb == "choose" {
		parsed.choice, err = choiceNames.parseName(words[0])
		return parsed, err
	}
	if parsed.ball, err = ParseBall(words[0]); err != nil || !r.variant.Traits.Balls.HasBall(parsed.ball) {
		return parsed, fmt.Errorf("unknown ball %.40q in %s", words[0], r.game)
	}
	if len(words) > 1 {
		parsed.pocket = new(physics.PocketID)
		*parsed.pocket, err = physics.ParsePocket(words[1])
	}
	return parsed, err
}

// applyDescribedEvent records event in the shotSummary, or returns an error if it is impossible.
func (rc *rulingContext) applyDescribedEvent(event phrase) error {
	if rc.Balls.GetBall(event.ball).Status != Resting {
		return fmt.Errorf("ball %s is no longer on the table", event.ball)
	}
	switch event.verb {
	case "hit":
		if event.ball == rc.strikerBall {
			return fmt.Errorf("ball %s is the striker's, and cannot hit itself", event.ball)
		}
		if rc.isScratch {
			return fmt.Errorf("ball %s is no longer on the table", rc.strikerBall)
		}
		rc.recordHit(Contact{Ball: rc.strikerBall, Other: event.ball}, false)
	case "rail":
		rc.recordRailContact(Contact{Ball: event.ball})
	case "pot":
		if !rc.table.HasPockets() {
			return errors.New("the table has no pockets")
		}
		// A pot without a pocket defaults to the called pocket.
		pocket := rc.call.Pocket
		if event.pocket != nil {
			pocket = *event.pocket
		}
		rc.recordPot(event.ball, pocket)
	case "off":
		rc.recordOffTable(event.ball)
	case "cross":
		rc.kitchenEntrants |= event.ball.ToSet() & rc.objectBalls
	}
	return nil
}
