package diagram

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"

	"github.com/baize-billiards/baize/geom"
)

// RenderImage rasterises the drawing at width pixels. Encode the result with image/png.
func (d *Drawing) RenderImage(width int) *image.RGBA {
	c := canvas{scale: float64(width) / d.width}
	c.image = image.NewRGBA(image.Rect(0, 0, width, int(math.Ceil(d.height*c.scale))))
	draw.Draw(c.image, c.image.Rect, image.White, image.Point{}, draw.Src)
	for _, p := range d.primitives {
		p.paintOnCanvas(&c)
	}
	return c.image
}

type canvas struct {
	image       *image.RGBA
	scale       float64 // pixels per page unit
	rasteriser  vector.Rasterizer
	glyphBuffer sfnt.Buffer
}

// fillPolygons paints polygons as one shape. Overlapping polygons must have the same winding order, or the overlap is left unfilled.
func (c *canvas) fillPolygons(colour color.NRGBA, polygons ...[]geom.Point) {
	var bounds image.Rectangle
	for _, polygon := range polygons {
		for _, p := range polygon {
			x, y := int(p.X*c.scale), int(p.Y*c.scale)
			bounds = bounds.Union(image.Rect(x-1, y-1, x+2, y+2))
		}
	}
	if bounds = bounds.Intersect(c.image.Rect); bounds.Empty() || colour.A == 0 {
		return
	}
	c.rasteriser.Reset(bounds.Dx(), bounds.Dy())
	for _, polygon := range polygons {
		addVertex := c.rasteriser.MoveTo
		for _, p := range polygon {
			addVertex(float32(p.X*c.scale-float64(bounds.Min.X)), float32(p.Y*c.scale-float64(bounds.Min.Y)))
			addVertex = c.rasteriser.LineTo
		}
		c.rasteriser.ClosePath()
	}
	c.rasteriser.Draw(c.image, bounds, image.NewUniform(colour), image.Point{})
}

func (p path) paintOnCanvas(c *canvas) {
	c.fillPolygons(p.fill, p.points)
	if p.stroke.A == 0 {
		return
	}
	var pieces [][]geom.Point
	for _, line := range splitIntoDashes(p.points, p.dash, p.gap) {
		pieces = append(pieces, strokePolyline(line, p.width/2)...)
	}
	c.fillPolygons(p.stroke, pieces...)
}

// strokePolyline returns the polygons of a stroked line: a rectangle for each segment, and a disc at each end and at each visible corner.
func strokePolyline(line []geom.Point, halfWidth float64) (polygons [][]geom.Point) {
	var previousDirection geom.Point
	for i, from := range line {
		var direction geom.Point
		if i+1 < len(line) {
			to := line[i+1]
			direction, _ = from.ComputeDirectionTo(to)
			normal := direction.Left()
			polygons = append(polygons, []geom.Point{from.AddScaled(normal, -halfWidth), to.AddScaled(normal, -halfWidth),
				to.AddScaled(normal, halfWidth), from.AddScaled(normal, halfWidth)})
		}
		if direction.Dot(previousDirection) < 0.98 {
			polygons = append(polygons, sampleArc(from, halfWidth, 0, 360))
		}
		previousDirection = direction
	}
	return polygons
}

func splitIntoDashes(line []geom.Point, dash, gap float64) (pieces [][]geom.Point) {
	if gap == 0 || len(line) == 0 {
		return [][]geom.Point{line}
	}
	piece, remaining := []geom.Point{line[0]}, dash // piece is nil in a gap
	for i := range len(line) - 1 {
		position := line[i]
		direction, length := position.ComputeDirectionTo(line[i+1])
		for length > remaining {
			position, length = position.AddScaled(direction, remaining), length-remaining
			if piece == nil {
				piece, remaining = []geom.Point{position}, dash
			} else {
				pieces, piece, remaining = append(pieces, append(piece, position)), nil, gap
			}
		}
		if remaining -= length; piece != nil {
			piece = append(piece, line[i+1])
		}
	}
	return append(pieces, piece)
}

func (shape circle) paintOnCanvas(c *canvas) {
	path{sampleArc(shape.centre, shape.radius, 0, 360), shape.style}.paintOnCanvas(c)
}

func (t text) paintOnCanvas(c *canvas) {
	var contours [][]geom.Point
	pen := t.position
	for _, r := range t.content {
		index, advance := t.lookUpGlyph(&c.glyphBuffer, r)
		segments, _ := t.selectFont().LoadGlyph(&c.glyphBuffer, index, emSize, nil)
		transformPoint := func(p fixed.Point26_6) geom.Point {
			return pen.AddScaled(geom.Point{X: float64(p.X), Y: float64(p.Y)}, t.size/float64(emSize))
		}
		for _, s := range segments {
			last := len(contours) - 1
			switch s.Op {
			case sfnt.SegmentOpMoveTo:
				contours = append(contours, []geom.Point{transformPoint(s.Args[0])})
			case sfnt.SegmentOpQuadTo:
				contours[last] = appendQuadraticBezier(contours[last], transformPoint(s.Args[0]), transformPoint(s.Args[1]))
			default: // TrueType has no cubic curves.
				contours[last] = append(contours[last], transformPoint(s.Args[0]))
			}
		}
		pen.X += advance
	}
	if t.isCentred {
		for _, contour := range contours {
			for i := range contour {
				contour[i].X -= (pen.X - t.position.X) / 2
			}
		}
	}
	c.fillPolygons(t.colour, contours...)
}

func appendQuadraticBezier(line []geom.Point, control, to geom.Point) []geom.Point {
	const stepCount = 5
	from := line[len(line)-1]
	for i := 1.0; i <= stepCount; i++ {
		u := i / stepCount
		line = append(line, from.Scale((1-u)*(1-u)).AddScaled(control, 2*u*(1-u)).AddScaled(to, u*u))
	}
	return line
}
