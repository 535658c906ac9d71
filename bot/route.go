package bot

import (
	"cmp"
	"slices"

	"github.com/baize-billiards/baize/bot/eval"
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// potRoute is a geometrically feasible way to pot a ball.
type potRoute struct {
	isDirect       bool // no cushion and no other ball is involved
	ballIndex      int  // the ball to pot
	firstHitIndex  int  // the ball that the cue ball hits first
	otherBallIndex int  // the other object ball involved, or NoBall
	contactCount   int  // collisions of the ball to pot before it heads for the pocket
	pocket         physics.PocketID
	target         geom.Point // aim point in the pocket's mouth
	ghost          geom.Point // the cue ball's aim point; for a kick, its mirror image in the cushion
	direction      geom.Point // unit vector along which the first ball hit must travel
	probability    float64    // geometric estimate

	aimSlope float64 // m of lateral error per degree of aim; 0 until measured
}

// minRouteProbability is the estimated pot probability below which a route is not simulated.
const minRouteProbability = 0.005

// These factors scale an indirect route's probability, for effects that the geometry omits.
const (
	combinationDiscount = 0.9
	bankDiscount        = 0.85
	kickDiscount        = 0.7
	caromDiscount       = 0.6
)

// routeGenerator collects the potRoutes of a position.
type routeGenerator struct {
	*eval.PotModel
	position *Position
	routes   []*potRoute
}

// generateRoutes returns the position's routes, most probable first.
func (t *trialRunner) generateRoutes(allowsIndirect bool) []*potRoute {
	t.model.LoadBalls(t.balls, t.struckIndex)
	g := routeGenerator{PotModel: &t.model, position: t.Position}
	for i := range g.Objects {
		ball := &g.Objects[i]
		for k := range g.Table.Pockets {
			g.addRoutes(ball, &g.Table.Pockets[k], allowsIndirect)
		}
	}
	slices.SortStableFunc(g.routes, func(a, b *potRoute) int { return cmp.Compare(b.probability, a.probability) })
	return g.routes
}

func (g *routeGenerator) isTarget(ball *eval.ObjectBall) bool {
	return slices.Contains(g.position.targetIndices, ball.Index)
}

func (g *routeGenerator) addRoutes(ball *eval.ObjectBall, pocket *physics.Pocket, allowsIndirect bool) {
	isTarget := g.isTarget(ball)
	if !isTarget && !g.position.traits.CountsAnyPot {
		return
	}
	if path, ok := g.FindPath(ball, pocket); ok {
		r := potRoute{isDirect: true, ballIndex: ball.Index, firstHitIndex: ball.Index, otherBallIndex: NoBall, contactCount: 1, pocket: pocket.ID, target: ball.AddScaled(path.Direction, path.Length)}
		if isTarget {
			g.addRoute(r, &path, 1)
		}
		if allowsIndirect {
			g.addCombinations(r, ball, &path)
			g.addCueCaroms(r, &path)
		}
		if allowsIndirect && isTarget {
			g.addKicks(r, &path)
		}
	}
	if allowsIndirect && isTarget {
		g.addBanks(ball, pocket)
		g.addCaroms(ball, pocket)
	}
}

// addRoute appends r if the cue ball can send r's first ball along path.
func (g *routeGenerator) addRoute(r potRoute, path *eval.PocketPath, discount float64) {
	if g.position.isInKitchen(path.Ghost) {
		return
	}
	r.ghost, r.direction = path.Ghost, path.Direction
	r.probability = discount * g.EstimatePotFrom(g.getCuePosition(path), r.firstHitIndex, path)
	if g.position.isBallInHand() && r.isDirect {
		r.probability = max(r.probability, 0.5*g.EstimatePotProbability(path, g.Table.Width, 1)) // Another placement may have a clear line.
	}
	if r.probability > minRouteProbability {
		g.routes = append(g.routes, &r)
	}
}

// getCuePosition returns the cue ball's position or, with ball in hand, a good placement for path.
func (g *routeGenerator) getCuePosition(path *eval.PocketPath) geom.Point {
	if g.position.isBallInHand() {
		return eval.ComputeStraightPlacement(path, g.position.getPlacementRegion())
	}
	return g.position.balls[g.position.struckIndex].Pos.ToPoint()
}

// createPathTo returns the path of ball to the point to. ok is false if a ball other than the one at excludedIndex blocks it.
func (g *routeGenerator) createPathTo(ball *eval.ObjectBall, to geom.Point, tolerance float64, excludedIndex int) (path eval.PocketPath, ok bool) {
	path.Direction, path.Length = ball.ComputeDirectionTo(to)
	path.Ghost, path.Tolerance = ball.AddScaled(path.Direction, -g.Diameter), tolerance
	return path, g.IsPathClear(ball.Point, path.Direction, path.Length, ball.Index, excludedIndex)
}

func (g *routeGenerator) addCombinations(r potRoute, ball *eval.ObjectBall, finalPath *eval.PocketPath) {
	const minCombinationCosine = 0.5
	for i := range g.Objects {
		first := &g.Objects[i]
		direction, distance := first.ComputeDirectionTo(finalPath.Ghost)
		cos := direction.Dot(finalPath.Direction)
		if first == ball || cos < minCombinationCosine || !g.isTarget(first) {
			continue
		}
		if path, ok := g.createPathTo(first, finalPath.Ghost, finalPath.Tolerance*g.Diameter*cos/max(distance, g.Table.BallRadius), ball.Index); ok {
			r.isDirect, r.firstHitIndex, r.otherBallIndex = false, first.Index, first.Index
			g.addRoute(r, &path, combinationDiscount)
		}
	}
}

// findCaromContact returns where a sliding ball, starting at from, must touch obstacle for its tangent line to pass through to.
func (g *routeGenerator) findCaromContact(from, obstacle, to geom.Point) (contact geom.Point, ok bool) {
	toTarget, distance := obstacle.ComputeDirectionTo(to)
	if distance <= g.Diameter {
		return contact, false
	}
	cos := g.Diameter / distance
	sin := geom.ComputeSineFromCosine(cos)
	if toTarget.Cross(from.Sub(obstacle)) < 0 {
		sin = -sin
	}
	contact = obstacle.AddScaled(toTarget.RotateBy(cos, sin), g.Diameter)
	incoming, _ := from.ComputeDirectionTo(contact)
	outgoing, _ := contact.ComputeDirectionTo(to)
	return contact, incoming.Dot(obstacle.Sub(contact)) > geom.Mul(eval.MinCutCosine, g.Diameter) && incoming.Dot(outgoing) > 0.3
}

// addCaroms adds routes in which ball caroms off another ball into pocket.
func (g *routeGenerator) addCaroms(ball *eval.ObjectBall, pocket *physics.Pocket) {
	for i := range g.Objects {
		obstacle := &g.Objects[i]
		contact, ok := g.findCaromContact(ball.Point, obstacle.Point, pocket.Mouth.ToPoint())
		if obstacle == ball || !ok {
			continue
		}
		finalPath, ok := g.FindUnobstructedPath(contact, pocket)
		if !ok || !g.IsPathClear(contact, finalPath.Direction, finalPath.Length, ball.Index, obstacle.Index) {
			continue
		}
		_, distance := ball.ComputeDirectionTo(contact)
		if path, ok := g.createPathTo(ball, contact, finalPath.Tolerance*g.Diameter/max(distance, g.Diameter), obstacle.Index); ok {
			g.addRoute(potRoute{ballIndex: ball.Index, firstHitIndex: ball.Index, otherBallIndex: obstacle.Index, contactCount: 2, pocket: pocket.ID, target: contact.AddScaled(finalPath.Direction, finalPath.Length)}, &path, caromDiscount)
		}
	}
}

// addCueCaroms adds routes in which the cue ball caroms off a ball on, into the ball to pot.
func (g *routeGenerator) addCueCaroms(r potRoute, finalPath *eval.PocketPath) {
	if g.position.isBallInHand() {
		return
	}
	cue := g.getCuePosition(finalPath)
	for i := range g.Objects {
		obstacle := &g.Objects[i]
		contact, ok := g.findCaromContact(cue, obstacle.Point, finalPath.Ghost)
		if obstacle.Index == r.ballIndex || !ok || !g.isTarget(obstacle) {
			continue
		}
		outgoing, distance := contact.ComputeDirectionTo(finalPath.Ghost)
		if cos := outgoing.Dot(finalPath.Direction); cos > 0.4 && g.IsPathClear(contact, outgoing, distance, obstacle.Index, r.ballIndex) {
			path := eval.PocketPath{Ghost: contact, Tolerance: finalPath.Tolerance * g.Diameter * cos / max(distance, g.Diameter)}
			path.Direction, _ = contact.ComputeDirectionTo(obstacle.Point)
			r.isDirect, r.firstHitIndex, r.otherBallIndex = false, obstacle.Index, obstacle.Index
			g.addRoute(r, &path, caromDiscount)
		}
	}
}

// findReboundPoint returns where a ball meets the cushion c between from and to, assuming specular reflection.
func (g *routeGenerator) findReboundPoint(from, to geom.Point, c *physics.Cushion) (point geom.Point, ok bool) {
	normal, start := c.Normal.ToPoint(), c.From.ToPoint().AddScaled(c.Normal.ToPoint(), g.Table.BallRadius)
	distanceBefore, distanceAfter := from.Sub(start).Dot(normal), to.Sub(start).Dot(normal)
	if distanceBefore < 0.001 || distanceAfter < 0.001 {
		return point, false
	}
	point = from.AddScaled(to.AddScaled(normal, -2*distanceAfter).Sub(from), distanceBefore/(distanceBefore+distanceAfter))
	rail, length := c.From.ToPoint().ComputeDirectionTo(c.To.ToPoint())
	distanceAlongRail := point.Sub(start).Dot(rail)
	return point, distanceAlongRail > 0 && distanceAlongRail < length
}

func (g *routeGenerator) addBanks(ball *eval.ObjectBall, pocket *physics.Pocket) {
	for i := range g.Table.Cushions {
		reboundPoint, ok := g.findReboundPoint(ball.Point, pocket.Mouth.ToPoint(), &g.Table.Cushions[i])
		if !ok {
			continue
		}
		finalPath, ok := g.FindUnobstructedPath(reboundPoint, pocket)
		if !ok || !g.IsPathClear(reboundPoint, finalPath.Direction, finalPath.Length, ball.Index) {
			continue
		}
		_, distance := ball.ComputeDirectionTo(reboundPoint)
		if path, ok := g.createPathTo(ball, reboundPoint, finalPath.Tolerance*finalPath.Length/(finalPath.Length+distance), NoBall); ok {
			g.addRoute(potRoute{ballIndex: ball.Index, firstHitIndex: ball.Index, otherBallIndex: NoBall, contactCount: 2, pocket: pocket.ID, target: reboundPoint.AddScaled(finalPath.Direction, finalPath.Length)}, &path, bankDiscount)
		}
	}
}

func (g *routeGenerator) addKicks(r potRoute, path *eval.PocketPath) {
	if g.position.state.InHand == rules.Anywhere {
		return
	}
	cue := g.getCuePosition(path)
	for i := range g.Table.Cushions {
		reboundPoint, ok := g.findReboundPoint(cue, path.Ghost, &g.Table.Cushions[i])
		if !ok {
			continue
		}
		outgoing, distanceBefore := cue.ComputeDirectionTo(reboundPoint)
		incoming, distanceAfter := reboundPoint.ComputeDirectionTo(path.Ghost)
		probability := kickDiscount * g.EstimatePotProbability(path, distanceBefore+distanceAfter, incoming.Dot(path.Direction))
		if probability > minRouteProbability && g.IsPathClear(cue, outgoing, distanceBefore) && g.IsPathClear(reboundPoint, incoming, distanceAfter, r.ballIndex) {
			kick := r
			kick.isDirect, kick.ghost, kick.direction, kick.probability = false, reboundPoint.AddScaled(outgoing, distanceAfter), outgoing, probability
			g.routes = append(g.routes, &kick)
		}
	}
}
