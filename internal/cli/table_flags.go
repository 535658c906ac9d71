package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/physics"
)

// tableFlags set the default table and the physics overrides for input lines.
type tableFlags struct {
	Table string   `default:"pool-9ft" placeholder:"NAME|FILE" help:"The default table: pool-7ft, pool-8ft, pool-9ft, snooker, carom, or a file that holds a table object."`
	Set   []string `sep:"none" placeholder:"KEY=VALUE" help:"Override a physics constant on every line, as in --set slide_friction=0.18."`
}

// newRunnerFactory validates the flags, and returns a function that creates runners configured by them.
func (f *tableFlags) newRunnerFactory() (func() *service.SimulationRunner, error) {
	table, err := readTable(f.Table)
	if err != nil {
		return nil, err
	}
	overrides, err := parsePhysicsOverrides(f.Set, table.Spec)
	if err != nil {
		return nil, fmt.Errorf("--set: %w", err)
	}
	return func() *service.SimulationRunner { return service.NewSimulationRunner(table.Spec, overrides) }, nil
}

// parsePhysicsOverrides parses the KEY=VALUE pairs of --set, and validates them by building a table from spec.
func parsePhysicsOverrides(pairs []string, spec physics.Spec) (api.PhysicsOverrides, error) {
	overrides := api.PhysicsOverrides{}
	for _, pair := range pairs {
		name, text, _ := strings.Cut(pair, "=")
		var value api.Coefficient
		if number, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(number) {
			value = api.Coefficient(physics.Constant(number))
		} else if jsoncodec.DecodeJSON([]byte(text), &value) != nil {
			return nil, fmt.Errorf(`%s is %q; it must be a number, or a curve such as {"slow":0.1,"fast":0.03,"decay":1}`, name, text)
		}
		overrides[name] = value
	}
	var err error
	if spec.Params, err = service.ApplyPhysicsOverrides(spec.Params, overrides); err != nil {
		return nil, err
	}
	_, err = physics.NewTable(spec)
	return overrides, err
}

// readTable builds the table for a --table value: a standard table's name, or the path of a JSON table object.
func readTable(nameOrFile string) (*physics.Table, error) {
	if name := strings.ToLower(nameOrFile); slices.Contains(physics.TableNames(), name) {
		return physics.StandardTable(name)
	}
	f, err := os.Open(nameOrFile)
	if errors.Is(err, fs.ErrNotExist) {
		_, err = physics.Standard(nameOrFile)
		return nil, fmt.Errorf("--table: %w, and no file has that name", err)
	} else if err != nil {
		return nil, fmt.Errorf("--table: %w", err)
	}
	defer f.Close()
	table, err := service.ParseTableFile(f)
	if err != nil {
		return nil, fmt.Errorf("--table %s: %w", nameOrFile, err)
	}
	return table, nil
}
