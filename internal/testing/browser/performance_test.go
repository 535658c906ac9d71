package browser

import (
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/match"
	"github.com/baize-billiards/baize/rules"
)

// countDrawsScript counts the view's draw calls in window.draws.
const countDrawsScript = `{
	const {view} = ` + TableController + `, draw = view.drawScene.bind(view);
	window.draws = 0;
	view.drawScene = (...all) => (draws++, draw(...all));
}`

func TestFlatViewLoadsWithin90kBAndDrawsNothingWhenIdle(t *testing.T) {
	t.Parallel()
	proxy := NewLatencyProxy(t, servertest.StartServer(t).URL, 0)
	p := OpenPage(t, proxy.URL, Small)
	p.ClickButton("Place")
	p.WaitForPhase("aim")
	p.WaitForPrediction()
	t.Logf("%d bytes transferred before the first shot", proxy.ByteCount())
	if proxy.ByteCount() > 90_000 {
		t.Error("expected at most 90 kB")
	}

	p.RunScript(countDrawsScript)
	p.ClickButton("Shoot")
	p.WaitUntil(`draws > 5`)
	p.WaitForSeq(1)
	p.WaitUntil(TableController + `.scheduler.isIdle && (!` + TableController + `.strokeEditor.turn || ` + TableController + `.strokeEditor.isPredicted)`)
	idleDrawCount := EvalScript[int](p, `(async () => {
		draws = 0;
		for (let i = 0; i < 30; i++) await new Promise(requestAnimationFrame);
		return draws;
	})()`)
	if idleDrawCount != 0 {
		t.Errorf("got %d draws in 30 idle frames, expected 0", idleDrawCount)
	}
}

// BenchmarkFlatBreak reports the script CPU time per frame during the first two seconds of a break.
func BenchmarkFlatBreak(b *testing.B) {
	f := newGameFixture(b, api.CreateGameRequest{})
	f.playMove(match.Move{Place: &rules.Point{X: 0.6, Y: 0.7}, Shot: &match.StrokeRequest{Speed: 8, Aim: -2.8}})
	p := f.openPage(Screen{1440, 900, 2, false})
	_, err := chromedp.Call(p.ctx, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks})
	p.requireNoError(err)
	readScriptSeconds := func() float64 {
		result, err := chromedp.Call(p.ctx, performance.GetMetrics, cdp.Empty{})
		p.requireNoError(err)
		for _, metric := range result.Metrics {
			if metric.Name == "ScriptDuration" {
				return metric.Value
			}
		}
		b.Fatal("the browser does not report ScriptDuration")
		return 0
	}
	p.RunScript(countDrawsScript)
	before := readScriptSeconds()
	for b.Loop() {
		p.RunScript(`new Promise(done => { ` + TableController + `.replayShot(); setTimeout(done, 2000); }).then(() => ` + TableController + `.playback.skipToEnd())`)
	}
	b.ReportMetric(1000*(readScriptSeconds()-before)/EvalScript[float64](p, `draws`), "script-ms/frame")
	b.ReportMetric(0, "ns/op")
}
