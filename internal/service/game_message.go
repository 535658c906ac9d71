package service

import (
	"errors"

	"github.com/baize-billiards/baize/aim"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// HandlePlayerMessage applies a socket message that changes the game, for the holder of tokens. The listener gets its effect.
// reply is nil unless the sender alone needs a message.
func (g *Game) HandlePlayerMessage(tokens []string, message *api.ClientMessage) (reply *api.ServerMessage, err error) {
	if message.Move != nil {
		g.syncBeforeMove(message.Move)
	} else {
		g.syncIfShared()
	}
	err = g.retryOnConflict(func() error {
		switch heldSeats := g.FindHeldSeats(tokens...); {
		case heldSeats == SeatSet{}:
			return ErrSpectator
		case message.Move != nil:
			_, isRepeat, err := g.handleMove(heldSeats, *message.Move)
			if isRepeat && err == nil {
				reply = &api.ServerMessage{State: new(g.BuildState())}
			}
			return err
		case message.Chat != "":
			return g.postChatLine(heldSeats.getActingSeat(g.match.State.Turn), message.Chat)
		case message.Rename != nil:
			return g.renamePlayer(heldSeats, *message.Rename)
		case message.Rematch:
			return g.offerRematch(heldSeats)
		case message.Reopen:
			return g.reopenSeat(heldSeats)
		}
		return api.NewError(api.CodeBadRequest, errors.New("the message has no request field set"))
	})
	return reply, err
}

// AimPreview is the content of an api.PreviewMessage: a prediction, with the ID of the api.AimMessage that requested it.
type AimPreview struct {
	ID int `json:"id"`
	match.MovePreview
}

// PreviewAim predicts request for the holder of heldSeats, on client's CPU budget. relay is the aim to show to the game's other
// subscribers, or nil if the preview rejects it. It needs no Game, so it never waits for a write.
func PreviewAim(client *ratelimit.Client, m *match.Match, heldSeats SeatSet, request *api.AimMessage) (preview AimPreview, relay *api.AimRelayMessage, _ error) {
	move, err := parseMove(api.Move{Place: request.Placement, Shot: request.Shot, Declarations: request.Declarations})
	switch preview.ID = request.ID; {
	case err != nil:
		return preview, nil, err
	case request.Seq != m.Seq:
		err = locale.NewError("error.aim_stale_seq")
	case !heldSeats[m.State.Turn]:
		err = rules.ErrNotYourTurn
	default:
		err = client.RunWithCPUQuota(func() error {
			preview.MovePreview = m.PreviewMove(move)
			return nil
		})
	}
	if err != nil {
		preview.ErrorMessage = locale.Text{locale.DescribeError(err)}
	}
	if preview.ErrorMessage == nil {
		relay = buildAimRelay(m, move.Place, preview.Declarations)
		if shot := move.Shot; shot != nil {
			relay.Shot = &api.PlayedStroke{Speed: shot.Speed, Aim: shot.Aim, Elevation: preview.Elevation, Side: shot.Side, Top: shot.Top}
		}
	}
	return preview, relay, nil
}

// DescribeMatchLayout returns a description of m's balls for screen readers.
func DescribeMatchLayout(m *match.Match) api.ServerMessage {
	return api.ServerMessage{LayoutText: aim.DescribeLayout(m.Referee.Table(), &m.State)}
}
