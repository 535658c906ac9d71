package browser

import (
	"bytes"
	"encoding/base64"
	"image/png"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/coach"
	"github.com/baize-billiards/baize/drill"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/locale"
)

// practiceScreen is the smallest screen on which the practice page opens with its panel.
var practiceScreen = Screen{1000, 640, 1, false}

func openPanelTab(p *Page, name string) {
	p.WaitUntil(`document.querySelector(".tabs")`)
	index := EvalScript[int](p, `[...document.querySelectorAll(".tabs button")].findIndex((b) => b.textContent === %s && b.ariaExpanded !== "true")`, name)
	if index >= 0 {
		p.ClickElement(".tabs button:nth-child(" + strconv.Itoa(index+1) + ")")
		p.WaitForFrame()
	}
}

// fillField replaces the content of the field that matches selector with text, and presses Tab.
func fillField(p *Page, selector, text string) {
	p.ClickElement(selector)
	p.RunScript(`document.activeElement.select()`)
	p.PressKeys(text + kb.Tab)
}

func waitForBallAt(p *Page, id string, position Point) {
	p.WaitUntil(TableController+`.scene.balls.some(({id, position}) => id === %s && Math.hypot(position.x - %s, position.y - %s) < 0.008)`, id, position.X, position.Y)
}

func waitForBallCount(p *Page, count int) {
	p.WaitUntil(TableController+`.scene.balls.length === %s`, count)
}

func waitForLayer(p *Page, name string) {
	p.WaitUntil(TableController+`.scene.layers.get(%s)?.length`, name)
}

func shootAndSkip(p *Page) {
	p.WaitForPrediction()
	p.ClickElement("button.shoot")
	p.WaitForPhase("play")
	p.RunScript(TableController + `.playback.skipToEnd()`)
	p.WaitForPhase("aim")
}

func TestDrillBuilderSharesLinkToPassableDrill(t *testing.T) {
	t.Parallel()
	const title = `<img src=x> & "stop"`
	s := servertest.StartServer(t)
	p := OpenPage(t, s.URL+"/practice", practiceScreen)
	openPanelTab(p, "Balls")
	p.ClickButton("Clear")
	p.ClickButton("Add the 5")
	waitForBallCount(p, 2)
	objectBallPosition, cue := Point{1.27, 1.05}, Point{1.2, 0.7}
	p.DragPointer(p.ProjectToScreen(p.GetBallPosition("5")), p.ProjectToScreen(objectBallPosition))
	waitForBallAt(p, "5", objectBallPosition)
	p.DragPointer(p.ProjectToScreen(p.GetBallPosition("cue")), p.ProjectToScreen(cue))
	waitForBallAt(p, "cue", cue)

	// Aim at the ghost ball. The builder derives the goal from that stroke.
	ghostPosition := objectBallPosition.AddOffset(0, -0.057)
	openPanelTab(p, "Shot")
	fillField(p, "[name=aim]", strconv.FormatFloat(computeAngleDegrees(p.GetBallPosition("cue"), ghostPosition), 'f', 2, 64))
	fillField(p, "[name=speed]", "1,55")
	openPanelTab(p, "Drills")
	p.ClickButton("Build a drill")
	waitForLayer(p, "goal")
	fillField(p, ".builder [name=title]", title)
	fillField(p, "[name=zone_radius]", "45")
	fillField(p, "[name=attempts]", "3")
	fillField(p, "[name=pass]", "2")
	p.SaveScreenshot("practice-builder")
	p.CheckAccessibility()
	p.ClickButton("Share the drill")
	p.WaitUntil(`document.querySelector("img.diagram").naturalWidth > 0`)
	link := EvalScript[string](p, `document.querySelector("[name=link]").value`)
	expectSavedPNG(t, p)

	pupil := OpenPage(t, link, Phone)
	pupil.WaitForText(".status", "Pot the 5 in the side left pocket. Leave the cue ball in the zone.")
	pupil.WaitForText("h1", title)
	pupil.ClickAt(pupil.ProjectToScreen(Point{2, 0.6}))
	shootAndSkip(pupil)
	pupil.WaitForText(".status", "The cue ball hit no ball.")
	for _, expected := range []string{"Made it.", "Drill passed!"} {
		pupil.ClickAt(pupil.ProjectToScreen(ghostPosition))
		shootAndSkip(pupil)
		pupil.WaitForText(".status", expected)
	}
	pupil.SaveScreenshot("practice-passed")

	pupil.NavigateTo(s.URL + "/practice")
	openPanelTab(pupil, "Drills")
	pupil.WaitForText(".drills", title)
	pupil.WaitUntil(`document.querySelectorAll(".drills [aria-label=Passed]").length === 1 && !document.querySelector("main img")`)
}

// expectSavedPNG clicks Save PNG, and checks the width and the cloth colour of the downloaded image.
func expectSavedPNG(t *testing.T, p *Page) {
	p.RunScript(`HTMLAnchorElement.prototype.click = function () { window.saved = this.href }`)
	p.ClickButton("Save PNG")
	p.WaitUntil(`window.saved`)
	data, _ := base64.StdEncoding.DecodeString(strings.TrimPrefix(EvalScript[string](p, `saved`), "data:image/png;base64,"))
	image, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	if r, g, _, _ := image.At(400, 800).RGBA(); image.Bounds().Dx() != 1800 || g < 2*r {
		t.Errorf("got bounds %v and cloth colour %v, expected width 1800 and green", image.Bounds(), image.At(400, 800))
	}
}

func TestPracticeTableMovesBallsAndUndoesShots(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := OpenPage(t, s.URL+"/practice", practiceScreen)
	p.WaitForPrediction()
	start, aim := p.GetBallPosition("cue"), p.GetStrokeValue("aim")
	shootAndSkip(p)
	p.WaitForText(".status", "The 1 dropped in the foot left pocket.")
	p.PressKeys("z", chromedp.ModifierCtrl)
	waitForBallAt(p, "cue", start)
	expectNear(t, "the aim after undo", p.GetStrokeValue("aim"), aim, 0)
	p.ClickButton("Redo")
	waitForBallCount(p, 3)
	p.ClickButton("Undo")

	openPanelTab(p, "Balls")
	ball2Position := p.GetBallPosition("2")
	p.ClickAt(p.ProjectToScreen(ball2Position))
	p.ClickButton("Freeze")
	waitForBallAt(p, "2", Point{ball2Position.X, 1.27 - 0.028575})
	p.DragPointer(p.ProjectToScreen(p.GetBallPosition("9")), p.ProjectToScreen(p.GetBallPosition("1").AddOffset(-0.02, 0)))
	waitForBallAt(p, "9", p.GetBallPosition("1").AddOffset(-0.05715, 0))
	p.DragPointer(p.ProjectToScreen(p.GetBallPosition("9")), p.ProjectToScreen(Point{1, -0.19}))
	waitForBallCount(p, 3)
	p.ReloadPage()
	p.WaitForPrediction()
	waitForBallAt(p, "2", Point{ball2Position.X, 1.27 - 0.028575})
	waitForBallCount(p, 3)
}

func TestPracticeStudiesWorkIn2DAnd3D(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := OpenPage(t, s.URL+"/practice", practiceScreen)
	fillField(p, "[name=top]", "0.9")
	p.WaitForText(".panel .error", "From -0.514 to 0.514")
	for _, study := range []string{"Cloud", "Window", "Where the cue ball"} {
		p.ClickButton(study)
	}
	for _, layer := range []string{"cloud", "window", "map"} {
		waitForLayer(p, layer)
	}
	targetPosition := Point{2.1, 0.5}
	p.ClickAt(p.ProjectToScreen(targetPosition))
	p.WaitForText(".studies", "stops near there")
	p.WaitForPrediction()
	end := EvalScript[Point](p, TableController+`.strokeEditor.prediction.paths[0].points.at(-1)`)
	expectNear(t, "cue ball's distance from the clicked map cell", computeDistance(end, targetPosition), 0, 0.15)
	p.SaveScreenshot("practice-studies")

	p.ClickButton("Find a shot")
	p.ClickElement(".found li:nth-child(2) button")
	p.WaitForPrediction()
	p.CheckAccessibility()
	p.ClickButton("Switch to 3D")
	waitForView(p, "3d")
	waitForLayer(p, "cloud")
	p.SaveScreenshot("practice-3d")

	openPanelTab(p, "Balls")
	p.WaitForPhase("watch")
	waitForFullResolution(p)
	p.DragPointer(p.ProjectToScreen(p.GetBallPosition("cue")), p.ProjectToScreen(Point{1.6, 0.4}))
	p.WaitUntil(TableController + `.scene.balls.some(({id, position}) => id === "cue" && Math.hypot(position.x - 1.6, position.y - 0.4) < 0.05)`)
	p.SaveScreenshot("practice-3d-balls")
}

func TestPracticeTableAcceptsFileFieldEditAndCalibration(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	p := OpenPage(t, s.URL+"/practice", practiceScreen)
	getRollFriction := func() float64 {
		return EvalScript[float64](p, `Number(document.querySelector("[name=roll_friction]").value)`)
	}
	openPanelTab(p, "Table")
	p.RunActions(chromedp.SetUploadFiles("input[type=file]", []string{writeTempFile(t, "club.json", `{"base":"pool-7ft","physics":{"roll_friction":0.008}}`)}))
	p.WaitUntil(TableController + `.scene.table.name === "pool-7ft"`)
	expectNear(t, "roll_friction from the file", getRollFriction(), 0.008, 0)
	fillField(p, "[name=ball_diameter]", "60")
	p.WaitUntil(TableController + `.scene.table.ball_radius === 0.03`)

	p.ClickButton("Match my table")
	p.WaitUntil(`[...document.querySelectorAll("dialog img")].filter((img) => img.naturalWidth > 0).length === 3`)
	fillField(p, "[name=lag_out]", "quick")
	p.ClickElement("dialog .primary")
	p.WaitForText("dialog .error", "needs a number")
	p.CheckAccessibility()
	for name, response := range map[string]string{"lag_out": "1,3", "lag_back": "5", "lag_stop": "7"} {
		fillField(p, "[name="+name+"]", response)
	}
	p.ClickElement("dialog .primary")
	p.WaitForText("#toast", "match your table")
	// A ball that rolls 1.73 m to rest in 5 s decelerates at 0.014 g.
	if actual := getRollFriction(); math.Abs(actual-0.014) > 0.002 {
		t.Errorf("got roll_friction %v, expected 0.014 ± 0.002", actual)
	}
}

func TestPracticeOpensLinksAndLessonsByURL(t *testing.T) {
	t.Parallel()
	s := servertest.StartServer(t)
	sheet := coach.CreateLessonSheet(drill.ListLessons()[2], locale.English)
	sheet.Drill, sheet.Notes = nil, ""
	link, _ := sheet.EncodeLink()
	p := OpenPage(t, s.URL+link[:len(link)-12], Small)
	p.WaitForText("dialog", "cut short")
	p.ClickButton("Close")
	p.RunScript(`location = %s`, link)
	p.WaitForText(".status", sheet.Title)
	expectNear(t, "the link's aim", p.GetStrokeValue("aim"), sheet.Shot.Aim, 0)

	p.NavigateTo(s.URL + "/practice?drill=masse")
	p.WaitForText(".status", "Do not jump")
	openPanelTab(p, "Notes and help")
	p.ClickButton("Show me")
	p.WaitForText(".status", "cue at")
	p.WaitForPhase("play")
	p.ClickButton("All drills")
	waitForBallCount(p, 4)
	p.WaitForText(".panel", "You have passed 0 of")
}
