package physics

import (
	"cmp"
	"strings"

	"github.com/baize-billiards/baize/errcode"
	"github.com/baize-billiards/baize/geom"
)

// Gravity is in m/s².
const Gravity = 9.81

// Params are the constants of the cloth, the balls, the cushions and the cue.
type Params struct {
	SlideFriction      float64 `json:"slide_friction"`    // ball on cloth
	RollFriction       Curve   `json:"roll_friction"`     // rolling resistance, as a function of the ball's speed
	SpinDeceleration   float64 `json:"spin_deceleration"` // rad/s², of spin about the vertical
	BallRestitution    float64 `json:"ball_restitution"`
	BallFriction       Curve   `json:"ball_friction"`       // as a function of the slip speed
	CushionRestitution Curve   `json:"cushion_restitution"` // as a function of the speed normal to the cushion
	CushionFriction    float64 `json:"cushion_friction"`
	CushionSpring      float64 `json:"cushion_spring"`     // tangential restitution: fraction of the slip along the rail that is reversed
	CushionRollLoss    float64 `json:"cushion_roll_loss"`  // fraction of the roll into the cushion that is lost in an impact
	CushionTwistLoss   float64 `json:"cushion_twist_loss"` // fraction of the spin about the contact normal that is lost in an impact
	SlateRestitution   float64 `json:"slate_restitution"`
	TipRestitution     float64 `json:"tip_restitution"`
	TipFriction        float64 `json:"tip_friction"` // sets the miscue limit
	CueMass            float64 `json:"cue_mass"`     // kg
	EndMass            float64 `json:"end_mass"`     // kg; the shaft's effective end mass, or 0 for no squirt
}

// Curve is a coefficient that depends on a speed. It is Slow up to the speed Knee, and from there
// approaches Fast: Fast + (Slow-Fast)·exp(-Decay·(speed-Knee)).
type Curve struct {
	Slow  float64 `json:"slow"`
	Fast  float64 `json:"fast"`
	Decay float64 `json:"decay"` // s/m
	Knee  float64 `json:"knee"`  // m/s
}

// Constant returns the curve that has one value at every speed.
func Constant(value float64) Curve { return Curve{Slow: value, Fast: value} }

// IsConstant reports whether the curve has one value at every speed.
func (c Curve) IsConstant() bool { return c.Slow == c.Fast || c.Decay == 0 }

// At returns the coefficient at a speed in m/s.
func (c Curve) At(speed float64) float64 {
	if speed <= c.Knee || c.IsConstant() {
		return c.Slow
	}
	return c.Fast + geom.Mul(c.Slow-c.Fast, geom.Exp(geom.Mul(c.Decay, c.Knee-speed)))
}

// Setting is one of the Params under the name that files and flags use, with its allowed range.
type Setting struct {
	Name      string
	Number    *float64 // nil if the setting is a Curve
	Curve     *Curve   // nil if the setting is a Number
	Low, High float64
}

// minFriction is the lower bound of coefficients that must be positive: without cloth friction a shot would never end.
const minFriction = 1e-9

// Settings lists the parameters by name. The pointers refer to p's fields.
func (p *Params) Settings() []Setting {
	return []Setting{
		{"slide_friction", &p.SlideFriction, nil, minFriction, 10},
		{"roll_friction", nil, &p.RollFriction, minFriction, 10},
		{"spin_deceleration", &p.SpinDeceleration, nil, 0, 1e6},
		{"ball_restitution", &p.BallRestitution, nil, 0, 1},
		{"ball_friction", nil, &p.BallFriction, 0, 10},
		{"cushion_restitution", nil, &p.CushionRestitution, 0, 1},
		{"cushion_friction", &p.CushionFriction, nil, 0, 10},
		{"cushion_spring", &p.CushionSpring, nil, 0, 1},
		{"cushion_roll_loss", &p.CushionRollLoss, nil, 0, 1},
		{"cushion_twist_loss", &p.CushionTwistLoss, nil, 0, 1},
		{"slate_restitution", &p.SlateRestitution, nil, 0, 0.99}, // at 1 a ball would bounce for ever
		{"tip_restitution", &p.TipRestitution, nil, 0, 1},
		{"tip_friction", &p.TipFriction, nil, minFriction, 10},
		{"cue_mass", &p.CueMass, nil, 0.01, 1e9},
		{"end_mass", &p.EndMass, nil, 0, 1},
	}
}

func (p *Params) validateSettings() error {
	for _, s := range p.Settings() {
		if err := s.validateRange(); err != nil {
			return err
		}
	}
	return nil
}

func (s Setting) validateRange() error {
	if s.Number != nil {
		return checkRange(s.Name, *s.Number, s.Low, s.High)
	}
	return cmp.Or(
		checkRange(s.Name, s.Curve.Slow, s.Low, s.High),
		checkRange(s.Name, s.Curve.Fast, s.Low, s.High),
		checkRange(s.Name+" decay", s.Curve.Decay, 0, 1000),
		checkRange(s.Name+" knee", s.Curve.Knee, 0, 1000),
	)
}

// checkRange returns an error that includes name if value is NaN or outside [low, high].
func checkRange(name string, value, low, high float64) error {
	if value >= low && value <= high {
		return nil
	}
	params := []any{"name", name, "value", value, "low", low, "high", high, "quantity", strings.ReplaceAll(name, " ", "_")}
	if low == minFriction {
		return errcode.NewError("physics.not_positive", "%v is %v; it must be above zero (from %v to %[4]v)", params...)
	}
	return errcode.NewError("physics.out_of_range", "%v is %v; it must be from %v to %[4]v", params...)
}
