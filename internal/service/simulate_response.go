package service

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"
	"slices"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

// BuildSimulateResponse simulates request and returns the output of `baize simulate`. The response is valid until the next call on r.
func (r *SimulationRunner) BuildSimulateResponse(request *api.SimulateRequest, withEvents bool) (*api.SimulateResponse, error) {
	if err := validateSampleTimes(request.SampleTimes); err != nil {
		return nil, err
	}
	record := physics.Positions
	if withEvents || request.SampleTimes != nil {
		record = physics.Paths
	}
	result, err := r.runSimulation(request, record)
	if err != nil {
		return nil, err
	}
	response := &r.response
	*response = api.SimulateResponse{Balls: response.Balls[:0], Duration: result.Duration, EventCount: result.EventCount}
	for i := range result.Balls {
		response.Balls = append(response.Balls, newBallSnapshot(request.Balls[i].ID, &result.Balls[i]))
	}
	if request.SampleTimes != nil {
		response.Samples = &lazySamples{request, result}
	}
	if withEvents {
		response.Events = convertEvents(request, result)
	}
	return response, nil
}

func validateSampleTimes(times []float64) error {
	if len(times) > api.MaxSamples {
		return fmt.Errorf(`"at" has %d sample times; the limit is %d`, len(times), api.MaxSamples)
	}
	if i := slices.IndexFunc(times, func(t float64) bool { return t < 0 }); i >= 0 {
		return fmt.Errorf("at[%d] is %v; a time cannot be negative", i, times[i])
	}
	return nil
}

// lazySamples computes each sample during encoding, because the full list may not fit in memory.
type lazySamples struct {
	request *api.SimulateRequest
	result  *physics.Result
}

// MarshalJSONTo writes the list of samples.
func (s *lazySamples) MarshalJSONTo(enc *jsontext.Encoder) error {
	tracks := make([]physics.Track, len(s.request.Balls))
	for _, segment := range s.result.Segments {
		tracks[segment.Ball] = append(tracks[segment.Ball], segment)
	}
	if err := enc.WriteToken(jsontext.BeginArray); err != nil {
		return err
	}
	var sample api.SimulationSample
	for _, t := range s.request.SampleTimes {
		sample = api.SimulationSample{Time: t, Balls: sample.Balls[:0]}
		for i, track := range tracks {
			if b, onTable := track.At(t); onTable {
				sample.Balls = append(sample.Balls, newBallKinematics(s.request.Balls[i].ID, b))
			}
		}
		if err := json.MarshalEncode(enc, &sample); err != nil {
			return err
		}
	}
	return enc.WriteToken(jsontext.EndArray)
}

func convertEvents(request *api.SimulateRequest, result *physics.Result) []api.SimulationEvent {
	events := make([]api.SimulationEvent, 0, result.EventCount)
	segments := result.Segments[len(result.Balls):]
	for i, e := range result.Events {
		if e.Joint {
			continue
		}
		event := api.SimulationEvent{Time: e.T, Type: e.Kind.String(), HitJaw: e.Jaw}
		if e.Kind == physics.Drop {
			event.Pocket = e.Pocket.String()
		}
		for ; len(segments) > 0 && segments[0].Event == i; segments = segments[1:] {
			s := &segments[0]
			event.Balls = append(event.Balls, newBallKinematics(request.Balls[s.Ball].ID, physics.Ball{Pos: s.Pos, Vel: s.Vel, Spin: s.Spin}))
		}
		events = append(events, event)
	}
	return events
}

func newBallKinematics(id string, b physics.Ball) api.BallKinematics {
	// Adding zero turns -0 into 0.
	convertVector := func(v geom.Vec) [3]float64 { return [3]float64{v.X + 0, v.Y + 0, v.Z + 0} }
	return api.BallKinematics{ID: id, Position: convertVector(b.Pos), Velocity: convertVector(b.Vel), Spin: convertVector(b.Spin)}
}
