package geom

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestElementaryFunctionsMatchMathPackage(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	expectClose := func(name string, x, actual, expected float64) {
		t.Helper()
		if !(math.Abs(actual-expected) <= 4e-15*max(1, math.Abs(expected))) {
			t.Fatalf("%s(%v): got %v, expected %v", name, x, actual, expected)
		}
	}
	for range 20000 {
		x, y := SampleUniform(r, -7, 7), SampleUniform(r, -7, 7)
		sin, cos := SinCosDegrees(ToDegrees(x))
		expectClose("sin", x, sin, math.Sin(x))
		expectClose("cos", x, cos, math.Cos(x))
		expectClose("atan2", y/x, Atan2(y, x), math.Atan2(y, x))
		expectClose("asin", x/7, Asin(x/7), math.Asin(x/7))
		expectClose("exp", 50*x, Exp(50*x)/math.Exp(50*x), 1)
		expectClose("log", math.Exp(5*x), Log(math.Exp(5*x)), math.Log(math.Exp(5*x)))
	}
}

func TestNewDirectionIsExactAtRightAngles(t *testing.T) {
	for degrees, expected := range map[float64]Vec{0: {X: 1}, 90: {Y: 1}, -180: {X: -1}, 270: {Y: -1}, 36090: {Y: 1}} {
		if actual := NewDirection(degrees); actual != expected {
			t.Errorf("NewDirection(%v): got %v, expected %v", degrees, actual, expected)
		}
	}
}

func TestComputeTimeToZeroFindsOnlyDescendingRoot(t *testing.T) {
	for _, c := range []struct{ height, rate, acceleration, expected float64 }{
		{2, -1, 0, 2}, {2, 0, -1, 2}, {0, 1, -1, 2}, {3, -4, 2, 1}, {3, -1, 2, Never}, {1, 1, 0, Never}, {0, 0, 0, Never},
	} {
		if actual := ComputeTimeToZero(c.height, c.rate, c.acceleration); actual != c.expected {
			t.Errorf("%+v: got %v", c, actual)
		}
	}
}

func TestIntersectSphereReturnsEntryAndExitTimes(t *testing.T) {
	if enter, leave, ok := IntersectSphere(Vec{X: -10, Y: 3}, Vec{X: 2}, 5); !ok || enter != 3 || leave != 7 {
		t.Errorf("got %v, %v, %v, expected 3, 7, true", enter, leave, ok)
	}
	if _, _, ok := IntersectSphere(Vec{X: -10, Y: 6}, Vec{X: 2}, 5); ok {
		t.Error("got an intersection for a line outside the sphere")
	}
}

func TestSampleNormalHasStandardMoments(t *testing.T) {
	const sampleCount = 100000
	r := rand.New(rand.NewPCG(2, 2))
	var mean, variance, fourthMoment float64
	for range sampleCount {
		x := SampleNormal(r)
		mean, variance, fourthMoment = mean+x/sampleCount, variance+x*x/sampleCount, fourthMoment+x*x*x*x/sampleCount
	}
	if math.Abs(mean) > 0.01 || math.Abs(variance-1) > 0.02 || math.Abs(fourthMoment-3) > 0.1 {
		t.Errorf("mean %v, variance %v, fourth moment %v", mean, variance, fourthMoment)
	}
}

func TestPointOperationsMatchVec(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 1000 {
		p, q, s := Point{SampleNormal(r), SampleNormal(r)}, Point{SampleNormal(r), SampleNormal(r)}, SampleNormal(r)
		v, w := p.ToVec(), q.ToVec()
		actual := [...]any{p.Add(q), p.Sub(q), p.Scale(s), p.AddScaled(q, s), p.RotateBy(0, 1), p.Dot(q), p.Cross(q), p.Len()}
		expected := [...]any{v.Add(w).ToPoint(), v.Sub(w).ToPoint(), v.Scale(s).ToPoint(), v.AddScaled(w, s).ToPoint(), v.Left().ToPoint(), v.Dot(w), v.Cross(w).Z, v.Len()}
		if actual != expected {
			t.Fatalf("p %v, q %v, s %v: got %v, expected %v", p, q, s, actual, expected)
		}
	}
}
