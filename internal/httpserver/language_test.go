package httpserver_test

import (
	"net/http"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/locale"
)

// formatPlayerName returns the default name of seat 0.
func formatPlayerName(language *locale.Language) string {
	return language.Format(locale.NewMessage("player.default_name", "number", 1))
}

func TestResponsesFollowAcceptLanguage(t *testing.T) {
	srv := servertest.StartServer(t)
	g := createGame(t, srv, `{"game":"9ball"}`)
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	for _, language := range locale.ListLanguages() {
		header := []string{"Accept-Language", "tlh, " + language.String() + ";q=0.5"}
		reason := language.Format(g.getState().Messages...)
		for _, suffix := range []string{"", "/replay", "/record"} {
			response := srv.Get(g.getPath()+suffix, header...).ExpectStatus(http.StatusOK, `"reason":"`+reason, formatPlayerName(language))
			if vary := response.Header.Get("Vary"); vary != "Accept-Language" {
				t.Errorf("%s: got Vary %q, expected Accept-Language", suffix, vary)
			}
		}
		srv.Post("/api/summaries", api.SummariesRequest{IDs: []string{g.ID}}, header...).ExpectStatus(http.StatusOK, formatPlayerName(language))
		srv.Get("/api/games/missing", header...).ExpectStatus(http.StatusNotFound, language.Format(locale.NewMessage("error.game_not_found")))
	}
}

func TestSocketsOfOneGameGetTheirOwnLanguagesOnEveryNode(t *testing.T) {
	storagetest.RunOnEachBackend(t, func(t *testing.T, database string) {
		srv := servertest.StartServer(t, useDatabase(database))
		otherNode := srv
		if storage.IsPostgres(database) {
			otherNode = servertest.StartServer(t, useDatabase(database))
		}
		g := createGame(t, srv, `{"game":"9ball","players":[{},{"bot":"direct"}]}`)
		languages := map[socketClient]*locale.Language{
			{Socket: srv.DialSocket("/api/socket?lang=en", "Accept-Language", "en-XA")}: locale.English,
			{Socket: srv.DialSocket("/api/socket", "Accept-Language", "en-XA")}:         locale.Pseudo,
			{Socket: otherNode.DialSocket("/api/socket?lang=en-XA")}:                    locale.Pseudo,
		}
		for c := range languages {
			c.SendJSON(api.ClientMessage{Hello: &api.HelloMessage{GameID: g.ID}})
			readNext(c, selectWelcome)
		}
		player := g.openSocket(0)
		player.sendText(t, `{"move":`+foulMove+`}`)
		readNext(player, selectPlayed)
		englishCommentary := readNext(player, selectPlayed).Commentary.String()
		for c, language := range languages {
			expectText := func(actual locale.Text, expected string) {
				if t.Helper(); actual.String() != expected {
					t.Errorf("%s: got %q, expected %q", language, actual, expected)
				}
			}
			foul := readNext(c, selectPlayed).State
			expectText(foul.Reason, language.Format(foul.Messages...))
			expectText(foul.Players[0].Name, formatPlayerName(language))
			if commentary := readNext(c, selectPlayed).Commentary.String(); (commentary == englishCommentary) != (language == locale.English) {
				t.Errorf("%s: got the commentary %q, which in English is %q", language, commentary, englishCommentary)
			}
			c.sendText(t, `{"chat":"Hello"}`)
			expectText(readNext(c, selectError).Message, language.Format(locale.NewMessage("error.spectator")))
		}
	})
}
