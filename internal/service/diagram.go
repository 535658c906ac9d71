package service

import (
	"strings"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/diagram"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/study"
)

// BuildFigure decodes and simulates one input of `baize diagram`: a SimulateRequest with optional title and notes.
// The figure is valid until the next call on r.
func BuildFigure(r *SimulationRunner, input []byte) (diagram.Figure, error) {
	var decoded struct {
		api.SimulateRequest
		Title string `json:"title"`
		Notes string `json:"notes"`
	}
	if err := jsoncodec.DecodeJSON(input, &decoded); err != nil {
		return diagram.Figure{}, err
	}
	request := &decoded.SimulateRequest
	table, balls, err := r.loadRequest(request)
	if err != nil {
		return diagram.Figure{}, err
	}
	figure := diagram.Figure{Table: table, Markings: study.GetMarkings(table), Title: decoded.Title, Notes: decoded.Notes, Balls: balls}
	for _, b := range request.Balls {
		figure.IDs = append(figure.IDs, b.ID)
	}
	result, err := r.runSimulation(request, physics.Paths)
	figure.Shot = &diagram.SimulatedShot{Result: result, Stroke: r.input.shot, StruckIndex: r.input.struckIndex}
	return figure, err
}

// BuildLinkFigure returns the figure of a practice link, including its shot and its drill's goal if it has them.
func BuildLinkFigure(link string, language *locale.Language) (diagram.Figure, error) {
	layout, err := coach.OpenLink(link)
	if err != nil {
		return diagram.Figure{}, err
	}
	figure := diagram.Figure{Table: layout.Table, Markings: study.GetMarkings(layout.Table), Title: layout.Title, Notes: layout.Notes, IDs: layout.IDs, Balls: layout.StartBalls, Language: language}
	if layout.Drill != nil {
		figure.Notes = strings.Join([]string{language.Format(layout.DescribeGoal()...), language.Format(layout.Drill.Scoring.DescribePassCondition()), layout.Notes}, "\n")
		if zone := layout.Drill.Goal.Zone; zone != nil {
			figure.Zones = []diagram.TargetZone{{Centre: zone.ToVec(), Radius: zone.Radius, RingCount: layout.Drill.Scoring.GetMaxPoints()}}
		}
		for _, pot := range layout.Drill.Goal.Pots {
			if pot.Pocket != nil {
				figure.Pockets = append(figure.Pockets, *pot.Pocket)
			}
		}
	}
	if layout.Shot == nil {
		return figure, nil
	}
	stroke := physics.Shot(*layout.Shot)
	result, err := layout.TraceShot(stroke)
	figure.Shot = &diagram.SimulatedShot{Result: result, Stroke: &stroke}
	return figure, err
}

// RenderLinkSVG draws a practice link.
func RenderLinkSVG(link string, language *locale.Language) ([]byte, error) {
	figure, err := BuildLinkFigure(link, language)
	if err != nil {
		return nil, err
	}
	return diagram.DrawFigure(figure).RenderSVG(), nil
}
