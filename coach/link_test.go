package coach

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/study"
)

// linkOfVersion1 has been shared, so it must open for as long as version 1 is supported.
const linkOfVersion1 = "/practice#1.ePnpNaGX7NY5DgIxDIXhq-QCWLZj4nAPWkokOpCgzd1RFrMkMJrpU1py84pP-kfx0_g0Po1vM368nN39cb25IvG_cgKVwKZYNPBbemPOQOLp9RM1H-kX8oMplz2gfkn3vfQdQm6BoY36JKLPJirNU5vo1GVOCxq0oMH8YXVUVyBH2-C56DYalBaiZm3HPAMAAP__WKJ1RQA"

func mustEncodeLink(t testing.TB, s Sheet) string {
	t.Helper()
	link, err := s.EncodeLink()
	if err != nil {
		t.Fatal(err)
	}
	return link
}

func encodeRawLink(payload string) string {
	var compressed bytes.Buffer
	w, _ := zlib.NewWriterLevelDict(&compressed, zlib.BestCompression, []byte(linkDictionary))
	_, _ = w.Write([]byte(payload))
	_ = w.Close()
	return "1." + base64.RawURLEncoding.EncodeToString(compressed.Bytes())
}

func TestOpenLinkReadsVersion1(t *testing.T) {
	l, err := OpenLink(linkOfVersion1)
	if err != nil {
		t.Fatal(err)
	}
	actual := fmt.Sprintln(l.Title, l.Table.Name, l.Table.Params.SlideFriction, l.Balls, *l.Shot, *l.Drill.Goal.Zone, l.Drill.Scoring.DescribePassCondition(), l.DescribeGoal())
	if expected := "The stop shot pool-9ft 0.2 [{cue {1.74625 0.47625}} {1 {2.143125 0.873125}}] {1.95 45.07 3 0 -0.3} { {2.1028 0.8328} 0.1} Make 3 of 5 attempts. Pot the 1 in the foot left pocket. The cue ball must meet no cushion. Leave the cue ball in the zone.\n"; actual != expected {
		t.Errorf("got\n%sexpected\n%s", actual, expected)
	}
}

func TestEncodeLinkRoundTripsEverySheetExactly(t *testing.T) {
	sheets := []Sheet{createLargestSheet()}
	for _, lesson := range drill.ListLessons() {
		sheets = append(sheets, CreateLessonSheet(lesson, locale.English))
	}
	for _, sheet := range sheets {
		link := mustEncodeLink(t, sheet)
		l, err := OpenLink("https://example.org" + link)
		if err != nil || !reflect.DeepEqual(l.CreateSheet(), sheet) {
			t.Errorf("%.20s was decoded as %+v, %v", sheet.Title, l, err)
		}
		if len(sheet.Balls) < 6 && len(link) > 700 || strings.ContainsAny(link[len(link)-1:], "-_") {
			t.Errorf("the link is over 700 bytes or ends in punctuation: %s", link)
		}
	}
}

// createLargestSheet returns a sheet at every size limit, with incompressible text.
func createLargestSheet() Sheet {
	random := rand.New(rand.NewPCG(1, 2))
	generateText := func(length int) (s string) {
		for range length {
			s += string(rune(0x20000 + random.IntN(40_000)))
		}
		return s
	}
	table, _ := physics.Standard("snooker")
	table.Params.SlideFriction = random.Float64()
	s := Sheet{table, SheetContent{Title: generateText(MaxTitleLength), Notes: generateText(MaxNotesLength)}}
	for i := range study.MaxBalls {
		s.Balls = append(s.Balls, study.Ball{ID: generateText(study.MaxIDLength), X: 0.2 + 0.15*float64(i%8) + random.Float64()/20, Y: 0.2 + 0.15*float64(i/8) + random.Float64()/20})
		if i > 0 {
			s.On = append(s.On, s.Balls[i].ID)
		}
	}
	return s
}

func TestOpenLinkIgnoresWhitespaceAndTrailingPunctuation(t *testing.T) {
	link := linkOfVersion1
	for _, variant := range []string{link + ").", link[:60] + "\r\n  " + link[60:], link[:60] + "%20" + link[60:], " " + link + "\n", link[len(linkPath):]} {
		if _, err := OpenLink(variant); err != nil {
			t.Errorf("%q: %v", variant, err)
		}
	}
}

func TestOpenLinkDetectsTruncationAndCorruption(t *testing.T) {
	original, _ := OpenLink(linkOfVersion1)
	for i := len(linkPath) + 2; i < len(linkOfVersion1); i++ {
		for _, link := range []string{linkOfVersion1[:i], linkOfVersion1[:i] + "x" + linkOfVersion1[i+1:]} {
			if l, err := OpenLink(link); !errors.Is(err, ErrBrokenLink) && (err != nil || !reflect.DeepEqual(l.CreateSheet(), original.CreateSheet())) {
				t.Errorf("%s: %v", link, err)
			}
		}
	}
}

func TestOpenLinkReportsTheCauseOfAnError(t *testing.T) {
	for link, expected := range map[string]string{
		"/practice#top":                          "not a link to a layout",
		"":                                       "not a link to a layout",
		"/practice#2.abcd":                       "of version 2",
		"1." + strings.Repeat("A", MaxLinkBytes): "over the limit",
		encodeRawLink(strings.Repeat(" ", 20<<20)):      "cut short or changed",
		encodeRawLink(`{"title":1}`):                    `cannot read: the value of "/title"`,
		encodeRawLink(`{"future":1}`):                   `cannot read: unknown field "future"`,
		encodeRawLink(`{"table":{"name":"bagatelle"}}`): `impossible layout: unknown table "bagatelle"`,
	} {
		if _, err := OpenLink(link); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("%.30s: got %v, expected %q", link, err, expected)
		}
	}
}

func FuzzOpenLink(f *testing.F) {
	f.Add(linkOfVersion1)
	f.Add("#1.")
	for _, lesson := range drill.ListLessons()[:8] {
		payload, _ := json.Marshal(CreateLessonSheet(lesson, locale.English))
		f.Add(string(payload))
	}
	f.Fuzz(func(t *testing.T, text string) {
		// Correctly compressed text passes the checksum, and so reaches the validation of the sheet.
		for _, link := range []string{text, encodeRawLink(text)} {
			l, err := OpenLink(link)
			if err != nil {
				continue
			}
			reencoded := mustEncodeLink(t, l.CreateSheet())
			if reopened, err := OpenLink(reencoded); err != nil || mustEncodeLink(t, reopened.CreateSheet()) != reencoded {
				t.Fatalf("the link changed in a second round trip: %v", err)
			}
			if l.Drill == nil || l.Shot == nil {
				continue
			}
			if result := analysis.NewLayoutSimulator(l.Table, l.StartBalls, 0).PlayShot(physics.Shot(*l.Shot), physics.Paths); result != nil {
				if verdict := l.ScoreAttempt(result); (verdict.Points == 0) == (len(verdict.Faults) == 0) || len(l.DescribeGoal()) == 0 {
					t.Fatalf("the task %q gets %+v", l.DescribeGoal(), verdict)
				}
			}
		}
	})
}

func TestOpenLinkKeepsTheSourceLinkWithoutStrayText(t *testing.T) {
	l, err := OpenLink("https://example.org" + linkOfVersion1[:70] + "\r\n" + linkOfVersion1[70:] + " have a go.")
	if err != nil || l.SourceLink != linkOfVersion1 {
		t.Errorf("got %+v, %v, expected the source link %s", l, err, linkOfVersion1)
	}
}

func TestLinkDictionaryIsThatOfVersion1(t *testing.T) {
	// A zlib header holds the Adler-32 checksum of its dictionary.
	if actual, expected := encodeRawLink("")[:10], linkOfVersion1[len(linkPath):][:10]; actual != expected {
		t.Errorf("got the header %s, expected %s", actual, expected)
	}
}

func TestCreateLessonSheetIsValidInEveryLanguage(t *testing.T) {
	for _, lesson := range drill.ListLessons() {
		for _, language := range locale.ListLanguages() {
			sheet := CreateLessonSheet(lesson, language)
			if _, err := sheet.BuildLayout(); err != nil || (sheet.Title == lesson.GetTitle().String()) != (language == locale.English) {
				t.Errorf("%s in %v: got the title %q and the error %v", lesson.ID, language, sheet.Title, err)
			}
		}
	}
}

func TestOpenLinkKeepsEveryFieldOfVersion1(t *testing.T) {
	const link = "/practice#1.ePnpNaGX7JZNDoIwEIWvQlgDsS3WegCXHoGFkSokBhJJTFxwIM_hxcyU6TD8uXJlWD-Ylkm-xzcl3jFuRowrpQ2jXGiTrpz_hHO1gv4noB8e9v4MLqW95Yz546lp3q8I_rJVUJS5Tb62gCe8bwCPPwaaAokBvbOjSHWRxMDwvohCOdMZkjpDDEtjS6WRCKyNeJMANwuiBSeQ3rijyHFUmE0tTHANc5rVaVg2Mit8HL56IFlxY891lYddd-CMGeeSMNELHBvmVug3lUbM7cCeei1zlyc3q-p4Wc-mRqa9ke17I7sWcK-2_QwAOz-vzwA"
	const expected = `{"title":"Every field","notes":"Massé, then hide.","balls":[{"id":"cue","x":0.5,"y":0.5},{"id":"1","x":1,"y":0.6},{"id":"2","x":1.5,"y":0.7},{"id":"3","x":2,"y":0.8}],"on":["1","2"],"shot":{"speed":2.5,"aim":10,"elevation":5,"side":0.1,"top":-0.2},"drill":{"goal":{"hit":"1","touch":["2"],"avoid":["3"],"pots":[{"ball":"1","pocket":"foot-left"}],"cushions":[{"ball":"2","when":"before-second","rail":"foot","least":1,"most":2}],"zone":{"ball":"2","x":1.2,"y":0.4,"radius":0.3},"safety":["3"],"flight":"no-jump"},"scoring":{"rule":"rings","attempts":6,"pass":9},"aids":"ghost"}}`
	l, err := OpenLink(link)
	if err != nil {
		t.Fatal(err)
	}
	table, _ := physics.Standard("pool-8ft")
	table.Params.SlideFriction = 0.23
	if actual, _ := json.Marshal(l.CreateSheet().SheetContent); string(actual) != expected || l.Table.Spec != table {
		t.Errorf("got %s on %+v, expected %s on %+v", actual, l.Table.Spec, expected, table)
	}
}
