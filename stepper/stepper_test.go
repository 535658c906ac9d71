package stepper_test

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/baize-billiards/baize/stepper"
)

func newStartedSimulator(t *testing.T, width, height int, model string, x, y, radius, speed int, dx, dy float64) *stepper.SimplePoolSimulator {
	t.Helper()
	s, err := stepper.NewSimplePoolSimulator(width, height, model)
	if err != nil {
		t.Fatal(err)
	}
	if err := s.Start(x, y, radius, speed, dx, dy); err != nil {
		t.Fatal(err)
	}
	return s
}

func formatState(s stepper.PoolSimulator) string {
	return fmt.Sprintf("(%.8g, %.8g) (%.4g, %.4g) %s",
		s.BallPositionX(), s.BallPositionY(), s.BallVelocityX(), s.BallVelocityY(), strings.TrimPrefix(s.Status(), "Status: "))
}

func expectAdvances(t *testing.T, s stepper.PoolSimulator, expected ...string) {
	t.Helper()
	for i, line := range expected {
		s.Advance()
		if actual := formatState(s); actual != line {
			t.Fatalf("advance %d: got %s, expected %s", i+1, actual, line)
		}
	}
}

func Example() {
	s, _ := stepper.NewSimplePoolSimulator(400, 400, "friction")
	_ = s.Start(100, 100, 20, 60, 1.1, -2)
	_ = stepper.Walk(s, func(advance int) error {
		if advance <= 1 || advance >= 8 {
			fmt.Printf("%d (%.5f, %.5f) %s\n", advance, s.BallPositionX(), s.BallPositionY(), s.Status())
		}
		return nil
	})
	// Output:
	// 0 (100.00000, 100.00000) Status: Simulation started
	// 1 (144.00000, 20.00000) Status: Ball hit bottom edge
	// 8 (264.25459, 107.73561) Status: Ball is stationary
}

func TestNewSimplePoolSimulatorRejectsInvalidSizeOrModel(t *testing.T) {
	for _, c := range []struct {
		width, height int
		model         string
	}{{0, 1, "simple"}, {1, -1, "friction"}, {9, 9, "Simple"}, {9, 9, "friction "}, {9, 9, ""}} {
		if s, err := stepper.NewSimplePoolSimulator(c.width, c.height, c.model); err == nil || s != nil {
			t.Errorf("%v: expected an error and a nil simulator", c)
		}
	}
}

func TestAdvanceDoesNothingBeforeStart(t *testing.T) {
	s, _ := stepper.NewSimplePoolSimulator(400, 300, "simple")
	expectAdvances(t, s, "(0, 0) (0, 0) Ball not set up")
	if s.BallRadius() != 0 || s.TableWidth() != 400 || s.TableHeight() != 300 {
		t.Errorf("got radius %d on %d × %d, expected 0 on 400 × 300", s.BallRadius(), s.TableWidth(), s.TableHeight())
	}
}

func TestStartRejectsInvalidInputAndKeepsState(t *testing.T) {
	s := newStartedSimulator(t, 400, 300, "friction", 100, 100, 20, 60, 1, 2)
	s.Advance()
	before := *s
	for _, c := range []struct {
		x, y, radius, speed int
		dx, dy              float64
		expected            string
	}{
		{19, 100, 20, 5, 1, 0, "not wholly"},
		{381, 100, 20, 5, 1, 0, "not wholly"},
		{100, 19, 20, 5, 1, 0, "not wholly"},
		{100, 281, 20, 5, 1, 0, "not wholly"},
		{math.MaxInt, 100, 20, 5, 1, 0, "not wholly"},
		{200, 150, 150, 5, 1, 0, "no room"},
		{200, 150, math.MaxInt, 5, 1, 0, "no room"},
		{100, 100, 0, 5, 1, 0, "radius"},
		{100, 100, 20, 0, 1, 0, "speed"},
		{100, 100, 20, 5, 0, 0, "zero"},
		{100, 100, 20, 5, 1, math.NaN(), "finite"},
		{100, 100, 20, 5, math.Inf(-1), 1, "finite"},
	} {
		err := s.Start(c.x, c.y, c.radius, c.speed, c.dx, c.dy)
		if err == nil || !strings.Contains(err.Error(), c.expected) || *s != before {
			t.Errorf("%v: got error %v and state %s, expected the error text and an unchanged state", c, err, formatState(s))
		}
	}
}

func TestStartNormalisesDirection(t *testing.T) {
	for _, scale := range []float64{1, 4e307, math.SmallestNonzeroFloat64} {
		s := newStartedSimulator(t, 400, 400, "simple", 100, 100, 20, 10, 3*scale, -4*scale)
		if actual := formatState(s); actual != "(100, 100) (6, -8) Simulation started" {
			t.Errorf("scale %g: got %s, expected velocity (6, -8)", scale, actual)
		}
	}
}

func TestSimpleModelLosesFivePerBounceAndStopsAtEdge(t *testing.T) {
	for speed, secondSpeed := range map[int]string{12: "2", 15: "5"} {
		expectAdvances(t, newStartedSimulator(t, 400, 300, "simple", 100, 100, 20, speed, 0, 1),
			fmt.Sprintf("(100, 280) (0, %d) Ball hit top edge", 5-speed),
			"(100, 20) (0, "+secondSpeed+") Ball hit bottom edge",
			"(100, 280) (0, 0) Ball is stationary",
			"(100, 280) (0, 0) Ball is stationary")
	}
}

func TestAdvanceBouncesOffTouchedEdgeOnlyIfApproaching(t *testing.T) {
	expectAdvances(t, newStartedSimulator(t, 400, 300, "simple", 20, 20, 20, 20, -1, 0), "(20, 20) (15, 0) Ball hit left edge")
	expectAdvances(t, newStartedSimulator(t, 400, 300, "simple", 20, 20, 20, 20, 1, 0), "(380, 20) (-15, 0) Ball hit right edge")
}

func TestStartResetsPreviousRun(t *testing.T) {
	s := newStartedSimulator(t, 400, 400, "simple", 50, 60, 5, 7, -1, 3)
	s.Advance()
	s.Advance()
	if err := s.Start(100, 100, 20, 60, 1, 2); err != nil || *s != *newStartedSimulator(t, 400, 400, "simple", 100, 100, 20, 60, 1, 2) {
		t.Errorf("got %s, %v, expected the state of a new simulator", formatState(s), err)
	}
}

// Integer arithmetic gives the next edge exactly, independently of the direction's rounding error.
func TestAdvanceTreatsCornerAsTwoBouncesSideEdgeFirst(t *testing.T) {
	random, cornerCount := rand.New(rand.NewPCG(1, 1)), 0
	for range 300 {
		spanX, spanY, dx, dy := 1+random.IntN(30), 1+random.IntN(30), 1+random.IntN(9), 1+random.IntN(9)
		gapX, gapY := random.IntN(spanX+1), random.IntN(spanY+1)
		s := newStartedSimulator(t, spanX+2, spanY+2, "simple", 1+spanX-gapX, 1+spanY-gapY, 1, 1e6, float64(dx)/10, float64(dy)/10)
		for range 1000 {
			s.Advance()
			isSideEdge, isCorner := gapX*dy <= gapY*dx, gapX*dy == gapY*dx
			if isSideEdge != (strings.Contains(s.Status(), "left") || strings.Contains(s.Status(), "right")) {
				t.Fatalf("%d × %d towards (%d, %d): %s", spanX, spanY, dx, dy, formatState(s))
			}
			if isCorner {
				cornerCount++
				if !slices.Contains([]float64{1, float64(1 + spanY)}, s.BallPositionY()) {
					t.Fatalf("y is %v in a corner", s.BallPositionY())
				}
			}
			if isSideEdge {
				gapX += spanX
			} else {
				gapY += spanY
			}
		}
	}
	if cornerCount == 0 {
		t.Error("no path hit a corner")
	}
}

// foldCoordinate maps a coordinate in the plane of mirrored tables to the range [low, high].
func foldCoordinate(unfolded, low, high float64) float64 {
	return low + math.Abs(math.Remainder(unfolded-low, 2*(high-low)))
}

func TestWalkMatchesUnfoldedStraightLine(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for trial := range 2000 {
		model := []string{"simple", "friction"}[trial%2]
		radius, speed := 1+random.IntN(30), 1+random.IntN(200)
		width, height := 2*radius+1+random.IntN(500), 2*radius+1+random.IntN(500)
		x, y := radius+random.IntN(width-2*radius+1), radius+random.IntN(height-2*radius+1)
		dy, dx := math.Sincos(random.Float64() * 2 * math.Pi)
		s := newStartedSimulator(t, width, height, model, x, y, radius, speed, 7*dx, 7*dy)
		r, v0 := float64(radius), float64(speed)
		lastX, lastY, distance := float64(x), float64(y), 0.0
		err := stepper.Walk(s, func(advance int) error {
			actualX, actualY := s.BallPositionX(), s.BallPositionY()
			distance += math.Hypot(actualX-lastX, actualY-lastY)
			lastX, lastY = actualX, actualY
			expectedX, expectedY := foldCoordinate(float64(x)+distance*dx, r, float64(width)-r), foldCoordinate(float64(y)+distance*dy, r, float64(height)-r)
			expectedSpeedSquared := v0*v0 - 2*0.981*distance
			if model == "simple" {
				remainingSpeed := max(0, v0-5*float64(advance))
				expectedSpeedSquared = remainingSpeed * remainingSpeed
			}
			v := math.Hypot(s.BallVelocityX(), s.BallVelocityY())
			if math.Hypot(actualX-expectedX, actualY-expectedY) > 1e-6 || math.Abs(v*v-expectedSpeedSquared) > 1e-6 {
				return fmt.Errorf("advance %d: got %s, expected (%g, %g) at speed² %g", advance, formatState(s), expectedX, expectedY, expectedSpeedSquared)
			}
			return nil
		})
		if err != nil {
			t.Fatalf("trial %d: %v", trial, err)
		}
	}
}

func TestWalkReturnsErrStillMovingAfterMaxAdvances(t *testing.T) {
	for speed, expected := range map[int]error{5_000_000: nil, 5_000_001: stepper.ErrStillMoving} {
		lastAdvance := 0
		err := stepper.Walk(newStartedSimulator(t, 40, 40, "simple", 9, 9, 1, speed, 1, 2), func(advance int) error {
			lastAdvance = advance
			return nil
		})
		if !errors.Is(err, expected) || lastAdvance != stepper.MaxAdvances {
			t.Errorf("speed %d ends at advance %d with %v", speed, lastAdvance, err)
		}
	}
}
