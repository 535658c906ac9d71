package eval

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/rules"
)

// ComputeStraightPlacement returns the point of region nearest to a short straight shot along path.
func ComputeStraightPlacement(path *PocketPath, region rules.Region) geom.Point {
	const distance = 0.15 // m
	return ClampToRegion(region, path.Ghost.AddScaled(path.Direction, -distance))
}

// ClampToRegion returns the point nearest to p that is at least 1 mm inside region.
func ClampToRegion(region rules.Region, p geom.Point) geom.Point {
	const margin = 0.001
	p = geom.Point{X: geom.Clamp(p.X, region.Min.X+margin, region.Max.X-margin), Y: geom.Clamp(p.Y, region.Min.Y+margin, region.Max.Y-margin)}
	centre, radius := region.D.Centre, region.D.Radius-margin
	if outward, distance := centre.ComputeDirectionTo(p); radius > 0 && distance > radius {
		return centre.AddScaled(outward, radius)
	}
	return p
}
