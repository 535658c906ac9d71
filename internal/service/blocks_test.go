package service

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/tabular"
	"github.com/baize-billiards/baize/locale"
)

var englishWord = regexp.MustCompile(`[a-zA-Z]{2}`)

func TestBuiltinDataSetsHaveKnownTotals(t *testing.T) {
	const usPopulation, districtOfColumbia = 331_449_281, 689_545
	expectedTotals := map[string]float64{"states": usPopulation - districtOfColumbia, "champions": 2023 - 1969 + 1}
	for _, set := range builtinDataSets {
		sum := 0.0
		for _, row := range set.rows {
			sum += row.value
		}
		if expected, hasTotal := expectedTotals[set.id]; hasTotal && sum != expected {
			t.Errorf("%s: got the sum %.0f, expected %.0f", set.id, sum, expected)
		}
	}
}

// Other references give these summits heights that differ by a metre or two from those of the set's source.
func TestBuiltinSummitsHaveTheHeightsOfTheirSource(t *testing.T) {
	summits := builtinDataSets[slices.IndexFunc(builtinDataSets, func(set builtinDataSet) bool { return set.id == "summits" })]
	for _, expected := range []builtinRow{{"aconcagua", 6962}, {"toubkal", 4165}, {"zugspitze", 2963}} {
		if !slices.Contains(summits.rows, expected) {
			t.Errorf("summits lacks %v", expected)
		}
	}
}

func TestGetBlocksConfigHasCatalogEntryForAllText(t *testing.T) {
	config := GetBlocksConfig(locale.Pseudo)
	var texts []string
	for _, c := range config.Characters {
		texts = append(texts, locale.Pseudo.Format(slices.Concat(c.Name, c.Description)...))
	}
	for _, set := range config.DataSets {
		texts = append(append(texts, set.Labels...), locale.Pseudo.Format(slices.Concat(set.Name, set.Unit, set.Source)...))
	}
	if i := slices.IndexFunc(texts, englishWord.MatchString); i >= 0 {
		t.Errorf("got %q, expected only pseudo-locale text", texts[i])
	}
}

func TestParseDataFileWritesAllTextInLanguage(t *testing.T) {
	for _, file := range []string{
		"", "\x00\x00\x00\x00", "a,b\nx,y\n", "a,b\nx,\"1\ny,2\n", "1,5\n2,5\n", "a;b\nx;1,234\n", "a;b\nx;1,234\ny;1,5\nz;1.5\n",
		"5\n?\n7\n", "a,b,c,d\nx,y,1,2\nz,w,3,5\n", "a,b\nx,1\ny,2,5\n", "a;b\nx;1\ny;2;5\nz;\n", `[{"a":1`, `{"a":[1],"b":[1,2]}`,
		strings.Repeat("[", 40), strings.Repeat("1\n", tabular.MaxRows+1), strings.Repeat("1;", 20_000),
	} {
		response, err := ParseDataFile(strings.NewReader(file), api.DataFileRequest{}, locale.Pseudo)
		texts := slices.Concat(response.Columns, response.Notes, response.SkippedRows, []string{locale.Pseudo.Format(response.Problem...)})
		if err != nil {
			texts = append(texts, locale.Pseudo.Format(ConvertToAPIError(WrapInvalidInput(err)).Message...))
		} else if response.Set != nil {
			texts = append(texts, response.Set.Labels...)
			if english, _ := ParseDataFile(strings.NewReader(file), api.DataFileRequest{}, locale.English); english.Set.Digest != response.Set.Digest {
				t.Errorf("%.40q: the digest depends on the language", file)
			}
		}
		if i := slices.IndexFunc(texts, englishWord.MatchString); i >= 0 {
			t.Errorf("%.40q: got %q, expected only pseudo-locale text", file, texts[i])
		}
	}
}
