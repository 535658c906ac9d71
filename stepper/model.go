package stepper

import (
	"fmt"
	"math"

	"github.com/baize-billiards/baize/geom"
)

// speedModel defines how the ball loses speed.
type speedModel struct {
	deceleration float64 // constant along the path
	bounceLoss   float64 // speed lost at each bounce
}

func parseSpeedModel(name string) (speedModel, error) {
	switch name {
	case "simple":
		return speedModel{bounceLoss: 5}, nil
	case "friction":
		return speedModel{deceleration: 0.1 * 9.81}, nil
	}
	return speedModel{}, fmt.Errorf(`the model must be "simple" or "friction", not %q`, name)
}

// computeStoppingDistance returns the distance in which deceleration alone stops the ball (v² = 2as), or +Inf if deceleration is 0.
func (m speedModel) computeStoppingDistance(launchSpeed float64) float64 {
	return launchSpeed * launchSpeed / (2 * m.deceleration)
}

// computeSpeed returns the speed after distance and bounceCount bounces. distance must not exceed the stopping distance.
func (m speedModel) computeSpeed(launchSpeed, distance float64, bounceCount int) float64 {
	deceleratedSpeed := launchSpeed * math.Sqrt(1-distance/m.computeStoppingDistance(launchSpeed))
	return max(0, float64(deceleratedSpeed)-geom.Mul(m.bounceLoss, float64(bounceCount)))
}
