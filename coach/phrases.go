package coach

import (
	"cmp"
	"math"

	"github.com/baize-billiards/baize/bot"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// describeProbability never rounds probability to 0% or 100%, which a few hundred samples cannot establish.
func describeProbability(probability float64) locale.Message {
	if probability < 0.005 {
		return locale.NewMessage("coach.percent_under_one")
	}
	return locale.NewMessage("coach.percent", "percent", min(100*probability, 99))
}

func describeLength(metres float64) locale.Message {
	switch mm := math.Abs(metres) * 1000; {
	case mm < 0.75:
		return locale.NewMessage("coach.length.half_millimetre")
	case mm < 60:
		return locale.NewMessage("coach.length.millimetres", "length", mm)
	default:
		return locale.NewMessage("coach.length.centimetres", "length", mm/10)
	}
}

func describeCushionCount(count int) locale.Message {
	if count == 0 {
		return locale.NewMessage("coach.cushions_none")
	}
	return locale.NewMessage("coach.cushions", "count", count)
}

// getSideID returns the catalog's term of coach.side for an offset or angle that is positive to the left.
func getSideID(leftward float64) string {
	if leftward > 0 {
		return "left"
	}
	return "right"
}

// getSpinIDs returns the catalog's terms of coach.spin, in game's terminology, for the directions of shot's vertical and horizontal tip offsets.
func getSpinIDs(game rules.Game, shot physics.Shot) (vertical, horizontal string) {
	low, high := "draw", "follow"
	if game.Traits().SpinTerms == rules.BritishSpinTerms {
		low, high = "screw", "top"
	}
	if shot.Top < 0 {
		return low, getSideID(-shot.Side)
	}
	return high, getSideID(-shot.Side)
}

// minTipOffset is the offset, in radii, below which a stroke counts as having no spin on that axis.
const minTipOffset = 0.07

// DescribeTipOffset names shot's spin in game's terminology, such as "draw and a touch of left side" or "centre ball".
func DescribeTipOffset(game rules.Game, shot physics.Shot) locale.Message {
	var spins []locale.Message
	addSpin := func(spin string, offset float64) {
		switch size := math.Abs(offset); {
		case size > 0.38:
			spins = append(spins, locale.NewMessage("coach.tip.heavy", "spin", spin))
		case size >= 0.2:
			spins = append(spins, locale.NewMessage("coach.tip.medium", "spin", spin))
		case size >= minTipOffset:
			spins = append(spins, locale.NewMessage("coach.tip.light", "spin", spin))
		}
	}
	vertical, horizontal := getSpinIDs(game, shot)
	addSpin(vertical, shot.Top)
	addSpin(horizontal, shot.Side)
	if len(spins) == 0 {
		return locale.NewMessage("coach.tip.centre")
	}
	return locale.NewMessage("coach.tip.spins", "spins", spins)
}

// getDefiniteTerm returns the ball at index as a "ball" term that reads "the red" for any of snooker's reds.
func (ss *strokeSimulator) getDefiniteTerm(index int) rules.Ball {
	if rules.Reds.HasBall(ss.getBallID(index)) {
		return rules.Red
	}
	return ss.getBallID(index)
}

// getIndefiniteTerm returns one "ball" term for all of snooker's reds, so that titles which read "a red" compare equal.
func (ss *strokeSimulator) getIndefiniteTerm(index int) rules.Ball {
	if rules.Reds.HasBall(ss.getBallID(index)) {
		return rules.Red1
	}
	return ss.getBallID(index)
}

// potTitleCodes holds the catalog entries for the titles of indirect pots.
var potTitleCodes = map[bot.Kind]string{
	bot.Bank: "coach.title.bank", bot.Kick: "coach.title.kick", bot.Combination: "coach.title.combination", bot.Carom: "coach.title.carom",
}

// describePlan returns plan's title, a noun phrase.
func (ss *strokeSimulator) describePlan(plan bot.Plan) locale.Message {
	if plan.Ball != bot.NoBall {
		return locale.NewMessage(cmp.Or(potTitleCodes[plan.Kind], "coach.title.direct"), "ball", ss.getDefiniteTerm(plan.Ball), "pocket", plan.Pocket)
	}
	switch trial := ss.playStroke(plan.Stroke); {
	case plan.Kind == bot.Break:
		return locale.NewMessage("coach.title.break")
	case plan.Kind == bot.PushOut:
		return locale.NewMessage("coach.title.push_out")
	case trial.firstHitIndex == bot.NoBall && plan.Kind == bot.Safety:
		return locale.NewMessage("coach.title.safety")
	case trial.firstHitIndex == bot.NoBall:
		return locale.NewMessage("coach.title.point")
	case trial.kickCount > 0 && plan.Kind == bot.Safety:
		return locale.NewMessage("coach.title.safety_by_cushions", "cushions", describeCushionCount(trial.kickCount), "ball", ss.getIndefiniteTerm(trial.firstHitIndex))
	case trial.kickCount > 0:
		return locale.NewMessage("coach.title.point_by_cushions", "cushions", describeCushionCount(trial.kickCount), "ball", ss.getDefiniteTerm(trial.firstHitIndex))
	case plan.Kind == bot.Safety:
		return locale.NewMessage("coach.title.safety_off_ball", "ball", ss.getIndefiniteTerm(trial.firstHitIndex))
	default:
		return ss.describeHit(trial)
	}
}

// describeHit returns a noun phrase for the thickness and side of trial's first hit.
func (ss *strokeSimulator) describeHit(trial *strokeResult) locale.Message {
	ball, side := ss.getDefiniteTerm(trial.firstHitIndex), getSideID(trial.hitOffset)
	switch fullness := 1 - math.Abs(trial.hitOffset)/(2*ss.table.BallRadius); {
	case fullness > 0.87:
		return locale.NewMessage("coach.hit.full", "ball", ball)
	case fullness > 0.62:
		return locale.NewMessage("coach.hit.thick", "ball", ball, "side", side)
	case fullness > 0.37:
		return locale.NewMessage("coach.hit.half", "ball", ball, "side", side)
	}
	return locale.NewMessage("coach.hit.thin", "ball", ball, "side", side)
}
