package api

// BenchReport is one output line of `baize bench`.
//
//ts:skip
type BenchReport struct {
	File                string  `json:"file"`
	ShotCount           int     `json:"shots"`
	EventsPerShot       float64 `json:"events_per_shot"`
	MicrosecondsPerShot float64 `json:"us_per_shot"`
	Hash                string  `json:"hash"`
}
