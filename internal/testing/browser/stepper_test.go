package browser

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

// submitStepperField replaces the content of the form field name with value, and submits the form.
func submitStepperField(p *Page, name, value string) {
	p.ClickElement("[name=" + name + "]")
	p.RunScript(`document.activeElement.select()`)
	p.RunActions(chromedp.KeyEvent(value + kb.Enter))
}

func TestStepperNavigatesByButtonsAndKeys(t *testing.T) {
	t.Parallel()
	p := OpenPage(t, servertest.StartServer(t).URL+"/stepper", Desktop)
	p.WaitForText("#status", "Status: Simulation started")
	p.ClickButton("Step forward")
	p.WaitForText("#position", "(144, 20)")
	p.PressKeys(kb.End)
	p.WaitForText("#position", "(264.25459, 107.73561)")
	p.WaitForText("#status", "Status: Ball is stationary")
	p.PressKeys(kb.ArrowRight + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowLeft + kb.ArrowRight)
	p.WaitForText("#advance", "6 of 8")
	p.WaitUntil(`document.querySelector(".path").points.length === 7`)
	p.SaveScreenshot("stepper")
	p.CheckAccessibility()

	submitStepperField(p, "x", "5")
	p.WaitForText("#error", "not wholly on the table")
	p.WaitForText("#advance", "6 of 8")
	submitStepperField(p, "x", "200")
	p.WaitForText("#position", "(200, 100)")
	p.PressKeys(kb.ArrowRight)
	p.WaitForText("#position", "(244, 20)")
}

func TestStepperStopsAtMillionAdvancesOnPhone(t *testing.T) {
	t.Parallel()
	p := OpenPage(t, servertest.StartServer(t).URL+"/stepper", Phone)
	p.WaitForText("#advance", "0 of 8")
	p.SaveScreenshot("stepper-phone")
	submitStepperField(p, "speed", "1000000")
	p.WaitForText("#limit", "a million advances")
	p.ClickButton("Go to the end")
	p.WaitForText("#advance", "1,000,000 of 1,000,000")
	p.ClickButton("Step back")
	p.WaitForText("#advance", "999,999 of")
	p.WaitUntil(`document.documentElement.scrollWidth <= innerWidth`)
	p.SaveScreenshot("stepper-million")
}
