package main

import (
	"fmt"
	"go/constant"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// The public packages are independent of the client, so they carry no //ts: directives. These tables describe their types that have a
// custom JSON encoding, by qualified name.
var (
	// inlineTypes are written at each use, without a declaration.
	inlineTypes = map[string]string{
		"locale.Text":    "string",
		"locale.Params":  "Record<string, unknown>",
		"time.Time":      "string",
		"jsontext.Value": "unknown",
	}
	// declaredTypes hold what would be the argument of a //ts:type directive.
	declaredTypes = map[string]string{
		"rules.Player":    "0 | 1 | null",
		"rules.BallSet":   "string[]",
		"rules.ChoiceSet": "rules.Choice[]",
		"rules.Game":      "string", // The client names no game.
	}
	// enumFormatters cover the integer types that are encoded as their names.
	enumFormatters = map[string]func(*types.Named) string{
		"rules.Choice":        formatEnumUnion[rules.Choice],
		"rules.Group":         formatEnumUnion[rules.Group],
		"rules.PlacementZone": formatEnumUnion[rules.PlacementZone],
		"rules.Requirement":   formatEnumUnion[rules.Requirement],
		"physics.PocketID":    formatEnumUnion[physics.PocketID],
	}
)

// formatQualifiedName returns a name such as "rules.Choice".
func formatQualifiedName(t *types.Named) string { return types.TypeString(t, (*types.Package).Name) }

// formatEnumUnion returns the union of the JSON names of t's constants.
func formatEnumUnion[T interface {
	~uint8
	fmt.Stringer
}](t *types.Named) string {
	var names []string
	for _, c := range listConstants(t) {
		value, _ := constant.Uint64Val(c.Val())
		if name := T(value).String(); name != "" {
			names = append(names, strconv.Quote(name))
		}
	}
	slices.Sort(names)
	return strings.Join(slices.Compact(names), " | ")
}
