package arcade

import "github.com/baize-billiards/baize/geom"

// Block is a falling body that represents one row of the data set.
type Block struct {
	ID  int // from 1, in spawn order
	Row int // index into the data set's values

	body
	size              float64 // on the game's Scale
	wasBelowBaulk     bool    // once set, never cleared
	ticksSinceLanding int     // 0 until it touches the ground
}

// Position is the block's centre.
func (b *Block) Position() geom.Point { return b.position }

// ComputeAngle returns a rectangle's rotation, in degrees counter-clockwise.
func (b *Block) ComputeAngle() float64 { return b.axis.Heading() }

// GetDimensions returns a rectangle's width and height, or a circle's diameter as both.
func (b *Block) GetDimensions() (width, height float64, isCircle bool) {
	if b.isCircle() {
		return 2 * b.radius, 2 * b.radius, true
	}
	return 2 * b.halfWidth, 2 * b.halfHeight, false
}

// HasLanded reports whether the block has touched the ground. A landed block cannot hit the runner, and is removed after fadeTicks.
func (b *Block) HasLanded() bool { return b.ticksSinceLanding > 0 }

// EventKind is the type of an Event.
type EventKind string

// The kinds of event.
const (
	BlockImpact      EventKind = "block"  // two blocks collided
	WallImpact       EventKind = "wall"   // a block hit a wall or the ground
	ShieldImpact     EventKind = "shield" // a block hit the shield
	BlockSaved       EventKind = "saved"  // a block landed after touching the shield, or exited at the top
	BlockLaunched    EventKind = "launch" // a block exited at the top after being below Baulk
	RunnerHit        EventKind = "hurt"   // a block hit the runner and cost a life
	StunnedRunnerHit EventKind = "burst"  // a block hit the stunned runner, at no cost
	NextLevel        EventKind = "level"
	ExtraLife        EventKind = "life"
)

// Event is an occurrence in a tick for which the client plays an effect or a sound.
type Event struct {
	Kind   EventKind
	X, Y   float64
	Size   float64 // of the block, from 0 to 1
	Speed  float64 // of an impact, in units/s
	Points int
}
