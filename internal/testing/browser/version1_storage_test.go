package browser

import (
	"testing"

	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
)

// drillLinkVersion1 is a link made by version 1 for a drill of five attempts, titled "From Kim".
const drillLinkVersion1 = "/practice#1.ePnpNaGXwszxo3l8NI-P5nHS8rhbUX6ugndmLp4MbgiKbkiYwjO3KVzKHCxnqGdgCsraGE0Y9JaLqVJtLJ6GAbFtAcAAtm8-vQA"

func TestVersion1StorageLoadsCompletely(t *testing.T) {
	t.Parallel()
	f := createMissedCutGame(t)
	f.playMove(match.Move{Concede: true})
	url := f.server.URL
	p := openWithStorage(t, url, practiceScreen, map[string]string{
		"baize.practice-table.v1": savedTableVersion1,
		"baize.practice.v1":       `{"skill":"pro","paths":false,"cloud":false,"window":true,"repeat":true}`,
		"baize.home-shots.v1":     `{"lag_out":"1,3","lag_back":"5"}`,
		"baize.drills.v1": `{"stop-shot":{"title":"The stop shot","round":[1,0],"score":1,"best":4,"top":5,"passed":true,"attempts":12,"made":7},
			"` + drillLinkVersion1 + `":{"title":"From Kim","round":[0],"score":0,"best":2,"top":5,"passed":false,"attempts":6,"made":2}}`,
		"baize.review.v1":         `{"skill":"beginner","games":[["other",{}],["` + f.ID + `",{"0":{"purpose":"safety"}}]]}`,
		"baize.blocks.choices.v1": `{"set":"summits","character":"hare"}`,
		"baize.blocks.bests.v1":   `{"summits":[900,450,30],"file:towns.csv:visitors":[720]}`,
	})

	p.NavigateTo(url + "/practice")
	waitForSavedTable(p)
	waitForFields(p, map[string]string{"skill": "pro"})
	p.WaitUntil(`[...document.querySelectorAll(".studies input")].map(({checked}) => checked).join() === "false,false,true,false,true"`)
	openPanelTab(p, "Table")
	p.ClickButton("Match my table")
	waitForFields(p, map[string]string{"lag_out": "1,3", "lag_back": "5"})

	p.NavigateTo(url + "/practice?drill=stop-shot")
	p.WaitForText(".lesson", "Best round 4 of 5. In all, 7 made of 12.")
	p.WaitForText(".lesson", "Passed")
	p.WaitUntil(`document.querySelector(".status .pips").ariaLabel.endsWith("Points so far: 1, 0.")`)
	p.NavigateTo(url + drillLinkVersion1)
	p.WaitForText(".lesson", "Best round 2 of 5. In all, 2 made of 6.")

	p.NavigateTo(url + "/g/" + f.ID + "/review")
	p.WaitForText(".review-text", "The safety")
	waitForFields(p, map[string]string{"skill": "beginner"})

	p.NavigateTo(url + "/blocks")
	waitForFields(p, map[string]string{"set": "summits"})
	p.WaitUntil(`document.querySelector("[name=character]:checked").value === "hare" && bests.textContent === "90045030"`)
	useDataFile(t, p, "towns.csv", "Ayr", "10")
	p.WaitForText("#bests", "720")
}

// useDataFile loads into Data Block a file with the headings town and visitors, whose first row is label and value.
func useDataFile(t *testing.T, p *Page, name, label, value string) {
	t.Helper()
	dropFile(p, writeTempFile(t, name, "town,visitors\n"+label+","+value+"\nWick,25\nOban,70\n"))
	p.WaitForText("dialog .preview", value)
	p.ClickButton("Use this data")
	p.WaitUntil(`!document.querySelector("dialog") && rows.querySelector("tbody tr").textContent === %s`, label+value)
}

func TestDataBlockBestScoresBelongToAFilesContent(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := openWithStorage(t, s.URL, Desktop, map[string]string{"baize.blocks.bests.v1": `{"file:towns.csv:visitors":[720]}`})
	p.NavigateTo(s.URL + "/blocks")
	p.WaitForText("#overlay", "Who needs saving?")
	for _, file := range []struct{ name, label, value, expectedScores string }{
		{"towns.csv", "Ayr", "10", "720"},
		{"towns.csv", "Ayr", "11", "None yet"},
		{"towns.csv", "Rye", "10", "None yet"},
		{"renamed.csv", "Ayr", "10", "720"},
	} {
		useDataFile(t, p, file.name, file.label, file.value)
		if actual := p.GetText("#bests"); actual != file.expectedScores {
			t.Errorf("%+v: got best scores %q, expected %q", file, actual, file.expectedScores)
		}
	}
}
