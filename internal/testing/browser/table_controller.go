package browser

import "strconv"

// TableController is the JavaScript expression for the page's TableController, for EvalScript and WaitUntil.
const TableController = `document.querySelector(".surface").tableController`

// WaitForPhase waits until the table has been rendered in phase: "watch", "place", "aim" or "play".
func (p *Page) WaitForPhase(phase string) {
	p.t.Helper()
	p.WaitUntil(TableController+`.scene.phase === %[1]s && (%[1]s !== "aim" || `+TableController+`.strokeEditor.acceptsInput)`, phase)
	p.WaitForFrame()
}

// WaitForPrediction waits until the page has the server's preview of the current stroke or ball placement.
func (p *Page) WaitForPrediction() {
	p.t.Helper()
	p.WaitUntil(TableController + `.strokeEditor.isPredicted`)
}

// WaitForSeq waits until the game page shows the state after seq moves, skipping any shot playback.
func (p *Page) WaitForSeq(seq int) {
	p.t.Helper()
	p.WaitUntil(`(`+TableController+`.playback.skipToEnd(), document.querySelector("main").dataset.seq === %s)`, strconv.Itoa(seq))
}

// GetBallPosition returns the table position of the ball id, in metres.
func (p *Page) GetBallPosition(id string) Point {
	p.t.Helper()
	return EvalScript[Point](p, TableController+`.scene.balls.find(ball => ball.id === %s).position`, id)
}

// ProjectToScreen returns the viewport position of the centre of a ball at the table position.
func (p *Page) ProjectToScreen(position Point) Point {
	p.t.Helper()
	return EvalScript[Point](p, `(({view, scene, surface}) => {
		const box = surface.getBoundingClientRect(), at = view.projectPoint({...%s, z: scene.table.ball_radius});
		return {x: box.x + at.x, y: box.y + at.y};
	})(`+TableController+`)`, position)
}

// GetStrokeValue returns a field of the stroke being edited: aim, power, elevation, side or top.
func (p *Page) GetStrokeValue(field string) float64 {
	p.t.Helper()
	return EvalScript[float64](p, TableController+`.strokeEditor[%s]`, field)
}

// PullPowerBar drags the power bar down by fraction of its range, and releases it.
func (p *Page) PullPowerBar(fraction float64) {
	p.t.Helper()
	centre := p.FindCentre(".power")
	height := EvalScript[float64](p, `document.querySelector(".power").clientHeight`)
	p.DragPointer(centre.AddOffset(0, -0.45*height), centre.AddOffset(0, (0.85*fraction-0.45)*height))
}
