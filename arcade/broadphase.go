package arcade

import (
	"slices"

	"github.com/baize-billiards/baize/geom"
)

// broadphaseGrid is a uniform grid that finds the pairs of blocks that may collide within a tick, in linear time. Its cell size is the
// largest sweptCircle's diameter, so only neighbouring cells are compared.
type broadphaseGrid struct {
	circles, sortedCircles []sweptCircle
	cellStarts             []int32 // index in sortedCircles of each cell's first circle
}

// sweptCircle bounds a block's motion during one tick.
type sweptCircle struct {
	x, y, radius          float64
	blockIndex, cellIndex int32
}

// collisionMargin allows for speed gained during the tick, in field units.
const collisionMargin = 0.5

func (g *broadphaseGrid) forEachPair(w *world, visit func(a, b *body, margin float64)) {
	columnCount := g.sortByCell(w)
	for i, a := range g.sortedCircles {
		// Test the rest of this cell and the next, then the three cells above, so that each pair is visited once.
		cellAbove := int(a.cellIndex) + columnCount
		sameRow, rowAbove := g.sortedCircles[i+1:g.cellStarts[a.cellIndex+2]], g.sortedCircles[g.cellStarts[cellAbove-1]:g.cellStarts[cellAbove+2]]
		for _, others := range [2][]sweptCircle{sameRow, rowAbove} {
			for j := range others {
				b := &others[j]
				if radius := a.radius + b.radius; geom.Square(a.x-b.x)+geom.Square(a.y-b.y) < radius*radius {
					first, second := &w.blocks[a.blockIndex].body, &w.blocks[b.blockIndex].body
					visit(first, second, radius-first.radius-second.radius)
				}
			}
		}
	}
}

// sortByCell counting-sorts the circles by cell and returns the number of columns. Each row has an empty cell at both ends.
func (g *broadphaseGrid) sortByCell(w *world) (columnCount int) {
	cellSize := 2 * minRadius
	g.circles = g.circles[:0]
	for i := range w.blocks {
		b := &w.blocks[i].body
		radius := b.radius + geom.Mul(b.computeMaxPointSpeed(), tickDuration) + collisionMargin
		g.circles = append(g.circles, sweptCircle{x: b.position.X, y: b.position.Y, radius: radius, blockIndex: int32(i)})
		cellSize = max(cellSize, 2*radius)
	}
	columnCount = int(w.width/cellSize) + 3
	cellCount := columnCount * (int(w.height/cellSize) + 2)
	g.cellStarts = slices.Grow(g.cellStarts[:0], cellCount+1)[:cellCount+1]
	clear(g.cellStarts)
	for i := range g.circles {
		circle := &g.circles[i]
		circle.cellIndex = int32(int(geom.Clamp(circle.y, 0, w.height)/cellSize)*columnCount + int(geom.Clamp(circle.x, 0, w.width)/cellSize) + 1)
		g.cellStarts[circle.cellIndex]++
	}
	for cell := range cellCount {
		g.cellStarts[cell+1] += g.cellStarts[cell]
	}
	g.sortedCircles = slices.Grow(g.sortedCircles[:0], len(g.circles))[:len(g.circles)]
	for _, circle := range g.circles {
		g.cellStarts[circle.cellIndex]--
		g.sortedCircles[g.cellStarts[circle.cellIndex]] = circle
	}
	return columnCount
}
