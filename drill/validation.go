package drill

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/baize-billiards/baize/locale"
)

// The limits of a drill.
const (
	maxRoundAttempts       = 50
	maxCushions            = 20
	maxCushionRequirements = 4 // maximum length of Goal.Cushions
)

// CheckDrill returns an error if the drill is malformed, contradicts itself or does not suit the layout.
func (ex Exercise) CheckDrill() error {
	d := ex.Drill
	if !slices.Contains([]string{"none", "ghost", "short", "full"}, d.Aids) {
		return locale.NewError("drill.error.unknown_aids", "value", quoteValue(d.Aids))
	}
	return cmp.Or(ex.checkGoal(&d.Goal), ex.checkPots(&d.Goal), ex.checkZone(d.Goal.Zone), ex.checkCushions(d.Goal.Cushions), d.Scoring.checkScoring(&d.Goal))
}

func (ex Exercise) checkGoal(g *Goal) error {
	if g.Hit == "" && g.Zone == nil && len(g.Touch)+len(g.Pots)+len(g.Cushions)+len(g.Safety) == 0 {
		return locale.NewError("drill.error.no_goal")
	}
	if !slices.Contains([]FlightRequirement{"", Jump, NoJump}, g.Flight) {
		return locale.NewError("drill.error.unknown_flight", "value", quoteValue(g.Flight))
	}
	for _, id := range g.Avoid {
		if id == g.Hit || slices.Contains(g.Touch, id) || slices.Contains(g.listPottedIDs(), id) {
			return locale.NewError("drill.error.played_and_avoided", "ball", ex.DescribeBall(id))
		}
	}
	var hitErr error
	if g.Hit != "" {
		hitErr = ex.CheckObjectBallIDs(locale.NewMessage("drill.field.hit"), g.Hit)
	}
	return cmp.Or(hitErr,
		ex.CheckObjectBallIDs(locale.NewMessage("drill.field.touch"), g.Touch...),
		ex.CheckObjectBallIDs(locale.NewMessage("drill.field.avoid"), g.Avoid...),
		ex.CheckObjectBallIDs(locale.NewMessage("drill.field.safety"), g.Safety...))
}

func (ex Exercise) checkPots(g *Goal) error {
	for _, pot := range g.Pots {
		switch {
		case !ex.Table.HasPockets():
			return locale.NewError("drill.error.no_pockets")
		case slices.Contains(g.Safety, pot.Ball), g.Zone != nil && g.Zone.Ball == pot.Ball:
			return locale.NewError("drill.error.potted_and_kept", "ball", ex.DescribeBall(pot.Ball))
		}
	}
	return ex.CheckObjectBallIDs(locale.NewMessage("drill.field.pots"), g.listPottedIDs()...)
}

func (ex Exercise) checkZone(z *Zone) error {
	switch {
	case z == nil:
		return nil
	case ex.findIndexOrCueBall(z.Ball) < 0:
		return locale.NewError("drill.error.zone_ball", "id", quoteValue(z.Ball))
	case !(z.X >= 0 && z.X <= ex.Table.Length && z.Y >= 0 && z.Y <= ex.Table.Width):
		return locale.NewError("drill.error.zone_centre")
	case !(z.Radius >= 0.01 && z.Radius <= ex.Table.Length):
		return locale.NewError("drill.error.zone_radius")
	}
	return nil
}

func (ex Exercise) checkCushions(requirements []CushionRequirement) error {
	if len(requirements) > maxCushionRequirements {
		return locale.NewError("drill.error.cushion_requirements", "max", maxCushionRequirements)
	}
	for _, c := range requirements {
		switch {
		case ex.findIndexOrCueBall(c.Ball) < 0:
			return locale.NewError("drill.error.cushion_ball", "id", quoteValue(c.Ball))
		case !slices.Contains([]ShotPhase{"", BeforeHit, AfterHit, BeforeSecondBall}, c.Phase):
			return locale.NewError("drill.error.unknown_phase", "value", quoteValue(c.Phase))
		case c.Rail != "" && !slices.Contains(rails, c.Rail):
			return locale.NewError("drill.error.unknown_rail", "value", quoteValue(c.Rail))
		case c.MinCount < 0 || c.MinCount > maxCushions:
			return locale.NewError("drill.error.cushion_count", "value", c.MinCount, "max", maxCushions)
		case c.MaxCount != nil && *c.MaxCount < c.MinCount:
			return locale.NewError("drill.error.cushion_bounds", "max", *c.MaxCount, "min", c.MinCount)
		case c.MaxCount == nil && c.MinCount == 0:
			return locale.NewError("drill.error.cushions_unbounded")
		}
	}
	return nil
}

// quoteValue quotes the start of a user's value for an error message.
func quoteValue[T ~string](value T) string { return fmt.Sprintf("%.40q", value) }
