package rules

import (
	"encoding/json/v2"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// Point is a position on the cloth, in metres.
type Point = geom.Point

// isWithin reports whether p is at most distance from q.
func isWithin(p, q Point, distance float64) bool { return p.Sub(q).Len2() <= distance*distance }

// BallState is the position and status of one ball.
type BallState struct {
	Point       // if Resting; if HeldInHand, its last position or zero
	ID          Ball
	Status      BallStatus
	Pocket      physics.PocketID // if Pocketed
	PocketedBy  Player           // if Pocketed: the shooter
	PocketOrder uint8            // if Pocketed: increases with each pot
}

// BallLayout holds a game's balls, indexed by [Ball.GetIndex]. An unused entry has the ID NoBall.
type BallLayout [MaxBalls]BallState

// GetBall returns ball's entry.
func (l *BallLayout) GetBall(ball Ball) *BallState { return &l[ball.GetIndex()] }

// GetUsedEntries returns the entries that hold a ball.
func (l *BallLayout) GetUsedEntries() []BallState {
	count := 0
	for count < len(l) && l[count].ID != NoBall {
		count++
	}
	return l[:count]
}

// GetBallsOnTable returns the balls that are Resting.
func (l *BallLayout) GetBallsOnTable() (set BallSet) {
	for i := range l {
		if l[i].Status == Resting {
			set |= l[i].ID.ToSet()
		}
	}
	return set
}

// PutBall sets ball to Resting at position, without checking for overlap or bounds.
func (l *BallLayout) PutBall(ball Ball, position Point) {
	*l.GetBall(ball) = BallState{Point: position, ID: ball}
}

func (l *BallLayout) pocketBall(ball Ball, pocket physics.PocketID, player Player) {
	var maxOrder uint8
	for i := range l {
		maxOrder = max(maxOrder, l[i].PocketOrder)
	}
	*l.GetBall(ball) = BallState{ID: ball, Status: Pocketed, Pocket: pocket, PocketedBy: player, PocketOrder: maxOrder + 1}
}

// findBallsWithin returns the candidates whose centres are at most distance from centre.
func (l *BallLayout) findBallsWithin(centre Point, distance float64, candidates BallSet) (set BallSet) {
	for ball := range candidates.All() {
		if isWithin(l.GetBall(ball).Point, centre, distance) {
			set |= ball.ToSet()
		}
	}
	return set
}

type ballStateJSON struct {
	ID          Ball              `json:"id"`
	Status      BallStatus        `json:"state"`
	X           float64           `json:"x,omitzero"`
	Y           float64           `json:"y,omitzero"`
	Pocket      *physics.PocketID `json:"pocket,omitzero"`
	PocketedBy  *Player           `json:"by,omitzero"`
	PocketOrder uint8             `json:"order,omitzero"`
}

// MarshalJSON writes a list of the balls, each with only the fields that apply to its status.
func (l BallLayout) MarshalJSON() ([]byte, error) {
	used := l.GetUsedEntries()
	stored := make([]ballStateJSON, len(used))
	for i := range used {
		entry := &used[i]
		stored[i] = ballStateJSON{ID: entry.ID, Status: entry.Status, X: entry.X, Y: entry.Y, PocketOrder: entry.PocketOrder}
		if entry.Status == Pocketed {
			stored[i].Pocket, stored[i].PocketedBy = &entry.Pocket, &entry.PocketedBy
		}
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (l *BallLayout) UnmarshalJSON(data []byte) error {
	var stored []ballStateJSON
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*l = BallLayout{}
	for _, item := range stored {
		if item.ID == NoBall {
			return locale.NewError("state.ball_without_id")
		}
		entry := l.GetBall(item.ID)
		if entry.ID != NoBall {
			return locale.NewError("state.duplicate_ball", "ball", item.ID)
		}
		*entry = BallState{Point: Point{X: item.X, Y: item.Y}, ID: item.ID, Status: item.Status, PocketOrder: item.PocketOrder}
		if item.Pocket != nil && item.PocketedBy != nil {
			entry.Pocket, entry.PocketedBy = *item.Pocket, *item.PocketedBy
		}
	}
	return nil
}

// getListedBalls returns the balls whose entries are at their own indices, on the table or not.
func (l *BallLayout) getListedBalls() (listed BallSet) {
	for i := range l {
		if ball := l[i].ID; ball.GetIndex() == i {
			listed |= ball.ToSet()
		}
	}
	return listed
}
