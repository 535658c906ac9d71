package diagram

import (
	"image/color"
	"math"

	"github.com/baize-billiards/baize/geom"
)

// Drawing is a figure's display list: shapes and text, in painting order, on a white background. Its points are in page units,
// with y down.
type Drawing struct {
	title, description string
	width, height      float64
	primitives         []primitive
}

// primitive is a shape or a line of text that can be written as SVG or rasterised.
type primitive interface {
	writeSVG(w *svgWriter)
	paintOnCanvas(c *canvas)
}

// style is a shape's fill and stroke. A transparent colour is not painted. Caps and joins are round.
type style struct {
	fill, stroke color.NRGBA
	width        float64
	dash, gap    float64 // gap is 0 for a solid line
}

// path is a polyline, or a polygon if it has a fill.
type path struct {
	points []geom.Point
	style
}

type circle struct {
	centre geom.Point
	radius float64
	style
}

type textStyle struct {
	size      float64
	isBold    bool
	isCentred bool
	colour    color.NRGBA
}

// text is one line of text. position is on its baseline, at its start, or at its middle if isCentred.
type text struct {
	position geom.Point
	content  string
	textStyle
}

func (d *Drawing) addPrimitives(primitives ...primitive) {
	d.primitives = append(d.primitives, primitives...)
}

// newLabel returns bold text centred horizontally and vertically on position.
func newLabel(position geom.Point, content string, size float64, colour color.NRGBA) text {
	const halfCapHeight = 0.36 // as a fraction of the font size
	return text{geom.Point{X: position.X, Y: position.Y + halfCapHeight*size}, content, textStyle{size, true, true, colour}}
}

// sampleArc returns points on a circular arc between two angles, in degrees clockwise from +x.
func sampleArc(centre geom.Point, radius, from, to float64) []geom.Point {
	stepCount := 2 + int(math.Abs(to-from)*math.Sqrt(radius)/36)
	points := make([]geom.Point, stepCount+1)
	for i := range points {
		sin, cos := math.Sincos((from + (to-from)*float64(i)/float64(stepCount)) * math.Pi / 180)
		points[i] = centre.AddScaled(geom.Point{X: cos, Y: sin}, radius)
	}
	return points
}

// buildRoundedRectangle returns the outline of a rectangle whose corners have the given radius.
func buildRoundedRectangle(topLeft, bottomRight geom.Point, radius float64) (points []geom.Point) {
	left, top, right, bottom := topLeft.X+radius, topLeft.Y+radius, bottomRight.X-radius, bottomRight.Y-radius
	for i, centre := range []geom.Point{{X: right, Y: bottom}, {X: left, Y: bottom}, {X: left, Y: top}, {X: right, Y: top}} {
		points = append(points, sampleArc(centre, radius, float64(90*i), float64(90*i+90))...)
	}
	return points
}
