package physics

import "github.com/baize-billiards/baize/geom"

// Obstacle is the first ball, cushion or pocket on a straight path.
type Obstacle struct {
	Kind     EventKind // BallHit, CushionHit or Drop
	Index    int       // of the ball, the cushion or the pocket
	Distance float64   // m that the ball travels
	Ghost    geom.Vec  // the ball's centre at contact (the ghost ball)
	Normal   geom.Vec  // unit vector from the ball or cushion toward Ghost
}

// Cast sweeps a ball from origin along the horizontal unit vector direction, without spin or swerve, and returns the first obstacle. It
// skips balls[ignoredIndex]; pass -1 to skip none.
func (t *Table) Cast(balls []Ball, ignoredIndex int, origin, direction geom.Vec) Obstacle {
	origin.Z = t.BallRadius
	probe := body{position: origin, velocity: direction, motion: Rolling}
	probe.soloEvent = scheduledEvent{time: t.Length + t.Width, kind: Drop}
	var buffer [MaxBalls]uint8
	t.scheduleTableEvent(&probe, &buffer)

	nearest := Obstacle{Kind: probe.soloEvent.kind, Index: int(probe.soloEvent.targetIndex), Distance: probe.soloEvent.time}
	for i := range balls {
		if i == ignoredIndex || balls[i].State != OnTable {
			continue
		}
		enter, exit, ok := geom.IntersectSphere(origin.Sub(balls[i].Pos), direction, 2*t.BallRadius)
		if ok && enter+exit > 0 && enter < nearest.Distance {
			nearest = Obstacle{Kind: BallHit, Index: i, Distance: max(enter, 0)}
		}
	}
	nearest.Ghost = origin.AddScaled(direction, nearest.Distance)
	switch nearest.Kind {
	case BallHit:
		nearest.Normal = nearest.Ghost.Sub(balls[nearest.Index].Pos).Unit()
	case CushionHit:
		w := &t.walls[nearest.Index]
		nearest.Index = int(w.cushionIndex)
		nearest.Normal, _ = t.computeWallSeparation(w, nearest.Ghost)
	default:
	}
	return nearest
}
