// Package browser drives the pages in a real Chromium, with real input events, against a server on loopback.
//
// It finds the browser in $BAIZE_CHROMIUM or on the PATH. Without one, tests skip, or fail when $CI is true.
package browser

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"sync"
	"testing"

	"github.com/chromedp/chromedp"
)

// Screen is a device to emulate.
type Screen struct {
	Width, Height int
	PixelRatio    float64
	HasTouch      bool
}

// The screens that every page must support.
var (
	Desktop = Screen{1440, 900, 1, false}
	Phone   = Screen{390, 844, 2, true}
	Tiny    = Screen{400, 240, 2, true}
)

// Small is a non-touch screen that renders quickly without a GPU.
var Small = Screen{800, 520, 1, false}

var errNoBrowser = errors.New("no Chromium found in PATH or BAIZE_CHROMIUM")

var stopBrowser = func() {}

// getSharedBrowser starts the Chromium that all tests share on its first call, and returns its context.
var getSharedBrowser = sync.OnceValues(func() (context.Context, error) {
	path, err := findBrowser()
	if err != nil {
		return nil, err
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(path),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("enable-unsafe-swiftshader", true),     // WebGL without a GPU
		chromedp.Flag("disable-accelerated-2d-canvas", true), // which is slow on the emulated GPU
		chromedp.Flag("disable-gpu-compositing", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		// Headless Chromium reports no pointer. These settings report a mouse that can hover.
		chromedp.Flag("blink-settings", "primaryPointerType=4,availablePointerTypes=4,primaryHoverType=2,availableHoverTypes=2"),
	)
	allocator, stopAllocator := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, stop := chromedp.NewContext(allocator)
	stopBrowser = func() {
		stop()
		stopAllocator()
	}
	return ctx, chromedp.Do(ctx)
})

func findBrowser() (string, error) {
	if path := os.Getenv("BAIZE_CHROMIUM"); path != "" {
		return path, nil
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "chrome",
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoBrowser
}

// RunTests runs a package's tests and then closes the browser.
func RunTests(m *testing.M) {
	defer func() { stopBrowser() }()
	m.Run()
}

// skipUnlessCI skips a test whose dependency is missing, or fails it if $CI is true.
func skipUnlessCI(t testing.TB, reason error) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}
