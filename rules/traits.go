package rules

import "github.com/baize-billiards/baize/physics"

// Traits are the facts about a game that bots, the coach and clients need. Code outside a variant's file asks for a trait, and never
// compares games.
type Traits struct {
	Family Family `json:"-"`

	Balls        BallSet             `json:"balls"`       // cue balls included
	StrikerBalls [2]Ball             `json:"strikers"`    // the cue balls of the opener and of the opponent; equal if they share one
	TableKinds   []physics.TableKind `json:"table_kinds"` // the kinds of standard table on which the game is offered
	DefaultTable string              `json:"-"`           // the name of a standard table

	TargetOrder  TargetOrder `json:"target_order"`
	Scoring      Scoring     `json:"scoring"`
	MinCushions  int         `json:"min_cushions"` // cushion contacts that a carom needs before the second ball
	Calls        CallRule    `json:"calls"`
	CountsAnyPot bool        `json:"any_pot_counts"` // after a legal first hit, a pot of any object ball keeps the turn
	WinningBall  Ball        `json:"winning_ball"`   // NoBall unless Scoring is WinningBallScoring
	// LosesOnEarlyPot is set if a pot of WinningBall loses the game while that ball is not a target.
	LosesOnEarlyPot bool        `json:"early_pot_loses"`
	Opening         OpeningShot `json:"opening"`
	FoulLimit       int         `json:"foul_limit"` // the number of consecutive fouls that loses; 0 if there is no limit
	HasMissRule     bool        `json:"miss_rule"`  // a player must attempt to hit a target, even if a foul would gain more
	MustPlayAway    bool        `json:"play_away"`  // a stroke into a ball that touches the striker's ball is a foul

	DefaultPoints       int  `json:"default_points"`   // the default of Options.Points; 0 if the game does not take that option
	TakesThreeBallBreak bool `json:"three_ball_break"` // the game takes Options.ThreeBallBreak
	TakesDrawLots       bool `json:"draw_lots"`        // the game takes Options.DrawLots

	RackTerm    RackTerm  `json:"rack_term"`
	SpinTerms   SpinTerms `json:"spin_terms"`
	EmblemBalls [3]Ball   `json:"emblem"` // shown as the game's icon
	// PracticeBalls are the balls of a new practice layout, at most four, the striker's first. The practice table offers only games that
	// have them.
	PracticeBalls []Ball `json:"-"`
}

// Family selects the bots' static evaluator. Only package bot/eval may switch on it: it implies no rule.
type Family uint8

// The families. A game with NoFamily can be refereed, but not evaluated.
const (
	NoFamily Family = iota
	GroupFamily
	RotationFamily
	SnookerFamily
	CaromFamily
)

// TargetOrder is the rule that selects the balls that may be hit first.
type TargetOrder string

// The target orders.
const (
	GroupOrder     TargetOrder = "groups"           // the player's group, then the winning ball
	RotationOrder  TargetOrder = "lowest-first"     // the lowest ball on the table, for both players
	RedColourOrder TargetOrder = "reds-and-colours" // reds and colours alternately, then the colours by ascending value
	AnyOrder       TargetOrder = "any"              // every object ball
)

// Scoring is the rule that decides the winner.
type Scoring string

// The scoring rules.
const (
	WinningBallScoring Scoring = "winning-ball" // no points: a legal pot of Traits.WinningBall wins
	BallValueScoring   Scoring = "ball-values"  // a pot scores the ball's value, and the leader wins when the table is cleared
	CaromScoring       Scoring = "caroms"       // a hit on both object balls scores 1, and the first to Options.Points wins
)

// CallRule is what a player declares before a shot. [State.GetDeclarationRules] gives the requirement for one shot.
type CallRule string

// The call rules.
const (
	NoCalls         CallRule = "none"
	BallAndPocket   CallRule = "ball-and-pocket"
	BallNominations CallRule = "nomination" // a ball without a pocket
)

// OpeningShot is the kind of a game's first shot.
type OpeningShot string

// The kinds of opening shot.
const (
	PowerBreak     OpeningShot = "power-break"  // a hard shot that spreads a rack
	SafetyBreak    OpeningShot = "safety-break" // a safety off a rack
	ScoringOpening OpeningShot = "scoring"      // an attempt to score from a fixed position; there is no rack
)

// RackTerm is the players' word for one game of a match.
type RackTerm string

// The words for one game of a match.
const (
	TermRack  RackTerm = "rack"
	TermFrame RackTerm = "frame"
	TermGame  RackTerm = "game"
)

// SpinTerms selects the players' words for spin.
type SpinTerms string

// The vocabularies for spin.
const (
	AmericanSpinTerms SpinTerms = "american" // follow, draw, left spin
	BritishSpinTerms  SpinTerms = "british"  // top, screw, left-hand side
)
