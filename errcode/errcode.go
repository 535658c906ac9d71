// Package errcode gives an error a message code, for the packages below locale, which must not link the catalogs.
// locale.DescribeError converts such an error to its catalog entry.
package errcode

import "fmt"

// Error is an English error that also has a catalog entry.
type Error struct {
	Code           string
	NamesAndValues []any // the entry's parameters, as alternating names and values
	format         string
}

// NewError returns an *Error. Its English text is format applied to the values of namesAndValues, in order.
func NewError(code, format string, namesAndValues ...any) error {
	return &Error{code, namesAndValues, format}
}

func (e *Error) Error() string {
	var values []any
	for i := 1; i < len(e.NamesAndValues); i += 2 {
		values = append(values, e.NamesAndValues[i])
	}
	return fmt.Sprintf(e.format, values...)
}
