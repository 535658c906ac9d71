package diagram

import (
	"bytes"
	"encoding/xml"
	"errors"
	"image/color"
	"io"
	"math"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

func newTestFigure(t testing.TB, table string, stroke physics.Shot, ids ...string) Figure {
	t.Helper()
	f := Figure{IDs: ids}
	f.Table, _ = physics.StandardTable(table)
	for i := range ids {
		f.Balls = append(f.Balls, f.Table.Rest(0.5+0.4*float64(i), 0.5))
	}
	result, err := physics.NewSimulator(f.Table).Strike(f.Balls, 0, stroke, physics.Paths)
	if err != nil {
		t.Fatal(err)
	}
	f.Shot = &SimulatedShot{Result: result, Stroke: &stroke}
	return f
}

// parseSVG returns an SVG's element names and all its text. It fails the test if the SVG is not well formed.
func parseSVG(t testing.TB, svg []byte) (elements []string, content string) {
	t.Helper()
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return slices.Compact(slices.Sorted(slices.Values(elements))), content
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			elements = append(elements, token.Name.Local)
		case xml.CharData:
			content += string(token) + "|"
		}
	}
}

func TestDrawLegendShowsTipSpeedAndElevation(t *testing.T) {
	f := newTestFigure(t, "pool-9ft", physics.Shot{Speed: 2.5, Aim: -1, Elevation: 20, Side: -0.2, Top: -0.35}, "cue", "11")
	_, content := parseSVG(t, DrawFigure(f).RenderSVG())
	for _, expected := range []string{"|11|", "Bottom left", "10 mm below and 6 mm left of centre", "Medium, 2.5 m/s", "Raised 20°", "aim 359.00°"} {
		if !strings.Contains(content, expected) {
			t.Errorf("expected %q in %s", expected, content)
		}
	}
}

func TestRenderImagePlacesBallsAndPaths(t *testing.T) {
	for _, table := range physics.TableNames() {
		f := newTestFigure(t, table, physics.Shot{Speed: 1.5, Aim: 2, Top: -0.4}, "cue", "red1")
		rendered := DrawFigure(f).RenderImage(2 * pageWidth)
		scale := 2 * (pageWidth - 2*margin) / (f.Table.Length + 2*f.Table.RailWidth)
		getPixel := func(p geom.Vec) color.Color {
			return color.NRGBAModel.Convert(rendered.At(int(2*margin+scale*(f.Table.RailWidth+p.X)), int(2*margin+scale*(f.Table.RailWidth+f.Table.Width-p.Y))))
		}
		red := getBallAppearance("red1", f.Table)
		cue, _ := f.Shot.Result.Track(nil, 0).At(0.08)
		object, _ := f.Shot.Result.Track(nil, 1).At(0.6)
		for label, c := range map[string][2]color.Color{
			"the cue ball": {getPixel(f.Balls[0].Pos), ivory}, "the red": {getPixel(f.Balls[1].Pos), red.colour},
			"the cue ball's path": {getPixel(cue.Pos), getBallAppearance("cue", f.Table).computePathColour()}, "the red's path": {getPixel(object.Pos), red.computePathColour()},
			"the cloth": {getPixel(geom.Vec{X: 0.13, Y: 0.8}), getClothColour(f.Table)},
		} {
			if c[0] != c[1] {
				t.Errorf("%s: %s: got %v, expected %v", table, label, c[0], c[1])
			}
		}
	}
}

func TestFlattenTrackApproximatesMasseWithinTolerance(t *testing.T) {
	f := newTestFigure(t, "pool-9ft", physics.Shot{Speed: 3, Aim: 20, Elevation: 70, Side: 0.3, Top: -0.35}, "cue")
	s, track := drawingBuilder{Figure: &f, scale: 400, ballRadius: 11}, f.Shot.Result.Track(nil, 0)
	sections := s.flattenTrack(track)
	if !slices.ContainsFunc(sections, func(s pathSection) bool { return s.isAirborne }) {
		t.Error("expected an airborne section")
	}
	for time := 0.0; time < f.Shot.Result.Duration; time += 0.01 {
		ball, _ := track.At(time)
		p, minDistance := s.projectPoint(ball.Pos), math.Inf(1)
		for _, section := range sections {
			for i, b := range section.points[1:] {
				a, v := section.points[i], geom.Vec{X: p.X, Y: p.Y}
				minDistance = min(minDistance, v.NearestOnSegment(geom.Vec{X: a.X, Y: a.Y}, geom.Vec{X: b.X, Y: b.Y}).Sub(v).Len())
			}
		}
		if minDistance > 0.25 {
			t.Fatalf("at %.2f s the ball is %.2f from its path", time, minDistance)
		}
	}
}

func TestDrawFigureWrapsAndTruncatesLongText(t *testing.T) {
	f := newTestFigure(t, "carom", physics.Shot{Speed: 1}, "white")
	f.Title, f.Notes = strings.Repeat("W", 100_000), strings.Repeat("a few words ", 100_000)
	d := DrawFigure(f)
	if _, content := parseSVG(t, d.RenderSVG()); strings.Count(content, "…") != 2 || d.height > 1500 {
		t.Errorf("got height %v, expected at most 1500, with the title and the notes truncated", d.height)
	}
	rendered := d.RenderImage(pageWidth)
	for y := range rendered.Rect.Dy() {
		if rendered.RGBAAt(pageWidth-margin/2, y) != (color.RGBA{255, 255, 255, 255}) {
			t.Fatalf("pixel row %d has text in the right margin", y)
		}
	}
}

func TestFindMissingGlyphsListsEachCharacterOnce(t *testing.T) {
	f := newTestFigure(t, "snooker", physics.Shot{Speed: 1}, "cue")
	f.Title = "Massé, Ωмега, 台球台"
	if missing := DrawFigure(f).FindMissingGlyphs(); missing != "台球" {
		t.Errorf("got %q, expected the two distinct CJK characters", missing)
	}
}

func FuzzDrawFigureEscapesText(f *testing.F) {
	for _, content := range []string{`</text><script>alert(1)</script>`, `"><a href="x">`, "]]>&amp;\x00\x1b\ufffe\xff", "%s%!", "\n", " "} {
		f.Add(content)
	}
	f.Fuzz(func(t *testing.T, content string) {
		figure := newTestFigure(t, "pool-9ft", physics.Shot{Speed: 1}, "cue", content)
		figure.Title, figure.Notes, figure.Zones = "A "+content, content, []TargetZone{{Radius: 0.2}}
		d := DrawFigure(figure)
		svg := d.RenderSVG()
		elements, _ := parseSVG(t, svg)
		if !slices.Equal(elements, []string{"circle", "desc", "path", "rect", "svg", "text", "title"}) || bytes.Count(svg, []byte("\n")) != 1 {
			t.Errorf("got unexpected elements or line count: %v in %s", elements, svg)
		}
		d.RenderImage(100)
	})
}

func TestDrawFigureShowsOnlyBallSpeed(t *testing.T) {
	_, content := parseSVG(t, DrawFigure(newTestFigure(t, "pool-9ft", physics.Shot{Speed: 3}, "cue", "11")).RenderSVG())
	// The speed appears once in the caption and once in the description.
	if strings.Count(content, "m/s") != 2 || strings.Count(content, "4.0 m/s") != 2 {
		t.Errorf("expected the ball's 4.0 m/s twice, and no other speed, in %s", content)
	}
}

func TestPaletteHasEveryBallAndCloth(t *testing.T) {
	for _, name := range physics.TableNames() {
		table, _ := physics.StandardTable(name)
		if loadPalette().Cloth[table.GetKind()].A == 0 {
			t.Errorf("%s has no cloth colour", name)
		}
		for _, game := range rules.ListGamesForTable(table.GetKind()) {
			for ball := range game.Traits().Balls.All() {
				if getBallAppearance(ball.String(), table).colour.A == 0 {
					t.Errorf("ball %s has no colour", ball)
				}
			}
		}
	}
}

func TestDrawFigureWritesEveryLegendInItsLanguage(t *testing.T) {
	word := regexp.MustCompile(`>[^<]*[a-zA-Z]{2}[^<]*</text>`)
	for i, speed := range []float64{0.3, 0.8, 1.5, 2.5, 4, 7, 1, 1, 1} {
		f := newTestFigure(t, "pool-9ft", physics.Shot{Speed: speed, Side: 0.2 * float64(i%3-1), Top: 0.2 * float64(i/3-1), Elevation: float64(i)}, "cue", "1")
		f.Language = locale.Pseudo
		if english := word.Find(DrawFigure(f).RenderSVG()); english != nil {
			t.Errorf("%+v: got %s, expected only pseudo-locale text", f.Shot.Stroke, english)
		}
	}
}

func TestDrawFigureTranslatesTableNameInDescription(t *testing.T) {
	for _, name := range physics.TableNames() {
		f := newTestFigure(t, name, physics.Shot{Speed: 1}, "cue", "1")
		if description := DrawFigure(f).description; !strings.Contains(description, name) {
			t.Errorf("got %q, expected the table name %s", description, name)
		}
		f.Language = locale.Pseudo
		if description := DrawFigure(f).description; strings.Contains(description, name) {
			t.Errorf("got %q, expected the table name in the pseudo-locale", description)
		}
	}
}
