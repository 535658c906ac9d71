package browser

import (
	"testing"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

// setElevationScript is a function that sets the cue's elevation and updates the camera and meshes without rendering.
const setElevationScript = `(({strokeEditor, view, scene}, elevation) => {
	strokeEditor.setElevation(elevation);
	view.camera.followScene(scene, Infinity);
	view.sceneGraph.updateFromScene(scene, view.camera.perspectiveCamera.position);
})`

// findClippedElevationsScript returns the elevations at which the cue ball or the foot cushion is outside the viewport.
const findClippedElevationsScript = `(tableController => Array.from({length: 86}, (_, elevation) => elevation).filter(elevation => {
	` + setElevationScript + `(tableController, elevation);
	const {view, surface, scene: {table, cue}} = tableController;
	const points = [0, table.width / 2, table.width].map(y => ({x: table.length, y, z: table.nose_height}));
	return [...points, {...cue.ballPosition, z: 0}].map(point => view.projectPoint(point)).some(({y}) => y < 0 || y > surface.clientHeight);
}))(` + TableController + `)`

// measureCueScript renders the 3D view at an elevation, with and without the cue, and compares the pixels. It returns the
// number that differ, and the number of rows that have any, both in diameters of the cue ball as it is drawn.
// Software rendering is slow, so a scissor test limits it to a column as wide as the cue ball.
const measureCueScript = `((tableController, elevation) => {
	` + setElevationScript + `(tableController, elevation);
	const {view, scene} = tableController, {renderer} = view, canvas = renderer.domElement, {material} = view.sceneGraph.dynamicRenderers.at(-1).mesh;
	const radius = scene.table.ball_radius, {x, y} = scene.cue.ballPosition;
	const [left, right] = [radius, -radius].map(offset => view.projectPoint({x, y: y + offset, z: radius}).x);
	const diameter = right - left, columnLeft = Math.round(left), columnWidth = Math.round(diameter);
	renderer.setScissor(columnLeft, 0, columnWidth, innerHeight);
	renderer.setScissorTest(true);
	const [withoutCue, withCue] = [false, true].map(isVisible => {
		material.visible = isVisible;
		view.renderFrame(1);
		const gl = renderer.getContext(), pixels = new Uint8Array(4 * columnWidth * canvas.height);
		gl.readPixels(columnLeft, 0, columnWidth, canvas.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
		return pixels;
	});
	const minChannelDifference = 60, rows = new Set();
	let pixelCount = 0;
	for (let i = 0; i < withCue.length; i += 4) {
		if ([0, 1, 2].every(channel => Math.abs(withoutCue[i + channel] - withCue[i + channel]) < minChannelDifference)) continue;
		pixelCount++;
		rows.add(Math.floor(i / 4 / columnWidth));
	}
	return {Area: pixelCount / diameter ** 2, Length: rows.size / diameter};
})(` + TableController + `, %s)`

// web/src/view3d/camera.test.ts checks the camera's geometry for more tables, viewports and aims.
func TestView3DCueIsVisibleAtEveryElevation(t *testing.T) {
	const minArea, minLength = 0.5, 1.8
	p := openGameIn3D(t, servertest.StartServer(t).URL, "9ball", touchScreen3D)
	p.WaitForPhase("place")
	p.RunScript(TableController + `.strokeEditor.confirmPlacement()`)
	p.WaitForPhase("aim")
	// The elevations are the screen's default camera pitch, both sides of the camera's switch from above the cue to below
	// it, and the maximum.
	for _, testCase := range []struct {
		screen     Screen
		elevations []float64
	}{
		{touchScreen3D, []float64{36, 42, 43, 85}},
		{Screen{800, 500, 1, false}, []float64{24, 30, 31, 85}},
	} {
		p.EmulateScreen(testCase.screen)
		p.WaitForFrame()
		if clipped := EvalScript[[]int](p, findClippedElevationsScript); len(clipped) > 0 {
			t.Errorf("%d px wide, the cue ball or the foot cushion is outside the viewport at elevations %v", testCase.screen.Width, clipped)
		}
		for _, elevation := range testCase.elevations {
			cue := EvalScript[struct{ Area, Length float64 }](p, measureCueScript, elevation)
			if cue.Area < minArea || cue.Length < minLength {
				t.Errorf("%d px wide, at %v°, the cue has an area of %.2f and a length of %.2f, expected at least %v and %v",
					testCase.screen.Width, elevation, cue.Area, cue.Length, minArea, minLength)
			}
		}
	}
}
