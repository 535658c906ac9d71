package study

import (
	"fmt"
	"math"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// TableSetting is a table parameter that players can adjust, with the range found on real tables.
type TableSetting struct {
	Name, GroupID      string
	Group, Label, Unit locale.Text // Unit is empty for a ratio
	Value              float64
	Standard           float64 // the value on the standard table of the same name
	Min, Max, Step     float64
}

type settingBinding struct {
	TableSetting
	value     *float64
	unitScale float64 // display units per unit of value
	// dependent is scaled with value, so that a speed curve keeps its shape and the cushion's nose its relative height on the ball.
	dependent *float64
}

func bindSettings(s *physics.Spec) []settingBinding {
	p := &s.Params
	createSetting := func(name, group string, unit locale.Text, minValue, maxValue, step float64) TableSetting {
		return TableSetting{
			Name: name, GroupID: group, Group: locale.NewText("table_setting.group." + group), Label: locale.NewText("table_setting.label." + name),
			Unit: unit, Min: minValue, Max: maxValue, Step: step,
		}
	}
	millimetres := locale.NewText("table_setting.unit.millimetres")
	bindings := []settingBinding{
		{createSetting("roll_friction", "cloth", nil, 0.002, 0.025, 0.0001), &p.RollFriction.Slow, 1, &p.RollFriction.Fast},
		{createSetting("slide_friction", "cloth", nil, 0.1, 0.4, 0.001), &p.SlideFriction, 1, nil},
		{createSetting("spin_deceleration", "cloth", locale.NewText("table_setting.unit.angular_acceleration"), 1, 30, 0.1), &p.SpinDeceleration, 1, nil},
		{createSetting("cushion_restitution", "cushions", nil, 0.5, 0.99, 0.001), &p.CushionRestitution.Slow, 1, &p.CushionRestitution.Fast},
		{createSetting("cushion_friction", "cushions", nil, 0.05, 0.4, 0.001), &p.CushionFriction, 1, nil},
		{createSetting("ball_restitution", "balls", nil, 0.8, 1, 0.001), &p.BallRestitution, 1, nil},
		{createSetting("ball_friction", "balls", nil, 0.01, 0.4, 0.001), &p.BallFriction.Slow, 1, &p.BallFriction.Fast},
		{createSetting("ball_diameter", "balls", millimetres, 45, 68, 0.05), &s.BallRadius, 2000, &s.NoseHeight},
		{createSetting("end_mass", "cue", locale.NewText("table_setting.unit.grams"), 0, 20, 0.1), &p.EndMass, 1000, nil},
	}
	if s.HasPockets() {
		// A wider range would need changes to the rest of the pocket's geometry.
		const maxNarrowing, maxWidening = 12, 4 // mm
		standard, _ := physics.Standard(s.Name)
		corner, side := math.Round(1000*standard.Corner.Mouth), math.Round(1000*standard.Side.Mouth)
		bindings = append(bindings,
			settingBinding{createSetting("corner_mouth", "pockets", millimetres, corner-maxNarrowing, corner+2*maxWidening, 0.1), &s.Corner.Mouth, 1000, nil},
			settingBinding{createSetting("side_mouth", "pockets", millimetres, side-maxNarrowing, side+maxWidening, 0.1), &s.Side.Mouth, 1000, nil})
	}
	return bindings
}

// getDisplayValue converts the value to display units, rounded to 8 decimals to remove the conversion's floating-point error.
func (binding *settingBinding) getDisplayValue() float64 {
	return math.Round(*binding.value*binding.unitScale*1e8) / 1e8
}

// ListTableSettings returns spec's settings. A speed-dependent parameter is reported at zero speed.
func ListTableSettings(spec physics.Spec) (settings []TableSetting) {
	standard, _ := physics.Standard(spec.Name)
	standardValues := map[string]float64{}
	for _, binding := range bindSettings(&standard) {
		standardValues[binding.Name] = binding.getDisplayValue()
	}
	for _, binding := range bindSettings(&spec) {
		binding.Value, binding.Standard = binding.getDisplayValue(), standardValues[binding.Name]
		settings = append(settings, binding.TableSetting)
	}
	return settings
}

// ApplyTableSetting returns spec with the TableSetting called name set to value, in display units.
func ApplyTableSetting(spec physics.Spec, name string, value float64) (physics.Spec, error) {
	for _, binding := range bindSettings(&spec) {
		if binding.Name != name {
			continue
		}
		if !(value >= binding.Min && value <= binding.Max) {
			return spec, locale.NewError("table_setting.error.range", "setting", binding.Label, "min", binding.Min, "max", binding.Max)
		}
		if value /= binding.unitScale; binding.dependent != nil && *binding.value > 0 {
			*binding.dependent = math.Round(1e8**binding.dependent*value / *binding.value) / 1e8
		}
		*binding.value = math.Round(value*1e8) / 1e8
		return spec, nil
	}
	return spec, fmt.Errorf("this table has no setting %.40q", name)
}
