package diagram

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// drawLegend draws the stroke's parameters and then the notes, from y = top, and returns the y of their bottom edge.
func (d *drawingBuilder) drawLegend(top float64) (bottom float64) {
	const gap, rowHeight = 16, 80
	if d.Shot != nil && d.Shot.Stroke != nil {
		top += gap
		d.drawTip(d.Shot.Stroke, geom.Point{X: margin, Y: top})
		d.drawSpeed(d.Shot.Stroke, geom.Point{X: margin + 420, Y: top})
		d.drawElevation(d.Shot.Stroke, geom.Point{X: margin + 830, Y: top})
		top += rowHeight
	}
	if strings.TrimSpace(d.Notes) != "" {
		top = d.drawParagraph(d.Notes, geom.Point{X: margin, Y: top + gap}, pageWidth-2*margin, textStyle{size: 19, colour: nearBlack}, 16)
	}
	return top
}

// drawCaption draws three lines of text: heading, value and detail.
func (d *drawingBuilder) drawCaption(position geom.Point, heading, value, detail locale.Message) {
	d.addPrimitives(
		text{geom.Point{X: position.X, Y: position.Y + 19}, d.Language.Format(heading), textStyle{size: 14, colour: grey}},
		text{geom.Point{X: position.X, Y: position.Y + 45}, d.Language.Format(value), textStyle{size: 21, isBold: true, colour: nearBlack}},
		text{geom.Point{X: position.X, Y: position.Y + 68}, d.Language.Format(detail), textStyle{size: 15, colour: grey}},
	)
}

func (d *drawingBuilder) drawTip(stroke *physics.Shot, position geom.Point) {
	const r = 39
	centre, guideStyle := position.Add(geom.Point{X: r, Y: r}), style{stroke: applyOpacity(nearBlack, 0.2), width: 1}
	d.addPrimitives(
		circle{centre, r, style{fill: ivory, stroke: grey, width: 1.5}},
		circle{centre, r * d.Table.Params.MiscueLimit(), guideStyle},
		path{[]geom.Point{{X: centre.X - r, Y: centre.Y}, {X: centre.X + r, Y: centre.Y}}, guideStyle},
		path{[]geom.Point{{X: centre.X, Y: centre.Y - r}, {X: centre.X, Y: centre.Y + r}}, guideStyle},
		circle{centre.AddScaled(geom.Point{X: stroke.Side, Y: -stroke.Top}, r), 6.5, style{fill: indicatorColour}},
	)
	name, detail := describeTip(stroke, d.Table.BallRadius)
	d.drawCaption(geom.Point{X: position.X + 2*r + 16, Y: position.Y}, locale.NewMessage("diagram.tip_heading"), name, detail)
}

// describeTip names the tip's position, and gives its offsets from the centre in whole millimetres.
func describeTip(stroke *physics.Shot, radius float64) (name, detail locale.Message) {
	var directions []string
	measureOffset := func(offset float64, positiveDirection, negativeDirection string) float64 {
		millimetres := math.Round(offset * radius * 1000)
		if millimetres > 0 {
			directions = append(directions, positiveDirection)
		} else if millimetres < 0 {
			directions = append(directions, negativeDirection)
		}
		return math.Abs(millimetres)
	}
	vertical, horizontal := measureOffset(stroke.Top, "top", "bottom"), measureOffset(stroke.Side, "right", "left")
	id := cmp.Or(strings.Join(directions, "_"), "centre")
	return locale.NewMessage("diagram.tip." + id), locale.NewMessage("diagram.tip_offset."+id, "vertical", vertical, "horizontal", horizontal)
}

// speedBand is a named range of ball speed.
type speedBand struct {
	maxSpeed float64 // m/s
	id       string
}

var speedBands = []speedBand{{0.8, "touch"}, {1.6, "soft"}, {2.9, "medium"}, {4.5, "firm"}, {7.3, "hard"}, {math.Inf(1), "break"}}

func (d *drawingBuilder) drawSpeed(stroke *physics.Shot, position geom.Point) {
	const barSpacing, baseline = 14, 70
	const metresPerSecondPerMPH = 0.44704
	speed := analysis.ComputeBallSpeed(d.Table, *stroke)
	bandIndex := slices.IndexFunc(speedBands, func(band speedBand) bool { return speed <= band.maxSpeed })
	for i := range speedBands {
		colour := newColour(0xdcdfe1)
		if i <= bandIndex {
			colour = indicatorColour
		}
		left := position.X + float64(i*barSpacing)
		d.addPrimitives(path{buildRoundedRectangle(geom.Point{X: left, Y: position.Y + baseline - float64(12+10*i)}, geom.Point{X: left + 10, Y: position.Y + baseline}, 2), style{fill: colour}})
	}
	d.drawCaption(geom.Point{X: position.X + 98, Y: position.Y}, locale.NewMessage("diagram.speed_heading"),
		locale.NewMessage("diagram.speed."+speedBands[bandIndex].id, "speed", speed), locale.NewMessage("diagram.speed_mph", "speed", speed/metresPerSecondPerMPH))
}

func (d *drawingBuilder) drawElevation(stroke *physics.Shot, position geom.Point) {
	const r = 10
	ball := position.Add(geom.Point{X: 72, Y: 62})
	sin, cos := math.Sincos(stroke.Elevation * math.Pi / 180)
	backward := geom.Point{X: -cos, Y: -sin}
	d.addPrimitives(
		path{[]geom.Point{{X: position.X, Y: ball.Y + r + 1}, {X: ball.X + r + 2, Y: ball.Y + r + 1}}, style{stroke: getClothColour(d.Table), width: 2}},
		path{[]geom.Point{ball.AddScaled(backward, r+5), ball.AddScaled(backward, 62)}, style{stroke: newColour(0xc79d55), width: 4}},
		circle{ball, r, style{fill: ivory, stroke: grey, width: 1.5}},
	)
	d.drawCaption(geom.Point{X: position.X + 100, Y: position.Y}, locale.NewMessage("diagram.cue_heading"),
		describeElevation(stroke), locale.NewMessage("diagram.aim", "degrees", math.Mod(math.Mod(stroke.Aim, 360)+360, 360)))
}

func describeElevation(stroke *physics.Shot) locale.Message {
	switch {
	case stroke.Elevation < 0.5:
		return locale.NewMessage("diagram.cue_level")
	case stroke.Elevation < 6.5: // the elevation needed to clear a rail
		return locale.NewMessage("diagram.cue_nearly_level", "degrees", stroke.Elevation)
	}
	return locale.NewMessage("diagram.cue_raised", "degrees", stroke.Elevation)
}

// buildDescription returns the drawing's text alternative, for screen readers.
func (d *drawingBuilder) buildDescription() string {
	description := locale.NewText("diagram.description", "table", d.Table.Name, "count", len(d.Balls))
	if shot := d.Shot; shot != nil {
		if shot.Stroke != nil {
			tip, _ := describeTip(shot.Stroke, d.Table.BallRadius)
			description = append(description,
				locale.NewMessage("diagram.description_stroke", "tip", tip, "speed", analysis.ComputeBallSpeed(d.Table, *shot.Stroke), "elevation", describeElevation(shot.Stroke)))
		}
		for _, e := range shot.Result.Events {
			if e.Kind == physics.Drop {
				description = append(description, locale.NewMessage("diagram.description_drop", "ball", d.IDs[e.Ball], "pocket", e.Pocket))
			}
		}
	}
	return replaceControlCharacters(d.Language.Format(description...))
}
