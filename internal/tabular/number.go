package tabular

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// decimalMarks is a bit set of decimal separators.
type decimalMarks uint8

const (
	decimalPoint decimalMarks = 1 << iota
	decimalComma
	bothMarks = decimalPoint | decimalComma
)

// parsedNumber holds a cell's value under each decimal mark.
type parsedNumber struct {
	validMarks             decimalMarks // the marks under which the text is a number; 0 if it is none
	pointValue, commaValue float64
	unit                   string // the text after the digits
	hasStatusFlag          bool   // unit may be a status flag
}

const maxNumberBytes = 400 // exceeds the longest float64 in decimal; bounds the cost of the regular expressions

var (
	digitGroupsPattern = regexp.MustCompile(`^[1-9](\d?\d?([,. ']\d{3})+|\d?(,\d\d)+,\d{3})$`) // 1,234,567, or India's 12,34,567
	footnotePattern    = regexp.MustCompile(`(\s*(\[(\d+|[a-lo-rt-z]|[a-z]+ \w+)\]|[*†‡]))+$`) // but [m] and [s] are units
	statusFlagPattern  = regexp.MustCompile(`\d ([bcdefprsuz]{1,3}|n)$`)                       // Eurostat's, such as p for provisional
	// Percent and currency signs, including R$ and US$.
	currencyPattern = regexp.MustCompile(`^ *(USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|SEK|NOK|DKK|PLN|kr\.?|Rs) *$|[A-Z]*\$|[%\p{Sc}]`)
	signsByPrefix   = map[string]float64{"": 1, "+": 1, "-": -1}
)

func (n parsedNumber) isUnitless() bool {
	return n.validMarks != 0 && (n.unit == "" || n.hasStatusFlag)
}

// isAmbiguous reports whether the value depends on the decimal mark, as for 1,234 and 1.234.
func (n parsedNumber) isAmbiguous() bool {
	return n.validMarks == bothMarks && n.pointValue != n.commaValue
}

// selectValue returns the value under the allowed decimal marks, preferring the point, or NaN if the text is invalid under them.
func (n parsedNumber) selectValue(allowedMarks decimalMarks) float64 {
	return [...]float64{math.NaN(), n.pointValue, n.commaValue, n.pointValue}[n.validMarks&allowedMarks]
}

func (c cell) parseNumber() parsedNumber {
	n := parseNumber(c.text)
	if c.isJSONNumber && n.validMarks != 0 {
		n.validMarks, n.commaValue = bothMarks, n.pointValue
	}
	return n
}

// isNumber reports whether c holds a number without a unit.
func (c cell) isNumber() bool { return c.parseNumber().isUnitless() }

// parseNumber parses a number in spreadsheet notation, such as 1.250,5 €, 12%, 5- or ($5).
func parseNumber(text string) parsedNumber {
	if len(text) > maxNumberBytes || !strings.ContainsFunc(text, unicode.IsDigit) {
		return parsedNumber{}
	}
	if utf8.RuneCountInString(text) < len(text) {
		text = strings.Map(normalizeRune, width.Fold.String(text))
	}
	if strings.TrimRight(text, "]*†‡") != text {
		text = footnotePattern.ReplaceAllString(text, "")
	}
	start, end := strings.IndexFunc(text, isDigit), strings.LastIndexFunc(text, isDigit)+1
	if start < 0 || strings.ContainsAny(text[:start], "aeiou") { // fast path for labels
		return parsedNumber{}
	}
	if start > 0 && (text[start-1] == '.' || text[start-1] == ',') {
		start--
	}
	sign, unit := parseAffixes(text[:start], text[end:])
	if sign == 0 {
		return parsedNumber{}
	}
	pointValue, isValidWithPoint := parseDigits(text[start:end], ".")
	commaValue, isValidWithComma := parseDigits(text[start:end], ",")
	validMarks := decimalMarks(convertBoolToInt(isValidWithPoint))*decimalPoint | decimalMarks(convertBoolToInt(isValidWithComma))*decimalComma
	return parsedNumber{validMarks, sign * pointValue, sign * commaValue, unit, unit != "" && statusFlagPattern.MatchString(text)}
}

func isDigit(r rune) bool { return r >= '0' && r <= '9' }

// normalizeRune maps typographic signs and spaces to ASCII, and drops format characters.
func normalizeRune(r rune) rune {
	switch {
	case r == '−' || r == '–':
		return '-'
	case r == '’':
		return '\''
	case unicode.IsSpace(r):
		return ' '
	case unicode.Is(unicode.Cf, r): // such as marks of writing direction
		return -1
	}
	return r
}

// parseAffixes parses the text before and after the digits. sign is 0 if that text is invalid for a number.
func parseAffixes(prefix, suffix string) (sign float64, unit string) {
	if prefix == "" && suffix == "" {
		return 1, ""
	}
	// Spreadsheets keep a number as text with '12 or ="12".
	if prefix = strings.TrimPrefix(prefix, "'"); strings.HasPrefix(prefix, `="`) {
		prefix, suffix = prefix[2:], strings.TrimSuffix(suffix, `"`)
	}
	prefix = strings.TrimSpace(currencyPattern.ReplaceAllString(prefix, ""))
	suffix = strings.TrimSpace(currencyPattern.ReplaceAllString(suffix, ""))
	switch {
	case prefix == "(" && suffix == ")", prefix == "" && suffix == "-":
		return -1, ""
	case suffix == "." || suffix == "," || suffix == ",-" || suffix == ".-": // a whole number or price
		suffix = ""
	case strings.ContainsAny(suffix, ",;|\t"):
		return 0, ""
	}
	return signsByPrefix[prefix], suffix
}

// parseDigits parses digits with optional grouping, fraction and exponent, given the decimal mark.
func parseDigits(text, decimal string) (float64, bool) {
	integerPart, fraction, _ := strings.Cut(text, decimal)
	if i := len(integerPart) - 4; i > 0 && integerPart[i] < '0' && digitGroupsPattern.MatchString(integerPart) {
		text = strings.ReplaceAll(integerPart, integerPart[i:i+1], "") + "." + fraction
	} else if !isAllDigits(integerPart) && strings.Trim(integerPart, "0123456789eE+-") != "" {
		return 0, false
	}
	value, err := strconv.ParseFloat(strings.Replace(text, decimal, ".", 1), 64)
	return value, err == nil
}

func isAllDigits(text string) bool { return strings.TrimLeftFunc(text, isDigit) == "" }

var placeholders = strings.Split(",n/a,na,n.a,nan,null,nil,none,inf,infinity,∞,unknown,missing,no data,tbd,true,false", ",")

// isPlaceholder recognises missing-value markers, booleans, Eurostat's ": c", and spreadsheet errors such as #DIV/0!
func isPlaceholder(text string) bool {
	return slices.Contains(placeholders, strings.ToLower(strings.Trim(text, "-–—?.#+*…:"))) ||
		strings.HasPrefix(text, ": ") || text[0] == '#' && strings.ContainsAny(text[len(text)-1:], "!?")
}
