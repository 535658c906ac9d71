package arcade

import (
	"math"

	"github.com/baize-billiards/baize/geom"
)

// A block must be large enough to show its number and small enough for the shield to deflect.
const (
	minRadius = 21.0
	minArea   = math.Pi * minRadius * minRadius
	maxArea   = 8 * minArea
	// minNonzeroSize is the size of the smallest nonzero value, so that the block of a zero is visibly smaller.
	minNonzeroSize = 0.04
)

// convertSizeToArea maps a size from 0 to 1 to an area in square units. convertAreaToSize is its inverse.
func convertSizeToArea(size float64) float64 { return minArea + geom.Mul(size, maxArea-minArea) }
func convertAreaToSize(area float64) float64 { return (area - minArea) / (maxArea - minArea) }

// Scale maps the magnitude of each value of a data set to a block size.
type Scale struct {
	// MinMagnitude and MaxMagnitude are the extremes of the nonzero magnitudes, or 0 if there are none.
	MinMagnitude, MaxMagnitude float64
	// Logarithmic is false if area is proportional to magnitude. It is true if that would make some blocks too small to read; area is then
	// linear in the logarithm of magnitude.
	Logarithmic bool
}

// NewScale fits a scale to finite values.
func NewScale(values []float64) Scale {
	var s Scale
	for _, value := range values {
		if magnitude := math.Abs(value); magnitude > 0 {
			if s.MaxMagnitude = max(s.MaxMagnitude, magnitude); s.MinMagnitude == 0 || magnitude < s.MinMagnitude {
				s.MinMagnitude = magnitude
			}
		}
	}
	s.Logarithmic = s.MaxMagnitude/s.MinMagnitude > maxArea/convertSizeToArea(minNonzeroSize)
	return s
}

// ComputeSize returns the block size of value: 0 for zero and 1 for MaxMagnitude. A block's area is linear in its size.
func (s Scale) ComputeSize(value float64) float64 {
	switch magnitude := math.Abs(value); {
	case magnitude == 0:
		return 0
	case s.Logarithmic:
		return minNonzeroSize + geom.Mul(1-minNonzeroSize, s.NormaliseValue(value))
	default:
		return convertAreaToSize(geom.Mul(maxArea, magnitude/s.MaxMagnitude))
	}
}

// NormaliseValue returns value's position on the scale, which selects the colour: 0 for MinMagnitude or zero, and 1 for MaxMagnitude.
func (s Scale) NormaliseValue(value float64) float64 {
	switch magnitude := math.Abs(value); {
	case magnitude == 0:
		return 0
	case s.MinMagnitude == s.MaxMagnitude:
		return 1
	case s.Logarithmic:
		return (geom.Log(magnitude) - geom.Log(s.MinMagnitude)) / (geom.Log(s.MaxMagnitude) - geom.Log(s.MinMagnitude))
	default:
		return (magnitude - s.MinMagnitude) / (s.MaxMagnitude - s.MinMagnitude)
	}
}
