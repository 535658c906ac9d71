package cli

import (
	"strings"
	"testing"
)

func TestDatasetPrintsEntriesAndReportsSkippedRows(t *testing.T) {
	for _, c := range []struct {
		args, in, out, errOut string
		status                int
	}{
		{"../tabular/testdata/semicolons.csv", "", `{"label":"Zürich","value":1250.5}
{"label":"São Paulo","value":34000}
{"label":"Oslo","value":87}
`, "", 0},
		{"--label B --value d", "a,b,c,d\nx,<y>,1,2\nx,z,3,n/a\n", `{"label":"<y>","value":2}` + "\n", `line 3: skipped "z": "n/a" is not a number`, 0},
		{"-", "a;b\nx;1.234\n", "", "give --decimal point or --decimal comma", 1},
		{"--decimal comma", "a;b\nx;1.234\n", `{"label":"x","value":1234}` + "\n", "", 0},
		{"--value c", "a,b\nx,1\n", "", `there is no column "c": the columns are "a", "b"`, 1},
		{"-", "a,b\nx,1.5 million\n", `{"label":"x","value":1.5}` + "\n", `followed by "million"`, 0},
		{"-", "Entity,Year,Rate\nPeru,2021,5\n", `{"label":"Peru","value":5}` + "\n", `guessed "Rate" as the value column; the alternatives are "Year"`, 0},
		{"../tabular/testdata/layouts/one-column-decimal-commas.csv", "", "", "no header shows which: give --decimal", 1},
		{"missing.csv", "", "", "missing.csv", 1},
	} {
		var out, errOut strings.Builder
		status := Main(strings.Fields("dataset "+c.args), strings.NewReader(c.in), &out, &errOut)
		if status != c.status || out.String() != c.out || !strings.Contains(errOut.String(), c.errOut) || c.errOut == "" && errOut.Len() > 0 {
			t.Errorf("%s: got status %d, stdout %q, stderr %q; expected %d, %q, %q", c.args, status, &out, &errOut, c.status, c.out, c.errOut)
		}
	}
}
