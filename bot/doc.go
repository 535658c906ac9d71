// Package bot plays games, searches for shots and estimates their odds.
//
// A [Bot] takes a turn in a game. [Position.Solve] lists the best strokes in a game or in a bare layout (balls without
// a game), [Position.Assess] estimates the odds of any stroke, and [Position.EstimateWinProbability] evaluates a position.
//
// The search generates routes to the pockets geometrically, corrects their aim with the engine, and ranks the strokes by
// successive halving over noisy simulations. Each simulation ends in an objective. In a game that is package
// eval's win probability, so position play, safety play and opening clusters all follow from it.
//
// Budgets are counted in simulations, never in seconds, so a result depends only on its seed.
package bot
