package api

import (
	"cmp"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"fmt"

	"github.com/baize-billiards/baize/locale"
)

// TableSelection is the name of a standard table, or overrides to one. The zero value selects the default table.
//
//ts:type string | TableOverrides
type TableSelection TableOverrides

// TableOverrides is the object form of a TableSelection. Omitted fields keep the values of the base table.
type TableOverrides struct {
	Base         string           `json:"base,omitzero"`
	Length       *float64         `json:"length,omitzero"`
	Width        *float64         `json:"width,omitzero"`
	BallDiameter *float64         `json:"ball_diameter,omitzero"`
	BallMass     *float64         `json:"ball_mass,omitzero"`
	NoseHeight   *float64         `json:"nose_height,omitzero"`
	CornerMouth  *float64         `json:"corner_mouth,omitzero"`
	SideMouth    *float64         `json:"side_mouth,omitzero"`
	Physics      PhysicsOverrides `json:"physics,omitzero"`
}

// PhysicsOverrides maps the names of physical constants to replacement values.
//
//ts:type Record<string, Coefficient>
type PhysicsOverrides map[string]Coefficient

// Coefficient is a constant, or the curve of a speed-dependent coefficient.
//
//ts:type number | { slow: number; fast: number; decay: number; knee?: number }
type Coefficient struct {
	Slow  float64 `json:"slow"`
	Fast  float64 `json:"fast"`
	Decay float64 `json:"decay"` // s/m
	Knee  float64 `json:"knee"`  // m/s
}

// UnmarshalJSONFrom reads a name or an object.
func (s *TableSelection) UnmarshalJSONFrom(decoder *jsontext.Decoder) error {
	switch decoder.PeekKind() {
	case '"':
		*s = TableSelection{}
		if err := json.UnmarshalDecode(decoder, &s.Base); err != nil || s.Base != "" {
			return err
		}
	case '{', 'n':
		return unmarshalNested(decoder, (*TableOverrides)(s))
	default:
		if err := decoder.SkipValue(); err != nil {
			return err
		}
	}
	return locale.NewError("table.not_name_or_object")
}

// unmarshalNested decodes the next value into v. Wrapping the error keeps it apart from the decoder's own, so it counts as an invalid value.
func unmarshalNested(decoder *jsontext.Decoder, v any) error {
	value, err := decoder.ReadValue()
	if err != nil {
		return err
	}
	if err := json.Unmarshal(value, v, decoder.Options()); err != nil {
		return fmt.Errorf("%w", err)
	}
	return nil
}

// MarshalJSON writes only the base table's name if there are no overrides, and otherwise an object.
func (s TableSelection) MarshalJSON() ([]byte, error) {
	if s.Base != "" && !s.HasOverrides() {
		return json.Marshal(s.Base)
	}
	return json.Marshal(TableOverrides(s), json.Deterministic(true))
}

// HasOverrides reports whether any field other than Base is set.
func (s *TableSelection) HasOverrides() bool {
	return len(s.Physics) > 0 || cmp.Or(s.Length, s.Width, s.BallDiameter, s.BallMass, s.NoseHeight, s.CornerMouth, s.SideMouth) != nil
}

// UnmarshalJSONFrom reads a number or a curve.
func (c *Coefficient) UnmarshalJSONFrom(decoder *jsontext.Decoder) (err error) {
	var curve struct {
		Slow  *float64 `json:"slow"`
		Fast  *float64 `json:"fast"`
		Decay *float64 `json:"decay"`
		Knee  float64  `json:"knee"`
	}
	switch decoder.PeekKind() {
	case '0':
		err = unmarshalNested(decoder, &curve.Slow)
		curve.Fast, curve.Decay = curve.Slow, new(0.0)
	case '{':
		err = unmarshalNested(decoder, &curve)
	default:
		err = decoder.SkipValue()
	}
	if err != nil {
		return err
	} else if curve.Slow == nil || curve.Fast == nil || curve.Decay == nil {
		return locale.NewError("table.not_number_or_curve")
	}
	*c = Coefficient{*curve.Slow, *curve.Fast, *curve.Decay, curve.Knee}
	return nil
}

// MarshalJSON writes a number if the curve is constant, and otherwise an object.
func (c Coefficient) MarshalJSON() ([]byte, error) {
	if c.Slow == c.Fast || c.Decay == 0 {
		return json.Marshal(c.Slow)
	}
	type curveObject Coefficient // without this method
	return json.Marshal(curveObject(c))
}
