package browser

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// waitTimeout bounds each browser action and wait. It is long, to allow for loaded machines.
const waitTimeout = time.Minute

// Page is a browser tab in an isolated profile. Its methods call t.Fatal on failure. The test also fails if the page throws an exception,
// calls console.error, violates the content security policy or requests a host other than loopback.
type Page struct {
	Screen Screen

	t             testing.TB
	ctx           context.Context
	closeTab      context.CancelFunc
	mousePosition Point
	mouseButtons  int64 // bit mask of the pressed buttons

	mu         sync.Mutex
	pageErrors []string
}

// OpenPage opens url in a new profile.
func OpenPage(t testing.TB, url string, screen Screen) *Page {
	t.Helper()
	p := NewPage(t, screen)
	p.NavigateTo(url)
	return p
}

// NewPage opens an empty tab in a new profile, for a test that needs set-up before NavigateTo.
func NewPage(t testing.TB, screen Screen) *Page {
	t.Helper()
	parent, err := getSharedBrowser()
	if errors.Is(err, errNoBrowser) {
		skipUnlessCI(t, err)
	} else if err != nil {
		t.Fatalf("starting Chromium: %v", err)
	}
	return newTab(t, parent, screen, chromedp.WithNewBrowserContext())
}

// OpenTab opens url in another tab of p's profile.
func (p *Page) OpenTab(url string) *Page {
	p.t.Helper()
	tab := newTab(p.t, p.ctx, p.Screen)
	tab.NavigateTo(url)
	return tab
}

// Close closes the tab before its test ends.
func (p *Page) Close() { p.closeTab() }

func newTab(t testing.TB, parent context.Context, screen Screen, options ...chromedp.ContextOption) *Page { //nolint:revive // t comes first in a test helper.
	t.Helper()
	ctx, closeTab := chromedp.NewContext(parent, options...)
	p := &Page{t: t, ctx: ctx, closeTab: closeTab}
	t.Cleanup(func() {
		closeTab()
		p.mu.Lock()
		defer p.mu.Unlock()
		for _, fault := range p.pageErrors {
			t.Error(fault)
		}
	})
	p.requireNoError(chromedp.Listen(ctx, p.recordPageError))
	p.EmulateScreen(screen)
	// Polling could miss a toast on a loaded machine, so each document records them.
	p.AddInitScript(`window.toasts = ""; new MutationObserver(() => {
		const text = document.getElementById("toast")?.textContent ?? "";
		if (!toasts.endsWith(text)) toasts += text;
	}).observe(document, {subtree: true, childList: true})`)
	return p
}

func (p *Page) recordPageError(event any) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch e := event.(type) {
	case *runtime.EventExceptionThrown:
		p.pageErrors = append(p.pageErrors, "uncaught exception: "+(&chromedp.ExceptionError{ExceptionDetails: e.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if e.Type == "error" && len(e.Args) > 0 {
			p.pageErrors = append(p.pageErrors, "console.error: "+string(e.Args[0].Value)+e.Args[0].Description)
		}
	case *log.EventEntryAdded:
		if e.Entry.Source == "security" {
			p.pageErrors = append(p.pageErrors, e.Entry.Text)
		}
	case *network.EventRequestWillBeSent:
		if url := e.Request.URL; strings.HasPrefix(url, "http") && !strings.HasPrefix(url, "http://127.0.0.1:") {
			p.pageErrors = append(p.pageErrors, "request to a non-loopback host: "+url)
		}
	}
}

func (p *Page) requireNoError(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Context returns the tab's context, for chromedp.Call and chromedp.Listen.
func (p *Page) Context() context.Context { return p.ctx }

// RunActions runs chromedp actions in the tab, within waitTimeout.
func (p *Page) RunActions(actions ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, waitTimeout)
	defer cancel()
	p.requireNoError(chromedp.Do(ctx, actions...))
}

// NavigateTo loads url.
func (p *Page) NavigateTo(url string) {
	p.t.Helper()
	p.RunActions(chromedp.Navigate(url))
}

// ReloadPage reloads the current document.
func (p *Page) ReloadPage() {
	p.t.Helper()
	p.RunActions(chromedp.Reload())
}

// EmulateScreen sets the viewport size, pixel ratio and touch support.
func (p *Page) EmulateScreen(screen Screen) {
	p.t.Helper()
	p.Screen = screen
	options := []chromedp.EmulateViewportOption{chromedp.EmulateScale(screen.PixelRatio)}
	if screen.HasTouch {
		options = append(options, chromedp.EmulateMobile, chromedp.EmulateTouch)
	}
	p.RunActions(chromedp.EmulateViewport(int64(screen.Width), int64(screen.Height), options...))
}

// AddInitScript runs script in every document that the tab loads later, before the page's scripts.
func (p *Page) AddInitScript(script string) {
	p.t.Helper()
	_, err := chromedp.Call(p.ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
	p.requireNoError(err)
}

// ReduceMotion emulates prefers-reduced-motion: reduce.
func (p *Page) ReduceMotion() {
	p.t.Helper()
	features := []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: "reduce"}}
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
	p.requireNoError(err)
}

// formatScript replaces the %s verbs in expression with the JSON encodings of args.
func formatScript(expression string, args []any) string {
	if len(args) == 0 {
		return expression
	}
	literals := make([]any, len(args))
	for i, arg := range args {
		literals[i], _ = json.Marshal(arg) // a marshalling error leaves an empty literal, which the browser reports
	}
	return fmt.Sprintf(expression, literals...)
}

func tryEvalScript[T any](p *Page, expression string) (T, error) {
	ctx, cancel := context.WithTimeout(p.ctx, waitTimeout)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// EvalScript returns the value of a JavaScript expression, awaiting a promise. Each %s is replaced by one of args, as JSON.
func EvalScript[T any](p *Page, expression string, args ...any) T {
	p.t.Helper()
	expression = formatScript(expression, args)
	value, err := tryEvalScript[T](p, expression)
	if err != nil {
		p.t.Fatalf("%.300s: %v", expression, err)
	}
	return value
}

// RunScript runs JavaScript statements and discards the result. args are as in EvalScript.
func (p *Page) RunScript(statements string, args ...any) {
	p.t.Helper()
	EvalScript[chromedp.Void](p, statements, args...)
}

// WaitUntil polls expression, with args as in EvalScript, until it is truthy. It retries after evaluation errors and navigation.
func (p *Page) WaitUntil(expression string, args ...any) {
	p.t.Helper()
	expression = formatScript(expression, args)
	for deadline := time.Now().Add(waitTimeout); ; time.Sleep(15 * time.Millisecond) {
		isTruthy, err := tryEvalScript[bool](p, "Boolean("+expression+")")
		if isTruthy {
			return
		}
		p.mu.Lock()
		hasPageError := len(p.pageErrors) > 0
		p.mu.Unlock()
		if hasPageError || time.Now().After(deadline) {
			text, _ := tryEvalScript[string](p, "document.body.innerText")
			p.SaveScreenshot("failure")
			p.t.Fatalf("timeout or page error while waiting for %s (last error: %v). Page text:\n%s", expression, err, text)
		}
	}
}

// WaitForText waits until a visible element that matches selector contains text.
func (p *Page) WaitForText(selector, text string) {
	p.t.Helper()
	p.WaitUntil(`[...document.querySelectorAll(%s)].some(e => e.checkVisibility() && e.innerText.includes(%s))`, selector, text)
}

// WaitForToast waits until the document has shown a toast that contains text.
func (p *Page) WaitForToast(text string) {
	p.t.Helper()
	p.WaitUntil(`toasts.includes(%s)`, text)
}

// GetText returns the text of the first element that matches selector.
func (p *Page) GetText(selector string) string {
	p.t.Helper()
	p.WaitUntil(`document.querySelector(%s)`, selector)
	return EvalScript[string](p, `document.querySelector(%s).textContent`, selector)
}

// WaitForFrame waits two animation frames, so that pending changes have been rendered.
func (p *Page) WaitForFrame() {
	p.t.Helper()
	p.RunScript(`new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done())))`)
}

// SaveScreenshot writes name.png to the directory $BAIZE_SCREENSHOTS, if that is set.
func (p *Page) SaveScreenshot(name string) {
	p.t.Helper()
	directory := os.Getenv("BAIZE_SCREENSHOTS")
	if directory == "" {
		return
	}
	p.WaitForFrame()
	image, err := chromedp.Run(p.ctx, chromedp.CaptureScreenshot())
	p.requireNoError(err)
	p.requireNoError(os.WriteFile(filepath.Join(directory, name+".png"), image, 0o600)) //nolint:gosec // The directory comes from the developer's environment.
}

// CheckAccessibility fails the test if axe-core finds a serious or critical violation in the current page.
func (p *Page) CheckAccessibility() {
	p.t.Helper()
	if !EvalScript[bool](p, `"axe" in window`) {
		axe, err := os.ReadFile("../../../node_modules/axe-core/axe.min.js")
		if err != nil {
			skipUnlessCI(p.t, fmt.Errorf("axe-core is not installed; run npm ci: %w", err))
		}
		p.RunScript(string(axe))
	}
	for _, fault := range EvalScript[[]string](p, `axe.run({resultTypes: ["violations"]}).then(({violations}) => violations
		.filter(v => v.impact === "serious" || v.impact === "critical")
		.flatMap(v => v.nodes.map(n => v.id + " at " + n.target + ": " + n.failureSummary)))`) {
		p.t.Error(fault)
	}
}
