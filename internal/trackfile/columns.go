package trackfile

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/baize-billiards/baize/internal/tabular"
)

// columnSpec defines a required column of a table of samples.
type columnSpec struct {
	name           string
	headingPattern *regexp.Regexp     // matches alternative headings; its only capture group is the unit
	divisors       map[string]float64 // by unit; converts to seconds or metres
}

const (
	timeUnits   = `s|secs?|seconds?|ms|msec|millis|milliseconds?|[uµn]s|min|frames?`
	lengthUnits = `m|cm|mm|in|ft|metres|meters|inches|px|pixels?|norm|normali[sz]ed|pct`
	// unitPrefix separates a name from its unit, as in "t_ms", "t/ms", "t in ms" and "tMs".
	unitPrefix = `(?: in |[ _/,.]*)`
)

var (
	secondDivisors = map[string]float64{
		"s": 1, "sec": 1, "secs": 1, "second": 1, "seconds": 1, "ms": 1e3, "msec": 1e3, "millis": 1e3, "milliseconds": 1e3, "us": 1e6, "µs": 1e6, "ns": 1e9,
	}
	metreDivisors = map[string]float64{"m": 1, "metres": 1, "meters": 1, "cm": 100, "mm": 1000, "in": 1 / 0.0254, "inches": 1 / 0.0254, "ft": 1 / 0.3048}

	shotColumn = newColumnSpec("shot", `shot[ _]?(?:id|no\.?|number)()`, nil)
	ballColumn = newColumnSpec("ball", `ball[ _]?(?:id|no\.?|number|name|colou?r)()`, nil)
	timeColumn = newColumnSpec("t", `(?:t|time|time[ _]?stamp|elapsed(?:[ _]time)?|zeit|)`+unitPrefix+`(`+timeUnits+`)?`, secondDivisors)
	xColumn    = newColumnSpec("x", `(?:(?:pos|position|centre|center)[ _.]?x|x(?:[ _.]?pos(?:ition)?)?)`+unitPrefix+`(`+lengthUnits+`)?`, metreDivisors)
	yColumn    = newColumnSpec("y", `(?:(?:pos|position|centre|center)[ _.]?y|y(?:[ _.]?pos(?:ition)?)?)`+unitPrefix+`(`+lengthUnits+`)?`, metreDivisors)

	bracketedUnit = regexp.MustCompile(`\s*[(\[]\s*([^()\[\]]*?)\s*[)\]]$`)
	knownUnit     = regexp.MustCompile(`^(` + timeUnits + `|` + lengthUnits + `)$`)
)

func newColumnSpec(name, pattern string, divisors map[string]float64) columnSpec {
	return columnSpec{name, regexp.MustCompile(`^(?:` + pattern + `)$`), divisors}
}

// findColumn returns the index of the matching column and the unit in its heading. An exact match of name takes precedence over
// headingPattern.
func (s columnSpec) findColumn(table *tabular.Table) (index int, unit string, err error) {
	index, err = table.FindColumn(s.name)
	hasExactMatch, hasFrameColumn := err == nil, false
	for i, heading := range table.Columns {
		heading = strings.ToLower(strings.TrimLeft(heading, "# "))
		match := s.headingPattern.FindStringSubmatch(bracketedUnit.ReplaceAllString(heading, ""))
		switch {
		case s.name == timeColumn.name && strings.HasPrefix(heading, "frame"):
			hasFrameColumn = true
		case match == nil || match[0] == "" || hasExactMatch && i != index:
		case err == nil && i != index:
			return 0, "", fmt.Errorf("the columns %.40q and %.40q both match %s: rename one", table.Columns[index], table.Columns[i], s.name)
		default:
			index, unit, err = i, match[1], nil
			if bracketed := bracketedUnit.FindStringSubmatch(heading); bracketed != nil {
				unit = bracketed[1]
			}
		}
	}
	if err != nil && hasFrameColumn {
		err = fmt.Errorf("%w; frame numbers are not times: divide them by the frame rate, and name that column t", err)
	}
	return index, unit, err
}

// numericColumn holds a column's values, in seconds or metres.
type numericColumn struct {
	index  int
	values []float64
}

// readColumn reads and converts the column. The unit comes from the values' suffix, else the heading, else a row of units below it.
func (s columnSpec) readColumn(table *tabular.Table) (column numericColumn, err error) {
	var headingUnit string
	if column.index, headingUnit, err = s.findColumn(table); err != nil {
		return column, err
	}
	if column.values, err = table.ParseNumbers(column.index); err != nil {
		return column, err
	}
	rowUnit := knownUnit.FindString(strings.ToLower(strings.Trim(table.Rows[0].GetText(column.index), "()[] ")))
	unit := cmp.Or(strings.ToLower(table.GetColumnUnit(column.index)), headingUnit, rowUnit)
	if unit == "" {
		return column, nil
	}
	divisor, isKnown := s.divisors[unit]
	if !isKnown {
		return column, fmt.Errorf("the column %.40q has the unknown unit %.20q; times must be in s or ms, and positions in m, cm, mm, in or ft", table.Columns[column.index], unit)
	}
	for i := range column.values {
		column.values[i] /= divisor
	}
	return column, nil
}
