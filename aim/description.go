package aim

import (
	"cmp"
	"math"
	"slices"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// DescribeAim returns the text equivalent of the aim direction and of guide, for screen readers.
func DescribeAim(table *physics.Table, ids []string, balls []physics.Ball, strikerIndex int, shot physics.Shot, guide *Guide) (text locale.Text) {
	from, aimDirection := balls[strikerIndex].Pos, geom.NewDirection(shot.Aim)
	bearing := computeBearing(aimDirection)
	text = locale.NewText("aim.bearing", "bearing", bearing)
	if guide.Ghost == nil {
		if obstacle := table.Cast(balls, strikerIndex, from, aimDirection); obstacle.Kind == physics.BallHit {
			return locale.NewText("aim.towards_ball", "bearing", bearing, "ball", ids[obstacle.Index])
		}
		return text
	}
	var cushion string
	if guide.Bank != nil {
		from = geom.Vec{X: guide.Bank[0], Y: guide.Bank[1]}
		cushion = findNearestCushion(table, from)
		text = locale.NewText("aim.kick", "bearing", bearing, "cushion", cushion)
	}
	if objectIndex := slices.Index(ids, guide.Ghost.Ball); objectIndex >= 0 {
		ghost := geom.Vec{X: guide.Ghost.X, Y: guide.Ghost.Y}
		direction := balls[objectIndex].Pos.Sub(ghost).Flat()
		cut := describeCut(computeSignedAngle(ghost.Sub(from), direction))
		if text = locale.NewText("aim.hit", "bearing", bearing, "ball", guide.Ghost.Ball, "cut", cut); guide.Bank != nil {
			text = locale.NewText("aim.kick_hit", "bearing", bearing, "cushion", cushion, "ball", guide.Ghost.Ball, "cut", cut)
		}
		text = append(text, describeDestination(table, balls[objectIndex].Pos, direction, guide)...)
	} else if guide.ShowsFirstHit {
		text = append(text, locale.NewMessage("aim.no_hit"))
	}
	for _, line := range guide.Lines {
		if line.Pocket != "" {
			text = append(text, locale.NewMessage("aim.pot", "ball", line.Ball, "pocket", line.Pocket))
		}
	}
	return text
}

func describeCut(degrees float64) locale.Message {
	switch {
	case degrees >= 1:
		return locale.NewMessage("aim.cut_left", "angle", degrees)
	case degrees <= -1:
		return locale.NewMessage("aim.cut_right", "angle", -degrees)
	}
	return locale.NewMessage("aim.cut_none")
}

// describeDestination describes direction relative to the best-aligned pocket. If guide has a line for the object ball, that line's
// direction is used instead, because it includes throw.
func describeDestination(table *physics.Table, from, direction geom.Vec, guide *Guide) locale.Text {
	const maxPocketAngle = 20 // degrees; beyond this no pocket is named
	for _, line := range guide.Lines {
		if line.Role != ObjectBall {
			continue
		}
		if line.Pocket != "" {
			return nil
		}
		// Skip points within one radius: after a soft hit they are too close to give a direction.
		for _, p := range line.Points {
			if step := (geom.Vec{X: p[0], Y: p[1]}).Sub(from).Flat(); step.Len() > table.BallRadius {
				direction = step
				break
			}
		}
	}
	if len(table.Pockets) > 0 {
		computeAngleToPocket := func(p physics.Pocket) float64 { return computeSignedAngle(p.Mouth.Sub(from), direction) }
		pocket := slices.MinFunc(table.Pockets, func(a, b physics.Pocket) int {
			return cmp.Compare(math.Abs(computeAngleToPocket(a)), math.Abs(computeAngleToPocket(b)))
		})
		switch angle := computeAngleToPocket(pocket); {
		case math.Abs(angle) < 0.05:
			return locale.NewText("aim.heading_at_pocket", "pocket", pocket.ID)
		case angle > 0 && angle < maxPocketAngle:
			return locale.NewText("aim.heading_left_of_pocket", "angle", angle, "pocket", pocket.ID)
		case angle < 0 && angle > -maxPocketAngle:
			return locale.NewText("aim.heading_right_of_pocket", "angle", -angle, "pocket", pocket.ID)
		}
	}
	return locale.NewText("aim.heading", "bearing", computeBearing(direction))
}

// DescribeLayout lists the ball positions: the striker's ball, the balls on, then the others, each group nearest first.
func DescribeLayout(table *physics.Table, state *rules.State) locale.Text {
	const centimetresPerMetre = 100
	text := locale.NewText("layout_text.table", "length", centimetresPerMetre*table.Length, "width", centimetresPerMetre*table.Width)
	cue := state.Balls.GetBall(state.GetStrikerBall())
	switch cue.Status {
	case rules.Resting:
		text = append(text, locale.NewMessage("layout_text.striker", "ball", cue.ID, "x", centimetresPerMetre*cue.X, "y", centimetresPerMetre*cue.Y))
	case rules.HeldInHand:
		text = append(text, locale.NewMessage("layout_text.in_hand"))
	}
	computeOffset := func(b rules.Ball) geom.Vec { return state.Balls.GetBall(b).ToVec().Sub(cue.ToVec()) }
	appendBalls := func(heading locale.Message, set rules.BallSet) {
		if set != 0 {
			text = append(text, heading)
		}
		for _, b := range slices.SortedFunc(set.All(), func(a, b rules.Ball) int { return cmp.Compare(computeOffset(a).Len2(), computeOffset(b).Len2()) }) {
			position, offset := state.Balls.GetBall(b).ToVec().Scale(centimetresPerMetre), computeOffset(b)
			if cue.Status == rules.Resting {
				text = append(text, locale.NewMessage("layout_text.ball_with_offset", "ball", b, "x", position.X, "y", position.Y,
					"distance", centimetresPerMetre*offset.Len(), "bearing", computeBearing(offset)))
			} else {
				text = append(text, locale.NewMessage("layout_text.ball", "ball", b, "x", position.X, "y", position.Y))
			}
		}
	}
	appendBalls(locale.NewMessage("layout_text.targets"), state.GetTargets())
	appendBalls(locale.NewMessage("layout_text.others"), state.GetObjectBalls()&^state.GetTargets())
	return text
}

// findNearestCushion returns an id of the term "aim.cushion".
func findNearestCushion(table *physics.Table, position geom.Vec) string {
	switch min(position.X, table.Length-position.X, position.Y, table.Width-position.Y) {
	case position.X:
		return "head"
	case table.Length - position.X:
		return "foot"
	case position.Y:
		return "right"
	}
	return "left"
}

// computeBearing returns the direction of v in degrees, in [0, 360), rounded to 0.1.
func computeBearing(v geom.Vec) float64 { return math.Mod(math.Round(v.Heading()*10)+3600, 3600) / 10 }

// computeSignedAngle returns the angle in degrees between two directions, positive to the left.
func computeSignedAngle(from, to geom.Vec) float64 {
	return math.Remainder(to.Heading()-from.Heading(), 360)
}
