package diagram

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"
	"math"
)

// RenderSVG returns the drawing as a single-line SVG document, with no script, style sheet or external reference.
func (d *Drawing) RenderSVG() []byte {
	var w svgWriter
	w.writeFormat(`<svg xmlns="http://www.w3.org/2000/svg" width="%[1]g" height="%[2]g" viewBox="0 0 %[1]g %[2]g" role="img"`, d.width, d.height)
	w.writeFormat(` font-family="Helvetica,Arial,sans-serif" stroke-linecap="round" stroke-linejoin="round">`)
	if d.title != "" {
		w.writeFormat("<title>%s</title>", escapeText(d.title))
	}
	w.writeFormat("<desc>%s</desc>", escapeText(d.description))
	w.writeFormat(`<rect width="%g" height="%g" fill="#ffffff"/>`, d.width, d.height)
	for _, p := range d.primitives {
		p.writeSVG(&w)
	}
	w.writeFormat("</svg>\n")
	return w.Bytes()
}

type svgWriter struct{ bytes.Buffer }

// writeFormat is fmt.Fprintf with every float64 rounded to two decimal places.
func (w *svgWriter) writeFormat(format string, args ...any) {
	for i, arg := range args {
		if x, isFloat := arg.(float64); isFloat {
			args[i] = math.Round(x*100) / 100
		}
	}
	_, _ = fmt.Fprintf(w, format, args...)
}

func escapeText(content string) []byte {
	var escaped bytes.Buffer
	_ = xml.EscapeText(&escaped, []byte(content))
	return escaped.Bytes()
}

func (w *svgWriter) writeColour(attribute string, c color.NRGBA) {
	w.writeFormat(` %s="#%02x%02x%02x"`, attribute, c.R, c.G, c.B)
	if c.A < 255 {
		w.writeFormat(` %s-opacity="%g"`, attribute, float64(c.A)/255)
	}
}

// closeShape writes the attributes of s and ends the element.
func (w *svgWriter) closeShape(s style) {
	if s.fill.A == 0 {
		w.writeFormat(` fill="none"`)
	} else {
		w.writeColour("fill", s.fill)
	}
	if s.stroke.A > 0 {
		w.writeColour("stroke", s.stroke)
		w.writeFormat(` stroke-width="%g"`, s.width)
	}
	if s.gap > 0 {
		w.writeFormat(` stroke-dasharray="%g %g"`, s.dash, s.gap)
	}
	w.writeFormat("/>")
}

func (p path) writeSVG(w *svgWriter) {
	if len(p.points) < 2 {
		return
	}
	w.writeFormat(`<path d="M%g %gL`, p.points[0].X, p.points[0].Y)
	for _, vertex := range p.points[1:] {
		w.writeFormat(" %g %g", vertex.X, vertex.Y)
	}
	w.writeFormat(`"`)
	w.closeShape(p.style)
}

func (c circle) writeSVG(w *svgWriter) {
	w.writeFormat(`<circle cx="%g" cy="%g" r="%g"`, c.centre.X, c.centre.Y, c.radius)
	w.closeShape(c.style)
}

func (t text) writeSVG(w *svgWriter) {
	w.writeFormat(`<text x="%g" y="%g" font-size="%g"`, t.position.X, t.position.Y, t.size)
	if t.isBold {
		w.writeFormat(` font-weight="bold"`)
	}
	if t.isCentred {
		w.writeFormat(` text-anchor="middle"`)
	}
	w.writeColour("fill", t.colour)
	w.writeFormat(">%s</text>", escapeText(t.content))
}
