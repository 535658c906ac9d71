package browser

import (
	"net/http/httptest"
	"testing"

	"github.com/baize-billiards/baize/web"
)

func TestMain(m *testing.M) { RunTests(m) }

func TestMenuOpensOnEveryScreenWithHostLinks(t *testing.T) {
	t.Parallel()
	site, err := web.New([]web.Link{{Name: "Our <club>", URL: "/club"}})
	if err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(site)
	defer server.Close()
	p := OpenPage(t, server.URL+"/nowhere", Desktop)
	p.WaitForText("footer a", "Our <club>")
	for _, screen := range []Screen{Desktop, Phone, Tiny} {
		p.EmulateScreen(screen)
		p.ClickButton("Menu")
		p.WaitForText("#menu", "Step simulator")
		p.ClickElement("#menu .host-links a")
		p.WaitUntil(`location.pathname === "/club" && document.readyState === "complete" && !document.querySelector(":popover-open")`)
	}
	p.CheckAccessibility()
}
