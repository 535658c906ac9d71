package rules

import "github.com/baize-billiards/baize/locale"

// citation is a reference to an official rule: the catalog entry of its rule book, and its number there. The zero value is no citation.
type citation struct{ code, number string }

func citeWPA(number string) citation   { return citation{"citation.wpa", number} }
func citeWPBSA(number string) citation { return citation{"citation.wpbsa_section_3", number} }
func citeUMB(number string) citation   { return citation{"citation.umb", number} }

func (c citation) buildMessage() locale.Message { return locale.NewMessage(c.code, "number", c.number) }

// citationTable maps each foul to the official rule that it breaks.
type citationTable [foulKindCount]citation

var wpaCitations = citationTable{
	Scratch: citeWPA("3.1"), CueBallOff: citeWPA("3.1"), WrongBall: citeWPA("3.2"), NoHit: citeWPA("3.3"), NoRail: citeWPA("3.3"),
	BallOff: citeWPA("3.5"), DoubleHit: citeWPA("3.7"), KitchenBall: citeWPA("3.11"), SlowPlay: citeWPA("3.14"), WeakBreak: citeWPA("5.3"),
}

var penaltyRule, missRule = citeWPBSA("11"), citeWPBSA("14")

var wpbsaCitations = citationTable{
	WrongBall: penaltyRule, SimultaneousHit: penaltyRule, DoubleHit: penaltyRule, Jump: penaltyRule, NoHit: penaltyRule,
	Scratch: penaltyRule, CueBallOff: penaltyRule, BallOff: penaltyRule, WrongPot: penaltyRule, SlowPlay: penaltyRule,
	PushStroke: citeWPBSA("8"), FreeBallSnooker: citeWPBSA("12"),
}

var umbFoulRule, umbOpeningRule = citeUMB("41"), citeUMB("23")

var umbCitations = citationTable{
	BallOff: umbFoulRule, DoubleHit: umbFoulRule, PushStroke: umbFoulRule, IntoCushion: umbFoulRule, CushionPush: umbFoulRule,
	IllegalOpening: umbOpeningRule,
}
