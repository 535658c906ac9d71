package tabular

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"
)

// The files and tables here copy the layouts of public data. Their values are made up.

func readLayoutFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/layouts/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// layoutCase holds a file's text, its expected formatDataset output, and a substring of its expected notes ("" for no notes).
type layoutCase struct{ name, text, expected, expectedNote string }

func checkLayouts(t *testing.T, cases []layoutCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			table, dataset, err := loadDataset(c.text, Options{}, "", "")
			if err != nil || formatDataset(dataset) != c.expected {
				t.Fatalf("got %s, %v; expected %s", formatDataset(dataset), err, c.expected)
			}
			if notes := strings.Join(table.Notes, "\n"); !strings.Contains(notes, c.expectedNote) || c.expectedNote == "" && notes != "" {
				t.Errorf("got notes %q, expected %q", notes, c.expectedNote)
			}
		})
	}
}

func TestSelectColumnsGuessesMeasurementAndVaryingLabel(t *testing.T) {
	const faostatHeader = "Domain Code,Domain,Area Code (M49),Area,Element Code,Element,Item Code (CPC),Item,Year Code,Year,Unit,Value,Flag,Flag Description\n"
	checkLayouts(t, []layoutCase{
		{"Our World in Data", readLayoutFile(t, "year-column.csv"), "Afghanistan=62 Albania=76.5 Algeria=76.4 Africa=61.7", `"Life expectancy" as the value column; the alternatives are "Year"`},
		{"one entity", "Entity,Code,Year,Rate\nPeru,PER,1750,5.5\nPeru,PER,1800,6\nPeru,PER,1850,7\n", "1750=5.5 1800=6 1850=7", `"Year" as the label column`},
		{"panel", "Entity,Code,Year,Rate\nPeru,PER,2020,5\nPeru,PER,2021,6\nChad,TCD,2020,7\nChad,TCD,2021,9\n", "Peru=5 Peru=6 Chad=7 Chad=9", `"Entity" as the label column`},
		{"Eurostat SDMX", readLayoutFile(t, "constant-columns.csv"), "AT=9104772 BE=11742796 BG=6447710", `"geo" as the label column`},
		{"Eurostat panel", "sex,geo,TIME_PERIOD,OBS_VALUE\nF,AT,2023,1\nF,BE,2023,2\nF,BG,2023,3\nM,AT,2023,4\nM,BE,2023,5\n", "AT=1 BE=2 BG=3 AT=4 BE=5", `"geo" as the label column`},
		{"mixed case in a constant column", "unit,geo,n\nnr,AT,1\nNR,BE,2\nNR,BG,4\n", "AT=1 BE=2 BG=4", `"geo" as the label column`},
		{"OECD", "STRUCTURE,REF_AREA,AGE,TIME_PERIOD,OBS_VALUE,UNIT_MULT,DECIMALS\nDATAFLOW,AUS,15,2022,3.5,0,1\nDATAFLOW,AUT,25,2021,4.5,0,2\n", "AUS=3.5 AUT=4.5", `"OBS_VALUE"`},
		{"FAOSTAT by area", faostatHeader + "QCL,Crops,004,Chad,5510,Yield,0111,Wheat,2022,2022,t,38,A,Official\nQCL,Crops,008,Peru,5510,Yield,0111,Wheat,2022,2022,t,23,E,Estimated\n", "Chad=38 Peru=23", `"Value"`},
		{"FAOSTAT by year", faostatHeader + "QCL,Crops,004,Chad,5510,Yield,0111,Wheat,2021,2021,t,38,A,Official\nQCL,Crops,004,Chad,5510,Yield,0111,Wheat,2022,2022,t,23,E,Estimated\n", "2021=38 2022=23", `"Value"`},
		{"World Bank", `"Data Source","World Development Indicators",` + "\n\n" + `"Last Updated Date","2024-06-28",` + "\n\n" +
			`"Country Name","Country Code","Indicator Name","Indicator Code","1960","1961","1962",` + "\n" +
			`"Aruba","ABW","GDP, total","NY.GDP","","","5608",` + "\n" + `"Chad","TCD","GDP, total","NY.GDP","","1200","3400",` + "\n" +
			`"Peru","PER","GDP, total","NY.GDP","","","7100",` + "\n", "Aruba=5608 Chad=3400 Peru=7100", `"1962" as the value column`},
		{"World Bank DataBank", "Series Name,Series Code,Country Name,Country Code,2021 [YR2021],2022 [YR2022]\nGDP,NY,Chad,TCD,5.5,..\nGDP,NY,Peru,PER,7,8\n,,,,,\nLast Updated: 06/28/2024,,,,,\n",
			"Chad=5.5 Peru=7 skipped:5", `"Country Name" as the label column`},
		{"World Bank API", `[{"page":1,"pages":1,"total":2},[{"indicator":{"id":"SP","value":"People"},"country":{"id":"TD","value":"Chad"},"date":"2022","value":17,"decimal":0},` +
			`{"indicator":{"id":"SP","value":"People"},"country":{"id":"PE","value":"Peru"},"date":"2022","value":34,"decimal":0}]]`, "Chad=17 Peru=34", `"value" as the value column`},
		{"US Census", "SUMLEV,STATE,NAME,POPESTIMATE\n040,01,Alabama,5100\n040,02,Alaska,730\n040,04,Arizona,7400\n", "Alabama=5100 Alaska=730 Arizona=7400", `"POPESTIMATE"`},
		{"Wikipedia", "Rank\tCountry\tPopulation\tDate\n1\tIndia\t1,428,627,663[4]\t2023\n2\tChina[a]\t1,409,670,000[b][5]\t2023\n2\tPeru\t34,000,000*\t2022\n",
			"India=1428627663 China[a]=1409670000 Peru=34000000", `"Population"`},
		{"row numbers", readLayoutFile(t, "row-numbers-and-total.csv"), "Queue=89.9 Kreide=2.5 Tuch=120 skipped:5", `"Preis" as the value column`},
		{"row numbers under any heading", "Sıra,Ad,Puan\n101,x,9\n102,y,4\n103,z,6\n", "x=9 y=4 z=6", `"Puan"`},
		{"identifiers", "name,customerId,zip_code,lat,lon,spend\nx,907,90210,34.1,-118.4,5\ny,412,10001,40.7,-74.0,8\n", "x=5 y=8", `"spend"`},
		{"code before name", "Code,Name,Mass\nH,Hydrogen,1.5\nC,Carbon,12\n", "Hydrogen=1.5 Carbon=12", `"Name" as the label column`},
		{"group before name", "region,town,n\nN,a,5\nN,b,3\nS,c,9\nS,d,4\n", "a=5 b=3 c=9 d=4", `"town"`},
		{"pandas, saved twice", ",Unnamed: 0,town,n\n0,3,x,9\n1,17,y,4\n", "x=9 y=4", `"n"`},
		{"pandas, filtered", ",n\n3,9\n17,4\n", "3=9 17=4", `"n"`},
		{"R write.csv", "\"\",\"town\",\"n\"\n\"1\",\"x\",9\n\"2\",\"y\",4\n", "x=9 y=4", `"n"`},
		{"R write.table", "\"town\" \"n\"\n\"1\" \"x\" 9\n\"2\" \"y\" 4\n", "x=9 y=4", `"n" as the value column`},
		{"R row names", "\"mpg\" \"cyl\"\n\"Mazda RX4\" 21 6\n\"Valiant\" 18.1 8\n", "Mazda RX4=21 Valiant=18.1", `"mpg" as the value column`},
		{"pandas, printed", "   town   n\n0  Oslo  87\n1  Bern  12\n", "Oslo=87 Bern=12", `"n" as the value column`},
		{"value before year", "sales,year\n5,2019\n9,2020\n", "2019=5 2020=9", `"sales" as the value column`},
		{"units beside a year", "name,year,mass\nx,2019,5 kg\ny,2020,9 kg\n", "x=5 y=9", `"mass"`},
		{"two measurements", "name,height,mass\nx,170,60\ny,180,75\n", "x=170 y=180", `"height" as the value column; the alternatives are "mass"`},
		{"no measurements", "Entity,Year,Rate\nPeru,2020,\nChad,2021,\n", "Peru=2020 Chad=2021", `"Year" as the value column, though`},
		{"heights like years", "peak,height,prominence\nx,2028,200\ny,1986,1233\n", "x=2028 y=1986", `"height" as the value column`},
		{"period as a measurement", "planet,period,moons\nx,365,1\ny,687,2\n", "x=365 y=687", `"period" as the value column`},
		{"dates as numbers", "STATIONS_ID;MESS_DATUM;FX\n433;20230101;15.6\n433;20230102;12.1\n", "20230101=15.6 20230102=12.1", `"FX"`},
		{"months as numbers", "shop,period,sales\nx,202311,5\ny,202401,9\n", "x=5 y=9", `"sales" as the value column`},
		{"decimal date", "year,decimal date,mean\n1958,1958.2,315.7\n1959,1959.2,317.4\n", "1958=315.7 1959=317.4", `"mean"`},
		{"numbered regions", "REGION,DIVISION,NAME,POP\n3,6,Alabama,5100\n4,9,Alaska,730\n", "Alabama=5100 Alaska=730", `"POP"`},
		{"subtotals by group", "area,shop,n\nE,a,1\nE,b,2\nE Total,,3\nW,c,5\nW,d,7\nW Total,,12\nGrand Total,,15\n",
			"a=1 b=2 c=5 d=7 skipped:4 skipped:7 skipped:8", `"shop" as the label column`},
		{"years without a header", "2019,120\n2020,135\n", "2019=120 2020=135", `"Column 2" as the value column`},
		{"only years", "name,born\nx,1950\ny,1962\n", "x=1950 y=1962", ""},
	})
}

func TestSelectColumnsAddsNoNoteForNamedColumns(t *testing.T) {
	table, dataset, err := loadDataset(readLayoutFile(t, "year-column.csv"), Options{}, "code", "year")
	if err != nil || len(table.Notes) > 0 || dataset.Entries[0] != (Entry{"AFG", 2021}) {
		t.Errorf("got %s, %v, %+v; expected AFG=2021 first and no notes", formatDataset(dataset), err, table)
	}
}

func TestReadTableFindsNumericOrCommentedHeader(t *testing.T) {
	const rows, expected, note = "Oslo,87\nBern,12\n", "Oslo=87 Bern=12", "taken as the header"
	checkLayouts(t, []layoutCase{
		{"pandas series", readLayoutFile(t, "numeric-heading.csv"), "Oslo=87 Bern=12 Lyon=40", note},
		{"unnamed index", ",0\n" + rows, expected, note},
		{"default headings", "0,1\n" + rows, expected, note},
		{"default headings and index", ",0,1\n0,Oslo,87\n1,Bern,12\n", expected, note},
		{"round year", "Country,2000\n" + rows, expected, note},
		{"early years", "geo,1800,1801\nOslo,87,1\nBern,12,5\n", expected, note},
		{"years over four digits", "Kommune,2019,2020\nOslo,8700,8800\nBern,1200,1300\n", "Oslo=8700 Bern=1200", note},
		{"lower-case heading", "species,0\n" + rows, expected, note},
		{"years in a second header", "Town,People,People\n,2019,2020\nOslo,87,1\nBern,12,5\n", expected, note},
		{"numbered headings", "Stadt,1,2\nOslo,87,1\n", "Stadt=1 Oslo=87", "line 1: taken as data"},
		{"amount like a year", "Rome,2020\nOslo,870\nBern,3120\n", "Rome=2020 Oslo=870 Bern=3120", "line 1: taken as data"},
		{"zero in the first row", "Lyon,0\n" + rows, "Lyon=0 " + expected, "line 1: taken as data"},
		{"NOAA", readLayoutFile(t, "comment-header.txt"), "1959=315.97 1960=316.91 1961=317.64", `"mean" as the value column`},
		{"comments with separators", "# Use freely; cite us, please\n# a, b, 3\n#\n# year  mean\n  999  1.5\n 1000  2.5\n", "999=1.5 1000=2.5", `"mean" as the value column`},
		{"NumPy savetxt", "# depth temp\n1.0e+00 5.5e+00\n2.5e+00 4.5e+00\n", "1.0e+00=5.5 2.5e+00=4.5", `"temp" as the value column`},
		{"comments with numbers", "# at 3400 m since 1958\n# year mean\n1959 315.5\n1960 316.5\n", "1959=315.5 1960=316.5", `"mean" as the value column`},
		{"comments without a header", "# rows, 2\n" + rows, expected, "taken as a title"},
		{"number sign heading", "#\tName\tPoints\n1\tOslo\t87\n2\tBern\t12\n", expected, `"Points"`},
	})
	if _, dataset, err := loadDataset(readLayoutFile(t, "comment-header.txt"), Options{HeaderNames: []string{"year", "unc"}}, "year", "unc"); err != nil || formatDataset(dataset) != "1959=0.12 1960=0.12 1961=0.12" {
		t.Errorf("by name: got %s, %v; expected the column unc", formatDataset(dataset), err)
	}
}

func TestReadTableRequiresDecimalOptionForOneColumnOfCommas(t *testing.T) {
	text := readLayoutFile(t, "one-column-decimal-commas.csv")
	_, _, err := loadDataset(text, Options{}, "", "")
	if _, isAmbiguous := errors.AsType[*AmbiguousNumberError](err); !isAmbiguous || !strings.Contains(err.Error(), `line 1: "1,5" is ambiguous`) {
		t.Errorf("without a mark: got %v, expected an ambiguity error on line 1", err)
	}
	const oneColumn = "Row 1=1.5 Row 2=2.25 Row 3=3.75"
	for _, c := range []struct{ text, decimal, expected string }{
		{text, "comma", oneColumn},
		{text, "point", "1=5 2=25 3=75"},
		{"Height, m\n" + text, "comma", oneColumn},
		{"Survey\n\nheight\n" + text + "Source: us\n", "", oneColumn + " skipped:7"},
		{"1,250\n34,000\n87\n", "point", "Row 1=1250 Row 2=34000 Row 3=87"},
		{"day,sales\n" + text, "", "1=5 2=25 3=75"},
		{"day,sales\n" + text, "comma", "1=5 2=25 3=75"},
		{"1,5\n", "comma", "Row 1=1.5"},
	} {
		if _, dataset, err := loadDataset(c.text, Options{Decimal: c.decimal}, "", ""); err != nil || formatDataset(dataset) != c.expected {
			t.Errorf("%q with %q: got %s, %v; expected %s", c.text, c.decimal, formatDataset(dataset), err, c.expected)
		}
	}
}

func TestParseNumbersIgnoresStatusFlags(t *testing.T) {
	for year, expected := range map[string]string{
		"2022": "A,PC,BE=58.1 A,PC,BG=7 A,PC,CZ=62 A,PC,DK=72",
		"2023": "A,PC,BG=70.1 A,PC,CZ=63.3 A,PC,DK=73.3 skipped:2",
	} {
		table, dataset, err := loadDataset(readLayoutFile(t, "value-flags.tsv"), Options{HeaderNames: []string{year}}, "", year)
		if err != nil || formatDataset(dataset) != expected || !strings.Contains(fmt.Sprint(table.Notes), "status flag") {
			t.Errorf("%s: got %s, %v, %+v; expected %s and a note", year, formatDataset(dataset), err, table, expected)
		}
	}
	checkLayouts(t, []layoutCase{
		{"every value flagged", "geo\tn\nBE\t5 p\nBG\t: c\nCZ\t7 bep\n", "BE=5 CZ=7 skipped:3", "status flag"},
		{"magnitudes", "a,b\nx,900 m\ny,2 b\nz,5\nv,3 bn\n", "z=5 skipped:2 skipped:3 skipped:5", ""},
		{"class names", "class,pupils\n5b,23\n6c,25\n", "5b=23 6c=25", `"pupils"`},
	})
}

func TestExtractDatasetSkipsTotalsSubtotalsAndMeans(t *testing.T) {
	checkLayouts(t, []layoutCase{
		{"subtotals", "a,b\nx,1\ny,2\nNorth Total,3\nz,4\nv,5\nSubtotal,9\nGrand Total,12\n", "x=1 y=2 z=4 v=5 skipped:4 skipped:7 skipped:8", ""},
		{"first row", "a,b\nWorld,7\nx,3\ny,4\n", "x=3 y=4 skipped:2", ""},
		{"mean", "a,b\nx,3\ny,4\nИтого,7\nAverage,3.5\n", "x=3 y=4 skipped:4 skipped:5", ""},
		{"without a row number", "n,a,b\n1,x,3\n2,y,4\n,Összesen,7\n", "x=3 y=4 skipped:4", `"b"`},
		{"not the sum", "a,b\nShell,1\nBP,2\nTotal,4\n", "Shell=1 BP=2 Total=4", `line 4: "Total" is kept`},
		{"zero", "a,b\nx,5\ny,-5\nTotal,0\n", "x=5 y=-5 skipped:4", ""},
		{"total that is the mean", "a,b\nShell,300\nTotal,250\nBP,200\n", "Shell=300 Total=250 BP=200", `"Total" is kept`},
		{"sum by chance", "a,b\nx,1\ny,2\nSummit,3\n", "x=1 y=2 Summit=3", ""},
	})
}

func TestParseNumberRejectsAVeryLongCell(t *testing.T) {
	if n := parseNumber("1" + strings.Repeat("*", 2*maxNumberBytes)); n.validMarks != 0 {
		t.Errorf("got %+v, expected no number", n)
	}
}

func TestReadTableRejectsJSONStat(t *testing.T) {
	const text = `{"class":"dataset","value":{"0":5,"1":7},"id":["geo","time"],"size":[2,1],"dimension":{"geo":{}}}`
	if _, dataset, err := loadDataset(text, Options{}, "", ""); !strings.Contains(fmt.Sprint(err), "JSON-stat") {
		t.Errorf("got %s, %v; expected a JSON-stat error", formatDataset(dataset), err)
	}
}

func TestReadTableAllocatesLinearlyInFileSize(t *testing.T) {
	for name, rowFormat := range map[string]string{"CSV": "Total %d;2021;%[1]d,5 p\n", "JSON": `{"a":"x%d","b":%[1]d,"c":{"d":1}}` + "\n"} {
		var allocated [2]uint64
		for i, rowCount := range []int{3_000, 30_000} {
			var text strings.Builder
			for row := range rowCount {
				fmt.Fprintf(&text, rowFormat, row)
			}
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			table, _, err := loadDataset(text.String(), Options{}, "", "")
			runtime.ReadMemStats(&after)
			if err != nil || len(table.Notes) > 10 {
				t.Fatalf("%s: got %v, expected no error and at most 10 notes", name, err)
			}
			allocated[i] = after.TotalAlloc - before.TotalAlloc
		}
		if t.Logf("%s: %d bytes", name, allocated); allocated[1] > 14*allocated[0] {
			t.Errorf("%s: got %d bytes for 10 times the rows, expected at most 14 × %d", name, allocated[1], allocated[0])
		}
	}
}
