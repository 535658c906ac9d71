package rules

import (
	"errors"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// Region is the area allowed for the centre of a ball in hand: a rectangle, intersected with D if that is set.
type Region struct {
	Min Point      `json:"min"`
	Max Point      `json:"max"`
	D   Semicircle `json:"d,omitzero"`
}

// GetPlacementRegion returns the region of zone on r's table.
func (r *Referee) GetPlacementRegion(zone PlacementZone) Region {
	region := Region{Min: Point{X: r.ballRadius, Y: r.ballRadius}, Max: Point{X: r.table.Length - r.ballRadius, Y: r.table.Width - r.ballRadius}}
	switch zone {
	case Kitchen:
		region.Max.X = r.headSpot.X
	case HeadThird:
		region.Max.X = r.table.Length / 3
	case InD:
		region.Max.X, region.D = r.brownSpot.X, Semicircle{r.brownSpot, r.dRadius}
	case NotInHand, Anywhere:
	}
	return region
}

// clampPoint clamps position to clearanceGap inside the region, so that it stays legal after rounding.
func (r Region) clampPoint(position Point) Point {
	position.X = min(max(position.X, r.Min.X+clearanceGap), r.Max.X-clearanceGap)
	position.Y = min(max(position.Y, r.Min.Y+clearanceGap), r.Max.Y-clearanceGap)
	if maxRadius := r.D.Radius - clearanceGap; maxRadius > 0 && !isWithin(position, r.D.Centre, maxRadius) {
		centre := r.D.Centre.ToVec()
		return centre.AddScaled(position.ToVec().Sub(centre).Unit(), maxRadius).ToPoint()
	}
	return position
}

// CheckPlacement returns an error unless the cue ball is in hand, and position is in its region and touches no other ball.
func (r *Referee) CheckPlacement(state State, position Point) error {
	if err := r.CheckRecordedPlacement(state, position); err != nil {
		return err
	}
	if touching := state.Balls.findBallsWithin(position, r.ballDiameter+maxTouchingGap, state.GetObjectBalls()); touching != 0 {
		return locale.NewError("placement.touching", "ball", touching.FindLowest(), "gap", maxTouchingGap*1000)
	}
	return nil
}

// CheckRecordedPlacement is [Referee.CheckPlacement] for a move in a stored game, where position may touch another ball.
func (r *Referee) CheckRecordedPlacement(state State, position Point) error {
	if state.InHand == NotInHand {
		return locale.NewError("placement.not_in_hand")
	}
	switch err := r.table.Fits(position.ToVec()); {
	case errors.Is(err, physics.ErrInCushion):
		return locale.NewError("placement.in_cushion")
	case errors.Is(err, physics.ErrOverPocket):
		return locale.NewError("placement.over_pocket")
	case err != nil:
		return locale.NewError("placement.outside_table")
	case state.InHand == Kitchen && !r.isInKitchen(position.X):
		return locale.NewError("placement.outside_kitchen")
	case state.InHand == HeadThird && position.X > r.GetPlacementRegion(HeadThird).Max.X+roundingTolerance:
		return locale.NewError("placement.outside_head_third")
	case state.InHand == InD && !r.isInD(position):
		return locale.NewError("placement.outside_d")
	}
	if overlapping := state.Balls.findBallsWithin(position, r.ballDiameter-roundingTolerance, state.GetObjectBalls()); overlapping != 0 {
		return locale.NewError("placement.overlap", "ball", overlapping.FindLowest())
	}
	return nil
}

// FindNearestPlacement returns position if it is a legal placement, otherwise the nearest legal one, to about 1 mm.
func (r *Referee) FindNearestPlacement(state State, position Point) Point {
	if r.CheckPlacement(state, position) == nil {
		return position
	}
	return r.findNearestFreePoint(&state.Balls, state.GetObjectBalls(), r.GetPlacementRegion(state.InHand), position)
}

// findNearestFreePoint returns the point of region nearest position where a ball touches none of others. If the clamped position is
// occupied, the result is adjacent to a ball, so it samples a circle around each.
func (r *Referee) findNearestFreePoint(layout *BallLayout, others BallSet, region Region, position Point) Point {
	best, minSquaredDistance := region.clampPoint(position), geom.Never
	isFree := func(candidate Point) bool {
		return layout.findBallsWithin(candidate, r.ballDiameter+2*maxTouchingGap, others) == 0
	}
	if isFree(best) {
		return best
	}
	for degrees := range 360 {
		offset := geom.NewDirection(float64(degrees)).Scale(r.ballDiameter + clearanceGap)
		for ball := range others.All() {
			candidate := region.clampPoint(layout.GetBall(ball).ToVec().Add(offset).ToPoint())
			if squaredDistance := candidate.Sub(position).Len2(); squaredDistance < minSquaredDistance && isFree(candidate) {
				best, minSquaredDistance = candidate, squaredDistance
			}
		}
	}
	return best
}

// FindDefaultPlacement returns the initial position of the cue ball, which must be in hand. It stays legal when rounded to 0.1 mm.
func (r *Referee) FindDefaultPlacement(state State) Point {
	position := state.Balls.GetBall(Cue).Point
	switch {
	case state.InHand == InD:
		position = Point{X: r.brownSpot.X - r.ballRadius, Y: r.brownSpot.Y - geom.Mul(0.5, r.dRadius)}
	case state.InHand != Anywhere || position == Point{}:
		position = Point{X: r.headSpot.X - r.ballDiameter, Y: r.headSpot.Y}
	}
	return r.findNearestFreePoint(&state.Balls, state.GetObjectBalls(), r.GetPlacementRegion(state.InHand), position)
}
