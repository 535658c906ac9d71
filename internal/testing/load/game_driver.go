package load

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"fmt"
	"math/rand/v2"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

// gameDriver plays one game, with a socket for each player.
type gameDriver struct {
	sockets   [2]*websocket.Conn
	events    chan socketEvent
	state     api.GameState
	random    *rand.Rand
	latencies []time.Duration // from each shot's scheduled time until the opponent received it
}

// socketEvent is a response to a hello or a move, or a socket's read error.
type socketEvent struct {
	seat       int
	receivedAt time.Time
	data       []byte
	err        error
}

// partialMessage holds the fields of a server message that gameDriver needs. Skipping the rest leaves more CPU for the server.
type partialMessage struct {
	Welcome *statePayload `json:"welcome"`
	Played  *statePayload `json:"played"`
	Refused *api.APIError `json:"refused"`
}

type statePayload struct {
	State api.GameState `json:"state"`
}

// startGameDriver creates game number gameIndex and connects both players, to different nodes if there are several.
func startGameDriver(ctx context.Context, nodes []*Node, gameIndex int, request api.CreateGameRequest) (*gameDriver, error) {
	request.Race = match.MaxRace
	created, err := createGame(ctx, nodes[gameIndex%len(nodes)], 2*gameIndex, request)
	if err != nil {
		return nil, err
	}
	d := &gameDriver{events: make(chan socketEvent, 4), random: rand.New(rand.NewPCG(1, uint64(gameIndex)))}
	for seat := range d.sockets {
		options := &websocket.DialOptions{HTTPHeader: makeClientHeader(2*gameIndex + seat)}
		conn, _, err := websocket.Dial(ctx, nodes[(gameIndex+seat)%len(nodes)].URL+"/api/socket", options) //nolint:bodyclose // Dial owns it.
		if err != nil {
			return nil, err
		}
		conn.SetReadLimit(-1)
		context.AfterFunc(ctx, func() { _ = conn.CloseNow() })
		d.sockets[seat] = conn
		go d.runReadLoop(ctx, seat)
		if err := d.sendMessage(seat, api.ClientMessage{Hello: &api.HelloMessage{GameID: created.ID, Tokens: []string{*created.Tokens[seat]}}}); err != nil {
			return nil, err
		}
		_, message, err := d.waitForEvent(ctx, func(socketEvent) bool { return true })
		if err != nil {
			return nil, err
		} else if message.Refused != nil {
			return nil, message.Refused
		}
		d.state = message.Welcome.State
	}
	return d, nil
}

func isMessageType(data []byte, messageType string) bool {
	return bytes.HasPrefix(data, []byte(`{"`+messageType+`"`))
}

func (d *gameDriver) runReadLoop(ctx context.Context, seat int) {
	var buffer bytes.Buffer
	for {
		buffer.Reset()
		_, message, err := d.sockets[seat].Reader(context.Background())
		if err == nil {
			_, err = buffer.ReadFrom(message)
		}
		if data := buffer.Bytes(); err != nil || isMessageType(data, "played") || isMessageType(data, "refused") || isMessageType(data, "welcome") {
			select {
			case d.events <- socketEvent{seat, time.Now(), data, err}:
				buffer = bytes.Buffer{}
			case <-ctx.Done():
			}
		}
		if err != nil {
			return
		}
	}
}

func (d *gameDriver) sendMessage(seat int, message api.ClientMessage) error {
	data, err := jsoncodec.EncodeJSON(message, locale.English)
	if err != nil {
		return err
	}
	return d.sockets[seat].Write(context.Background(), websocket.MessageText, data)
}

// waitForEvent returns the next event, and decodes its message if shouldDecode returns true.
func (d *gameDriver) waitForEvent(ctx context.Context, shouldDecode func(socketEvent) bool) (event socketEvent, message partialMessage, err error) {
	select {
	case event = <-d.events:
	case <-time.After(responseTimeout):
		event.err = fmt.Errorf("no response within %v", responseTimeout)
	case <-ctx.Done():
		event.err = ctx.Err()
	}
	if event.err == nil && shouldDecode(event) {
		event.err = json.Unmarshal(event.data, &message)
	}
	return event, message, event.err
}

// playRandomMove plays a random move and waits until both players have received it. It returns the opponent's receive time.
func (d *gameDriver) playRandomMove(ctx context.Context) (deliveredAt time.Time, err error) {
	shooter := int(d.state.Turn)
	for receivedCount, isSent := 0, false; receivedCount < len(d.sockets); {
		if !isSent {
			if err := d.sendMessage(shooter, api.ClientMessage{Move: new(GenerateRandomMove(&d.state, d.random))}); err != nil {
				return deliveredAt, err
			}
			isSent = true
		}
		event, message, err := d.waitForEvent(ctx, func(event socketEvent) bool { return event.seat != shooter || isMessageType(event.data, "refused") })
		switch {
		case err != nil:
			return deliveredAt, err
		case message.Refused != nil && message.Refused.Status == http.StatusUnprocessableEntity:
			isSent = false // The cue was obstructed.
			continue
		case message.Refused != nil:
			return deliveredAt, message.Refused
		case message.Played != nil:
			deliveredAt, d.state = event.receivedAt, message.Played.State
		}
		receivedCount++
	}
	return deliveredAt, nil
}

// playOnSchedule plays one shot per interval from start until end, and sends aimCount aims before each.
// Latency is measured from the shot's scheduled time, which avoids coordinated omission when the server falls behind.
func (d *gameDriver) playOnSchedule(ctx context.Context, start, end time.Time, interval time.Duration, aimCount int) error {
	for dueTime := start; dueTime.Before(end); dueTime = dueTime.Add(interval) {
		for remainingCount := aimCount; remainingCount > 0; remainingCount-- {
			time.Sleep(time.Until(dueTime.Add(-interval * time.Duration(remainingCount) / time.Duration(aimCount+1))))
			move := GenerateRandomMove(&d.state, d.random)
			if err := d.sendMessage(int(d.state.Turn), api.ClientMessage{Aim: &api.AimMessage{Seq: d.state.Seq, Placement: move.Place, Shot: move.Shot}}); err != nil {
				return err
			}
		}
		select {
		case <-time.After(time.Until(dueTime)):
		case <-ctx.Done():
			return ctx.Err()
		}
		deliveredAt, err := d.playRandomMove(ctx)
		d.latencies = append(d.latencies, deliveredAt.Sub(dueTime))
		for err == nil && d.state.MatchWinner < 0 && GenerateRandomMove(&d.state, d.random).Shot == nil {
			_, err = d.playRandomMove(ctx) // a choice, or the next rack
		}
		if err != nil || d.state.MatchWinner >= 0 {
			return err
		}
	}
	return nil
}
