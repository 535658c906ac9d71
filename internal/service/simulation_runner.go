package service

import (
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

// SimulationRunner runs SimulateRequests, reusing its buffers and its last table. It is not safe for concurrent use.
type SimulationRunner struct {
	defaultSpec physics.Spec
	overrides   api.PhysicsOverrides

	simulator physics.Simulator
	input     simulationInput // of the last request
	response  api.SimulateResponse
}

// simulationInput is a SimulateRequest in the engine's types.
type simulationInput struct {
	table       *physics.Table
	balls       []physics.Ball
	shot        *physics.Shot // nil if the balls are already moving
	struckIndex int
}

func (in *simulationInput) simulateShot(sim *physics.Simulator, record physics.Record) (*physics.Result, error) {
	sim.SetTable(in.table)
	if in.shot == nil {
		return sim.Run(in.balls, record)
	}
	return sim.Strike(in.balls, in.struckIndex, *in.shot, record)
}

// NewSimulationRunner returns a runner that uses defaultSpec for a request without a table.
// overrides applies to the constants of every table, and a request's own Physics takes precedence over it.
func NewSimulationRunner(defaultSpec physics.Spec, overrides api.PhysicsOverrides) *SimulationRunner {
	return &SimulationRunner{defaultSpec: defaultSpec, overrides: overrides}
}

// loadRequest validates request and returns its table and balls. The balls are valid until the next call on r.
func (r *SimulationRunner) loadRequest(request *api.SimulateRequest) (*physics.Table, []physics.Ball, error) {
	if err := r.convertLayout(request); err != nil {
		return nil, nil, err
	}
	return r.input.table, r.input.balls, nameBallsInError(request, r.input.table.Check(r.input.balls))
}

// convertLayout sets the table and the balls of r.input.
func (r *SimulationRunner) convertLayout(request *api.SimulateRequest) error {
	spec, err := resolveSpec(&request.Table, r.defaultSpec)
	if err != nil {
		return err
	}
	for _, overrides := range [...]api.PhysicsOverrides{r.overrides, request.Physics} {
		if len(overrides) > 0 {
			if spec.Params, err = ApplyPhysicsOverrides(spec.Params, overrides); err != nil {
				return err
			}
		}
	}
	if r.input.table == nil || r.input.table.Spec != spec {
		if r.input.table, err = physics.NewTable(spec); err != nil {
			return err
		}
	}
	r.input.balls, err = appendBalls(request, r.input.balls[:0], r.input.table)
	return err
}

// runSimulation simulates request. The result is valid until the next call on r.
func (r *SimulationRunner) runSimulation(request *api.SimulateRequest, record physics.Record) (*physics.Result, error) {
	err := r.convertLayout(request)
	r.input.shot, r.input.struckIndex = nil, 0
	if err == nil && request.Shot != nil {
		r.input.shot = (*physics.Shot)(&request.Shot.PlayedStroke)
		r.input.struckIndex, err = findStruckBallIndex(request)
	}
	if err != nil {
		return nil, err
	}
	result, err := r.input.simulateShot(&r.simulator, record)
	return result, nameBallsInError(request, err)
}
