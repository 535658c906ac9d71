package rules

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// findBallsNearSegment returns the candidates whose centres are less than maxDistance from the segment between from and to.
func (l *BallLayout) findBallsNearSegment(from, to geom.Vec, maxDistance float64, candidates BallSet) (set BallSet) {
	// A cross product rejects most balls before the more expensive distance to the segment is computed.
	dx, dy := to.X-from.X, to.Y-from.Y
	maxCrossProduct := maxDistance * math.Sqrt(geom.Square(dx)+geom.Square(dy))
	for ball := range candidates.All() {
		position := l.GetBall(ball)
		if math.Abs(geom.Mul(position.X-from.X, dy)-geom.Mul(position.Y-from.Y, dx)) <= maxCrossProduct &&
			position.Sub(position.ToVec().NearestOnSegment(from, to).ToPoint()).Len2() < maxDistance*maxDistance {
			set |= ball.ToSet()
		}
	}
	return set
}

// findBlockingBalls returns the candidates that a ball would hit when moving straight between from and to.
func (lm *tableLandmarks) findBlockingBalls(layout *BallLayout, from, to geom.Vec, candidates BallSet) BallSet {
	const overlapTolerance = 2e-5 // m: exceeds the maximum overlap of resting balls
	return layout.findBallsNearSegment(from, to, lm.ballDiameter-overlapTolerance, candidates)
}

// findSnookeringBalls returns the candidates that block a straight path from cue to either extreme edge of target.
func (lm *tableLandmarks) findSnookeringBalls(layout *BallLayout, cue Point, target Ball, candidates BallSet) BallSet {
	from, toTarget := cue.ToVec(), layout.GetBall(target).ToVec().Sub(cue.ToVec())
	if isWithin(cue, layout.GetBall(target).Point, lm.ballDiameter+maxTouchingGap) {
		return 0
	}
	// The thinnest contacts are where the tangents from cue touch the circle of radius ballDiameter around the target.
	cos2 := 1 - lm.ballDiameter*lm.ballDiameter/toTarget.Len2()
	chordMidpoint, halfChord := from.AddScaled(toTarget, cos2), toTarget.Left().Scale(math.Sqrt(geom.Mul(cos2, 1-cos2)))
	return lm.findBlockingBalls(layout, from, chordMidpoint.Add(halfChord), candidates) |
		lm.findBlockingBalls(layout, from, chordMidpoint.Sub(halfChord), candidates)
}

// isSnookeredAt reports whether obstacles block at least one edge of every ball in targets, as seen from cue.
func (lm *tableLandmarks) isSnookeredAt(layout *BallLayout, cue Point, targets, obstacles BallSet) bool {
	for target := range targets.All() {
		if lm.findSnookeringBalls(layout, cue, target, obstacles) == 0 {
			return false
		}
	}
	return true
}

// isSnookeredInD reports whether the cue ball is snookered everywhere in the D, sampled about 5 mm apart. A clear view of both edges of a
// target stays clear when moving toward it, so it suffices to sample the D's outline and the points in the D that almost touch a target.
func (lm *tableLandmarks) isSnookeredInD(layout *BallLayout, targets, obstacles BallSet) bool {
	const stepCount = 180
	hasClearView := func(position geom.Vec) bool {
		return !lm.isSnookeredAt(layout, position.ToPoint(), targets, obstacles) &&
			layout.findBallsWithin(position.ToPoint(), lm.ballDiameter+maxTouchingGap, targets|obstacles) == 0
	}
	targetsNearD := layout.findBallsWithin(lm.brownSpot, lm.dRadius+lm.ballDiameter, targets)
	for step := range stepCount + 1 {
		radial := geom.NewDirection(90 + float64(step)).Scale(lm.dRadius)
		if hasClearView(lm.brownSpot.ToVec().Add(radial)) || hasClearView(lm.brownSpot.ToVec().Add(geom.Vec{Y: radial.Y})) {
			return false
		}
		for target := range targetsNearD.All() {
			position := layout.GetBall(target).ToVec().AddScaled(geom.NewDirection(2*float64(step)), lm.ballDiameter+2*maxTouchingGap)
			if lm.isInD(position.ToPoint()) && hasClearView(position) {
				return false
			}
		}
	}
	return true
}

// isSnookeredBy reports whether, for every ball in targets, blocker is the snookering ball nearest the cue ball.
func (lm *tableLandmarks) isSnookeredBy(layout *BallLayout, blocker Ball, targets, obstacles BallSet) bool {
	cue := layout.GetBall(Cue).Point
	distance := math.Sqrt(cue.Sub(layout.GetBall(blocker).Point).Len2())
	for target := range targets.All() {
		blockers := lm.findSnookeringBalls(layout, cue, target, obstacles)
		if !blockers.HasBall(blocker) || layout.findBallsWithin(cue, distance-roundingTolerance, blockers) != 0 {
			return false
		}
	}
	return true
}

// hasFullBallContact reports whether the cue ball has a straight, unobstructed path to a full hit on a ball in targets.
func (lm *tableLandmarks) hasFullBallContact(layout *BallLayout, targets, obstacles BallSet) bool {
	cue := layout.GetBall(Cue).ToVec()
	for target := range targets.All() {
		position := layout.GetBall(target).ToVec()
		if lm.findBlockingBalls(layout, cue, position.AddScaled(cue.Sub(position).Unit(), lm.ballDiameter), obstacles) == 0 {
			return true
		}
	}
	return false
}

// isAnyTargetReachable reports whether any continuous path, straight or not, leads from cue to a ball in targets.
func (lm *tableLandmarks) isAnyTargetReachable(layout *BallLayout, cue Point, targets, obstacles BallSet) bool {
	const sampleCount = 72
	for target := range targets.All() {
		for sample := range sampleCount {
			position := layout.GetBall(target).ToVec().AddScaled(geom.NewDirection(360*float64(sample)/sampleCount), lm.ballDiameter).ToPoint()
			if lm.table.Fits(position.ToVec()) == nil && layout.findBallsWithin(position, lm.ballDiameter, obstacles) == 0 &&
				!lm.isPathEnclosed(layout, cue, position, obstacles) {
				return true
			}
		}
	}
	return false
}

// isPathEnclosed reports whether obstacles and cushions form a closed barrier between from and to. They are the nodes of a graph, with an
// edge wherever the gap is too narrow for a ball. A cycle separates the points if it crosses the segment between them an odd number of
// times, so the traversal labels each node with the crossing parity of its path from the root, and looks for an edge that contradicts the
// labels.
func (lm *tableLandmarks) isPathEnclosed(layout *BallLayout, from, to Point, obstacles BallSet) bool {
	var oddParityBalls, visited BallSet
	cushionParity, isCushionVisited := false, false
	for pending := BallSet(0); visited != obstacles || pending != 0; {
		if pending == 0 {
			pending, isCushionVisited = (obstacles &^ visited).FindLowest().ToSet(), false
			visited |= pending
		}
		ball := pending.FindLowest()
		pending &^= ball.ToSet()
		position, parity := layout.GetBall(ball).Point, oddParityBalls.HasBall(ball)
		for neighbour := range layout.findBallsWithin(position, 2*lm.ballDiameter, obstacles&^ball.ToSet()).All() {
			switch expectedParity := parity != doSegmentsIntersect(from, to, position, layout.GetBall(neighbour).Point); {
			case !visited.HasBall(neighbour):
				visited, pending = visited|neighbour.ToSet(), pending|neighbour.ToSet()
				if expectedParity {
					oddParityBalls |= neighbour.ToSet()
				}
			case oddParityBalls.HasBall(neighbour) != expectedParity:
				return true
			}
		}
		for _, cushionPoint := range [...]Point{{X: 0, Y: position.Y}, {X: lm.table.Length, Y: position.Y}, {X: position.X, Y: 0}, {X: position.X, Y: lm.table.Width}} {
			if !isWithin(position, cushionPoint, lm.ballDiameter+lm.ballRadius) {
				continue
			}
			expectedParity := parity != doSegmentsIntersect(from, to, position, cushionPoint)
			if isCushionVisited && cushionParity != expectedParity {
				return true
			}
			cushionParity, isCushionVisited = expectedParity, true
		}
	}
	return false
}

// doSegmentsIntersect reports whether the segments ab and cd intersect.
func doSegmentsIntersect(a, b, c, d Point) bool {
	isLeftOf := func(from, to, p Point) bool {
		return to.ToVec().Sub(from.ToVec()).Left().Dot(p.ToVec().Sub(from.ToVec())) > 0
	}
	return isLeftOf(a, b, c) != isLeftOf(a, b, d) && isLeftOf(c, d, a) != isLeftOf(c, d, b)
}
