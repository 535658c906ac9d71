package api

import (
	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
)

// ReviewRequest is the body of POST /api/games/{id}/review.
type ReviewRequest struct {
	GameID string              `json:"-"`
	Skill  string              `json:"skill,omitzero"` // by default club
	Shots  []ReviewShotRequest `json:"shots,omitzero"` // in response order; by default every shot of the game
}

// ReviewShotRequest selects one shot to review.
type ReviewShotRequest struct {
	Seq    int           `json:"seq"`             // 0-based move index
	Intent *ReviewIntent `json:"intent,omitzero"` // overrides the called or inferred intent
}

// ReviewIntent is the purpose of a shot. Ball and Pocket are required for a pot.
type ReviewIntent struct {
	//ts:type coach.Purpose
	Purpose string `json:"purpose"`
	Ball    string `json:"ball,omitzero"`
	//ts:type physics.PocketID
	Pocket string `json:"pocket,omitzero"`
}

// ReviewedShot is the review of one shot. Win probabilities are those of the player who shot.
type ReviewedShot struct {
	Seq int `json:"seq"`
	//ts:type rules.Player
	Seat             Seat         `json:"seat"`
	Intent           ReviewIntent `json:"intent"`
	IsIntentInferred bool         `json:"guessed"` // nothing was called, so Intent was inferred from the stroke
	//ts:type coach.Grade
	Grade   string         `json:"grade"`
	Summary locale.Text    `json:"summary"`
	Faults  []CoachFinding `json:"faults"` // primary cause first
	Advice  locale.Text    `json:"advice"`

	Best  float64 `json:"best"`  // win probability with the best stroke found
	After float64 `json:"after"` // win probability in the resulting position
	Cost  float64 `json:"cost"`  // max(0, Best - After), independent of Grade

	Played    ReviewedStroke  `json:"played"`
	Corrected *ReviewedStroke `json:"corrected,omitzero"` // the same shot without its fault
	Better    *ReviewedStroke `json:"better,omitzero"`
}

// CoachFinding is a fault of a shot, normally verified by simulating the shot without it.
type CoachFinding struct {
	//ts:type coach.Fault
	Fault string `json:"fault"`
	// Amount is the error in millimetres at the first ball for a fault of aim, and played speed / correct speed for a fault of speed.
	Amount   float64     `json:"amount,omitzero"`
	Text     locale.Text `json:"text"`
	Headline locale.Text `json:"headline"` // the first sentence of Text
	Detail   locale.Text `json:"detail"`   // the rest of Text, which may be empty
	// Hit holds the played and the correct offset of the cue ball's line, in radii to the left of the first ball's centre. It is set for a
	// fault of aim on a direct hit.
	Hit  *[2]float64 `json:"hit,omitzero"`
	Ball string      `json:"ball,omitzero"` // the first ball hit, if Hit is set
}

// ReviewedStroke is a stroke with its outcome probabilities, each from 0 to 1.
type ReviewedStroke struct {
	Title     locale.Text  `json:"title"`
	Shot      PlayedStroke `json:"shot"`
	Placement *geom.Point  `json:"place,omitzero"` // of a cue ball in hand
	BallSpeed float64      `json:"ball_speed"`     // m/s
	Tip       locale.Text  `json:"tip"`            // describes the tip's contact point

	Pot     *float64 `json:"pot,omitzero"` // potting the intended ball in its pocket, or scoring the point; omitted for a safety or a break
	Scratch float64  `json:"scratch"`
	Foul    float64  `json:"foul"`  // scratches included
	Next    float64  `json:"next"`  // the player keeps the turn and also makes the next shot
	Reply   float64  `json:"reply"` // the opponent gets the turn and makes a shot
	Win     float64  `json:"win"`

	Track Track  `json:"track"` // simulated without noise
	Link  string `json:"link"`  // opens the stroke on the practice table
}

// ReviewFailure replaces the ReviewedShot of a shot whose review failed.
type ReviewFailure struct {
	Seq   int         `json:"seq"`
	Error locale.Text `json:"error"`
}

// HintsResponse lists the best strokes for a person who is to shoot against a bot.
type HintsResponse struct {
	Seq   int    `json:"seq"` // number of moves played
	Shots []Hint `json:"shots"`
}

// Hint is a suggested stroke with the placement and declarations needed to submit it as a move.
type Hint struct {
	PracticePlan
	Placement *geom.Point `json:"place,omitzero"` // placement of a cue ball in hand
	Declarations
	Track Track `json:"track"` // simulated without noise
}
