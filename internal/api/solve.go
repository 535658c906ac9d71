package api

// SolveRequest is one input of `baize solve`. Only the Ball field of its Shot is used.
//
//ts:skip
type SolveRequest struct {
	SimulateRequest
	TargetIDs []string `json:"on,omitzero"` // ids of the legal target balls; by default all
}

// SolveOptions are the search parameters of `baize solve`.
//
//ts:skip
type SolveOptions struct {
	Noise  float64 // a multiple of the tournament's
	Seed   uint64
	Count  int // maximum number of shots for a layout
	Budget int // approximate number of simulations for the search
	Draws  int // noise samples for each shot's odds
}

// SolveResponse is one output of `baize solve`.
//
//ts:skip
type SolveResponse struct {
	Shots []SolvedShot `json:"shots"` // best first
}

// SolvedShot is a stroke with its outcome probabilities. Without pockets, PotProbability is that of a carom point.
//
//ts:skip
type SolvedShot struct {
	Shot               StrokeParameters `json:"shot"`
	Kind               string           `json:"kind"`
	Ball               string           `json:"ball,omitzero"`
	Pocket             string           `json:"pocket,omitzero"`
	PotProbability     float64          `json:"pot"`
	ScratchProbability float64          `json:"scratch"`
	FoulProbability    float64          `json:"foul"` // scratches included
}
