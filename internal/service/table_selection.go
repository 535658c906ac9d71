package service

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/jsonstream"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
)

// buildTable builds the selected table. If Base is empty, the overrides apply to the default table.
func buildTable(selection api.TableSelection) (*physics.Table, error) {
	selection.Base = cmp.Or(selection.Base, physics.DefaultTable)
	spec, err := resolveSpec(&selection, physics.Spec{})
	if err != nil {
		return nil, err
	}
	return physics.NewTable(spec)
}

// ParseTableFile builds a table from a file that holds exactly one table object, such as the output of `baize fit --calibrate`.
func ParseTableFile(file io.Reader) (*physics.Table, error) {
	splitter := jsonstream.NewSplitter(file, api.MaxLineBytes)
	value, err := splitter.ReadValue()
	if errors.Is(err, io.EOF) {
		return nil, locale.NewError("table.file_empty")
	} else if err != nil {
		return nil, err
	}
	var selection api.TableSelection
	if err := cmp.Or(value.Err, jsoncodec.DecodeJSON(value.Text, &selection)); err != nil {
		return nil, err
	}
	if _, err := splitter.ReadValue(); !errors.Is(err, io.EOF) {
		return nil, locale.NewError("table.file_has_several_values")
	}
	return buildTable(selection)
}

// resolveSpec returns the selected table's spec. If Base is empty, the overrides apply to defaultSpec.
func resolveSpec(selection *api.TableSelection, defaultSpec physics.Spec) (spec physics.Spec, err error) {
	spec = defaultSpec
	if selection.Base != "" {
		if spec, err = physics.Standard(strings.ToLower(selection.Base)); err != nil {
			return spec, err
		}
	}
	if !selection.HasOverrides() {
		return spec, nil
	}
	return applyTableOverrides(selection, spec)
}

func applyTableOverrides(selection *api.TableSelection, spec physics.Spec) (_ physics.Spec, err error) {
	if !spec.HasPockets() && cmp.Or(selection.CornerMouth, selection.SideMouth) != nil {
		return spec, locale.NewError("table.mouth_without_pockets", "table", spec.Name)
	}
	if diameter := selection.BallDiameter; diameter != nil {
		// Scale the nose height with the ball. An explicit nose_height overrides this below.
		spec.NoseHeight *= *diameter / 2 / spec.BallRadius
		spec.BallRadius = *diameter / 2
	}
	for _, dimension := range bindDimensions(selection, &spec) {
		if *dimension.override != nil {
			*dimension.specField = **dimension.override
		}
	}
	spec.Params, err = ApplyPhysicsOverrides(spec.Params, selection.Physics)
	return spec, err
}

// dimensionBinding pairs a field of a TableSelection with the field of a Spec that it overrides.
type dimensionBinding struct {
	override  **float64
	specField *float64
}

func bindDimensions(s *api.TableSelection, spec *physics.Spec) []dimensionBinding {
	return []dimensionBinding{
		{&s.Length, &spec.Length}, {&s.Width, &spec.Width}, {&s.BallMass, &spec.BallMass}, {&s.NoseHeight, &spec.NoseHeight},
		{&s.CornerMouth, &spec.Corner.Mouth}, {&s.SideMouth, &spec.Side.Mouth},
	}
}

// newTableSelection returns the differences between spec and the standard table of the same name.
func newTableSelection(spec physics.Spec) api.TableSelection {
	selection := api.TableSelection{Base: spec.Name}
	standard, _ := physics.Standard(spec.Name) // resolveSpec rejects an unknown name.
	if spec.BallRadius != standard.BallRadius {
		selection.BallDiameter, selection.NoseHeight = new(2*spec.BallRadius), &spec.NoseHeight
	}
	standardDimensions := bindDimensions(&selection, &standard)
	for i, dimension := range bindDimensions(&selection, &spec) {
		if *dimension.specField != *standardDimensions[i].specField {
			*dimension.override = dimension.specField
		}
	}
	changed, base := listPhysicsConstants(spec.Params), listPhysicsConstants(standard.Params)
	maps.DeleteFunc(changed, func(name string, value api.Coefficient) bool { return value == base[name] })
	if len(changed) > 0 {
		selection.Physics = changed
	}
	return selection
}

// listPhysicsConstants returns every constant of params, by name.
func listPhysicsConstants(params physics.Params) api.PhysicsOverrides {
	constants := api.PhysicsOverrides{}
	for _, setting := range params.Settings() {
		if setting.Curve != nil {
			constants[setting.Name] = api.Coefficient(*setting.Curve)
		} else {
			constants[setting.Name] = api.Coefficient(physics.Constant(*setting.Number))
		}
	}
	return constants
}

// ApplyPhysicsOverrides returns params with the named constants replaced. physics.NewTable validates their ranges.
func ApplyPhysicsOverrides(params physics.Params, overrides api.PhysicsOverrides) (physics.Params, error) {
	settings := params.Settings()
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		curve := physics.Curve(overrides[name])
		i := slices.IndexFunc(settings, func(setting physics.Setting) bool { return strings.EqualFold(setting.Name, name) })
		switch {
		case i < 0:
			known := strings.Join(slices.Sorted(maps.Keys(listPhysicsConstants(params))), ", ")
			return params, locale.NewError("table.unknown_setting", "name", fmt.Sprintf("%.40q", name), "settings", known)
		case settings[i].Curve != nil:
			*settings[i].Curve = curve
		case curve.IsConstant():
			*settings[i].Number = curve.Slow
		default:
			return params, locale.NewError("table.setting_not_curve", "name", name)
		}
	}
	return params, nil
}
