package httpserver_test

import (
	"math"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/baize-billiards/baize/analysis"
	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/study"
)

// shotResponse gives the opaque fields of a response their types.
type shotResponse struct {
	api.PracticeShotResponse
	Track match.Track  `json:"track"`
	Balls []study.Ball `json:"balls"`
}

func postPractice[T any](s *servertest.Server, route string, body any) (response T) {
	s.Post("/api/practice/"+route, body).ExpectStatus(http.StatusOK).DecodeJSON(&response)
	return response
}

func getInitialSheet(s *servertest.Server) api.PracticeSheet {
	var catalog api.PracticeCatalogResponse
	s.Get("/api/practice").ExpectStatus(http.StatusOK).DecodeJSON(&catalog)
	return catalog.Initial.Sheet
}

func decodeSheet(t *testing.T, encoded api.PracticeSheet) coach.Sheet {
	t.Helper()
	sheet, err := service.DecodePracticeSheet(encoded)
	if err != nil {
		t.Fatal(err)
	}
	return sheet
}

func modifySheet(t *testing.T, encoded *api.PracticeSheet, modify func(*coach.Sheet)) {
	t.Helper()
	sheet := decodeSheet(t, *encoded)
	modify(&sheet)
	*encoded = service.NewPracticeSheet(sheet)
}

func replaceShot(t *testing.T, encoded *api.PracticeSheet, shot api.PlayedStroke) {
	t.Helper()
	modifySheet(t, encoded, func(sheet *coach.Sheet) { sheet.Shot = new(analysis.ShotParameters(shot)) })
}

func getTableSetting(response api.PracticeLayoutResponse, name string) float64 {
	for _, setting := range response.TableSettings {
		if setting.Name == name {
			return setting.Value
		}
	}
	return math.NaN()
}

func TestPracticeShotMatchesPreviewStudyAndSolver(t *testing.T) {
	s := servertest.StartServer(t)
	request := api.PracticeRequest{Sheet: getInitialSheet(s), Lift: true, IncludeScatter: true, IncludePositionMap: true, Skill: "pro"}
	preview, played := postPractice[match.MovePreview](s, "preview", request), postPractice[shotResponse](s, "shot", request)
	path := preview.Lines[0].Points
	if end := path[len(path)-1]; math.Hypot(end[0]-played.Balls[0].X, end[1]-played.Balls[0].Y) > 1e-4 || len(played.Balls) != 3 {
		t.Errorf("got preview end %v and final balls %v, expected the cue ball there and 3 balls", end, played.Balls)
	}
	studies := postPractice[api.PracticeStudyResponse](s, "study", request)
	if aim := decodeSheet(t, request.Sheet).Shot.Aim; studies.AimWindow.From > aim || studies.AimWindow.To < aim || studies.Scatter[1].PottedFraction < 0.5 || len(studies.PositionMap.Cells) < 100 {
		t.Errorf("got aim window %+v and pot rate %v, expected the aim inside and at least 0.5", studies.AimWindow, studies.Scatter[1].PottedFraction)
	}

	modifySheet(t, &request.Sheet, func(sheet *coach.Sheet) { sheet.On = []string{"9"} })
	best := postPractice[[]api.PracticePlan](s, "solve", request)[0]
	replaceShot(t, &request.Sheet, best.Shot)
	if track := postPractice[shotResponse](s, "shot", request).Track; best.Ball != "9" || track.Paths[3].Pocket != best.Pocket {
		t.Errorf("plan %+v: got path %+v, expected the 9 in the planned pocket", best, track.Paths[3])
	}
}

func TestLessonIsSolvedAndScored(t *testing.T) {
	s := servertest.StartServer(t)
	var response api.PracticeLayoutResponse
	s.Get("/api/practice/lessons/half-ball").ExpectStatus(http.StatusOK, "Make 3 of 5").DecodeJSON(&response)
	request := api.PracticeRequest{Sheet: response.Sheet, Lift: true, RoundPoints: []int{1, 0, 1}}
	check := postPractice[api.PracticeCheckResponse](s, "check", request)
	if check.PassProbabilities["beginner"] >= check.PassProbabilities["club"] || check.PassProbabilities["club"] >= check.PassProbabilities["pro"] {
		t.Errorf("got pass probabilities %v, expected them to increase with skill", check.PassProbabilities)
	}
	replaceShot(t, &request.Sheet, *check.Shot)
	if attempt := postPractice[api.PracticeShotResponse](s, "shot", request).Attempt; !attempt.RoundStatus.IsPassed {
		t.Errorf("got %+v after the third success, expected a passed round", attempt)
	}
	modifySheet(t, &request.Sheet, func(sheet *coach.Sheet) { sheet.Shot.Aim++ })
	s.Post("/api/practice/shot", request).ExpectStatus(http.StatusOK, "The 3 did not drop.", "more to the right", `"passed":false`)
	s.Get("/api/practice/lessons/none").ExpectStatus(http.StatusNotFound, "no drill called")
}

func TestPracticeLinkPreservesCalibratedTableAcrossServers(t *testing.T) {
	calibrated := servertest.StartServer(t, func(c *httpserver.Config) {
		spec, _ := physics.Standard("pool-8ft")
		spec.Params.SlideFriction = 0.25
		c.Table, _ = physics.NewTable(spec)
	})
	sheet := getInitialSheet(calibrated)
	modifySheet(t, &sheet, func(sheet *coach.Sheet) { sheet.Title = "<script>" })
	link := postPractice[api.PracticeLink](calibrated, "link", api.PracticeRequest{Sheet: sheet})

	other := servertest.StartServer(t)
	response := postPractice[api.PracticeLayoutResponse](other, "open", link)
	if !reflect.DeepEqual(decodeSheet(t, response.Sheet), decodeSheet(t, sheet)) || getTableSetting(response, "slide_friction") != 0.25 || response.Table.Name != "pool-8ft" {
		t.Errorf("got sheet %+v, expected %+v", response.Sheet, sheet)
	}
	_, code, _ := strings.Cut(link.Link, "#")
	other.Get("/api/diagram.svg?link="+code).ExpectStatus(http.StatusOK, "<svg", "&lt;script&gt;")
	other.Get("/api/diagram.svg?link="+code[:40]).ExpectStatus(http.StatusUnprocessableEntity, "cut short")
}

func TestEditLoadsTableFileInUTF8AndUTF16(t *testing.T) {
	s := servertest.StartServer(t)
	const object = "{\r\n \"Base\": \"Snooker\",\r\n \"physics\": {\"slide_friction\": 0.19}\r\n}\r\n"
	utf16File := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(object)) {
		utf16File = append(utf16File, byte(unit), byte(unit>>8))
	}
	edit := api.PracticeEditRequest{Sheet: getInitialSheet(s)}
	for _, edit.TableFile = range [][]byte{[]byte(object), []byte("\uFEFF" + object), utf16File} {
		if response := postPractice[api.PracticeLayoutResponse](s, "edit", edit); getTableSetting(response, "slide_friction") != 0.19 || decodeSheet(t, response.Sheet).Balls[1].ID != "red1" {
			t.Errorf("%q: got sheet %+v, expected snooker with slide_friction 0.19", edit.TableFile, response.Sheet)
		}
	}
	for file, expected := range map[string]string{"": "the file is empty", `{"balls":[]}`: "unknown field", "{}\n{}": "more than one"} {
		edit.TableFile = []byte(file)
		s.Post("/api/practice/edit", edit).ExpectStatus(http.StatusUnprocessableEntity, "not a table", expected)
	}
}

func TestCalibrationRecoversRollFriction(t *testing.T) {
	s := servertest.StartServer(t)
	sheet := getInitialSheet(s)
	slowCloth := postPractice[api.PracticeLayoutResponse](s, "edit", api.PracticeEditRequest{Sheet: sheet, TableSetting: &api.TableSettingValue{Name: "roll_friction", Value: 0.014}})
	edit := api.PracticeEditRequest{Sheet: sheet, CalibrationAnswers: map[string]float64{}}
	s.Post("/api/practice/edit", edit).ExpectStatus(http.StatusUnprocessableEntity)
	for _, shot := range postPractice[[]api.CalibrationShot](s, "home", api.PracticeRequest{Sheet: slowCloth.Sheet}) {
		postPractice[api.PracticeLayoutResponse](s, "open", api.PracticeLink{Link: shot.Link})
		for _, question := range shot.Questions {
			edit.CalibrationAnswers[question.ID] = question.Typical
		}
	}
	if actual := getTableSetting(postPractice[api.PracticeLayoutResponse](s, "edit", edit), "roll_friction"); math.Abs(actual-0.014) > 0.0007 {
		t.Errorf("got roll_friction %v, expected 0.014", actual)
	}
}

func TestPracticeRoutesRejectInvalidRequests(t *testing.T) {
	s := servertest.StartServer(t)
	const cue = `{"id":"cue","x":0.5,"y":0.5}`
	const frictionlessTable = `"table":{"base":"carom","nose_height":0.03075,"physics":{"roll_friction":1e-9,"slide_friction":1e-9,"cushion_friction":0,"cushion_restitution":1}},`
	for _, c := range []struct{ route, body, expected string }{
		{"preview", `{"sheet":{"balls":[` + cue + `]}}`, "needs a shot"},
		{"preview", `{"sheet":{"balls":[` + cue + `],"shot":{"speed":1}},"aids":"x"}`, "unknown aids"},
		{"shot", `{"sheet":{"balls":[` + cue + `,{"id":"1","x":0.44,"y":0.5}],"shot":{"speed":1}}}`, "no room"},
		{"shot", `{"sheet":{"balls":[` + cue + `,{"id":"1","x":0.51,"y":0.5}]}}`, "overlaps"},
		{"study", `{"sheet":{"balls":[` + cue + `]},"skill":"wizard"}`, "wizard"},
		{"solve", `{"sheet":{"balls":[` + cue + `]}}`, "no ball is on"},
		{"check", `{"sheet":{"balls":[` + cue + `]}}`, "needs a drill"},
		{"link", `{"sheet":{"balls":[` + strings.Repeat(cue+",", study.MaxBalls) + cue + `]}}`, "takes 1 to 64"},
		{"edit", `{"sheet":{"balls":[` + cue + `]},"dial":{"name":"roll_friction","value":9}}`, "must be from"},
		{"edit", `{"sheet":{"table":"carom","balls":[` + cue + `]},"rack":"9ball"}`, "pockets"},
		{"edit", `{"sheet":{` + frictionlessTable + `"balls":[` + cue + `]},"match":{}}`, "too long"},
		{"solve", `{"sheet":{` + frictionlessTable + `"balls":[` + cue + `]}}`, "too long"},
	} {
		s.Post("/api/practice/"+c.route, c.body).ExpectStatus(http.StatusUnprocessableEntity, c.expected)
	}
}

func TestPracticeSheetIsDecodedAsStrictlyAsItsRequest(t *testing.T) {
	s := servertest.StartServer(t)
	const balls = `"Balls":[{"id":"cue","x":0.5,"y":0.5}]`
	s.Post("/api/practice/link", `{"sheet":{"TABLE":"carom",`+balls+`}}`).ExpectStatus(http.StatusOK)
	for _, c := range []struct {
		members  string
		status   int
		expected string
	}{
		{`"colour":1`, http.StatusBadRequest, `unknown field \"colour\" in sheet`},
		{`"shot":{"speed":"fast"}`, http.StatusBadRequest, "sheet.shot.speed must be a number"},
		{`"title":"a","title":"b"`, http.StatusBadRequest, "sheet.title is given twice"},
		{`"drill":{"goal":{"pots":[{"pocket":"middle"}]}}`, http.StatusUnprocessableEntity, "unknown pocket"},
	} {
		s.Post("/api/practice/link", `{"sheet":{`+balls+`,`+c.members+`}}`).ExpectStatus(c.status, c.expected)
	}
	s.Post("/api/practice/link", `{}`).ExpectStatus(http.StatusUnprocessableEntity, "there are 0 balls")
}

func TestPracticeTextFollowsTheRequestLanguage(t *testing.T) {
	s := servertest.StartServer(t)
	const query, cue = "?lang=en-XA", `{"id":"cue","x":0.5,"y":0.5}`
	lesson := coach.CreateLessonSheet(drill.ListLessons()[0], locale.Pseudo)
	lesson.Shot.Aim += 2
	sheet := service.NewPracticeSheet(lesson)
	bodies := slices.Concat(s.Get("/api/practice"+query).Body, s.Get("/api/practice/lessons/lag"+query).Body, s.Get("/api/practice/lessons/0"+query).Body)
	for _, c := range []struct {
		route string
		body  any
	}{
		{"shot", api.PracticeRequest{Sheet: sheet, Lift: true}},
		{"home", api.PracticeRequest{Sheet: sheet}},
		{"open", api.PracticeLink{Link: "1.AAAA"}},
		{"edit", api.PracticeEditRequest{Sheet: sheet, TableFile: []byte("{")}},
		{"edit", api.PracticeEditRequest{Sheet: sheet, TableSetting: &api.TableSettingValue{Name: "end_mass", Value: 99}}},
		{"edit", api.PracticeEditRequest{Sheet: sheet, CalibrationAnswers: map[string]float64{"lag_out": 2, "lag_back": 5, "lag_stop": 7}}},
		{"edit", api.PracticeEditRequest{Sheet: sheet, CalibrationAnswers: map[string]float64{"lag_out": 1.3, "lag_back": 5.5, "lag_stop": 6.5}}},
		{"edit", `{"sheet":{"balls":[` + cue + `],"drill":{"aids":"none"}}}`},
		{"edit", `{"sheet":{"balls":[{"id":"1","x":9,"y":9}]}}`},
	} {
		bodies = append(bodies, s.Post("/api/practice/"+c.route+query, c.body).Body...)
	}
	textField := regexp.MustCompile(`"(?:title|notes|grade|group|label|unit|task|faults|advice|notice|instructions|text|error)":(\[[^]]*]|"(?:\\.|[^"])*")`)
	englishWord := regexp.MustCompile(`[A-Za-z]{2}`)
	for _, field := range textField.FindAllSubmatch(bodies, -1) {
		if englishWord.Match(field[1]) {
			t.Errorf("got English in %s", field[0])
		}
	}
}

func TestPracticeSearchIsChargedToCPUBudget(t *testing.T) {
	s := servertest.StartServer(t, func(c *httpserver.Config) {
		c.Limits.PerAddress.CPU = ratelimit.Rate{PerSecond: 0.001, Burst: 1000}
	})
	request := api.PracticeRequest{Sheet: service.NewPracticeSheet(coach.CreateLessonSheet(drill.ListLessons()[0], locale.English))}
	s.Post("/api/practice/solve", request).ExpectStatus(http.StatusOK)
	s.Post("/api/practice/solve", request) // The token bucket may have refilled slightly since it was emptied.
	s.Post("/api/practice/solve", request).ExpectStatus(http.StatusTooManyRequests, "computing time")
}
