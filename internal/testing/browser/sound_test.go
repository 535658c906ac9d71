package browser

import (
	"math"
	"testing"

	"github.com/chromedp/chromedp/kb"

	"github.com/baize-billiards/baize/internal/testing/servertest"
)

// recordSoundsScript appends each sound's gain and peak sample to window.sounds. The page creates a GainNode just before each sound.
const recordSoundsScript = `{
	window.sounds = [];
	let gain;
	window.GainNode = class extends GainNode {
		constructor(...args) { super(...args); gain = this.gain.value; }
	};
	window.AudioContext = class extends AudioContext {
		constructor() { super(); window.audio = this; }
	};
	const start = AudioBufferSourceNode.prototype.start;
	AudioBufferSourceNode.prototype.start = function (when) {
		sounds.push({gain, peak: this.buffer.getChannelData(0).reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0)});
		start.call(this, when);
	};
}`

// recordStrikeSounds replays the start of the last shot, and returns the sounds that were played.
func recordStrikeSounds(p *Page) []struct{ Gain, Peak float64 } {
	p.t.Helper()
	// In slow motion even a long frame advances playback only a little, so the strike's sound is not dropped as late.
	p.RunScript(`sounds.length = 0; ` + TableController + `.playback.isSlowMotion = true; ` + TableController + `.replayShot()`)
	p.WaitUntil(TableController + `.playback.time > 0`)
	p.RunScript(TableController + `.playback.skipToEnd()`)
	return EvalScript[[]struct{ Gain, Peak float64 }](p, `sounds`)
}

func TestSoundGainRisesWithPowerAndMutePersists(t *testing.T) {
	t.Parallel()
	p := NewPage(t, Small)
	p.AddInitScript(recordSoundsScript)
	p.NavigateTo(servertest.StartServer(t).URL + "/?game=3cushion")
	var gains []float64
	for i, power := range []float64{0.2, 0.8} {
		p.WaitForPhase("aim")
		p.RunScript(TableController+`.strokeEditor.setPower(%s)`, power)
		p.PressKeys(kb.Enter)
		p.WaitForSeq(i + 1)
		p.WaitUntil(`audio.state === "running"`)
		sounds := recordStrikeSounds(p)
		if len(sounds) == 0 || math.Abs(sounds[0].Peak-1) > 1e-6 {
			t.Fatalf("got sounds %v, expected a sound whose samples peak at 1", sounds)
		}
		gains = append(gains, sounds[0].Gain)
	}
	if gains[1] < 2*gains[0] {
		t.Errorf("got gain %v for a soft stroke and %v for a hard one, expected a ratio of at least 2", gains[0], gains[1])
	}

	p.ClickButton("Mute")
	if sounds := recordStrikeSounds(p); len(sounds) > 0 {
		t.Errorf("%d sounds were played while muted", len(sounds))
	}
	p.ReloadPage()
	p.WaitUntil(`document.querySelector("[aria-label=Mute]").ariaPressed === "true"`)
}
