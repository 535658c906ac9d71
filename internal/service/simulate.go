package service

import (
	"context"
	"encoding/json/jsontext"
	"fmt"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

const (
	// maxBallSamples limits sample times × balls in a simulation response. Each takes about 150 bytes.
	maxBallSamples = 400_000
	// maxSegments bounds the trajectory segments that a simulation records for its events or samples. A break of 256 balls has 14,000.
	maxSegments = 50_000
	// maxRepeatedIDBytes limits the total size of the ball ids in a simulation response. It allows a UUID in every sample.
	maxRepeatedIDBytes = 20 << 20
)

// SimulateShot runs request within limits on the size of the response. stateCount is the number of ball states in its samples and events.
func (s *Service) SimulateShot(ctx context.Context, request *api.SimulateRequest, withEvents bool) (response *api.SimulateResponse, stateCount int, err error) {
	stateCount = len(request.SampleTimes) * len(request.Balls)
	if stateCount > maxBallSamples {
		return nil, 0, fmt.Errorf(`"at" requests %d ball samples, and the server's limit is %d; baize simulate has a higher one`, stateCount, maxBallSamples)
	}
	runner := NewSimulationRunner(s.getDefaultSpec(), nil)
	runner.simulator.SetMonitor(func(result *physics.Result) error {
		if len(result.Segments) > maxSegments {
			return fmt.Errorf(`the shot has more trajectory segments than the server's limit of %d; `+
				`leave out ?events and "at", or use baize simulate`, maxSegments)
		}
		return ctx.Err()
	})
	response, err = runner.BuildSimulateResponse(request, withEvents)
	if err != nil {
		return nil, 0, err
	}
	for i := range response.Events {
		stateCount += len(response.Events[i].Balls)
	}
	maxIDBytes := 0
	for _, ball := range request.Balls {
		quoted, _ := jsontext.AppendQuote(nil, ball.ID) // Decoding has checked that it is UTF-8.
		maxIDBytes = max(maxIDBytes, len(quoted))
	}
	if stateCount*maxIDBytes > maxRepeatedIDBytes {
		return nil, 0, fmt.Errorf("the response would repeat ids of up to %d bytes %d times, which is over the limit of %d MB; use shorter ids",
			maxIDBytes, stateCount, maxRepeatedIDBytes>>20)
	}
	return response, stateCount, nil
}

// getDefaultSpec returns the table spec for a request that names no table.
func (s *Service) getDefaultSpec() physics.Spec {
	if s.CustomTable != nil {
		return s.CustomTable.Spec
	}
	spec, _ := physics.Standard(physics.DefaultTable)
	return spec
}
