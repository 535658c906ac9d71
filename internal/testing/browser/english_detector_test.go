package browser

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
)

// pseudoQuery selects the pseudo-locale, whose catalog has no ASCII letter.
const pseudoQuery = "?lang=en-XA"

//go:embed testdata/english_detector.js
var englishDetectorScript string

// exemptTextPattern matches the text that is the same in every language.
var exemptTextPattern = regexp.MustCompile(strings.Join([]string{
	`\bBaize\b`,
	`https?://\S+`,
	`\d\.\d[a-z]\b`, // the number of a rule, such as 5.3c
	`^[A-Z]$`,       // a key, or the mark on a ball
}, "|"))

var asciiWordPattern = regexp.MustCompile(`[A-Za-z]+`)

// newPseudoPage opens an empty tab that records its text for expectNoEnglish. Navigate it to a URL with pseudoQuery.
func newPseudoPage(t testing.TB, screen Screen) *Page {
	t.Helper()
	p := NewPage(t, screen)
	p.AddInitScript(englishDetectorScript)
	return p
}

// formatPseudo formats a catalog entry in the pseudo-locale, for ClickButton and WaitForText.
func formatPseudo(code string, namesAndValues ...any) string {
	return locale.Pseudo.Format(locale.NewMessage(code, namesAndValues...))
}

// findEnglish describes each text with an ASCII letter that p's document has had since it loaded, or since the last call.
func findEnglish(p *Page, exemptTexts ...string) (faults []string) {
	p.t.Helper()
	p.WaitForFrame()
	for text, source := range EvalScript[map[string]string](p, `takeTexts()`) {
		remainder := exemptTextPattern.ReplaceAllString(strings.TrimSpace(text), " ")
		for _, exempt := range exemptTexts {
			remainder = strings.ReplaceAll(remainder, exempt, " ")
		}
		if words := asciiWordPattern.FindAllString(remainder, -1); words != nil {
			faults = append(faults, fmt.Sprintf("%v in %q (%s)", words, text, source))
		}
	}
	return slices.Sorted(slices.Values(faults))
}

// expectNoEnglish fails the test if findEnglish reports anything, and saves a screenshot named after state.
func expectNoEnglish(p *Page, state string, exemptTexts ...string) {
	p.t.Helper()
	if language := EvalScript[string](p, `document.documentElement.lang`); language != "en-XA" {
		p.t.Fatalf("%s: the page's language is %q, expected en-XA", state, language)
	}
	for _, fault := range findEnglish(p, exemptTexts...) {
		p.t.Errorf("%s: %s", state, fault)
	}
	p.SaveScreenshot("pseudo-" + state)
}

func TestFindEnglishReportsPlantedText(t *testing.T) {
	t.Parallel()
	p := newPseudoPage(t, Small)
	p.NavigateTo(servertest.StartServer(t).URL + "/nowhere" + pseudoQuery)
	findEnglish(p)
	p.RunScript(`(async () => {
		const main = document.querySelector("main"), sheet = new CSSStyleSheet();
		main.innerHTML = '<p>ţéẋţs</p><p hidden>hidden</p><i title="tooltip" aria-label="name" aria-valuetext="amount" data-text="attribute"></i>' +
			'<input placeholder="prompt"><img alt="picture"><select><option>choice</option><optgroup label="group"></select>' +
			'<p>Baize http://127.0.0.1/g/id</p><kbd>W</kbd><code translate="no">command</code>';
		sheet.replaceSync('i::after { content: attr(data-text) } @media print { b::before { content: "generated" } }');
		document.adoptedStyleSheets = [sheet];
		document.title = "heading";
		document.createElement("canvas").getContext("2d").fillText("painted", 0, 0);
		document.querySelector("#announcer").textContent = "announced";
		await null;
		document.querySelector("#announcer").textContent = "";
	})()`)
	var actual []string
	for _, fault := range findEnglish(p) {
		actual = append(actual, asciiWordPattern.FindString(fault))
	}
	expected := strings.Fields("amount announced attribute choice generated group heading hidden name painted picture prompt s tooltip")
	if !slices.Equal(actual, expected) {
		t.Errorf("got %v, expected %v", actual, expected)
	}
}
