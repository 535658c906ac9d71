package service

import (
	"cmp"
	"encoding/json/v2"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// buildGameInfo returns g's immutable properties.
func (g *Game) buildGameInfo() api.GameInfo {
	m := g.match
	return api.GameInfo{
		ID: g.id, Settings: m.Settings, Title: m.Game.DescribeTitle(), Traits: m.Game.Traits(), HowToPlay: m.Game.DescribeRules(),
		Table: newTableGeometry(m.Referee.Table()), Markings: m.Referee.GetMarkings(), CreatedAt: m.CreatedAt, Imported: m.IsImported,
	}
}

// buildMatchState returns the fields of the state at m that the move log determines, and g's players.
func (g *Game) buildMatchState(m *match.Match) api.GameState {
	s := &m.State
	state := api.GameState{
		ID: g.id, Game: m.Game.String(), Table: m.Table.Name, Seq: m.Seq, Saved: true, Players: g.buildAPIPlayers(), Balls: buildBallSnapshots(&s.Balls),
		RefereeState: newRefereeState(s, *cmp.Or(m.LastRuling, new(rules.RulingReport))), Prompt: m.Referee.Prompt(*s),
		IsBreakShot:      s.IsOpeningShot,
		Pocketed:         [2][]string{rules.ListNames(slices.Values(s.ListPocketedBalls(0))), rules.ListNames(slices.Values(s.ListPocketedBalls(1)))},
		ConsecutiveFouls: [2]int{int(s.ConsecutiveFouls[0]), int(s.ConsecutiveFouls[1])},
		VisitPoints:      s.VisitPoints, Lead: s.ComputeLead(), RemainingPoints: s.ComputeRemainingPoints(),
		RackNumber: m.RackNumber, RacksWon: m.RacksWon, MatchWinner: api.Seat(m.Winner), Closed: m.IsClosed,
	}
	if m.LastRuling != nil {
		state.Ruling = m.LastRuling
	}
	if m.IsClosed {
		state.Winner = api.NoSeat // The game may have been closed between racks.
	}
	return state
}

func buildBallSnapshots(layout *rules.BallLayout) []api.BallSnapshot {
	ballStates := layout.GetUsedEntries()
	balls := make([]api.BallSnapshot, len(ballStates))
	for i := range ballStates {
		ballState := &ballStates[i]
		balls[i] = api.BallSnapshot{ID: ballState.ID.String(), State: ballState.Status.String()}
		switch ballState.Status {
		case rules.Resting:
			balls[i].X, balls[i].Y = &ballState.X, &ballState.Y
		case rules.Pocketed:
			balls[i].Pocket = ballState.Pocket.String()
		}
	}
	return balls
}

func (g *Game) buildPlayedMove(entry *match.LogEntry, stateAfter api.GameState) *api.PlayedMove {
	played := &api.PlayedMove{Seat: api.Seat(entry.Seat), PlayedAt: entry.Timestamp, Move: entry.Move, Commentary: entry.Commentary, State: stateAfter}
	if entry.Shot != nil {
		played.Shot = entry.Shot
		played.BallSpeed = analysis.ComputeBallSpeed(g.match.Referee.Table(), physics.Shot(entry.Shot.Stroke))
	}
	return played
}

func (g *Game) buildAPIPlayers() (players [2]api.Player) {
	for index, player := range g.GetPlayers() {
		players[index] = api.Player{
			Name: getDisplayName(index, player), HasDefaultName: player.Name == "" && !player.IsOpen,
			Bot: player.Bot, IsOpen: player.IsOpen, HasLeft: player.HasLeft,
		}
	}
	return players
}

// getDisplayName returns the name of the player in seat seatIndex. A default name is not stored, so that each reader gets it in
// their own language.
func getDisplayName(seatIndex int, player match.Player) locale.Text {
	switch {
	case player.IsOpen:
		return nil
	case player.Name != "":
		return locale.Text{locale.NewVerbatim(player.Name)}
	case player.Bot != "":
		level, _ := bot.ParseLevel(player.Bot) // buildSeating has checked it.
		return locale.NewText("player.default_bot_name", "level", level.DescribeTitle())
	}
	return locale.NewText("player.default_name", "number", seatIndex+1)
}

// parseMove converts request to its stored form, which has the same JSON. Decoding it parses the ids, with errors that name the field.
func parseMove(request api.Move) (move match.Move, err error) {
	data, err := json.Marshal(request)
	if err == nil {
		err = jsoncodec.DecodeJSON(data, &move)
	}
	return move, WrapInvalidInput(err)
}

// buildAimRelay returns the message that shows the aim of the player to move in m.
func buildAimRelay(m *match.Match, placement *rules.Point, declarations match.Declarations) *api.AimRelayMessage {
	return &api.AimRelayMessage{Seat: api.Seat(m.State.Turn), Seq: m.Seq, Placement: placement, Declarations: convertDeclarations(declarations)}
}

func convertDeclarations(declarations match.Declarations) api.Declarations {
	converted := api.Declarations{Safety: declarations.Safety, Push: declarations.Push, Nominate: declarations.Nominate.String()}
	if call := declarations.Call; call != nil {
		converted.Call = &api.Call{Ball: call.Ball.String(), Pocket: call.Pocket}
	}
	return converted
}
