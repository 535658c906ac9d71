package api

import "encoding/json/jsontext"

// FitResponse is one output line of `baize fit`.
type FitResponse struct {
	// ID is copied verbatim from the input file.
	//ts:type string | number
	ID         jsontext.Value  `json:"id"`
	RMSE       float64         `json:"rmse"`
	StartTime  float64         `json:"start"`
	Simulation SimulateRequest `json:"line"`

	StruckBallID    string        `json:"struck"`
	Speed           float64       `json:"speed"`
	Direction       float64       `json:"direction"`
	Side            float64       `json:"side"`
	Top             float64       `json:"top"`
	SimulationCount int           `json:"simulations"`
	Gaps            []FitInterval `json:"gaps,omitzero"`
	Outliers        []FitInterval `json:"strays,omitzero"`
	InlierRMSE      float64       `json:"rmse_without_strays,omitzero"`
}

// FitInterval is a time interval of one ball's track, in seconds of the recording.
type FitInterval struct {
	Ball string  `json:"ball"`
	From float64 `json:"from"`
	To   float64 `json:"to"`
}
