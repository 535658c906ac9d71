package tabular

import (
	"regexp"
	"slices"

	"github.com/baize-billiards/baize/locale"
)

// Patterns of headings that indicate a column's role.
var (
	valueHeading      = regexp.MustCompile(`(?i)^((obs_)?value|valeur|valore?|wert)$`)
	amountHeading     = regexp.MustCompile(`(?i)[hw]eight|elevation|price|amount|sales|score|rating|points`)
	annotationHeading = regexp.MustCompile(`(?i)(\b|_)(flag|status|(foot)?note|comment)s?\b`)
	dimensionHeading  = regexp.MustCompile(`(?i)^(year|yr|jahr|année|an?no|año|(decimal.)?date|month|day|week|quarter|` +
		`time.?(period|stamp)|season|region|division|state|county)$`)
	codeHeading = regexp.MustCompile(`(?i:(^|[ _.])(id|code|rank|iso.?\d?)( ?\(.*\))?|^(#|n[or°]|rk|pos(ition)?|place|` +
		`(sort.?)?order|row|zip|fips|(lat|long?)(itude)?|lng|unit_mult|decimals|unnamed: 0.*)\.?)$|[a-z](Id|ID|Code)$`)
)

// constantColumnRank is the lowest rank of a value column that is guessed without a warning.
const constantColumnRank = 4

// SelectColumns returns the indexes of the columns labelName and valueName, and guesses the column for an empty name.
// labelColumn is -1 if no column is suitable.
func (t *Table) SelectColumns(labelName, valueName string) (labelColumn, valueColumn int, err error) {
	if labelColumn = -1; labelName != "" {
		if labelColumn, err = t.FindColumn(labelName); err != nil {
			return 0, 0, err
		}
	}
	if valueName != "" {
		valueColumn, err = t.FindColumn(valueName)
	} else if valueColumn = t.guessColumn("value", labelColumn, t.rankValueColumns()); valueColumn < 0 {
		err = locale.NewError("data.no_numeric_column", "columns", formatQuotedList(t.Columns))
	}
	if err == nil && labelName == "" {
		labelColumn = t.guessColumn("label", valueColumn, t.rankLabelColumns())
	}
	return labelColumn, valueColumn, err
}

// guessColumn returns the index of the first column with the highest positive rank, other than excludedColumn, or -1.
// It adds a note if the guess is uncertain.
func (t *Table) guessColumn(role string, excludedColumn int, ranks []int) int {
	if excludedColumn >= 0 {
		ranks[excludedColumn] = 0
	}
	bestColumn := slices.Index(ranks, max(1, slices.Max(ranks)))
	var alternatives []string
	for i, c := range t.stats {
		// A numeric column is not listed as an alternative to a text label column.
		if ranks[i] > 0 && i != bestColumn && (role == "value" || c.isText() || !t.stats[bestColumn].isText()) {
			alternatives = append(alternatives, t.Columns[i])
		}
	}
	if alternatives != nil {
		note := locale.NewMessage("data.guessed_column."+role, "column", quoteText(t.Columns[bestColumn]), "alternatives", formatQuotedList(alternatives))
		t.Notes = append(t.Notes, t.options.Language.Format(note))
	} else if role == "value" && bestColumn >= 0 && len(ranks) > 2 && ranks[bestColumn] < constantColumnRank {
		t.Notes = append(t.Notes, t.options.Language.Format(locale.NewMessage("data.guessed_doubtful_column", "column", quoteText(t.Columns[bestColumn]))))
	}
	return bestColumn
}

// isDimension reports whether the column holds times or regions, judging by its heading or by numbers that are all dates.
func (c columnStats) isDimension() bool {
	return dimensionHeading.MatchString(c.heading) ||
		c.isNumeric() && c.dateCount == c.numberCount && !amountHeading.MatchString(c.heading)
}

// isIdentifier reports whether column i holds codes, or is the first non-empty column and holds row numbers.
// pandas and R write row numbers under an empty heading.
func (t *Table) isIdentifier(i int) bool {
	c := t.stats[i]
	return codeHeading.MatchString(c.heading) || c.isZeroPadded || (i == 0 || len(t.stats[i-1].distinctTexts) == 0) &&
		c.isNumeric() && (t.isUnnamed(i) && !t.isUnnamed(i+1) || c.incrementCount > 0 && c.incrementCount == c.numberCount-1)
}

func (t *Table) isUnnamed(i int) bool { return i < len(t.stats) && t.stats[i].heading == "" }

// rankValueColumns scores each column's suitability as the value column. From the highest: a heading such as "value", other measurements,
// constants, identifiers, dimensions, and text with some numbers. A column without numbers has rank 0.
func (t *Table) rankValueColumns() (ranks []int) {
	maxNumberCount, hasLabel := 0, false
	for i, c := range t.stats {
		maxNumberCount = max(maxNumberCount, c.numberCount)
		hasLabel = hasLabel || c.isText() && !c.isConstant() || c.isDimension() || t.isIdentifier(i)
	}
	for i, c := range t.stats {
		rank := 5 + convertBoolToInt(2*c.numberCount > maxNumberCount) // lower if sparse, or with units
		switch {
		case !c.isNumeric() && (c.quantityCount <= c.wordCount || i == 0 && c.unit == ""): // text, perhaps with a few numbers
			rank = convertBoolToInt(c.numberCount > 0 || c.quantityCount > c.wordCount)
		case valueHeading.MatchString(c.heading):
			rank = 7
		case c.isDimension():
			rank = 2
		case t.isIdentifier(i) || !hasLabel && !c.isConstant(): // in "depth,temperature" the first column is the label
			rank, hasLabel = 3, true
		case c.isConstant():
			rank = constantColumnRank
		}
		ranks = append(ranks, rank)
	}
	return ranks
}

// rankLabelColumns scores each column's suitability as the label column: names above codes, mostly distinct cells above repeated ones, and
// repeated texts by their distinct count.
func (t *Table) rankLabelColumns() (ranks []int) {
	for i, c := range t.stats {
		filledCount, rank := c.numberCount+c.quantityCount+c.wordCount, 3+convertBoolToInt(c.isText() || t.isIdentifier(i))
		distinctBonus := 3 * convertBoolToInt(2*filledCount > c.rowCount && 4*len(c.distinctTexts) > 3*min(filledCount, maxDistinctTexts))
		switch {
		case len(c.distinctTexts) == 0 || c.isConstant():
			rank = len(c.distinctTexts) + convertBoolToInt(c.isText())
		case c.isText() && !annotationHeading.MatchString(c.heading):
			rank = 7 - convertBoolToInt(t.isIdentifier(i)) + distinctBonus
		case c.isDimension():
			rank = 5 + distinctBonus
		}
		ranks = append(ranks, rank*maxDistinctTexts+len(c.distinctTexts)*convertBoolToInt(c.isText() && distinctBonus == 0))
	}
	return ranks
}
