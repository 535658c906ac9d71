package cli

import (
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
)

// scaleRecording multiplies the columns t, x and y of testdata/fit-seconds.csv, and replaces its header.
func scaleRecording(t *testing.T, header string, timeScale, xScale, yScale float64) string {
	t.Helper()
	data, err := os.ReadFile("testdata/fit-seconds.csv")
	if err != nil {
		t.Fatal(err)
	}
	text := header + "\n"
	for _, line := range strings.Fields(string(data))[1:] {
		var shot, ball string
		var seconds, x, y float64
		if _, err := fmt.Sscan(strings.ReplaceAll(line, ",", " "), &shot, &ball, &seconds, &x, &y); err != nil {
			t.Fatal(err)
		}
		text += fmt.Sprintf("%s,%s,%.8g,%.8g,%.8g\n", shot, ball, seconds*timeScale, x*xScale, y*yScale)
	}
	return text
}

func TestFitRejectsFrameNumbers(t *testing.T) {
	lines, _, status := runCommand(t, "", "fit", "testdata/fit-frame-numbers.csv", "--simulations", "400")
	if status != 1 || len(lines) != 2 || !strings.Contains(lines[0], "frame numbers") || !strings.Contains(lines[1], "frame numbers") {
		t.Errorf("got status %d and %v, expected 1 and two frame-number errors", status, lines)
	}
}

func TestFitRejectsWrongUnitsWithCause(t *testing.T) {
	const header = "shot,ball,t,x,y"
	for name, c := range map[string]struct{ text, expected string }{
		"frames at 24 Hz":   {scaleRecording(t, header, 24, 1, 1), "frame numbers"},
		"milliseconds":      {scaleRecording(t, header, 1000, 1, 1), "milliseconds"},
		"minutes":           {scaleRecording(t, header, 1.0/60, 1, 1), "must be in seconds"},
		"fractions":         {scaleRecording(t, header, 1, 1/2.84, 1/1.42), "from 0 to 1"},
		"length fractions":  {scaleRecording(t, header, 1, 1/2.84, 1/2.84), "from 0 to 1"},
		"centimetres":       {scaleRecording(t, header, 1, 100, 100), "centimetres"},
		"pixels":            {scaleRecording(t, header, 1, 450, 450), "pixels"},
		"feet":              {scaleRecording(t, header, 1, 3.28, 3.28), "in metres"},
		"frame heading":     {scaleRecording(t, "shot,ball,frame,x,y", 30, 1, 1), "frame rate"},
		"pixel heading":     {scaleRecording(t, "shot,ball,t,x_px,y_px", 1, 450, 450), `unknown unit "px"`},
		"fraction heading":  {scaleRecording(t, "shot,ball,t,x (0-1),y (0-1)", 1, 1/2.84, 1/1.42), `unknown unit "0-1"`},
		"row of units":      {scaleRecording(t, header+"\n,,frames,m,m", 30, 1, 1), `unknown unit "frames"`},
		"two time headings": {"shot,ball,time,seconds,x,y\n1,white,0,0,1,1\n", `"time" and "seconds"`},
		"clock times":       {header + "\n1,white,00:00:01.20,1,1\n", `"00:00:01.20" is not a number`},
	} {
		for _, mode := range []string{"--simulations=400", "--calibrate"} {
			lines, stderr, status := runCommand(t, c.text, "fit", mode)
			if output := strings.Join(lines, "\n") + stderr; status != 1 || !strings.Contains(output, c.expected) || strings.Contains(output, `"speed"`) {
				t.Errorf("%s with %s: got status %d and %.300s, expected 1 and %q", name, mode, status, output, c.expected)
			}
		}
	}
}

func TestFitAppliesAUnitErrorToTheWholeFile(t *testing.T) {
	const shortShot = "3,white,0,1,1\n3,white,1,1.05,1\n"
	lines, _, _ := runCommand(t, scaleRecording(t, "shot,ball,t,x,y", 30, 1, 1)+shortShot, "fit", "--simulations", "400")
	if len(lines) != 3 || !strings.Contains(lines[2], "frame numbers") {
		t.Errorf("got %v, expected a frame-number error for the third shot", lines)
	}
}

func TestFitAcceptsCommonHeadings(t *testing.T) {
	for _, text := range []string{
		scaleRecording(t, "shot,ball,time,x,y", 1, 1, 1),
		scaleRecording(t, "Club night\nShot,Ball,Time (s),X (m),Y (m)", 1, 1, 1),
		scaleRecording(t, "shot_id,ball_id,timestamp_ms,x_cm,y_mm", 1000, 100, 1000),
		scaleRecording(t, "shot,ball,seconds,pos_x,pos_y", 1, 1, 1),
		scaleRecording(t, "shot,ball,t/s,x/m,y/m", 1, 1, 1),
		scaleRecording(t, "shot,ball,timeMs,x,y", 1000, 1, 1),
		scaleRecording(t, "shot,ball,milliseconds,x,y", 1000, 1, 1),
	} {
		lines, stderr, status := runCommand(t, text, "fit", "--simulations", "400")
		if status != 0 || math.Abs(parseJSON[struct{ Speed float64 }](t, lines[0]).Speed-1.85) > 0.03 {
			t.Errorf("%.40q: got status %d, %v %s; expected speed 1.85", text, status, lines, stderr)
		}
	}
	if lines, stderr, status := runCommand(t, `{"balls":{"white":{"time":[0,0.1,0.2],"x":[1.2,1.3,1.4],"y":[1,1,1]}}}`, "fit", "--simulations", "100"); status != 0 {
		t.Errorf("JSON: got %v %s, expected success", lines, stderr)
	}
}
