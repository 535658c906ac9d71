package service

import (
	"context"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// CheckHintsAllowed returns an error unless a person is to shoot against a bot. It lets a caller reject a request before it queues a search.
func CheckHintsAllowed(m *match.Match, players [2]match.Player) error {
	switch {
	case !hasBotPlayer(players):
		return api.NewError(api.CodeForbidden, locale.NewError("coach.error.hints_need_bot"))
	case m.State.IsOver() || m.State.Choices != 0 || players[m.State.Turn].Bot != "":
		return api.NewError(api.CodeConflict, locale.NewError("coach.error.hints_need_turn"))
	}
	return nil
}

// FindHints searches for the best strokes in the current position of m, for a club player. It fails as CheckHintsAllowed does.
func FindHints(ctx context.Context, m *match.Match, players [2]match.Player) (api.HintsResponse, error) {
	response := api.HintsResponse{Seq: m.Seq}
	if err := CheckHintsAllowed(m, players); err != nil {
		return response, err
	}
	plans, err := coach.Hints(ctx, m.Referee, m.State, bot.Club.Noise(), m.ComputeMoveSeed(m.Seq))
	if err != nil {
		return response, err
	}
	position := bot.InGame(m.Referee, m.State)
	for _, plan := range plans {
		move := position.CreateMove(plan.Stroke)
		hint := api.Hint{
			PracticePlan: newPracticePlan(m.Referee.Table(), plan, m.BallIDs), Placement: move.Place,
			Declarations: convertDeclarations(match.ConvertMove(move).Declarations),
		}
		if hint.Track, err = simulateTrack(m.GameContext, m.State, move.Place, plan.Shot); err != nil {
			return response, err
		}
		response.Shots = append(response.Shots, hint)
	}
	return response, nil
}

func simulateTrack(gameContext *match.GameContext, state rules.State, placement *rules.Point, shot physics.Shot) (match.Track, error) {
	table := gameContext.Referee.Table()
	result, err := physics.NewSimulator(table).Strike(gameContext.Referee.AppendPhysicsBalls(nil, state, placement), state.GetStrikerBall().GetIndex(), shot, physics.Paths)
	if err != nil {
		return match.Track{}, err
	}
	return match.BuildTrack(table, gameContext.BallIDs, result), nil
}
