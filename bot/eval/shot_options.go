package eval

import (
	"math"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/rules"
)

// potOption is a direct pot from the cue ball's position. The zero value means no pot.
type potOption struct {
	*potLine
	aim         geom.Point
	distance    float64
	probability float64
	value       float64 // value of making the pot, in the game evaluator's units
}

func (o *potOption) computeExpectedValue() float64 { return geom.Mul(o.probability, o.value) }

func (o *potOption) getTargetBall() rules.Ball {
	if o.potLine == nil {
		return rules.NoBall
	}
	return o.ball
}

// shotOptions summarises the shots available to the player at the table.
type shotOptions struct {
	best              [2]potOption // the two pots of highest expected value, best first
	maxPotProbability float64
	visibility        float64 // 0 if snookered, up to 1 with several ways to hit a ball on
}

// findShotOptions rates the pots in lines of the balls in targets. lines must be the latest result of getPotLines. values is by ball index.
func (e *Evaluator) findShotOptions(s *rules.State, lines *potLineCache, targets rules.BallSet, values *[rules.MaxBalls]float64) (options shotOptions) {
	// An elevated cue turns side errors into swerve, and a very close ball risks a double hit.
	const levelElevationSine, elevationErrorWeight, elevationPenalty = 0.27, 2.6, 0.14
	const doubleHitFactor, doubleHitDistance, safeDistance = 0.8, 0.005, 0.03 // distances in m
	cue := s.Balls.GetBall(rules.Cue).Point
	var region rules.Region
	if s.InHand != rules.NotInHand {
		region, options.visibility = e.ref.GetPlacementRegion(s.InHand), 1
	}
	for i := range lines.potLines {
		option := potOption{potLine: &lines.potLines[i]}
		if !option.isOpenNow || !targets.HasBall(option.ball) || s.InHand == rules.Kitchen && option.Ghost.X < region.Max.X {
			continue
		}
		if s.InHand != rules.NotInHand {
			cue = ComputeStraightPlacement(&option.PocketPath, region)
		}
		if option.Ghost.Sub(cue).Dot(option.Direction) <= 0 {
			continue
		}
		option.aim, option.distance = cue.ComputeDirectionTo(option.Ghost)
		cos := option.aim.Dot(option.Direction)
		option.probability, option.value = e.model.EstimatePotProbability(&option.PocketPath, option.distance, cos), values[option.ball.GetIndex()]
		isDominated := option.probability <= options.maxPotProbability && option.computeExpectedValue() <= options.best[1].computeExpectedValue()
		if isDominated || !e.model.IsPathClear(cue, option.aim, option.distance, option.ball.GetIndex()) {
			continue
		}
		if excessElevation := e.model.estimateElevationSine(cue, option.aim) - levelElevationSine; excessElevation > 0 {
			option.probability = e.model.EstimatePotProbability(&option.PocketPath, geom.Mul(option.distance, 1+geom.Mul(elevationErrorWeight, excessElevation)), cos) / (1 + geom.Mul(elevationPenalty, excessElevation))
		}
		option.probability = geom.Mul(option.probability, geom.InterpolateLinearly(doubleHitFactor, 1, computeRamp(option.distance, doubleHitDistance, safeDistance)))
		options.addOption(option)
	}
	if options.visibility == 0 {
		options.visibility = e.ComputeVisibility(s, cue, targets)
	}
	return options
}

func (options *shotOptions) addOption(option potOption) {
	options.maxPotProbability, options.visibility = max(options.maxPotProbability, option.probability), 1
	if option.computeExpectedValue() > options.best[0].computeExpectedValue() {
		options.best[0], options.best[1] = option, options.best[0]
	} else if option.computeExpectedValue() > options.best[1].computeExpectedValue() {
		options.best[1] = option
	}
}

// ComputeVisibility adds 0.25, up to 1, for each edge and centre of a ball in targets that a cue ball at cue can reach in a straight
// line. s must be the state that was evaluated last.
func (e *Evaluator) ComputeVisibility(s *rules.State, cue geom.Point, targets rules.BallSet) (visibility float64) {
	const edgeOffset, contactDistance = 0.7, 0.8 // ball diameters
	for b := range targets.All() {
		ball := s.Balls.GetBall(b).Point
		direction, _ := cue.ComputeDirectionTo(ball)
		for _, side := range [...]float64{-edgeOffset, 0, edgeOffset} {
			aim, distance := cue.ComputeDirectionTo(ball.AddScaled(direction.Left(), geom.Mul(side, e.model.Diameter)))
			if e.model.IsPathClear(cue, aim, distance-geom.Mul(contactDistance, e.model.Diameter), b.GetIndex()) {
				if visibility += 0.25; visibility >= 1 {
					return 1
				}
			}
		}
	}
	return visibility
}

// estimateNextPot returns the probability of potting one of nextTargets after option. It extrapolates the cue ball in straight lines for a
// few speeds and spins. A search finds more strokes, so this only separates easy positions from awkward ones.
func (e *Evaluator) estimateNextPot(lines *potLineCache, option *potOption, nextTargets rules.BallSet) (best float64) {
	const (
		potMargin                      = 0.3  // m that the object ball could roll beyond the pocket
		drawSpin                       = -0.8 // relative to natural roll
		softRoll, mediumRoll, firmRoll = 1.3, 4.4, 15
		backSpinRollFactor             = 5           // extra roll distance per metre to the hit, until which back spin must last
		baseError, errorPerMetre       = 0.05, 0.114 // m of position error
		travelPenalty                  = 0.034       // per metre
	)
	e.nextLines = e.nextLines[:0]
	for i := range lines.potLines {
		if line := &lines.potLines[i]; nextTargets.HasBall(line.ball) && line.accessibility > 0 {
			e.nextLines = append(e.nextLines, line)
		}
	}
	cos := option.aim.Dot(option.Direction)
	tangent := option.aim.AddScaled(option.Direction, -cos)
	// Speed is expressed as the distance, in metres, that the cue ball would roll if it hit nothing.
	minRollDistance := (option.Length + potMargin) / geom.Square(cos)
	for _, spin := range [...]float64{1, 0, drawSpin} {
		// Once it rolls again, the cue ball has 5/7 of its velocity after the hit plus 2/7 of the surface velocity of its spin.
		direction, speed := geom.Point{}.ComputeDirectionTo(geom.Point{}.AddScaled(tangent, 5.0/7).AddScaled(option.aim, 2.0/7*spin))
		for _, rollDistance := range [...]float64{softRoll, mediumRoll, firmRoll} {
			if spin <= 0 {
				rollDistance += geom.Mul(backSpinRollFactor, option.distance)
			}
			travel := geom.Mul(geom.Square(speed), max(rollDistance, minRollDistance))
			position := e.model.reflectOffCushions(option.Ghost.AddScaled(direction, travel))
			nextLine, probability := e.findEasiestNextLine(position, baseError+geom.Mul(errorPerMetre, travel))
			if probability /= 1 + geom.Mul(travelPenalty, travel); probability > best {
				if aim, distance := position.ComputeDirectionTo(nextLine.Ghost); e.model.isPathClearAt(nextLine.potOrder+1, position, aim, distance, option.ball.GetIndex()) {
					best = probability
				}
			}
		}
	}
	return best
}

// findEasiestNextLine returns the easiest of e.nextLines for a cue ball that stops within about positionError metres of position.
func (e *Evaluator) findEasiestNextLine(position geom.Point, positionError float64) (easiest *potLine, probability float64) {
	const minForwardFraction, toleranceFactor = 0.1, 0.9
	var maxScore float64
	for _, line := range e.nextLines {
		to := line.Ghost.Sub(position)
		forwardDistance := to.Dot(line.Direction)
		forwardDistance = max(forwardDistance-positionError, geom.Mul(minForwardFraction, forwardDistance))
		// This is tolerance × cosine / distance, as in EstimatePotProbability.
		if score := line.preference * line.Tolerance * forwardDistance / (to.Len2() + geom.Square(positionError)); score > maxScore {
			easiest, maxScore = line, score
		}
	}
	if easiest == nil {
		return nil, 0
	}
	return easiest, geom.Mul(easiest.preference, computeNormalCoverage(toleranceFactor*maxScore/easiest.preference*e.model.Diameter/e.model.aimStdDev))
}

// reflectOffCushions maps a point beyond the cushions back onto the cloth, shortening the distance after each rebound.
func (m *PotModel) reflectOffCushions(p geom.Point) geom.Point {
	const reboundFraction = 0.45
	reflectCoordinate := func(x, size float64) float64 {
		half := geom.Mul(0.5, size)
		offset := x - half
		if overshoot := math.Abs(offset) - (half - m.Table.BallRadius); overshoot > 0 {
			offset -= math.Copysign(min(geom.Mul(1+reboundFraction, overshoot), overshoot+half), offset)
		}
		return half + offset
	}
	return geom.Point{X: reflectCoordinate(p.X, m.Table.Length), Y: reflectCoordinate(p.Y, m.Table.Width)}
}
