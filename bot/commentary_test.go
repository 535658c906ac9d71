package bot

import (
	"slices"
	"testing"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func TestComputedCodesAreInTheCatalog(t *testing.T) {
	var messages []locale.Message
	for _, level := range ListLevels() {
		messages = append(messages, level.DescribeTitle()...)
	}
	for choice := rules.ChoosePlay; choice <= rules.ReplaceBalls; choice++ {
		messages = append(messages, describeChoice(choice))
	}
	for _, game := range rules.ListGames() {
		p := &Position{traits: game.Traits()}
		p.state.Balls[0].ID = rules.Cue
		for _, kind := range []Kind{Pot, Bank, Kick, Combination, Carom} {
			spins := slices.Concat(p.listSpins(physics.Shot{Side: 0.3, Top: 0.3}), p.listSpins(physics.Shot{Side: -0.3, Top: -0.3}))
			messages = append(messages, composeSentence(p.describePot(Plan{Kind: kind}), spins, locale.Message{}))
		}
	}
	for _, message := range messages {
		if err := message.CheckCodes(); err != nil {
			t.Errorf("%s: %v", message.Code, err)
		}
	}
}
