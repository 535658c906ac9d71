package api

// The size limits of a SimulateRequest.
const (
	MaxLineBytes = 4 << 20
	MaxSamples   = 100_000
	MaxIDBytes   = 256
)

// SimulateRequest is one input of `baize simulate`, and the body of POST /api/simulate.
type SimulateRequest struct {
	Table       TableSelection    `json:"table,omitzero"`
	Balls       []BallSnapshot    `json:"balls"`
	Shot        *StrokeParameters `json:"shot,omitzero"`
	Physics     PhysicsOverrides  `json:"physics,omitzero"`
	SampleTimes []float64         `json:"at,omitzero"` // seconds
}

// BallSnapshot is a ball before or after a shot. Requests and responses share it, so a response's balls are valid input.
type BallSnapshot struct {
	ID       string      `json:"id"`
	X        *float64    `json:"x,omitzero"`
	Y        *float64    `json:"y,omitzero"`
	Velocity *[3]float64 `json:"v,omitzero"`     // m/s
	Spin     *[3]float64 `json:"w,omitzero"`     // rad/s
	State    string      `json:"state,omitzero"` // rest, pocketed or off
	Pocket   string      `json:"pocket,omitzero"`
}

// StrokeParameters is a stroke on any ball of a layout.
type StrokeParameters struct {
	PlayedStroke
	Ball string `json:"ball,omitzero"` // id of the struck ball, by default "cue"
}

// SimulateResponse is the result of a SimulateRequest. Encode it with jsoncodec.WriteJSONLine, which streams its samples.
type SimulateResponse struct {
	Balls      []BallSnapshot `json:"balls"`
	Duration   float64        `json:"duration"`
	EventCount int            `json:"event_count"`
	// Samples computes each sample as it is encoded.
	//ts:type SimulationSample[]
	Samples any               `json:"samples,omitzero"`
	Events  []SimulationEvent `json:"events,omitzero"`
}

// BallKinematics is a ball's position (m), velocity (m/s) and spin (rad/s) at one instant.
type BallKinematics struct {
	ID       string     `json:"id"`
	Position [3]float64 `json:"p"`
	Velocity [3]float64 `json:"v"`
	Spin     [3]float64 `json:"w"`
}

// SimulationSample holds every ball that is on the table at one of the request's sample times.
type SimulationSample struct {
	Time  float64          `json:"t"`
	Balls []BallKinematics `json:"balls"`
}

// SimulationEvent is an event with the state, immediately after it, of each ball that it changed.
type SimulationEvent struct {
	Time   float64          `json:"t"`
	Type   string           `json:"type"`
	Balls  []BallKinematics `json:"balls"`
	Pocket string           `json:"pocket,omitzero"`
	HitJaw bool             `json:"jaw,omitzero"`
}
