package rules

func (lm *tableLandmarks) getColourSpot(colour Ball) Point {
	return [...]Point{
		lm.brownSpot.Sub(Point{Y: lm.dRadius}), lm.brownSpot.Add(Point{Y: lm.dRadius}), lm.brownSpot, lm.centreSpot, lm.footSpot, lm.blackSpot,
	}[colour-Yellow]
}

func getSnookerMarkings(lm *tableLandmarks) Markings {
	markings := Markings{Lines: [][2]Point{lm.getCrossLine(lm.brownSpot.X)}, D: &Semicircle{lm.brownSpot, lm.dRadius}}
	for colour := range Colours.All() {
		markings.Spots = append(markings.Spots, lm.getColourSpot(colour))
	}
	return markings
}

// rackSnooker puts the colours on their spots, and the apex red clearanceGap behind the pink.
func rackSnooker(builder *rackBuilder) {
	for colour := range Colours.All() {
		builder.Balls.PutBall(colour, builder.getColourSpot(colour))
	}
	apex := builder.getColourSpot(Pink)
	apex.X += builder.ballDiameter + clearanceGap
	builder.packRows(apex, builder.fillEmptySlots(make([]Ball, Reds.Len()), Reds), 1, 2, 3, 4, 5)
	builder.InHand = InD
}

// spotColours puts each colour on its own spot if that is free. The others, in descending value, take the highest-valued free spot or, if
// there is none, the free point nearest their own spot.
func (rc *rulingContext) spotColours(colours BallSet) {
	for ball := range colours.All() {
		if rc.findSpotOccupant(rc.getColourSpot(ball)) == NoBall {
			rc.spotBallAt(ball, rc.getColourSpot(ball))
			colours &^= ball.ToSet()
		}
	}
	for colours != 0 {
		ball := colours.findHighest()
		colours &^= ball.ToSet()
		spot := rc.getColourSpot(ball)
		for owner := Black; owner >= Yellow; owner-- {
			if rc.findSpotOccupant(rc.getColourSpot(owner)) == NoBall {
				spot = rc.getColourSpot(owner)
				break
			}
		}
		rc.spotBallNear(ball, spot, 0)
	}
}
