package diagram

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"

	"github.com/baize-billiards/baize/geom"
)

// The Go fonts are used for rasterising and for measuring text. Their widths are close to those of Helvetica and Arial, which the SVG
// specifies.
var (
	loadRegularFont = sync.OnceValue(func() *sfnt.Font { return parseFont(goregular.TTF) })
	loadBoldFont    = sync.OnceValue(func() *sfnt.Font { return parseFont(gobold.TTF) })
)

func parseFont(ttf []byte) *sfnt.Font {
	f, _ := sfnt.Parse(ttf) // The fonts are compiled in, and the tests draw with both.
	return f
}

// emSize is the size at which glyphs are loaded. It equals the fonts' units per em, so outlines are not rounded.
const emSize = fixed.Int26_6(2048)

func (t textStyle) selectFont() *sfnt.Font {
	if t.isBold {
		return loadBoldFont()
	}
	return loadRegularFont()
}

// lookUpGlyph returns r's glyph index and advance width. A missing glyph has index 0 and a width of one em, as CJK characters do.
func (t textStyle) lookUpGlyph(buffer *sfnt.Buffer, r rune) (sfnt.GlyphIndex, float64) {
	index, _ := t.selectFont().GlyphIndex(buffer, r)
	if index == 0 {
		return 0, t.size
	}
	advance, _ := t.selectFont().GlyphAdvance(buffer, index, emSize, font.HintingNone)
	return index, t.size * float64(advance) / float64(emSize)
}

// FindMissingGlyphs returns the characters that the SVG shows but [Drawing.RenderImage] draws as placeholder boxes. Its font covers the
// Latin, Greek and Cyrillic scripts.
func (d *Drawing) FindMissingGlyphs() string {
	var buffer sfnt.Buffer
	var missing string
	for _, p := range d.primitives {
		line, _ := p.(text)
		for _, r := range line.content {
			if index, _ := line.lookUpGlyph(&buffer, r); index == 0 && !strings.ContainsRune(missing, r) {
				missing += string(r)
			}
		}
	}
	return missing
}

// replaceControlCharacters replaces control characters, which XML forbids, with spaces.
func replaceControlCharacters(content string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, content)
}

// drawParagraph draws content below position, wrapped to width and truncated to maxLines, and returns the y of its bottom edge.
func (d *Drawing) drawParagraph(content string, position geom.Point, width float64, style textStyle, maxLines int) (bottom float64) {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(content)) {
		for rest := strings.TrimSpace(replaceControlCharacters(line)); len(lines) <= maxLines; {
			line, rest = style.breakLine(rest, width-style.size)
			if lines = append(lines, line); rest == "" {
				break
			}
		}
	}
	if len(lines) > maxLines {
		lines = lines[:maxLines]
		lines[maxLines-1] += "…"
	}
	for _, line := range lines {
		d.addPrimitives(text{geom.Point{X: position.X, Y: position.Y + style.size}, line, style})
		position.Y += 1.35 * style.size
	}
	return position.Y
}

// breakLine splits content at the last space that fits width, or inside the first word if that does not fit.
func (t textStyle) breakLine(content string, width float64) (line, rest string) {
	var buffer sfnt.Buffer
	for i, r := range content {
		_, advance := t.lookUpGlyph(&buffer, r)
		if width -= advance; width < 0 && i > 0 {
			if space := strings.LastIndexByte(content[:i], ' '); space > 0 {
				i = space
			}
			return content[:i], strings.TrimSpace(content[i:])
		}
	}
	return content, ""
}
