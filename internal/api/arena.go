package api

// ArenaRequest describes the series of games that `baize arena` plays.
//
//ts:skip
type ArenaRequest struct {
	Bots      [2]string // levels; the first breaks first
	Game      string
	GameCount int
	Points    int      // the length of a game that takes that option; 0 for its default
	Noise     *float64 // for both bots, as a multiple of the tournament's; by default each level has its own
	Seed      uint64
}
