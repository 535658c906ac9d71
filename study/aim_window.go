package study

import (
	"context"
	"slices"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/physics"
)

// AimWindow is the range of aim over which a stroke, with its speed and spin unchanged, pots one ball in one pocket.
type AimWindow struct {
	Ball   string
	Pocket physics.PocketID
	analysis.AimInterval
}

// FindAimWindow returns the window that contains shot's aim or else the nearest one, within the width of the ball aimed at. It prefers a
// direct pot to a nearer bank, and searches only for pots of the ball hit first. It returns nil if there is none.
func (l *Layout) FindAimWindow(ctx context.Context, shot physics.Shot) (*AimWindow, error) {
	sim, targets := l.NewSimulator(ctx), l.ListTargetIndices()
	measureWindow := func(potting physics.Shot, pot analysis.Pot) (*AimWindow, error) {
		interval := analysis.FindAimInterval(potting, func(shot physics.Shot) bool {
			return analysis.IsPottedIn(sim.PlayShot(shot, physics.Positions), pot.BallIndex, pot.Pocket)
		})
		return &AimWindow{l.IDs[pot.BallIndex], pot.Pocket, interval}, sim.Err()
	}
	// If shot already pots a target ball, use that pot.
	if result := sim.PlayShot(shot, physics.Events); result != nil {
		summary := analysis.SummarizeShot(result, 0)
		for pot := range summary.IteratePots(l.Table) {
			if slices.Contains(targets, pot.BallIndex) {
				return measureWindow(shot, pot)
			}
		}
	}
	for maxBanks := range 2 {
		var pot analysis.Pot
		aimed, found := sim.FindNearestAim(shot, func(result *physics.Result) (isPotted bool) {
			summary := analysis.SummarizeShot(result, 0)
			pot, isPotted = summary.FindPot(l.Table, summary.FirstHit.BallIndex)
			return isPotted && slices.Contains(targets, pot.BallIndex) && pot.BankCount <= maxBanks
		})
		if found {
			return measureWindow(aimed, pot)
		}
	}
	return nil, sim.Err()
}
