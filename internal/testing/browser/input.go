package browser

import (
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
)

// Point is a position in the viewport in CSS pixels, or on the table in metres.
type Point struct {
	X float64 `json:"x"`
	Y float64 `json:"y"`
}

// AddOffset returns a translated by x and y.
func (a Point) AddOffset(x, y float64) Point { return Point{a.X + x, a.Y + y} }

// InterpolateTo returns the point at fraction of the way from a to b.
func (a Point) InterpolateTo(b Point, fraction float64) Point {
	return a.AddOffset((b.X-a.X)*fraction, (b.Y-a.Y)*fraction)
}

// FindCentre waits for an enabled, uncovered element that matches selector, and returns its centre.
func (p *Page) FindCentre(selector string) Point {
	p.t.Helper()
	return p.findCentreByName(selector, "")
}

func (p *Page) findCentreByName(selector, name string) Point {
	p.t.Helper()
	p.WaitUntil(`window.found = [...document.querySelectorAll(%[1]s)]
		.filter(e => e.checkVisibility() && !e.disabled && (e.ariaLabel ?? e.textContent).trim().startsWith(%[2]s))
		.map(e => {
			e.scrollIntoView({block: "nearest", inline: "nearest"});
			const box = e.getBoundingClientRect(), x = box.x + box.width / 2, y = box.y + box.height / 2;
			return e.contains(document.elementFromPoint(x, y)) && {x, y};
		}).find(Boolean)`, selector, name)
	return EvalScript[Point](p, `found`)
}

// ClickElement clicks the element that matches selector, or taps it on a touch screen.
func (p *Page) ClickElement(selector string) {
	p.t.Helper()
	p.ClickAt(p.FindCentre(selector))
}

// ClickButton clicks or taps the button, link or label whose accessible name starts with name.
func (p *Page) ClickButton(name string) {
	p.t.Helper()
	p.ClickAt(p.findCentreByName("button, a, label", name))
}

// ClickAt clicks or taps a point.
func (p *Page) ClickAt(position Point) {
	p.t.Helper()
	p.PressPointer(position)
	p.ReleasePointer()
}

// DragPointer presses the mouse or a finger at start, moves it to end in three steps, and releases it.
func (p *Page) DragPointer(start, end Point) {
	p.t.Helper()
	p.PressPointer(start)
	for _, fraction := range []float64{0.25, 0.5, 1} {
		p.MovePointer(start.InterpolateTo(end, fraction))
	}
	p.ReleasePointer()
}

// PressPointer starts a touch at position, or moves the mouse there and presses its left button.
func (p *Page) PressPointer(position Point) {
	p.t.Helper()
	if p.Screen.HasTouch {
		p.SendTouch(input.DispatchTouchEventTypeTouchStart, position)
		return
	}
	p.MovePointer(position)
	p.mouseButtons = 1
	p.sendMouseEvent(input.DispatchMouseEventParams{Type: chromedp.MousePressed, Button: input.MouseButtonLeft, ClickCount: 1})
}

// MovePointer moves the active touch, or the mouse, to position.
func (p *Page) MovePointer(position Point) {
	p.t.Helper()
	if p.Screen.HasTouch {
		p.SendTouch(input.DispatchTouchEventTypeTouchMove, position)
		return
	}
	p.mousePosition = position
	event := input.DispatchMouseEventParams{Type: chromedp.MouseMoved}
	if p.mouseButtons != 0 {
		event.Button = input.MouseButtonLeft
	}
	p.sendMouseEvent(event)
}

// MoveMouseAtTime moves the mouse to position, with no button pressed, in an event that carries timestamp.
func (p *Page) MoveMouseAtTime(position Point, timestamp time.Time) {
	p.t.Helper()
	p.mousePosition = position
	p.sendMouseEvent(input.DispatchMouseEventParams{Type: chromedp.MouseMoved, Timestamp: input.TimeSinceEpoch(float64(timestamp.UnixMilli()) / 1000)})
}

// ReleasePointer ends all touches, or releases the mouse's left button.
func (p *Page) ReleasePointer() {
	p.t.Helper()
	if p.Screen.HasTouch {
		p.SendTouch(input.DispatchTouchEventTypeTouchEnd)
		return
	}
	p.mouseButtons = 0
	p.sendMouseEvent(input.DispatchMouseEventParams{Type: chromedp.MouseReleased, Button: input.MouseButtonLeft, ClickCount: 1})
}

// ScrollWheel sends a wheel event. Positive pixels scroll down.
func (p *Page) ScrollWheel(pixels float64) {
	p.t.Helper()
	// The protocol requires both deltas, and its Go binding omits a zero.
	p.sendMouseEvent(input.DispatchMouseEventParams{Type: input.DispatchMouseEventTypeMouseWheel, DeltaX: 1e-9, DeltaY: pixels})
}

func (p *Page) sendMouseEvent(event input.DispatchMouseEventParams) {
	p.t.Helper()
	event.X, event.Y, event.Buttons = p.mousePosition.X, p.mousePosition.Y, p.mouseButtons
	_, err := chromedp.Call(p.ctx, input.DispatchMouseEvent, event)
	p.requireNoError(err)
}

// SendTouch sends one touch event that lists all active touch points, as for a pinch.
func (p *Page) SendTouch(kind input.DispatchTouchEventType, positions ...Point) {
	p.t.Helper()
	points := []*input.TouchPoint{}
	for i, position := range positions {
		points = append(points, &input.TouchPoint{X: position.X, Y: position.Y, ID: new(float64(i))})
	}
	_, err := chromedp.Call(p.ctx, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
	p.requireNoError(err)
}

// PressKeys presses and releases each of keys in order: characters, or constants of chromedp's package kb.
func (p *Page) PressKeys(keys string, modifiers ...chromedp.Modifier) {
	p.t.Helper()
	p.RunActions(chromedp.KeyEvent(keys, chromedp.KeyModifiers(modifiers...)))
}

// HoldKey presses key, named as in KeyboardEvent.key, and returns a function that releases it.
func (p *Page) HoldKey(key string) (release func()) {
	p.t.Helper()
	sendKeyEvent := func(kind input.DispatchKeyEventType) {
		_, err := chromedp.Call(p.ctx, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Key: key})
		p.requireNoError(err)
	}
	sendKeyEvent(input.DispatchKeyEventTypeKeyDown)
	return func() { sendKeyEvent(input.DispatchKeyEventTypeKeyUp) }
}

// SelectOption sets the value of the select element by script, because headless Chromium cannot open its list.
func (p *Page) SelectOption(selector, value string) {
	p.t.Helper()
	p.FindCentre(selector)
	p.RunScript(`{ const e = document.querySelector(%s); e.value = %s; e.dispatchEvent(new Event("change", {bubbles: true})); }`, selector, value)
}
