package cli

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"strings"

	"github.com/baize-billiards/baize/diagram"
	"github.com/baize-billiards/baize/internal/jsonstream"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

type diagramCmd struct {
	tableFlags
	Files    []string `arg:"" optional:"" help:"Files of simulate lines, which may also have a title and notes. The default is standard input."`
	Link     string   `placeholder:"URL" help:"Draw a link from the practice page instead."`
	Title    string   `help:"A title, for inputs that have none."`
	PNG      string   `name:"png" placeholder:"FILE" help:"Write a picture too. Later inputs go to FILE with -2, -3 and so on in its name."`
	Width    int      `default:"1800" help:"The picture's width in pixels."`
	Language string   `default:"en" placeholder:"TAG" help:"The language of the legend."`

	language *locale.Language
}

func (c *diagramCmd) Run(s streams) (err error) {
	const minWidth, maxWidth = 100, 6000
	if c.Width < minWidth || c.Width > maxWidth {
		return fmt.Errorf("--width is %d; it must be from %d to %d", c.Width, minWidth, maxWidth)
	}
	if c.language, err = locale.ParseLanguage(c.Language); err != nil {
		return fmt.Errorf("--language: %w", err)
	}
	if c.Link != "" {
		return c.drawLink(s)
	}
	newRunner, err := c.newRunnerFactory()
	if err != nil {
		return err
	}
	runner, inputCount := newRunner(), 0
	err = s.forEachValue(c.Files, func(v jsonstream.Value, _ bool) error {
		inputCount++
		figure, err := service.BuildFigure(runner, v.Text)
		if err = cmp.Or(v.Err, err); err != nil {
			return s.rejectInput(s.out, v.WrapWithLocation(err))
		}
		return c.writeDiagram(s, figure, inputCount)
	})
	if err == nil && inputCount == 0 {
		return errors.New("the input is empty: expected at least one layout")
	}
	return err
}

func (c *diagramCmd) drawLink(s streams) error {
	if len(c.Files) > 0 {
		return errors.New("give either --link or files, not both")
	}
	figure, err := service.BuildLinkFigure(c.Link, c.language)
	if err != nil {
		return err
	}
	return c.writeDiagram(s, figure, 1)
}

func (c *diagramCmd) writeDiagram(s streams, figure diagram.Figure, inputNumber int) error {
	figure.Title, figure.Language = cmp.Or(figure.Title, c.Title), c.language
	drawing := diagram.DrawFigure(figure)
	if c.PNG != "" {
		if err := c.writePNG(s, drawing, inputNumber); err != nil {
			return err
		}
		if isTerminal(s.out) { // With --png, do not print the SVG source to a terminal.
			return nil
		}
	}
	_, err := s.out.Write(drawing.RenderSVG())
	return err
}

func (c *diagramCmd) writePNG(s streams, drawing *diagram.Drawing, inputNumber int) error {
	path := c.PNG
	if extension := filepath.Ext(path); inputNumber > 1 {
		path = fmt.Sprintf("%s-%d%s", strings.TrimSuffix(path, extension), inputNumber, extension)
	}
	if missingGlyphs := drawing.FindMissingGlyphs(); missingGlyphs != "" {
		_, _ = fmt.Fprintf(s.err, "baize: %s shows %.20q as boxes, because its font lacks them; the SVG shows them properly\n", path, missingGlyphs)
	}
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, drawing.RenderImage(c.Width)); err != nil {
		return err
	}
	return os.WriteFile(path, encoded.Bytes(), 0o666)
}
