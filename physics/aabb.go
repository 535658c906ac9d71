package physics

import "github.com/baize-billiards/baize/geom"

// packedAABB is an axis-aligned bounding box packed as four 15-bit grid coordinates: left, bottom, and right and top measured from the far
// edge. One subtraction then makes all four comparisons of an overlap test.
type packedAABB uint64

const (
	aabbLaneOnes      packedAABB = 0x0001_0001_0001_0001
	aabbGuardBits                = aabbLaneOnes << 15
	maxGridCoordinate            = 1<<15 - 2
	emptyAABB                    = aabbLaneOnes * (maxGridCoordinate + 1) // overlaps nothing
)

// aabbGrid quantises table coordinates, rails included, for packedAABB. Points outside it are clamped to its edge.
type aabbGrid struct{ margin, cellsPerMetre float64 }

func newAABBGrid(s *Spec) aabbGrid {
	return aabbGrid{s.RailWidth, maxGridCoordinate / (max(s.Length, s.Width) + geom.Mul(2, s.RailWidth))}
}

func (g aabbGrid) quantiseCoordinate(x float64) packedAABB {
	return packedAABB(min(max(int64((x+g.margin)*g.cellsPerMetre), 0), maxGridCoordinate))
}

// computeAABB returns the bounding box of the points a and b, expanded by radius.
func (g aabbGrid) computeAABB(a, b geom.Vec, radius float64) packedAABB {
	if a.X > b.X {
		a.X, b.X = b.X, a.X
	}
	if a.Y > b.Y {
		a.Y, b.Y = b.Y, a.Y
	}
	return g.packAABB(a.X-radius, a.Y-radius, b.X+radius, b.Y+radius)
}

func (g aabbGrid) packAABB(left, bottom, right, top float64) packedAABB {
	return g.quantiseCoordinate(left) | g.quantiseCoordinate(bottom)<<16 | (maxGridCoordinate-g.quantiseCoordinate(right))<<32 | (maxGridCoordinate-g.quantiseCoordinate(top))<<48
}

// findOverlaps writes the indices of the boxes that overlap b into buffer, and returns the filled prefix.
func (b packedAABB) findOverlaps(boxes []packedAABB, buffer *[MaxBalls]uint8) []uint8 {
	probe := (aabbLaneOnes*maxGridCoordinate - (b>>32 | b<<32)) | aabbGuardBits
	count := 0
	for i, other := range boxes {
		// The unconditional store and conditional increment compile without a branch to mispredict.
		buffer[uint8(count)] = uint8(i)
		if (probe-other)&aabbGuardBits == aabbGuardBits {
			count++
		}
	}
	return buffer[:count]
}
