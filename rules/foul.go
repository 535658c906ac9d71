package rules

// Foul is a kind of foul.
type Foul uint8

// The fouls. Those before NoHit are determined by the cue ball's first contact.
const (
	NoFoul          Foul = iota
	WrongBall            // a ball that is not on was hit first
	SimultaneousHit      // snooker: a ball on and a ball not on were hit at the same instant
	KitchenBall          // from hand in the kitchen, a ball there was hit before the cue ball left it
	DoubleHit            // the cue followed the cue ball into a ball within maxDoubleHitGap
	PushStroke           // the stroke went into a touching ball
	Jump                 // snooker: the cue ball jumped over a ball
	IntoCushion          // three-cushion: the stroke went into a touching cushion
	CushionPush          // three-cushion: the cue followed the cue ball into a cushion within maxDoubleHitGap
	IllegalOpening       // three-cushion: the opening stroke did not hit the red directly
	NoHit                // no ball was hit
	NoRail               // nothing was potted or reached a rail after the hit
	WeakBreak            // nine-ball: nothing potted, and fewer than four balls to rails
	Scratch              // the cue ball was potted
	CueBallOff           // the cue ball left the table
	BallOff              // an object ball left the table
	WrongPot             // snooker: a ball not on was potted
	FreeBallSnooker      // snooker: a snooker was laid behind the free ball
	SlowPlay             // the shot clock expired
	foulKindCount
)

// foulDefinitions describes each foul's catalog entries: "foul.ID", "foul_cause.ID" and, if a preview can predict it, "foul_warning.ID".
var foulDefinitions = [foulKindCount]struct {
	id            string
	params        paramSet
	isPredictable bool
}{
	NoFoul:          {"none", 0, false},
	WrongBall:       {"wrong_ball_first", hitBallParam | targetsParam, true},
	SimultaneousHit: {"simultaneous_hit", hitBallParam | targetsParam, true},
	KitchenBall:     {"kitchen_ball", hitBallParam, true},
	DoubleHit:       {"double_hit", hitBallParam | strikerParam, true},
	PushStroke:      {"push_stroke", hitBallParam | strikerParam, true},
	Jump:            {"jump", hitBallParam, true},
	IntoCushion:     {"into_cushion", ownBallParam, true},
	CushionPush:     {"cushion_push", ownBallParam, true},
	IllegalOpening:  {"illegal_opening", 0, true},
	NoHit:           {"no_hit", 0, false},
	NoRail:          {"no_rail", hitBallParam, false},
	WeakBreak:       {"weak_break", 0, false},
	Scratch:         {"scratch", ownBallParam, false},
	CueBallOff:      {"cue_ball_off", ownBallParam, false},
	BallOff:         {"ball_off", ownBallParam, false},
	WrongPot:        {"wrong_pot", ownBallParam | targetsParam, false},
	FreeBallSnooker: {"free_ball_snooker", hitBallParam, false},
	SlowPlay:        {"slow_play", 0, false},
}

// String returns the foul's id, such as "wrong_ball_first".
func (f Foul) String() string { return foulDefinitions[f].id }
