package rules

import (
	"strings"

	"github.com/baize-billiards/baize/locale"
)

// Prompt lists the targets and the required and allowed actions of the player to move.
type Prompt struct {
	DeclarationRules
	Instruction      locale.Text      `json:"text"`
	Text             string           `json:"-"`       // Instruction in English
	Warning          locale.Text      `json:"warning"` // set if one more foul or miss loses the game
	Striker          Ball             `json:"striker"`
	Targets          BallSet          `json:"on"`
	TargetsText      locale.Text      `json:"on_text"`         // "solids", "the 3", "a colour"
	TouchingBalls    BallSet          `json:"touching"`        // balls that touch the striker's ball
	HasFreeBall      bool             `json:"free_ball"`       // a nominated ball would be a free ball
	Region           *Region          `json:"region,omitzero"` // where a ball in hand may be placed
	DefaultPlacement *Point           `json:"place,omitzero"`  // a legal position for a ball in hand
	SpotLabel        locale.Text      `json:"spot"`            // button text of the spotting request; empty if none is allowed
	Choices          []LabelledChoice `json:"choices"`
}

// LabelledChoice is a choice with its button text, worded in the first person of the player who chooses.
type LabelledChoice struct {
	ID        Choice      `json:"id"`
	LabelText locale.Text `json:"label"`
	Label     string      `json:"-"` // LabelText in English
}

// Prompt returns the prompt for the player to move in state. It formats text, so it is too slow for a search.
func (r *Referee) Prompt(state State) Prompt {
	prompt := Prompt{Striker: state.GetStrikerBall(), Choices: []LabelledChoice{}}
	if !state.IsOver() {
		prompt.DeclarationRules, prompt.Targets, prompt.TargetsText = state.GetDeclarationRules(), state.GetTargets(), locale.Text{state.DescribeTargets()}
		prompt.TouchingBalls, prompt.HasFreeBall = r.findTouchingBalls(&state.Balls, prompt.Striker), state.HasFreeBall
		if state.InHand != NotInHand {
			prompt.Region, prompt.DefaultPlacement = new(r.GetPlacementRegion(state.InHand)), new(r.FindDefaultPlacement(state))
		}
		_, prompt.SpotLabel = r.findSpottableBalls(&state)
		prompt.Warning = describeLimitWarning(&state)
		for choice := range state.Choices.All() {
			label := locale.NewText("choice." + strings.ReplaceAll(choice.String(), "-", "_"))
			prompt.Choices = append(prompt.Choices, LabelledChoice{choice, label, label.String()})
		}
	}
	prompt.Instruction = describeInstruction(&state, &prompt)
	prompt.Text = prompt.Instruction.String()
	return prompt
}

// describeLimitWarning returns nil unless the next shot can reach the limit of consecutive fouls or misses.
func describeLimitWarning(state *State) locale.Text {
	switch foulLimit := state.Game.Traits().FoulLimit; {
	case state.Choices != 0:
	case foulLimit > 0 && int(state.ConsecutiveFouls[state.Turn]) == foulLimit-1:
		return locale.NewText("prompt.two_fouls")
	case state.MissCount == missLimit-1:
		return locale.NewText("prompt.two_misses")
	}
	return nil
}

func describeInstruction(state *State, prompt *Prompt) (text locale.Text) {
	switch {
	case state.IsOver():
		return locale.NewText("prompt.game_over")
	case state.Choices != 0 && state.HasFreeBall:
		return append(locale.NewText("prompt.choose"), locale.NewMessage("prompt.choose_free_ball"))
	case state.Choices != 0:
		return locale.NewText("prompt.choose")
	case state.InHand != NotInHand:
		if text = locale.NewText("prompt.in_hand." + state.InHand.String()); state.IsOpeningShot {
			return append(text, locale.NewMessage("prompt.break"))
		}
	}
	text = append(text, locale.NewMessage("prompt.targets", "targets", prompt.TargetsText))
	switch {
	case prompt.HasFreeBall:
		text = append(text, locale.NewMessage("prompt.free_ball"))
	case prompt.Nomination == Required:
		text = append(text, locale.NewMessage("prompt.nominate"))
	case prompt.Call == Required:
		text = append(text, locale.NewMessage("prompt.call"))
	case prompt.CanPushOut:
		text = append(text, locale.NewMessage("prompt.push_out"))
	}
	if prompt.TouchingBalls != 0 && state.Game.Traits().MustPlayAway {
		text = append(text, locale.NewMessage("prompt.touching_ball", "balls", prompt.TouchingBalls.ListTerms()))
	}
	return text
}
