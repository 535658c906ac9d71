package match

import (
	"testing"

	"github.com/baize-billiards/baize/rules"
)

func TestGetNextActionDependsOnSeatsAndRack(t *testing.T) {
	duringRack := newTestMatch(t, Settings{Game: rules.NineBall, Race: 2, ClockSeconds: 30})
	betweenRacks, _ := playAndApply(t, duringRack, 0, Move{Concede: true})
	person, bot, open := Player{}, Player{Bot: "club"}, Player{IsOpen: true}
	for players, expected := range map[[2]Player][2]Action{
		{person, person}: {ActionTimeout, ActionNone},
		{person, bot}:    {ActionTimeout, ActionNone},
		{bot, person}:    {ActionBotMove, ActionNone},
		{bot, bot}:       {ActionBotMove, ActionNextRack},
		{bot, open}:      {ActionNone, ActionNone},
	} {
		seating := Seating{Players: players, IsStarted: true}
		if actual := [2]Action{duringRack.GetNextAction(seating), betweenRacks.GetNextAction(seating)}; actual != expected {
			t.Errorf("%+v: got %q during and after the rack, expected %q", players, actual, expected)
		}
	}
}
