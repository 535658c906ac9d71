// Package diagram draws a table, its balls and their paths.
//
// Build a [Figure] and pass it to [DrawFigure]. The resulting [Drawing] renders as SVG or as an image.
package diagram

import (
	"cmp"
	"math"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// Figure is the content of a diagram. Only Table is required. All text is escaped.
type Figure struct {
	Table         *physics.Table
	Markings      rules.Markings
	Title         string         // above the table
	Notes         string         // below the table
	IDs           []string       // one for each of Balls; they select the colours and the labels
	Balls         []physics.Ball // before any shot
	Shot          *SimulatedShot
	Zones         []TargetZone
	Pockets       []physics.PocketID // circled as targets
	RecordedPaths [][]geom.Vec       // drawn as dashed black lines
	Language      *locale.Language   // of the legend and the description; by default English
}

// SimulatedShot is a simulated run of the figure's balls.
type SimulatedShot struct {
	Result      *physics.Result // of a run of the figure's balls that recorded physics.Paths
	Stroke      *physics.Shot   // nil if the balls were already moving
	StruckIndex int             // index of the ball struck
}

// TargetZone is a circular target on the cloth.
type TargetZone struct {
	Centre    geom.Vec
	Radius    float64
	RingCount int // number of concentric rings of equal width; 0 is treated as 1
}

// Sizes on the page, in the SVG's units.
const (
	pageWidth      = 1200
	margin         = 24
	maxTableHeight = 1000
)

// drawingBuilder holds the state of DrawFigure.
type drawingBuilder struct {
	*Figure
	Drawing
	scale      float64     // page units per metre
	origin     geom.Point  // page position of the origin of table coordinates
	ballRadius float64     // in page units
	endMarkers []primitive // the balls' final positions, drawn above all paths
}

// DrawFigure lays out f, with the head of the table on the left.
func DrawFigure(f Figure) *Drawing {
	f.Language = cmp.Or(f.Language, locale.English)
	d := &drawingBuilder{Figure: &f, title: replaceControlCharacters(f.Title), width: pageWidth}
	top := float64(margin)
	if d.title != "" {
		top = d.drawParagraph(d.title, geom.Point{X: margin, Y: top - 4}, pageWidth-2*margin, textStyle{size: 28, isBold: true, colour: nearBlack}, 2) + 12
	}

	t := f.Table
	outerLength, outerWidth := t.Length+2*t.RailWidth, t.Width+2*t.RailWidth
	d.scale = min((pageWidth-2*margin)/outerLength, maxTableHeight/outerWidth)
	d.origin = geom.Point{X: (pageWidth - t.Length*d.scale) / 2, Y: top + (outerWidth-t.RailWidth)*d.scale}
	d.ballRadius = max(t.BallRadius*d.scale, 2)

	d.drawTable()
	d.drawTargets()
	if f.Shot != nil {
		d.drawShot(f.Shot)
	}
	d.drawRecordedPaths()
	d.addPrimitives(d.endMarkers...)
	for i, ball := range f.Balls {
		if ball.State == physics.OnTable {
			d.drawBall(f.IDs[i], d.projectPoint(ball.Pos))
		}
	}
	d.height = math.Ceil(d.drawLegend(top+outerWidth*d.scale) + margin)
	d.description = d.buildDescription()
	return &d.Drawing
}

// projectPoint converts table coordinates to page coordinates.
func (d *drawingBuilder) projectPoint(p geom.Vec) geom.Point {
	return geom.Point{X: d.origin.X + p.X*d.scale, Y: d.origin.Y - p.Y*d.scale}
}

func (d *drawingBuilder) projectPoints(positions []geom.Vec) []geom.Point {
	points := make([]geom.Point, len(positions))
	for i, p := range positions {
		points[i] = d.projectPoint(p)
	}
	return points
}
