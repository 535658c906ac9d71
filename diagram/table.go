package diagram

import "github.com/baize-billiards/baize/geom"

func (d *drawingBuilder) drawTable() {
	t, cloth := d.Table, getClothColour(d.Table)
	buildOutline := func(offset, cornerRadius float64) []geom.Point {
		return buildRoundedRectangle(d.projectPoint(geom.Vec{X: -offset, Y: t.Width + offset}), d.projectPoint(geom.Vec{X: t.Length + offset, Y: -offset}), cornerRadius*d.scale)
	}
	d.addPrimitives(path{buildOutline(t.RailWidth, 0.5*t.RailWidth), style{fill: railColour}}, path{buildOutline(t.CushionWidth, 0), style{fill: cloth}})
	d.drawSights()
	d.drawMarkings()
	for _, c := range t.Cushions {
		d.addPrimitives(path{d.projectPoints(c.Outline), style{fill: interpolateOpaqueColour(cloth, nearBlack, 0.28)}})
	}
	for _, p := range t.Pockets {
		d.addPrimitives(circle{d.projectPoint(p.Hole), p.Radius * d.scale, style{fill: newColour(0x0c0d0e)}})
	}
}

// drawSights draws the sights and a faint grid between them, for reproducing the layout on a real table.
func (d *drawingBuilder) drawSights() {
	t := d.Table
	grid := style{stroke: applyOpacity(white, 0.1), width: 1}
	for _, sight := range t.Sights() {
		d.addPrimitives(path{buildDiamond(d.projectPoint(sight), 4.2), style{fill: ivory}})
	}
	if len(t.Sights()) == 0 {
		return
	}
	for i := 1.0; i < 8; i++ {
		d.addPrimitives(path{d.projectPoints([]geom.Vec{{X: t.Length * i / 8}, {X: t.Length * i / 8, Y: t.Width}}), grid})
	}
	for i := 1.0; i < 4; i++ {
		d.addPrimitives(path{d.projectPoints([]geom.Vec{{Y: t.Width * i / 4}, {X: t.Length, Y: t.Width * i / 4}}), grid})
	}
}

func buildDiamond(c geom.Point, r float64) []geom.Point {
	return []geom.Point{{X: c.X - r, Y: c.Y}, {X: c.X, Y: c.Y - r}, {X: c.X + r, Y: c.Y}, {X: c.X, Y: c.Y + r}}
}

func (d *drawingBuilder) drawMarkings() {
	line := style{stroke: applyOpacity(white, 0.25), width: 1.2}
	for _, ends := range d.Markings.Lines {
		d.addPrimitives(path{[]geom.Point{d.projectPoint(ends[0].ToVec()), d.projectPoint(ends[1].ToVec())}, line})
	}
	if arc := d.Markings.D; arc != nil {
		d.addPrimitives(path{sampleArc(d.projectPoint(arc.Centre.ToVec()), arc.Radius*d.scale, 90, 270), line})
	}
	for _, spot := range d.Markings.Spots {
		d.addPrimitives(circle{d.projectPoint(spot.ToVec()), 2.2, style{fill: applyOpacity(white, 0.4)}})
	}
}

func (d *drawingBuilder) drawTargets() {
	for _, zone := range d.Zones {
		ringCount := max(zone.RingCount, 1)
		for ring := range ringCount {
			lineStyle := style{fill: applyOpacity(targetColour, 0.16), stroke: targetColour, width: 1.5, dash: 6, gap: 6}
			if ring > 0 {
				lineStyle = style{fill: applyOpacity(targetColour, 0.1), stroke: applyOpacity(targetColour, 0.4), width: 1}
			}
			d.addPrimitives(path{d.buildClippedCircle(zone.Centre, zone.Radius*(1-float64(ring)/float64(ringCount))), lineStyle})
		}
	}
	for _, id := range d.Pockets {
		if int(id) < len(d.Table.Pockets) {
			p := d.Table.Pockets[id]
			d.addPrimitives(circle{d.projectPoint(p.Hole), p.Radius * d.scale, style{stroke: targetColour, width: 3}})
		}
	}
}

// buildClippedCircle returns a circle's outline clamped to the cushions' noses, since no ball can stop beyond them.
func (d *drawingBuilder) buildClippedCircle(centre geom.Vec, radius float64) []geom.Point {
	low, high := d.projectPoint(geom.Vec{Y: d.Table.Width}), d.projectPoint(geom.Vec{X: d.Table.Length})
	outline := sampleArc(d.projectPoint(centre), radius*d.scale, 0, 360)
	for i, p := range outline {
		outline[i] = geom.Point{X: geom.Clamp(p.X, low.X, high.X), Y: geom.Clamp(p.Y, low.Y, high.Y)}
	}
	return outline
}

func (d *drawingBuilder) drawRecordedPaths() {
	for _, positions := range d.RecordedPaths {
		d.addPrimitives(path{d.projectPoints(positions), style{stroke: newColour(0), width: 2, dash: 6, gap: 6}})
	}
}

func (d *drawingBuilder) drawBall(id string, position geom.Point) {
	appearance, r := getBallAppearance(id, d.Table), d.ballRadius
	if appearance.isStriped {
		const stripeHalfAngle = 38 // degrees from the stripe's middle to its edge
		stripe := append(sampleArc(position, r, -stripeHalfAngle, stripeHalfAngle), sampleArc(position, r, 180-stripeHalfAngle, 180+stripeHalfAngle)...)
		d.addPrimitives(circle{position, r, style{fill: ivory}}, path{stripe, style{fill: appearance.colour}})
	} else {
		d.addPrimitives(circle{position, r, style{fill: appearance.colour}})
	}
	// A light outline separates a dark ball from the cloth, also in print.
	outlineColour := applyOpacity(nearBlack, 0.7)
	if selectTextColour(appearance.colour) == white && !appearance.isStriped {
		outlineColour = applyOpacity(white, 0.7)
	}
	d.addPrimitives(circle{position, r - 0.4, style{stroke: outlineColour, width: 0.8}})
	if appearance.label != "" {
		d.addPrimitives(newLabel(position, appearance.label, appearance.computeLabelSize(r), selectTextColour(appearance.colour)))
	}
}

func (a ballAppearance) computeLabelSize(radius float64) float64 {
	if len([]rune(a.label)) > 1 {
		return 1.05 * radius
	}
	return 1.25 * radius
}
