package browser

import (
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

func TestLobbyListsHostedTableUntilItIsJoined(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	guest := OpenPage(t, s.URL+"/lobby", smallPhone)
	guest.WaitForText("main", "Nobody is waiting")

	host := OpenPage(t, s.URL+"/lobby", Small)
	host.ClickButton("Host a table")
	host.ClickElement(`input[value="snooker"]`)
	host.SelectOption(`[name="clock"]`, "120")
	host.ClickElement(`[name="name0"]`)
	host.PressKeys(htmlInjection + kb.Enter)
	host.WaitForText("dialog", "Your table is in the lobby")

	guest.WaitForText("#tables", htmlInjection)
	guest.WaitForText("#tables", "Snooker · 120 s clock")
	expectNoInjectedElement(guest)
	guest.CheckAccessibility()
	guest.ClickButton("Join")
	guest.WaitForText("dialog", "against "+htmlInjection)
	expectNoInjectedElement(guest)
	guest.PressKeys("Cy" + kb.Enter)
	host.WaitForText(".player", "Cy")

	guest.NavigateTo(s.URL + "/lobby")
	guest.WaitForText("main", "Nobody is waiting")
}
