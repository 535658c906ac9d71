package rules

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

// enumNames maps the values of a small enumeration to names, by index. An unnamed value has the empty string.
type enumNames[T ~uint8] struct {
	kind  string // an id of the term "enum.kind"
	names []string
}

func (e enumNames[T]) formatValue(value T) string {
	if int(value) >= len(e.names) {
		return fmt.Sprintf("%s(%d)", e.kind, uint8(value))
	}
	return e.names[value]
}

func (e enumNames[T]) parseName(name string) (T, error) {
	if i := slices.Index(e.names, strings.ToLower(name)); i >= 0 && name != "" {
		return T(i), nil
	}
	const maxListedNames = 10
	if len(e.names) > maxListedNames {
		return 0, locale.NewError("enum.unknown", "kind", e.kind, "name", fmt.Sprintf("%.40q", name))
	}
	return 0, newUnknownNameError(e.kind, name, strings.TrimPrefix(strings.Join(e.names, ", "), ", "))
}

func newUnknownNameError(kind, name, knownNames string) error {
	return locale.NewError("enum.unknown_listed", "kind", kind, "name", fmt.Sprintf("%.40q", name), "names", knownNames)
}

func (e enumNames[T]) unmarshalText(target *T, text []byte) (err error) {
	if string(text) == e.names[0] {
		*target = 0
		return nil
	}
	*target, err = e.parseName(string(text))
	return err
}

// ListNames returns the names of items, such as the balls of [BallSet.All]. The result is never nil.
func ListNames[T fmt.Stringer](items iter.Seq[T]) []string {
	names := []string{}
	for item := range items {
		names = append(names, item.String())
	}
	return names
}

func joinNames[T fmt.Stringer](items iter.Seq[T]) string { return strings.Join(ListNames(items), ", ") }
