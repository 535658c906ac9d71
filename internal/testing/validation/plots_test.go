//go:build plots

package validation

import (
	"fmt"
	"image/color"
	"os"
	"slices"
	"testing"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"

	"github.com/baize-billiards/baize/fit"
	"github.com/baize-billiards/baize/physics"
)

var simulatedColour = color.RGBA{R: 10, G: 130, B: 80, A: 255}

func addScatter(t *testing.T, p *plot.Plot, points plotter.XYs, shape draw.GlyphDrawer, colour color.Color) {
	s, err := plotter.NewScatter(points)
	if err != nil {
		t.Fatal(err)
	}
	s.Shape, s.Color = shape, colour
	p.Add(s)
}

func buildComparisonPlot(t *testing.T, c comparison) *plot.Plot {
	p, rig := plot.New(), newTestRig(t, c.table)
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = c.file, c.xColumn, c.quantity
	var measured, simulated plotter.XYs
	for _, r := range loadRows(t, c.file) {
		measuredY, simulatedY := c.compareRow(rig, r)
		x := r.parseNumber(c.xColumn)
		measured, simulated = append(measured, plotter.XY{X: x, Y: measuredY}), append(simulated, plotter.XY{X: x, Y: simulatedY})
	}
	addScatter(t, p, measured, draw.RingGlyph{}, color.Black)
	addScatter(t, p, simulated, draw.CrossGlyph{}, simulatedColour)
	return p
}

func buildTrackedErrorPlot(t *testing.T) *plot.Plot {
	p := plot.New()
	table, _ := physics.StandardTable("carom")
	errors := slices.Sorted(slices.Values(computeFitErrors(t, table, loadTrackedShots(t, "carom_2022.json"), fit.DefaultSimulations)))
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = fmt.Sprint(len(errors), " tracked carom shots"), "error, cm", "share of shots within it"
	var points plotter.XYs
	for i, e := range errors {
		points = append(points, plotter.XY{X: e, Y: float64(i+1) / float64(len(errors))})
	}
	addScatter(t, p, points, draw.CrossGlyph{}, simulatedColour)
	p.X.Min, p.X.Max = 0, 16
	return p
}

func TestWriteMeasurementPlots(t *testing.T) {
	plots := []*plot.Plot{buildTrackedErrorPlot(t)}
	for _, c := range comparisons {
		plots = append(plots, buildComparisonPlot(t, c))
	}
	grid, canvas := slices.Collect(slices.Chunk(plots, 3)), vgimg.New(27*vg.Centimeter, 32*vg.Centimeter)
	const pad = 4 * vg.Millimeter
	canvases := plot.Align(grid, draw.Tiles{Rows: len(grid), Cols: 3, PadX: pad, PadY: pad, PadTop: pad, PadBottom: pad, PadLeft: pad, PadRight: pad}, draw.New(canvas))
	for i, p := range plots {
		p.Draw(canvases[i/3][i%3])
	}
	f, err := os.Create("../../../docs/images/measurements.png")
	if err != nil {
		t.Fatal(err)
	}
	defer f.Close()
	if _, err := (vgimg.PngCanvas{Canvas: canvas}).WriteTo(f); err != nil {
		t.Fatal(err)
	}
}
