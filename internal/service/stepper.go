package service

import (
	"context"
	"fmt"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/stepper"
)

// StartStepSimulator returns a simulator in the initial state of r's run.
func StartStepSimulator(r api.StepRequest) (*stepper.SimplePoolSimulator, error) {
	s, err := stepper.NewSimplePoolSimulator(r.Width, r.Height, r.Model)
	if err != nil {
		return nil, err
	}
	return s, s.Start(r.X, r.Y, r.Radius, r.Speed, r.DX, r.DY)
}

// NewStepState returns the current state of s's ball, with status as its description.
func NewStepState(s stepper.PoolSimulator, status locale.Message) api.StepState {
	return api.StepState{X: s.BallPositionX(), Y: s.BallPositionY(), VX: s.BallVelocityX(), VY: s.BallVelocityY(), Status: locale.Text{status}}
}

// ComputeStepPage simulates the whole run and returns up to 1,000 states, starting at request.From.
func ComputeStepPage(_ context.Context, request api.StepRequest) (api.StepResponse, error) {
	const maxStates = 1000
	s, err := StartStepSimulator(request)
	if err != nil {
		return api.StepResponse{}, err
	}
	page := api.StepResponse{From: request.From}
	err = stepper.Walk(s, func(advance int) error {
		if page.AdvanceCount = advance; advance >= request.From && len(page.States) < maxStates {
			page.States = append(page.States, NewStepState(s, locale.NewMessage("stepper.status."+string(s.LastEvent()))))
		}
		return nil
	})
	if err != nil {
		page.Message = locale.Text{locale.DescribeError(err)}
	}
	if request.From < 0 || request.From > page.AdvanceCount {
		return api.StepResponse{}, fmt.Errorf("from is %d; it must be from 0 to %d, the run's advance count", request.From, page.AdvanceCount)
	}
	return page, nil
}
