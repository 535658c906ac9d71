package service

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

// RangeError reports an option of a search that is out of range. A command's flag has the same name.
type RangeError struct {
	Name     string
	Value    any
	Min, Max int
}

func (e *RangeError) Error() string {
	return fmt.Sprintf("%s is %v; it must be from %d to %d", e.Name, e.Value, e.Min, e.Max)
}

func checkOptionRange[T int | float64](name string, value T, minValue, maxValue int) error {
	if value >= T(minValue) && value <= T(maxValue) {
		return nil
	}
	return &RangeError{name, value, minValue, maxValue}
}

func scaleTournamentNoise(factor float64) (analysis.Noise, error) {
	return analysis.TournamentNoise().ScaleBy(factor), checkOptionRange("noise", factor, 0, 100)
}

// BuildSolveQuery validates options, and returns the query for SolveLayout.
func BuildSolveQuery(options api.SolveOptions) (bot.Query, error) {
	noise, noiseErr := scaleTournamentNoise(options.Noise)
	return bot.Query{Noise: noise, Seed: options.Seed, Budget: options.Budget, MaxPots: options.Count, SampleCount: options.Draws}, cmp.Or(
		checkOptionRange("count", options.Count, 1, 100),
		checkOptionRange("budget", options.Budget, 100, 10_000_000),
		checkOptionRange("draws", options.Draws, 1, 1_000_000),
		noiseErr,
	)
}

// SolveLayout searches for the best shots in request's layout and returns the output of `baize solve`.
func (r *SimulationRunner) SolveLayout(ctx context.Context, request *api.SolveRequest, query bot.Query) (*api.SolveResponse, error) {
	position, struckIndex, err := r.buildPosition(request)
	if err != nil {
		return nil, err
	}
	plans, err := position.Solve(ctx, query)
	response := &api.SolveResponse{Shots: []api.SolvedShot{}}
	for _, plan := range plans {
		solved := api.SolvedShot{
			Shot: api.StrokeParameters{PlayedStroke: api.PlayedStroke(plan.Shot)}, Kind: string(plan.Kind),
			PotProbability: plan.Pot, ScratchProbability: plan.Scratch, FoulProbability: plan.Foul,
		}
		if id := request.Balls[struckIndex].ID; id != "cue" {
			solved.Shot.Ball = id
		}
		if plan.Ball != bot.NoBall {
			solved.Ball, solved.Pocket = request.Balls[plan.Ball].ID, plan.Pocket.String()
		}
		response.Shots = append(response.Shots, solved)
	}
	return response, err
}

func (r *SimulationRunner) buildPosition(request *api.SolveRequest) (position *bot.Position, struckIndex int, err error) {
	table, balls, err := r.loadRequest(&request.SimulateRequest)
	if err != nil {
		return nil, 0, err
	}
	if struckIndex, err = findStruckBallIndex(&request.SimulateRequest); err != nil {
		return nil, 0, err
	}
	if i := slices.IndexFunc(balls, func(b physics.Ball) bool { return b.Vel.Len2()+b.Spin.Len2() > 0 }); i >= 0 {
		return nil, 0, fmt.Errorf("ball %q is moving; every ball must be at rest", request.Balls[i].ID)
	}
	var objectIndices []int
	caromBalls := []physics.Ball{balls[struckIndex]}
	for i := range balls {
		if i != struckIndex && balls[i].State == physics.OnTable {
			objectIndices, caromBalls = append(objectIndices, i), append(caromBalls, balls[i])
		}
	}
	targetIndices, err := selectTargets(request, objectIndices, struckIndex)
	switch {
	case err != nil:
	case table.HasPockets():
		position, err = bot.InLayout(table, balls, struckIndex, targetIndices)
	default:
		position, err = bot.InCaromLayout(table, caromBalls)
	}
	return position, struckIndex, err
}

// selectTargets returns those of objectIndices that request allows to be played.
func selectTargets(request *api.SolveRequest, objectIndices []int, struckIndex int) (targetIndices []int, err error) {
	switch {
	case len(objectIndices) == 0:
		return nil, errors.New("there is no ball to play: only the one that is struck is on the table")
	case request.TargetIDs == nil:
		return objectIndices, nil
	case len(request.TargetIDs) == 0:
		return nil, errors.New(`"on" is empty; list the balls that may be played, or leave it out to allow all`)
	}
	for _, id := range request.TargetIDs {
		i, err := findBallIndex(&request.SimulateRequest, id)
		switch {
		case err != nil:
			return nil, fmt.Errorf(`"on": %w`, err)
		case i == struckIndex:
			return nil, fmt.Errorf(`"on": %q is the ball that is struck`, id)
		case !slices.Contains(objectIndices, i):
			return nil, fmt.Errorf(`"on": ball %q is not on the table`, id)
		}
		targetIndices = append(targetIndices, i)
	}
	return targetIndices, nil
}
