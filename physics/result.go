package physics

import "github.com/baize-billiards/baize/geom"

// Record selects how much of a run is recorded. Each level includes the previous ones, and all levels give the same final positions.
type Record uint8

// The levels of recording.
const (
	Positions Record = iota // final positions only
	Events                  // also the events, which a referee needs
	Paths                   // also every ball's trajectory
)

// Result is the outcome of a run. It belongs to the Simulator, whose next run overwrites it.
type Result struct {
	Balls      []Ball  // at rest, or where they left play; valid as the start of another run
	Duration   float64 // s until the last ball stops translating
	EventCount int
	Events     []Event   // in order of time
	Segments   []Segment // in order of start; the first len(Balls) are the balls as given
}

// EventKind is the type of an Event.
type EventKind uint8

// The kinds of event.
const (
	Strike     EventKind = iota // the cue hits Ball
	BallHit                     // Ball and Other collide
	CushionHit                  // Ball hits Cushion
	SlateHit                    // Ball lands, or is driven into the slate by the cue
	Drop                        // Ball drops into Pocket
	Leave                       // Ball leaves the table, or comes to rest on a rail or on other balls
	Roll                        // Ball stops sliding
	Slow                        // Ball rolls into a slower band of rolling resistance
	Stop                        // Ball stops translating
)

// String returns the name that `baize simulate` prints.
func (k EventKind) String() string {
	return [...]string{"strike", "ball", "cushion", "slate", "pocket", "off", "roll", "slow", "stop"}[k]
}

// Event is a collision or a change in a ball's motion.
type Event struct {
	T        float64  // s since the start
	Pos      geom.Vec // Ball's centre
	OtherPos geom.Vec // Other's centre
	Speed    float64  // m/s: the closing speed of a hit, or Ball's speed when it leaves play
	Kind     EventKind
	Ball     uint8
	Other    uint8    // of a BallHit; either of the two may be the one that was moving
	Cushion  uint8    // of a CushionHit: an index into Table.Cushions
	Jaw      bool     // of a CushionHit: on a pocket's jaw or facing, not on the straight nose
	Pocket   PocketID // of a Drop
	// Joint marks an additional contact in the same impact as the previous event. An impact on touching balls lists each pair that exerted
	// force, in order of first contact, and counts once in EventCount.
	Joint bool
}
