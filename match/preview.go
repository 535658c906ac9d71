package match

import (
	"github.com/baize-billiards/baize/aim"
	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// MovePreview is the prediction that the player to move may see before playing.
type MovePreview struct {
	// ErrorMessage is set if the placement or the stroke is invalid. The only other field that may then be set is NearestPlacement.
	ErrorMessage     locale.Text  `json:"problem,omitzero"`
	NearestPlacement *rules.Point `json:"nearest,omitzero"` // the nearest legal position, if the requested one is illegal

	Elevation    float64 `json:"elevation"`  // degrees, after any lifting
	HasClearance bool    `json:"clears"`     // the cue clears the rails and the other balls
	BallSpeed    float64 `json:"ball_speed"` // m/s as the ball leaves the tip
	aim.Guide
	Warning locale.Text `json:"warning,omitzero"` // describes the foul that the first contact would be, if any
	// Declarations holds the move's declarations, with required ones inferred if they are missing.
	Declarations
	Text locale.Text `json:"text"` // a description of the aim for screen readers
}

// PreviewMove checks move's placement, its stroke, or both. It runs the same simulation as PlayMove, and returns only as much of the
// result as the match's Aids allow.
func (m *Match) PreviewMove(move Move) MovePreview {
	if m.State.IsOver() {
		return newRejectedPreview(rules.ErrGameOver)
	}
	if move.Place != nil {
		if err := m.Referee.CheckPlacement(m.State, *move.Place); err != nil {
			rejected := newRejectedPreview(err)
			if m.State.InHand != rules.NotInHand {
				rejected.NearestPlacement = new(m.Referee.FindNearestPlacement(m.State, *move.Place))
			}
			return rejected
		}
	}
	if move.Shot == nil {
		return MovePreview{}
	}
	rulesMove, err := move.convertToRulesMove(m.State.GetStrikerBall())
	if err != nil {
		return newRejectedPreview(err)
	}
	sim := simulatorPool.Get().(*physics.Simulator)
	defer simulatorPool.Put(sim)
	predicted, err := m.Referee.PreviewShot(sim, m.State, rulesMove)
	if err != nil {
		return newRejectedPreview(err)
	}

	table, strikerIndex := m.Referee.Table(), m.State.GetStrikerBall().GetIndex()
	rulesMove.Call, rulesMove.Nominate = predicted.Call, predicted.Nominate
	preview := MovePreview{
		Elevation: predicted.Shot.Elevation, HasClearance: predicted.HasClearance, Declarations: extractDeclarations(rulesMove),
		BallSpeed: analysis.ComputeBallSpeed(table, predicted.Shot),
		Guide:     aim.BuildGuide(m.BallIDs, strikerIndex, predicted.Result, m.Aids),
	}
	if preview.ShowsContactAt(predicted.WarningTime) {
		preview.Warning = predicted.Warning
	}
	preview.Text = aim.DescribeAim(table, m.BallIDs, predicted.StartBalls, strikerIndex, predicted.Shot, &preview.Guide)
	return preview
}

func newRejectedPreview(err error) MovePreview {
	return MovePreview{ErrorMessage: locale.Text{locale.DescribeError(err)}}
}
