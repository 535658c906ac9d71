package load

import (
	"bytes"
	"context"
	"encoding/json/v2"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"slices"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/rules"
)

// ConvertJSON returns value as the type T that has the same JSON, such as the type of an opaque API field. It panics on a mismatch.
func ConvertJSON[T any](value any) (converted T) {
	data, err := jsoncodec.EncodeJSON(value, locale.English)
	if err == nil {
		err = json.Unmarshal(data, &converted)
	}
	if err != nil {
		panic(err)
	}
	return converted
}

// GenerateRandomMove returns a move for a match that is not over: the next rack, a random choice, or a shot near the centre of a random
// legal ball. The server may reject the shot because the cue is obstructed.
func GenerateRandomMove(state *api.GameState, random *rand.Rand) api.MoveRequest {
	move, prompt := api.MoveRequest{Seq: new(state.Seq)}, ConvertJSON[rules.Prompt](state.Prompt)
	switch {
	case state.Winner >= 0:
		move.Next = true
	case len(prompt.Choices) > 0:
		move.Choose = prompt.Choices[random.IntN(len(prompt.Choices))].ID.String()
	default:
		cueBallPosition, targets := prompt.DefaultPlacement, slices.Collect(prompt.Targets.All())
		if cueBallPosition == nil {
			cueBallPosition = getBallPosition(state, prompt.Striker)
		}
		toTarget := getBallPosition(state, targets[random.IntN(len(targets))]).ToVec().Sub(cueBallPosition.ToVec())
		move.Place, move.AutoCall = prompt.DefaultPlacement, true
		move.Shot = &api.StrokeRequest{
			Speed: geom.SampleUniform(random, 1, 4), Aim: toTarget.Heading() + geom.SampleUniform(random, -1, 1)/toTarget.Len(),
			Side: geom.SampleUniform(random, -0.2, 0.2), Top: geom.SampleUniform(random, -0.2, 0.4),
		}
		if state.IsBreakShot {
			move.Shot.Speed = 7
		}
	}
	return move
}

func getBallPosition(state *api.GameState, ball rules.Ball) *rules.Point {
	ballState := state.Balls[ball.GetIndex()]
	return &rules.Point{X: *ballState.X, Y: *ballState.Y}
}

// makeClientHeader returns an X-Forwarded-For header with a distinct loopback address, so that each client has its own quota.
func makeClientHeader(clientIndex int) http.Header {
	return http.Header{"X-Forwarded-For": {fmt.Sprintf("127.%d.%d.%d", 1+clientIndex>>16, clientIndex>>8&255, clientIndex&255)}}
}

var httpClient = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: setupConcurrency}, Timeout: responseTimeout}

// sendRequest sends an HTTP request, with body as JSON unless it is nil.
func sendRequest(ctx context.Context, method, url string, header http.Header, body any) (status int, responseBody []byte, err error) {
	var data []byte
	if body != nil {
		if data, err = jsoncodec.EncodeJSON(body, locale.English); err != nil {
			return 0, nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(data))
	if err != nil {
		return 0, nil, err
	}
	if header != nil {
		request.Header = header
	}
	response, err := httpClient.Do(request)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()
	responseBody, err = io.ReadAll(response.Body)
	return response.StatusCode, responseBody, err
}

func createGame(ctx context.Context, node *Node, clientIndex int, request api.CreateGameRequest) (created api.CreateGameResponse, err error) {
	status, responseBody, err := sendRequest(ctx, http.MethodPost, node.URL+"/api/games", makeClientHeader(clientIndex), request)
	if err != nil {
		return created, err
	} else if status != http.StatusCreated {
		return created, fmt.Errorf("POST /api/games returned %d: %s", status, responseBody)
	}
	return created, jsoncodec.DecodeJSON(responseBody, &created)
}
