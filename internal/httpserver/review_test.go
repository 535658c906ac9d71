package httpserver_test

import (
	"bufio"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/testing/load"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// concedeAfterRandomMoves returns a game between people that is conceded after moveCount random moves.
func concedeAfterRandomMoves(t *testing.T, srv *servertest.Server, moveCount int) gameClient {
	t.Helper()
	g := createGame(t, srv, twoPlayerRequest)
	state := g.playUntil(newSeqCondition(moveCount))
	g.postMove(0, api.MoveRequest{Seq: &state.Seq, Concede: true}).ExpectStatus(http.StatusOK)
	return g
}

func (g gameClient) getReviews(query any) (shots []api.ReviewedShot) {
	g.t.Helper()
	for line := range bytes.Lines(g.srv.Post(g.getPath()+"/review", query).ExpectStatus(http.StatusOK).Body) {
		var shot api.ReviewedShot
		if err := jsoncodec.DecodeJSON(line, &shot); err != nil {
			g.t.Fatalf("%v in %.200s", err, line)
		}
		shots = append(shots, shot)
	}
	return shots
}

// concedeAfterSoftShots returns a finished game of shotCount soft shots. With only three balls, each is cheap to review.
func concedeAfterSoftShots(t *testing.T, srv *servertest.Server, shotCount int) gameClient {
	t.Helper()
	g := createGame(t, srv, `{"game":"3cushion","seed":1}`)
	for seq := range shotCount {
		g.postMove(rules.Player(seq%2), api.MoveRequest{Seq: &seq, Shot: &api.StrokeRequest{Speed: 0.1, Aim: 20}}).ExpectStatus(http.StatusOK)
	}
	g.postMove(0, api.MoveRequest{Seq: &shotCount, Concede: true}).ExpectStatus(http.StatusOK)
	return g
}

func TestReviewCoversEachShotOfFinishedGame(t *testing.T) {
	if servertest.IsRaceEnabled() {
		t.Skip("its searches run on one goroutine, and TestReviewStreamsEachShotBeforeStartingTheNext covers the route")
	}
	t.Parallel()
	g := concedeAfterRandomMoves(t, servertest.StartServer(t), 3)
	shots := g.getReviews("")
	if len(shots) != 3 || shots[0].Intent.Purpose != "break" || !shots[1].IsIntentInferred {
		t.Fatalf("got %d shots, expected 3: a break, then an inferred intent: %+v", len(shots), shots)
	}
	var record match.GameRecord
	g.srv.Get(g.getPath() + "/record").DecodeJSON(&record)
	for seq, shot := range shots {
		layout, err := coach.OpenLink(shot.Played.Link)
		if err != nil {
			t.Fatal(err)
		}
		played := record.Moves[seq].Shot
		if shot.Seq != seq || *layout.Shot != played.Stroke || len(layout.Balls) != len(played.Track.Paths) {
			t.Errorf("move %d: got link contents %+v, expected the played stroke and balls", seq, layout.Setup)
		}
		if load.ConvertJSON[match.Track](shot.Played.Track).Duration != played.Track.Duration || shot.Summary == nil {
			t.Errorf("move %d: got duration %g s, expected %g s; summary %q", seq, load.ConvertJSON[match.Track](shot.Played.Track).Duration, played.Track.Duration, shot.Summary)
		}
	}

	corrected := g.getReviews(`{"skill":"pro","shots":[{"seq":2,"intent":{"purpose":"pot","ball":"9","pocket":"head-left"}}]}`)
	if actual := corrected[0]; len(corrected) != 1 || actual.IsIntentInferred || actual.Intent.Ball != "9" || !strings.Contains(actual.Played.Title.String(), "head left") {
		t.Errorf("got intent %+v and title %q, expected the 9 in the head left pocket", actual.Intent, actual.Played.Title)
	}
}

func TestReviewRejectsInvalidRequests(t *testing.T) {
	g := concedeAfterRandomMoves(t, servertest.StartServer(t), 2)
	for query, cause := range map[string]string{
		`{"skill":"wizard"}`:    "wizard",
		`{"shots":[{"seq":7}]}`: "no move 7",
		`{"shots":[{"seq":2}]}`: "not a shot",
		`{"shots":[{"seq":1,"intent":{"purpose":"pot","ball":"9"}}]}`:    "a ball and a pocket",
		`{"shots":[` + strings.Repeat(`{"seq":0},`, 500) + `{"seq":0}]}`: "up to 500",
	} {
		g.srv.Post(g.getPath()+"/review", query).ExpectStatus(http.StatusUnprocessableEntity, cause)
	}
	g.srv.Post(g.getPath()+"/review", `{"shots":[{"seq":1,"intent":{"purpose":"pot","ball":"pink","pocket":"head-left"}}]}`).
		ExpectStatus(http.StatusOK, `{"seq":1,"error":"the ball \"pink\" was not there`)
	g.srv.Post("/api/games/nothing/review", "").ExpectStatus(http.StatusNotFound)
}

func TestReviewAndHintsAreForbiddenDuringMatchBetweenPeople(t *testing.T) {
	srv := servertest.StartServer(t)
	g := createGame(t, srv, `{"game":"9ball","race":2}`)
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	// The rack ends, but the match continues.
	for _, move := range []string{`{"seq":1,"concede":true}`, `{"seq":2,"next":true}`} {
		srv.Post(g.getPath()+"/review", "").ExpectStatus(http.StatusForbidden, "once it is over")
		srv.Get(g.getPath()+"/hints").ExpectStatus(http.StatusForbidden, "against a bot")
		g.postMove(0, move).ExpectStatus(http.StatusOK)
	}
	srv.Get(createGame(t, srv, openSeatRequest).getPath() + "/hints").ExpectStatus(http.StatusForbidden)
}

func TestReviewStreamsEachShotBeforeStartingTheNext(t *testing.T) {
	t.Parallel()
	srv := servertest.StartServer(t, useOneWorker)
	g := concedeAfterSoftShots(t, srv, 2)
	expectFirstShot := func(stream io.Reader) {
		t.Helper()
		var shot api.ReviewedShot
		line, err := bufio.NewReader(stream).ReadBytes('\n')
		if err := cmp.Or(err, jsoncodec.DecodeJSON(line, &shot)); err != nil || shot.Seq != 0 || shot.Summary == nil {
			t.Fatalf("got %.200s (%v), expected the review of move 0", line, err)
		}
	}

	unblock := blockSearches(t, srv)
	stream := srv.OpenStream(g.getPath()+"/review", `{"shots":[{"seq":0}]}`) // The response header needs no worker.
	unblock()
	expectFirstShot(stream)

	// The first shot is in the cache, and the second cannot begin.
	blockSearches(t, srv)
	expectFirstShot(srv.OpenStream(g.getPath()+"/review", ""))
	waitForBlockedSearches(t, srv, 1)
}

func TestReviewFromTheCacheIsInTheRequestsLanguage(t *testing.T) {
	srv := servertest.StartServer(t, useOneWorker)
	g := concedeAfterSoftShots(t, srv, 1)
	english := g.getReviews("")[0]
	blockSearches(t, srv)
	var pseudo api.ReviewedShot
	srv.Post(g.getPath()+"/review", "", "Accept-Language", locale.Pseudo.String()).DecodeJSON(&pseudo)
	layout, err := coach.OpenLink(pseudo.Played.Link)
	if err != nil || len(pseudo.Faults) == 0 || len(pseudo.Faults) != len(english.Faults) {
		t.Fatalf("got faults %v and error %v, expected the faults %v", pseudo.Faults, err, english.Faults)
	}
	fault := pseudo.Faults[0]
	if joined := fault.Headline.String() + " " + fault.Detail.String(); joined != fault.Text.String() {
		t.Errorf("got headline and detail %q, expected the text %q", joined, fault.Text)
	}
	text := fmt.Sprint(pseudo.Summary, pseudo.Advice, fault.Text, pseudo.Played.Title, pseudo.Played.Tip, layout.Title, layout.Notes)
	if word := regexp.MustCompile(`[A-Za-z]{2,}`).FindString(text); word != "" {
		t.Errorf("got the English word %q in %q", word, text)
	}
}

// flushRecorder records the number of lines written at each flush.
type flushRecorder struct {
	*httptest.ResponseRecorder
	lineCounts []int
}

func (r *flushRecorder) Flush() {
	r.lineCounts = append(r.lineCounts, bytes.Count(r.Body.Bytes(), []byte("\n")))
}

// Over a real connection a long line bypasses the write buffer and would hide a missing flush, so this test uses a recorder.
func TestReviewFlushesItsHeaderAndEachLine(t *testing.T) {
	g := concedeAfterRandomMoves(t, servertest.StartServer(t), 2)
	const absentBall = `{"seq":1,"intent":{"purpose":"pot","ball":"pink","pocket":"head-left"}}`
	body := strings.NewReader(`{"shots":[` + absentBall + "," + absentBall + "]}")
	recorder := &flushRecorder{ResponseRecorder: httptest.NewRecorder()}
	g.srv.Instance.GetHandler().ServeHTTP(recorder, httptest.NewRequestWithContext(t.Context(), http.MethodPost, g.srv.URL+g.getPath()+"/review", body))
	if expected := []int{0, 1, 2}; !slices.Equal(recorder.lineCounts, expected) {
		t.Errorf("flushed after %v lines, expected %v, of %.300s", recorder.lineCounts, expected, recorder.Body)
	}
}

func TestHintsAreLegalMovesThatSucceed(t *testing.T) {
	t.Parallel()
	srv := servertest.StartServer(t)
	games := []rules.Game{rules.ThreeCushion, rules.EightBall, rules.Snooker}
	if servertest.IsRaceEnabled() {
		games = games[:1] // The games differ only in code that runs on one goroutine.
	}
	for _, variant := range games {
		g := createGame(t, srv, api.CreateGameRequest{Game: new(variant.String()), Players: []api.PlayerRequest{{Name: "A"}, {Bot: "direct"}}, Seed: new(uint64(1))})
		for range 2 {
			state := g.waitForState("the person is to play", func(s *api.GameState) bool { return s.Turn == 0 })
			move := api.MoveRequest{Seq: &state.Seq}
			if len(getPrompt(state).Choices) > 0 {
				srv.Get(g.getPath() + "/hints").ExpectStatus(http.StatusConflict)
				move.Choose = getPrompt(state).Choices[0].ID.String()
				g.postMove(0, move).ExpectStatus(http.StatusOK)
				continue
			}
			var hints api.HintsResponse
			srv.Get(g.getPath() + "/hints").ExpectStatus(http.StatusOK).DecodeJSON(&hints)
			best := hints.Shots[0]
			move.Place, move.Declarations = best.Placement, best.Declarations
			move.Shot = &api.StrokeRequest{Speed: best.Shot.Speed, Aim: best.Shot.Aim, Elevation: &best.Shot.Elevation, Side: best.Shot.Side, Top: best.Shot.Top}
			var after api.GameState
			g.postMove(0, move).ExpectStatus(http.StatusOK).DecodeJSON(&after)
			if hints.Seq != state.Seq || after.Foul || best.Ball != "" && after.Turn != 0 {
				t.Errorf("%s: hint %+v: got ruling %q, expected a legal shot that makes its pot", variant, best.PracticePlan, after.Reason)
			}
		}
		if shots := g.getReviews(`{"shots":[{"seq":0}]}`); len(shots[0].Faults) > 0 {
			t.Errorf("%s: got faults %+v for the hint, expected none", variant, shots[0].Faults)
		}
	}
}

// BenchmarkReviewOfThirtyShots measures the latency of a review's first and last lines.
func BenchmarkReviewOfThirtyShots(b *testing.B) {
	for _, variant := range []rules.Game{rules.Casual, rules.NineBall, rules.Snooker, rules.ThreeCushion} {
		b.Run(variant.String(), func(b *testing.B) {
			srv := servertest.StartServer(b)
			var g api.CreateGameResponse
			srv.Post("/api/games", api.CreateGameRequest{Game: new(variant.String()), Race: 9, Players: []api.PlayerRequest{{Bot: "beginner"}, {Bot: "club"}}, Seed: new(uint64(1))}).DecodeJSON(&g)
			var record match.GameRecord
			servertest.WaitUntil(b, "the bots have played", func() bool {
				var state api.GameState
				srv.Get("/api/games/" + g.ID).DecodeJSON(&state)
				return state.Seq >= 40
			})
			srv.Get("/api/games/" + g.ID + "/record").DecodeJSON(&record)
			var query api.ReviewRequest
			for seq, move := range record.Moves {
				if move.Shot != nil && len(query.Shots) < 30 {
					query.Shots = append(query.Shots, api.ReviewShotRequest{Seq: seq})
				}
			}
			body, _ := jsoncodec.EncodeJSON(query, locale.English)
			for b.Loop() {
				b.StopTimer()
				srv.RestartServer() // Clears the review cache, and stops the bots until the game is next opened.
				b.StartTimer()
				start := time.Now()
				response, err := http.Post(srv.URL+"/api/games/"+g.ID+"/review", "application/json", bytes.NewReader(body))
				if err != nil {
					b.Fatal(err)
				}
				lines := bufio.NewReader(response.Body)
				_, _ = lines.ReadString('\n')
				b.ReportMetric(time.Since(start).Seconds(), "s/first-shot")
				if rest, _ := io.ReadAll(lines); bytes.Count(rest, []byte(`"summary"`)) != 29 {
					b.Fatalf("expected 29 more reviews; the response ends with %q", rest[max(len(rest)-200, 0):])
				}
				response.Body.Close()
			}
		})
	}
}
