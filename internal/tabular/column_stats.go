package tabular

import (
	"regexp"
	"slices"
)

const maxDistinctTexts = 100

var compactDatePattern = regexp.MustCompile(`^(19|20)\d\d(0[1-9]|1[012])(\d\d)?$`) // 202401 or 20240131

// columnStats summarises one column's cells. Rows without any number, such as titles and footnotes, are excluded.
type columnStats struct {
	heading       string       // "" if the file has no header
	unit          string       // the unit shared by all numbers, or ""
	requiredMarks decimalMarks // the decimal marks that its numbers require
	distinctTexts []string     // at most maxDistinctTexts
	previousValue float64

	rowCount, numberCount, quantityCount, wordCount int // a quantity is a number with a unit
	dateCount, incrementCount                       int // numbers that are a year or date; numbers equal to previousValue+1
	isZeroPadded                                    bool
}

func computeColumnStats(rows []Row, headings []string) []columnStats {
	columns, rowCount := make([]columnStats, len(headings)), 0
	for _, row := range rows {
		if slices.ContainsFunc(row.cells, func(c cell) bool { return c.parseNumber().validMarks != 0 }) {
			rowCount++
			for i, c := range row.cells[:min(len(row.cells), len(columns))] {
				columns[i].addCell(c.text, c.parseNumber())
			}
		}
	}
	for i, heading := range headings {
		columns[i].heading, columns[i].rowCount = heading, rowCount
	}
	return columns
}

func (c *columnStats) addCell(text string, n parsedNumber) {
	if text != "" && len(c.distinctTexts) < maxDistinctTexts && !slices.Contains(c.distinctTexts, text) {
		c.distinctTexts = append(c.distinctTexts, text)
	}
	if n.validMarks == 0 {
		c.wordCount += convertBoolToInt(!isPlaceholder(text))
		return
	}
	if n.validMarks != bothMarks {
		c.requiredMarks |= n.validMarks
	}
	if c.numberCount+c.quantityCount == 0 {
		c.unit = n.unit
	} else if n.unit != c.unit {
		c.unit = ""
	}
	c.isZeroPadded = c.isZeroPadded || len(text) > 1 && text[0] == '0' && isAllDigits(text)
	c.incrementCount += convertBoolToInt(c.numberCount > 0 && n.pointValue == c.previousValue+1)
	c.dateCount += convertBoolToInt(isYear(text) || c.dateCount == c.numberCount && compactDatePattern.MatchString(text))
	c.numberCount += convertBoolToInt(n.isUnitless())
	c.quantityCount += convertBoolToInt(!n.isUnitless())
	c.previousValue = n.pointValue
}

func (c columnStats) isNumeric() bool {
	return c.numberCount > 0 && c.numberCount >= c.wordCount+c.quantityCount
}
func (c columnStats) isText() bool     { return !c.isNumeric() && c.wordCount+c.quantityCount > 0 }
func (c columnStats) isConstant() bool { return len(c.distinctTexts) == 1 && c.rowCount > 1 }

func convertBoolToInt(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
