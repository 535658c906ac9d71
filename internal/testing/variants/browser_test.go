package variants

import (
	"fmt"
	"testing"

	"github.com/baize-billiards/baize/internal/testing/browser"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/rules"
)

func TestCopyIsShownAsNineBall(t *testing.T) {
	server := servertest.StartServer(t)
	expectSameAsNineBall(t, func(game rules.Game) (lines []string) {
		created := createGame(server, game, `[{"name":"A"},{"name":"B"}]`)
		created.postMove(server, breakMove)
		page := browser.NewPage(t, browser.Desktop)
		defer page.Close()
		page.AddInitScript(fmt.Sprintf(`if (location.origin === %q) localStorage["baize.seats.v1"] ??= %q;`,
			server.URL, encodeJSON(t, map[string]any{created.ID: map[string]any{"tokens": created.Tokens}})))
		page.NavigateTo(server.URL + "/g/" + created.ID)
		page.WaitForSeq(1)
		page.WaitForFrame()
		// recordMarkup waits for selector, which also shows that the comparison is not of two empty elements.
		recordMarkup := func(container, selector string) {
			page.WaitUntil(`document.querySelector(%s)?.querySelector(%s)?.checkVisibility()`, container, selector)
			lines = append(lines, browser.EvalScript[string](page, `document.querySelector(%s).outerHTML`, container))
		}
		recordMarkup(".scoreboard", ".chip")
		lines = append(lines, page.GetText("body"))

		page.ClickButton("Menu")
		page.ClickButton("New game")
		card := fmt.Sprintf(`#new-game label:has([value=%q])`, game)
		page.ClickElement(card)
		recordMarkup(card, ".emblem > *")
		recordMarkup("#new-game .options", `[name="three_ball_break"]`)
		return lines
	})
}
