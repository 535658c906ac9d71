package diagram

import (
	"image/color"
	"math"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
)

// pathSection is a part of a ball's path that is entirely on the cloth or entirely airborne.
type pathSection struct {
	points     []geom.Point
	isAirborne bool
}

// drawShot draws the struck ball's path last, so that it is above the others.
func (d *drawingBuilder) drawShot(shot *SimulatedShot) {
	for ball := range d.Balls {
		if shot.Stroke == nil || ball != shot.StruckIndex {
			d.drawBallPath(shot, ball)
		}
	}
	if shot.Stroke == nil {
		return
	}
	d.drawBallPath(shot, shot.StruckIndex)
	d.drawCue(shot)
	if hit := analysis.SummarizeShot(shot.Result, shot.StruckIndex).FirstHit; hit.BallIndex != analysis.NoBall {
		d.addPrimitives(circle{d.projectPoint(hit.CuePosition), d.ballRadius - 0.6, style{fill: applyOpacity(white, 0.16), stroke: white, width: 1.2, dash: 2.5, gap: 3}})
	}
}

func (d *drawingBuilder) drawBallPath(shot *SimulatedShot, ball int) {
	sections := d.flattenTrack(shot.Result.Track(nil, ball))
	if len(sections) == 0 {
		return
	}
	appearance := getBallAppearance(d.IDs[ball], d.Table)
	colour, end := appearance.computePathColour(), shot.Result.Balls[ball]
	width := 2.6
	if isCrowded := len(d.Balls) > 8 && len(shot.Result.Events) > 100; isCrowded && ball != shot.StruckIndex {
		width = 1.5
	}
	last := &sections[len(sections)-1]
	if end.State == physics.Pocketed {
		last.points = append(last.points, d.projectPoint(d.Table.Pockets[end.Pocket].Hole))
	}
	var allPoints []geom.Point
	for _, section := range sections {
		allPoints = append(allPoints, section.points...)
		lineStyle := style{stroke: colour, width: width}
		if section.isAirborne {
			lineStyle = style{stroke: colour, width: width + 1, dash: 0.1, gap: 7}
		}
		d.addPrimitives(path{section.points, lineStyle})
	}
	d.drawArrows(allPoints, colour, width)

	// The final position is drawn as an outline.
	position, outline := allPoints[len(allPoints)-1], style{fill: interpolateOpaqueColour(getClothColour(d.Table), appearance.colour, 0.25), stroke: colour, width: 1.6}
	switch end.State {
	case physics.Off:
		d.addPrimitives(newLabel(position, "×", 26, colour))
		return
	case physics.Pocketed:
		outline.fill = interpolateOpaqueColour(nearBlack, appearance.colour, 0.25)
		if colour == nearBlack {
			outline.stroke = white
		}
	}
	d.endMarkers = append(d.endMarkers, circle{position, d.ballRadius - 0.8, outline})
	if appearance.label != "" {
		d.endMarkers = append(d.endMarkers, newLabel(position, appearance.label, 0.9*appearance.computeLabelSize(d.ballRadius), white))
	}
}

// flattenTrack approximates track's parabolas by polylines. It returns nil if the path is shorter than a quarter of the ball's radius.
func (d *drawingBuilder) flattenTrack(track physics.Track) (sections []pathSection) {
	const tolerance, minHopHeight = 0.1, 0.25 // page units; radii
	length := 0.0
	for i := range track {
		segment := &track[i]
		duration := segment.End - segment.Start
		if segment.Motion == physics.Resting || segment.Motion == physics.Gone || duration == 0 {
			continue
		}
		isAirborne := segment.Motion == physics.Flying && segment.At(segment.Start+duration/2).Pos.Z > (1+minHopHeight)*d.Table.BallRadius
		if len(sections) == 0 || sections[len(sections)-1].isAirborne != isAirborne {
			sections = append(sections, pathSection{[]geom.Point{d.projectPoint(segment.Pos)}, isAirborne})
		}
		// Only acceleration perpendicular to the velocity curves the path.
		lateralAcceleration := segment.Acc.Flat().Cross(segment.Vel.Flat().Unit()).Len()
		stepCount := min(1+int(duration*math.Sqrt(lateralAcceleration*d.scale/tolerance)/2), 100)
		points := &sections[len(sections)-1].points
		for step := 1; step <= stepCount; step++ {
			next := d.projectPoint(segment.At(segment.Start + duration*float64(step)/float64(stepCount)).Pos)
			length += next.Sub((*points)[len(*points)-1]).Len()
			*points = append(*points, next)
		}
	}
	if length < d.ballRadius/4 {
		return nil
	}
	return sections
}

// drawArrows draws an arrowhead on each leg of a path that is long enough. A turn of more than about 32° ends a leg.
func (d *drawingBuilder) drawArrows(points []geom.Point, colour color.NRGBA, width float64) {
	const maxArrowCount = 12
	arrowCount, start, length := 0, 0, 0.0
	var previousDirection geom.Point
	for i := 1; i <= len(points) && arrowCount < maxArrowCount; i++ {
		var direction geom.Point
		var segmentLength float64
		if i < len(points) {
			if direction, segmentLength = points[i-1].ComputeDirectionTo(points[i]); segmentLength < 0.01 {
				continue
			}
		}
		if direction.Dot(previousDirection) < 0.85 {
			if length > 4*d.ballRadius+16 {
				// Before the midpoint, so that arrowheads do not overlap where a ball retraces its path.
				d.addPrimitives(path{buildArrowhead(points[start:i], 0.38*length, 3+width), style{fill: colour}})
				arrowCount++
			}
			start, length = i-1, 0
		}
		previousDirection, length = direction, length+segmentLength
	}
}

// buildArrowhead returns the polygon of an arrowhead at distance along line.
func buildArrowhead(line []geom.Point, distance, size float64) []geom.Point {
	for i := range len(line) - 1 {
		direction, segmentLength := line[i].ComputeDirectionTo(line[i+1])
		if distance <= segmentLength {
			position := line[i].AddScaled(direction, distance)
			back := position.AddScaled(direction, -size)
			return []geom.Point{position.AddScaled(direction, 1.5*size), back.AddScaled(direction.Left(), size),
				position.AddScaled(direction, -0.4*size), back.AddScaled(direction.Left(), -size)}
		}
		distance -= segmentLength
	}
	return nil
}

// drawCue draws the front of the cue, which shows the aim where the ball curves or squirts away from it.
func (d *drawingBuilder) drawCue(shot *SimulatedShot) {
	sin, cos := math.Sincos(shot.Stroke.Aim * math.Pi / 180)
	back, ball := geom.Point{X: -cos, Y: sin}, d.projectPoint(d.Balls[shot.StruckIndex].Pos)
	right := geom.Point{X: sin, Y: cos}
	tip := ball.AddScaled(right, shot.Stroke.Side*d.ballRadius).AddScaled(back, 1.5*d.ballRadius)
	length := 6 * d.ballRadius
	buildCueSection := func(from, to float64, colour color.NRGBA) path {
		a, b, halfWidth := tip.AddScaled(back, from), tip.AddScaled(back, to), 0.2*d.ballRadius
		return path{[]geom.Point{a.AddScaled(right, halfWidth), b.AddScaled(right, halfWidth), b.AddScaled(right, -halfWidth), a.AddScaled(right, -halfWidth)}, style{fill: colour}}
	}
	d.addPrimitives(buildCueSection(0, length, newColour(0xe7c88f)),
		buildCueSection(0, 0.9*d.ballRadius, ivory), buildCueSection(0, 0.3*d.ballRadius, newColour(0x2f6fb5)))
}
