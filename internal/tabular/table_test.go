package tabular

import (
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

const expectedTowns = "Zürich=1250.5 São Paulo=34000 Oslo=87"

func loadDataset(text string, options Options, labelName, valueName string) (*Table, Dataset, error) {
	table, err := ReadTable(strings.NewReader(text), options)
	if err != nil {
		return nil, Dataset{}, err
	}
	labelColumn, valueColumn, err := table.SelectColumns(labelName, valueName)
	if err != nil {
		return nil, Dataset{}, err
	}
	dataset, err := table.ExtractDataset(labelColumn, valueColumn)
	return table, dataset, err
}

// formatDataset lists the entries as label=value, then the line numbers of the skipped rows.
func formatDataset(dataset Dataset) string {
	var parts []string
	for _, entry := range dataset.Entries {
		parts = append(parts, entry.Label+"="+formatNumber(entry.Value))
	}
	for _, skipMessage := range dataset.Skipped {
		line, _, _ := strings.Cut(strings.TrimPrefix(skipMessage, "line "), ":")
		parts = append(parts, "skipped:"+line)
	}
	return strings.Join(parts, " ")
}

func expectDataset(t *testing.T, text, expected string) {
	t.Helper()
	if _, dataset, err := loadDataset(text, Options{}, "", ""); err != nil || formatDataset(dataset) != expected {
		t.Errorf("%q\n  got %s, %v\n expected %s", text, formatDataset(dataset), err, expected)
	}
}

func readSampleFiles(t testing.TB) []string {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.*")
	var texts []string
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(data))
	}
	if len(texts) == 0 {
		t.Fatal("no samples")
	}
	return texts
}

func TestReadTableParsesEverySampleFileAlike(t *testing.T) {
	for _, text := range readSampleFiles(t) {
		expectDataset(t, text, expectedTowns)
		if _, dataset, err := loadDataset(text, Options{HeaderNames: []string{"TOWN"}}, "TOWN", "visitors"); err != nil || formatDataset(dataset) != expectedTowns {
			t.Errorf("%q by name: got %s, %v; expected %s", text, formatDataset(dataset), err, expectedTowns)
		}
	}
}

func TestReadTableParsesDelimitedTextVariants(t *testing.T) {
	const rows = "Zürich,1250.5\nSão Paulo,34000\nOslo,87\n"
	utf16BE := strings.NewReplacer("ü", "\xfc", "ã", "\xe3").Replace("\x00" + strings.Join(strings.Split(rows, ""), "\x00"))
	for _, text := range []string{
		rows,
		"Visitors by town\n" + rows,
		"Visitors, by town\n\ntown,visitors\n" + rows,
		"Visitors by town, 2024\ntown,visitors\n" + rows,
		"Source,Tourist office\nYear,2024\n\ntown,visitors\n" + rows,
		"Rows,3\n\ntown,visitors\n" + rows,
		"Source:,Tourist office\nRows:,3\ntown,visitors\n" + rows,
		"# Exported 2024-03-01, by the office\ntown,visitors\n" + rows,
		"\"Visitors\nby town\"\ntown,visitors\n" + rows,
		"town,2024\n" + rows,
		"2024\ntown,visitors\n" + rows,
		"Exported,2024-01-05\nRows,3\ntown,visitors\n" + rows,
		"Title,Visitors\nVersion,2\n\ntown,visitors\n" + rows,
		"\"town,visitors\"\n\"Zürich,\"\"1,250.5\"\"\"\n\"São Paulo,34000\"\n\"Oslo,87\"\n",
		"town,visitors\nZürich,CHF 1'250.50\nSão Paulo,CHF 34'000\nOslo,CHF 87\n",
		strings.ReplaceAll(rows, ",", "，"),
		"town,2024 visitors\n" + rows,
		",visitors\n" + rows,
		"```csv\ntown,visitors\n" + rows + "```\n",
		"town,visitors\n" + rows + "\x1a",
		"town,visitors\rZürich,1250.5\r\rSão Paulo,34000\r\r\nOslo,87",
		"town,visitors\nZu\u0308rich,1250.5\nSa\u0303o Paulo\x00,34000\nOslo,87,estimated\n",
		"town,visitors\nZ\xfcrich,1250.5\nS\xe3o Paulo,34000\nOslo,87\n",
		"\"town\" , \"visitors\"\n\"Zürich\" , \"1,250.5\"\n\"São Paulo\" , \"34,000\" \n\"Oslo\" , 87\n",
		"town,\tvisitors\nZürich,\t1250.5\nSão Paulo,\t34000\nOslo,\t87\n",
		"town,visitors\nZürich,\"1250,5\"\nSão Paulo,34.000\nOslo,87\n",
		"visitors,town\n1250.5,Zürich\n34000,São Paulo\n87,Oslo\n",
		",,\n,Report,\n,town,visitors\n,Zürich,1250.5\n,São Paulo,34000\n,Oslo,87\n",
		",town,visitors\n0,Zürich,1250.5\n1,São Paulo,34000\n2,Oslo,87\n",
		"town,country,2019,2020\nZürich,CH,1250.5,1\nSão Paulo,BR,34000,2\nOslo,NO,87,3\n",
		"Data,Offices\n\ntown,tags,visitors\nZürich,a;b,1250.5\nSão Paulo,c;d,34000\nOslo,e;f,87\n",
		"sep=;\ntown;visitors\nZürich;1 250,5\nSão Paulo;34\u202f000\nOslo;87\n",
		"Visitors, by town, 2024\nTown, or city;visitors\nZürich;1250,5\nSão Paulo;34000,0\nOslo;87,0\n",
		"Zürich;1250,5\nSão Paulo;34000,0\nOslo;87,0\n",
		"town;visitors\nZürich;1’250.5\nSão Paulo;34'000\nOslo;87\n",
		"town\tvisitors\t\nZürich\t$1,250.50\t\n\t\t\nSão Paulo\tR$ 34,000\t\nOslo\t87 €\t\n",
		"town;visitors\nZürich;1.250,5 kg\nSão Paulo;34.000 kg\nOslo;87 kg\n",
		"| town | visitors |\n|:--|---:|\n| Zürich | 1250.5 |\n| São Paulo | 34000 |\n| Oslo | 87 |\n",
		"town        visitors\n--------------------\nZürich       1,250.5\nSão Paulo     34,000\nOslo              87\n",
		"town visitors\nZürich 1250.5\n\"São Paulo\" 34000\nOslo 87\n",
		"Zürich: 1250.5\nSão Paulo: 34000\nOslo: 87\n",
		"\xfe\xff" + utf16BE,
	} {
		expectDataset(t, text, expectedTowns)
	}
}

func TestReadTableParsesCommonJSONShapes(t *testing.T) {
	const records = `{"town":"Zürich","visitors":1250.5},{"Visitors":3.4e4,"Town":"São Paulo"},{"town":"Oslo","visitors":"87"}`
	for _, text := range []string{
		"[" + records + "]",
		"\ufeff// by town\n[" + records + ",]",
		"```json\n[" + records + "]\n```",
		strings.ReplaceAll(records, "},", "}\r\n\r\n"),
		`{"title":"Towns","count":3,"tags":["a"],"data":[` + records + `]}`,
		`{"meta":{"count":3},"result":{"rows":[` + records + `]}}`,
		`[["town","visitors"],["Zürich",1250.5],["São Paulo",34000],["Oslo",87]]`,
		`[["Zürich","1.250,5"],["São Paulo","34.000"],["Oslo",87]]`,
		`{"columns":["town","visitors"],"index":[0,1,2],"data":[["Zürich",1250.5],["São Paulo",34000],["Oslo",87]]}`,
		`{"town":["Zürich","São Paulo","Oslo"],"visitors":[1250.5,34000,87]}`,
		`{"town":{"0":"Zürich","1":"São Paulo","2":"Oslo"},"visitors":{"0":1250.5,"1":34000,"2":87}}`,
		`{"Zürich":1250.5,"São Paulo":34000,"Oslo":87}`,
		`{"unit":"people","visitors":{"Zürich":1250.5,"São Paulo":34000,"Oslo":87}}`,
		`{"Zürich":{"visitors":1250.5},"São Paulo":{"visitors":34000},"Oslo":{"visitors":87}}`,
		`[{"big":false,"town":"Zürich","n":{"all":1250.5}},{"big":true,"town":"São Paulo","n":{"all":34000}},{"town":"Oslo","n":{"all":87}}]`,
	} {
		expectDataset(t, text, expectedTowns)
	}
	expectDataset(t, `[{"a":"x","n":1.234},{"a":"y","n":"1,5"}]`, "x=1.234 y=1.5")
	expectDataset(t, `{"town":"Oslo","visitors":87}`, "Oslo=87")
}

func TestParseNumberAcceptsSpreadsheetNotation(t *testing.T) {
	for text, expected := range map[string]float64{
		"-5": -5, "−5": -5, "+5": 5, "5-": -5, "(1,250.50)": -1250.5, "-$5": -5, "$-5": -5, "(£5)": -5, "US$5": 5,
		"12 %": 12, ".5": 0.5, "-,5": -0.5, "5.": 5, "12,-": 12, "0,123": 0.123, "1234,567": 1234.567, "1.234.567": 1234567,
		"12,34,567": 1234567, "3,4E+04": 34000, "1e-3": 0.001, "１２．５": 12.5, "'007": 7, `="12"`: 12, "\u200e-3": -3,
	} {
		if n := parseNumber(text); n.isAmbiguous() || n.unit != "" || n.selectValue(bothMarks) != expected {
			t.Errorf("%q: got %+v, expected %v", text, n, expected)
		}
	}
	for _, text := range []string{
		"", "-", "NaN", "Inf", "1e999", "0x10", "1_000", "2024-03-01", "1.3.2024", "12:30", "1/2", "10²", "5-6", "1,2,3",
		"12 34", "about 5", "<5", "--5", "(5", "5 million", "1,234,56", "1.234,5.6",
	} {
		if (cell{text: text}).isNumber() {
			t.Errorf("%q: got %+v, expected no number", text, parseNumber(text))
		}
	}
}

func TestInferDecimalMarkUsesColumnThenFileThenSeparator(t *testing.T) {
	expectDataset(t, "a;b;c\nx;1.234;1,5\ny;2.5;2,5\n", "x=1.234 y=2.5")
	expectDataset(t, "a;b;c\nx;1.234;1,5\ny;2;2,5\n", "x=1234 y=2")
	expectDataset(t, "a,b\nx,1.234\ny,2\n", "x=1.234 y=2")
	table, dataset, err := loadDataset("a,b\nx,\"1,234\"\n", Options{}, "", "")
	if err != nil || formatDataset(dataset) != "x=1234" || len(table.Notes) != 1 {
		t.Errorf("got %s, %v; expected x=1234 and one note", formatDataset(dataset), err)
	}
}

func TestParseNumbersRequiresDecimalOptionForAmbiguousNumber(t *testing.T) {
	const text = "a;b\nx;7\ny;1,234\n"
	if _, _, err := loadDataset(text, Options{}, "", ""); !strings.HasPrefix(fmt.Sprint(err), `line 3: "1,234" is ambiguous: it is 1234 with`) {
		t.Errorf("got %v, expected an ambiguity error on line 3", err)
	}
	for decimal, expected := range map[string]string{"point": "x=7 y=1234", "comma": "x=7 y=1.234"} {
		if _, dataset, err := loadDataset(text, Options{Decimal: decimal}, "", ""); err != nil || formatDataset(dataset) != expected {
			t.Errorf("%s: got %s, %v; expected %s", decimal, formatDataset(dataset), err, expected)
		}
	}
}

func TestCheckSplitNumbersRejectsUnquotedCommaDespiteSpareColumn(t *testing.T) {
	for _, text := range []string{
		"town,visitors,note\nZürich,1250,5\nBern,34000\nOslo,87\n",
		"town,visitors,note\nZürich,1250,5,\nBern,34000,\nOslo,87,\n",
		"town,visitors,note\nZürich,1250,5,new\nBern,34000,big\nOslo,87,small\n",
		"town,visitors,\nZürich,1250,5\nBern,34000,\nOslo,87,\n",
		"town,visitors,note\nZürich,1,250.5\nBern,34,000\nOslo,87\n",
		"\nZürich,1,250.5\nBern,34,000\nOslo,87\n",
	} {
		if _, dataset, err := loadDataset(text, Options{}, "", ""); !strings.HasPrefix(fmt.Sprint(err), "line 2 is ambiguous") {
			t.Errorf("%q: got %s, %v; expected an ambiguity error on line 2", text, formatDataset(dataset), err)
		}
	}
}

func TestCheckSplitNumbersAcceptsTwoNumericColumnsAndNotesUncertainty(t *testing.T) {
	for text, noteCount := range map[string]int{
		"a,b,c\nx,1,5\ny,2,6\nz,3,7\n":       0,
		"a,b,c\nx,1,5\ny,2,\nz,3,n/a\n":      0,
		"a,b,c\nx,1,5\ny,2,-6\nz,3\n":        0,
		"a;b;c\nx;1;5\ny;2\nz;3\n":           0,
		"a,b,c\nx,1,5\ny,2,6\nz,3\n":         1,
		"a,b,c\nx,1,5\ny,2,big\nz,3,small\n": 1,
	} {
		if table, dataset, err := loadDataset(text, Options{}, "a", "b"); err != nil || formatDataset(dataset) != "x=1 y=2 z=3" || len(table.Notes) != noteCount {
			t.Errorf("%q: got %s, %v, %+v; expected three entries and %d notes", text, formatDataset(dataset), err, table, noteCount)
		}
	}
}

func TestExtractDatasetReportsSkippedRowsWithLineNumbers(t *testing.T) {
	for text, expected := range map[string]string{
		"a,b\nx,closed\ny,2\n":                                   "y=2 skipped:2",
		"a,b\nx,\n\n\"y\ny\",n/a\nz,0\nw\n":                      "z=0 skipped:2 skipped:4 skipped:7",
		"x,n/a\ny,2\nz,closed\nw,-3\n":                           "y=2 w=-3 skipped:1 skipped:3",
		"a,b\nx,1\ny,2\nTotal,3\nSource: x, y, 2024\n":           "x=1 y=2 skipped:4 skipped:5",
		"a,b\nx,1\ny,2\n,3\n":                                    "x=1 y=2 skipped:4",
		"a,b\n\nx,closed\n\ny,2\n":                               "y=2 skipped:3",
		"a,b\nTable,4\nChair,sold\nLamp,2\n":                     "Table=4 Lamp=2 skipped:3",
		"a,b\nShell,1\nBP,2\nTotal,4\n":                          "Shell=1 BP=2 Total=4",
		"a,b\nx,900 k\ny,2 M\nz,5\nv,6\n":                        "z=5 v=6 skipped:2 skipped:3",
		"a,b,c\nWashington, D.C.,5,US\ny,2,NO\nz,4,BR\n":         "y=2 z=4 skipped:2",
		"[\n{\"a\":\"x\",\"b\":NaN},\n{\"a\":\"y\",\"b\":2}\n]":  "y=2 skipped:2",
		"[{\"a\":\"y\",\"b\":2},\n{\"a\":\"x\"},\n{\"b\":null}]": "y=2 skipped:2 skipped:3",
	} {
		expectDataset(t, text, expected)
	}
}

func TestExtractDatasetKeepsLabelTextOrUsesRowNumber(t *testing.T) {
	expectDataset(t, "a,b\n<b>x</b>,1\n5\" disk,2\n\"y, \"\"z\"\"\",3\n,4\n#1 hit,5\n", `<b>x</b>=1 5" disk=2 y, "z"=3 Row 4=4 #1 hit=5`)
	expectDataset(t, "year,sales\n2019,5\n2020,6\n", "2019=5 2020=6")
	expectDataset(t, "visitors\n1250,5\n87,0\n", "Row 1=1250.5 Row 2=87")
	expectDataset(t, "a,b\nNA,1\nNone,2\n", "NA=1 None=2")
	expectDataset(t, "[3, 4]", "Row 1=3 Row 2=4")
}

func TestSelectColumnsAcceptsNameOrNumber(t *testing.T) {
	const text = "Details,,Values\nRank,Name,Mass (kg)\n1,x,5\n2,y,6\n"
	for _, names := range [][]string{{"name", "mass"}, {" NAME ", "Mass (kg)"}, {"2", "3"}} {
		if _, dataset, err := loadDataset(text, Options{HeaderNames: names}, names[0], names[1]); err != nil || formatDataset(dataset) != "x=5 y=6" {
			t.Errorf("%q: got %s, %v; expected x=5 y=6", names, formatDataset(dataset), err)
		}
	}
	if _, _, err := loadDataset(text, Options{}, "", "size"); !strings.Contains(fmt.Sprint(err), `"Rank", "Name", "Mass (kg)"`) {
		t.Errorf("got %v, expected an error that lists the columns", err)
	}
}

func TestFormatQuotedListKeepsQuotesInHeadingsAndTruncates(t *testing.T) {
	if actual, expected := formatQuotedList([]string{`5" `, "b"}), `"5\" ", "b"`; actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
	if actual, expected := formatQuotedList(make([]string, 21)), strings.Repeat(`"", `, 20)+"…"; actual != expected {
		t.Errorf("got %s, expected %s", actual, expected)
	}
}

func TestParseNumbersReturnsNaNForEmptyCell(t *testing.T) {
	table, err := ReadTable(strings.NewReader("Shot;Ball;t;x\n1;white;0,04;1,250\n1;red;0,08;\n"), Options{})
	if err != nil {
		t.Fatal(err)
	}
	x, _ := table.FindColumn("X")
	values, err := table.ParseNumbers(x)
	if err != nil || values[0] != 1.25 || !math.IsNaN(values[1]) || table.Rows[1].GetText(1) != "red" {
		t.Errorf("got %v, %v; expected [1.25 NaN]", values, err)
	}
}

func TestReadTableAppliesEncodingOption(t *testing.T) {
	table, dataset, err := loadDataset("a,b\n\xce\xec\xf1\xea,1\n", Options{Encoding: "windows-1251"}, "", "")
	if err != nil || formatDataset(dataset) != "Омск=1" || !table.IsLegacyEncoding {
		t.Errorf("got %s, %v; expected Омск=1 and a legacy encoding", formatDataset(dataset), err)
	}
	longText := "a,b\n" + strings.Repeat("x,1\n", 1000) + "Zürich,2\n"
	if _, dataset, _ := loadDataset(longText, Options{}, "", ""); dataset.Entries[1000].Label != "Zürich" {
		t.Errorf("last label of a long UTF-8 file: got %q, expected Zürich", dataset.Entries[1000].Label)
	}
}

func TestReadTableRejectsInvalidFileWithCause(t *testing.T) {
	for text, expected := range map[string]string{
		"\n  \n,,\n":                          "empty",
		"[]":                                  "empty",
		"town,visitors\n":                     "no rows",
		"a,b\nx,y\nz,w\n":                     "no column holds numbers",
		"a,b\nx,1250,5\ny,3,0\n":              `line 2 is ambiguous`,
		"x,1,250.5\ny,3\nz,4\n":               `line 1 is ambiguous`,
		"a,b\n\"x,1\ny,2\n":                   "line 2: a quotation mark",
		"a,b\nx,1.5\ny,\"1,5\"\nz,1.500\n":    "use both",
		"a\x00,\x00b\x00\n\x00":               "UTF-16 without a byte order mark",
		"PK\x03\x04\x14\x00\x06\x00\x08\x00":  "workbook",
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR": "not text",
		"[{\"a\":1},\n{a:2}]":                 "line 2: not valid JSON: invalid character 'a'",
		"[{\"a\":1},\n{\"a\":":                "line 2: the JSON ends",
		"[{\"a\":1}]]":                        "not valid JSON",
		`{"a":[{"n":1}],"b":[{"n":2}]}`:       `both "a" and "b"`,
		`{"a":["x"],"b":[1,2]}`:               "not columns of one table",
		strings.Repeat("[", 1000):             "nesting",
		strings.Repeat(",", 2e6):              "bytes in one row",
		strings.Repeat("1,", 20000):           "columns",
	} {
		if _, _, err := loadDataset(text, Options{}, "", ""); !strings.Contains(fmt.Sprint(err), expected) {
			t.Errorf("%.50q: got %v, expected %q", text, err, expected)
		}
	}
}

type infiniteReader struct{}

func (infiniteReader) Read(p []byte) (int, error) { return len(p), nil }

func TestReadTableEnforcesExactLimits(t *testing.T) {
	if _, err := ReadTable(infiniteReader{}, Options{}); !errors.Is(err, ErrTooLarge) || !strings.Contains(err.Error(), "10 MB") {
		t.Errorf("infinite input: got %v, expected ErrTooLarge", err)
	}
	for header, row := range map[string]string{"Title\na,b\n": "x,1\n\n", "": `{"a":"x","b":1}`} {
		if table, err := ReadTable(strings.NewReader(header+strings.Repeat(row, MaxRows)), Options{}); err != nil || len(table.Rows) != MaxRows {
			t.Errorf("MaxRows rows: got %v, expected all rows", err)
		}
		if _, err := ReadTable(strings.NewReader(header+strings.Repeat(row, MaxRows+1)), Options{}); !strings.Contains(fmt.Sprint(err), "100,000 rows") {
			t.Errorf("MaxRows+1 rows: got %v, expected a row limit error", err)
		}
	}
}

func FuzzExtractDatasetKeepsOrReportsEveryRow(f *testing.F) {
	for _, text := range append(readSampleFiles(f), `{"a":[1],"b":{"c":[[2]]}}`, "\"a\" ,1\n,2 kg,(3)\n") {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, dataset, err := loadDataset(text, Options{}, "", "")
		if err != nil {
			return
		}
		if len(dataset.Entries)+len(dataset.Skipped) != len(table.Rows) {
			t.Errorf("expected %d entries or skipped rows, got %s", len(table.Rows), formatDataset(dataset))
		}
		if slices.ContainsFunc(dataset.Entries, func(e Entry) bool { return e.Label == "" || math.IsInf(e.Value, 0) || math.IsNaN(e.Value) }) {
			t.Errorf("got %s, expected labels and finite values", formatDataset(dataset))
		}
	})
}

func BenchmarkReadTable(b *testing.B) {
	for _, rowCount := range []int{10_000, 100_000} {
		text := "town;visitors;share\n" + strings.Repeat("São Paulo;34.000,5;0,25\n", rowCount)
		b.Run(fmt.Sprint(rowCount), func(b *testing.B) {
			for b.Loop() {
				if _, _, err := loadDataset(text, Options{}, "", ""); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
