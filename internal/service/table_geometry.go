package service

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/physics"
)

// GetTableGeometry returns the geometry of the standard table called name, or of CustomTable if that replaces it.
func (s *Service) GetTableGeometry(name string) (api.TableGeometry, error) {
	spec, err := s.getTableSpec(name)
	if err != nil {
		return api.TableGeometry{}, api.NewError(api.CodeNotFound, err)
	}
	table, err := physics.NewTable(spec)
	if err != nil {
		return api.TableGeometry{}, err
	}
	return newTableGeometry(table), nil
}

// newTableGeometry converts t to its API form.
func newTableGeometry(t *physics.Table) api.TableGeometry {
	table := api.TableGeometry{
		Name: t.Name, Kind: string(t.GetKind()), Length: t.Length, Width: t.Width, BallRadius: t.BallRadius,
		NoseHeight: t.NoseHeight, CushionWidth: t.CushionWidth, RailWidth: t.RailWidth,
		Pockets: []api.TablePocket{}, Sights: projectPoints(t.Sights()),
		Cue: api.TableCue{
			Length: physics.CueLength, TipRadius: physics.CueTipRadius, ButtRadius: physics.CueButtRadius,
			AxisOffset: t.BallRadius + physics.CueTipCurve, MiscueLimit: t.Params.MiscueLimit(), MaxSpeed: physics.MaxCueSpeed,
		},
	}
	for _, c := range t.Cushions {
		table.Cushions = append(table.Cushions, projectPoints(c.Outline))
	}
	for _, p := range t.Pockets {
		table.Pockets = append(table.Pockets, api.TablePocket{
			ID: p.ID.String(), Mouth: projectPoint(p.Mouth), Axis: projectPoint(p.Axis),
			Backs: [2][2]float64(projectPoints(p.Backs[:])), Hole: projectPoint(p.Hole), Radius: p.Radius,
		})
	}
	return table
}

func projectPoint(v geom.Vec) [2]float64 { return [2]float64{v.X, v.Y} }

func projectPoints(vectors []geom.Vec) [][2]float64 {
	points := make([][2]float64, len(vectors))
	for i, v := range vectors {
		points[i] = projectPoint(v)
	}
	return points
}
