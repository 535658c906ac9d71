package arena

// Report holds the statistics of a Series, as `baize arena` prints them. Each array is indexed like Series.Bots.
type Report struct {
	GameCount              int        `json:"games"`
	Wins                   [2]int     `json:"wins"`
	Breaks                 [2]int     `json:"breaks"`
	KeptBreaks             [2]int     `json:"kept_break"` // breaks after which the breaker shot again, or had won
	RunOuts                [2]int     `json:"run_outs"`   // games that the breaker won without the opponent shooting
	CPUMillisecondsPerShot [2]float64 `json:"cpu_ms_per_shot"`
	SimulationsPerShot     [2]int     `json:"simulations_per_shot"`
	Shots                  [2]int     `json:"shots"`
	Fouls                  [2]int     `json:"fouls"`
	UnfinishedCount        int        `json:"unfinished,omitzero"` // games stopped at the move limit

	WinRate        [2]*Estimate `json:"win_rate"`
	KeptBreakRate  [2]*Estimate `json:"kept_break_rate"`
	RunOutRate     [2]*Estimate `json:"run_out_rate"`           // run-outs divided by breaks
	RunOutWhenKept [2]*Estimate `json:"run_out_rate_when_kept"` // run-outs divided by kept breaks
	MeanBreak      [2]*Estimate `json:"mean_break,omitzero"`    // where pots score points: mean points per scoring visit
	HighBreak      [2]*Estimate `json:"high_break,omitzero"`    // likewise: mean of each game's highest break
	Average        [2]*Estimate `json:"average,omitzero"`       // in a carom game: mean points per inning
}

// Estimate is a statistic with its 95% confidence interval. In a Report it is nil if there are too few samples.
type Estimate struct {
	Value float64 `json:"value"`
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
}
