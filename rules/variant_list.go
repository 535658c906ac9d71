package rules

// The built-in games.
const (
	Casual Game = iota
	Bar
	EightBall
	NineBall
	Snooker
	ThreeCushion
)

func init() { // An initializer of variants would refer to itself through the variants' functions.
	variants = []*Variant{
		Casual: &casualVariant, Bar: &barVariant, EightBall: &eightBallVariant, NineBall: &nineBallVariant,
		Snooker: &snookerVariant, ThreeCushion: &threeCushionVariant,
	}
}
