package drill

import (
	"cmp"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

// describeContactCount returns a phrase such as "2 cushions" or "the foot cushion twice".
func (c *CushionRequirement) describeContactCount(count int) locale.Message {
	switch {
	case c.Rail == "" && count == 0:
		return locale.NewMessage("drill.contacts.none")
	case c.Rail == "":
		return locale.NewMessage("drill.contacts.count", "count", count)
	case count == 0:
		return locale.NewMessage("drill.contacts.rail_none", "rail", string(c.Rail))
	case count == 2:
		return locale.NewMessage("drill.contacts.rail_twice", "rail", string(c.Rail))
	}
	return locale.NewMessage("drill.contacts.rail_count", "rail", string(c.Rail), "count", count)
}

// describeBounds returns a phrase such as "2 cushions or more".
func (c *CushionRequirement) describeBounds() locale.Message {
	minContacts := c.describeContactCount(c.MinCount)
	switch {
	case c.MaxCount == nil && c.MinCount == 1 && c.Rail != "":
		return locale.NewMessage("drill.rail." + string(c.Rail))
	case c.MaxCount == nil:
		return locale.NewMessage("drill.bounds.at_least", "contacts", minContacts)
	case *c.MaxCount == 0, *c.MaxCount == c.MinCount && c.Rail != "":
		return minContacts
	case *c.MaxCount == c.MinCount:
		return locale.NewMessage("drill.bounds.exactly", "contacts", minContacts)
	case c.MinCount == 0:
		return locale.NewMessage("drill.bounds.at_most", "contacts", c.describeContactCount(*c.MaxCount))
	case c.Rail != "":
		return locale.NewMessage("drill.bounds.rail_range", "rail", string(c.Rail), "min", c.MinCount, "count", *c.MaxCount)
	}
	return locale.NewMessage("drill.bounds.range", "min", c.MinCount, "count", *c.MaxCount)
}

// getCodeSuffix returns the last part of the code of a sentence that has a catalog entry for each phase.
func (p ShotPhase) getCodeSuffix() string {
	return strings.ReplaceAll(cmp.Or(string(p), "any"), "-", "_")
}

// DescribeGoal returns one sentence for each requirement of the drill's goal.
func (ex Exercise) DescribeGoal() (text locale.Text) {
	g, cueBall := &ex.Drill.Goal, ex.DescribeBall("")
	if g.Hit != "" && (len(ex.IDs) > 2 || len(g.Pots) == 0) {
		text = append(text, locale.NewMessage("drill.goal.hit", "ball", ex.DescribeBall(g.Hit)))
	}
	for _, pot := range g.Pots {
		if pot.Pocket == nil {
			text = append(text, locale.NewMessage("drill.goal.pot", "ball", ex.DescribeBall(pot.Ball)))
		} else {
			text = append(text, locale.NewMessage("drill.goal.pot_in_pocket", "ball", ex.DescribeBall(pot.Ball), "pocket", *pot.Pocket))
		}
	}
	if len(g.Touch) > 0 {
		text = append(text, locale.NewMessage("drill.goal.touch", "ball", cueBall, "targets", ex.DescribeBalls(g.Touch)))
	}
	for _, c := range g.Cushions {
		text = append(text, locale.NewMessage("drill.goal.cushions."+c.Phase.getCodeSuffix(), "ball", ex.DescribeBall(c.Ball), "bounds", c.describeBounds()))
	}
	if g.Zone != nil {
		text = append(text, locale.NewMessage("drill.goal.zone", "ball", ex.DescribeBall(g.Zone.Ball)))
	}
	if len(g.Safety) > 0 {
		text = append(text, locale.NewMessage("drill.goal.safety", "ball", cueBall, "targets", ex.DescribeBalls(g.Safety)))
	}
	switch g.Flight {
	case Jump:
		text = append(text, locale.NewMessage("drill.goal.jump", "ball", cueBall))
	case NoJump:
		text = append(text, locale.NewMessage("drill.goal.no_jump"))
	}
	if len(g.Avoid) > 0 {
		text = append(text, locale.NewMessage("drill.goal.avoid", "targets", ex.DescribeBalls(g.Avoid)))
	}
	return text
}
