package api

import "github.com/baize-billiards/baize/locale"

// StepState is the step simulator's ball at the start or after an advance: one output line of `baize step --json`.
type StepState struct {
	X      float64     `json:"x"`
	Y      float64     `json:"y"`
	VX     float64     `json:"vx"`
	VY     float64     `json:"vy"`
	Status locale.Text `json:"status"`
}

// StepRequest holds the parameters of one run of the step simulator.
type StepRequest struct {
	Width  int     `json:"width"`
	Height int     `json:"height"`
	Model  string  `json:"model"`
	X      int     `json:"x"`
	Y      int     `json:"y"`
	Radius int     `json:"radius"`
	Speed  int     `json:"speed"`
	DX     float64 `json:"dx"`
	DY     float64 `json:"dy"`
	From   int     `json:"from,omitzero"` // index of the first advance to return; 0 is the initial state
}

// StepResponse is one page of a run, which may have up to a million advances.
type StepResponse struct {
	From         int         `json:"from"`
	States       []StepState `json:"states"`           // at most 1,000
	AdvanceCount int         `json:"advances"`         // total for the whole run
	Message      locale.Text `json:"message,omitzero"` // why the run ended, if the ball did not stop
}
