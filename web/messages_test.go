package web

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/locale"
)

var testCatalog = catalog{locale.English, map[string]map[string]string{
	"page.a.name":   {"other": "{{.name}} <wins> {{.score}}"},
	"page.a.fouls":  {"one": "a foul", "other": "{{.count}} fouls"},
	"page.b.unused": {"other": "x"},
	"page.c.term":   {"other": `{{term "ball" .ball}}`},
}}

// The expected tokens are what Lingui's compileMessage returns for the equivalent ICU messages.
func TestCompileMessagesWritesUsedEntriesInLinguiForm(t *testing.T) {
	actual, err := testCatalog.compileMessages(map[string]bool{"page.a.": true, "page.b": true})
	expected := `globalThis.pageCatalog={"language":"en","messages":{` +
		`"page.a.fouls":[["count","plural",{"one":["a foul"],"other":[["count"]," fouls"]}]],"page.a.name":[["name"]," <wins> ",["score"]]}}`
	if string(actual) != expected || err != nil {
		t.Errorf("got %s and %v, expected %s", actual, err, expected)
	}
	if _, err := testCatalog.compileMessages(map[string]bool{"page.c.term": true}); err == nil {
		t.Error("got no error for a template function")
	}
}

func TestFormatHTMLEscapesAllButMarkup(t *testing.T) {
	actual, err := testCatalog.formatHTML("page.a.name", "name", joinMarkup("<b>", "A", "</b>"), "score", "<1>")
	if expected := "<b>A</b> &lt;wins&gt; &lt;1&gt;"; string(actual) != expected || err != nil {
		t.Errorf("got %s and %v, expected %s", actual, err, expected)
	}
	for _, code := range []string{"page.a.name", "page.unknown"} {
		if _, err := testCatalog.formatHTML(code); err == nil {
			t.Errorf("%s without parameters: got no error", code)
		}
	}
}

func TestPagesFollowLangParameterAndDefaultToEnglish(t *testing.T) {
	h := newTestSite(t)
	for path, expected := range map[string]*locale.Language{
		"/": locale.English, "/?lang=en-GB": locale.English, "/?lang=zz": locale.English, "/?lang=%3C": locale.English,
		"/?lang=en-XA": locale.Pseudo, "/g/x?lang=en-xa": locale.Pseudo, "/nowhere?lang=en-XA": locale.Pseudo,
	} {
		html := sendGet(h, path, "Accept-Language", "en-XA").Body.String()
		if !strings.Contains(html, `<html lang="`+expected.String()+`">`) || !strings.Contains(html, expected.Format(locale.NewMessage("page.title.games"))) {
			t.Errorf("%s is not in %s", path, expected)
		}
	}
}

func TestMessagesScriptHoldsOnlyItsPagesEntries(t *testing.T) {
	h := newTestSite(t)
	for path, hasChat := range map[string]bool{"/": true, "/practice": false, "/lobby": false} {
		script := sendGet(h, regexp.MustCompile(`/assets/messages-\w+\.js`).FindString(sendGet(h, path).Body.String()))
		// The chat is in a lazily loaded chunk.
		if script.Code != http.StatusOK || strings.Contains(script.Body.String(), `"page.chat.send"`) != hasChat {
			t.Errorf("%s: got status %d, expected 200 and a script that has the chat's entries: %v", path, script.Code, hasChat)
		}
	}
}
