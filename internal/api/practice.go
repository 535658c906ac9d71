package api

import (
	"encoding/json/jsontext"

	"github.com/baize-billiards/baize/geom"
	"github.com/baize-billiards/baize/locale"
)

// PracticeSheet is a layout with an optional shot and drill. Table overrides a standard table, never the server's --table.
//
//ts:type coach.SheetContent & { table?: TableSelection }
type PracticeSheet struct {
	Table   TableSelection `json:"table,omitzero"`
	Content jsontext.Value `json:",embed"` // the members of a coach.SheetContent
}

// PracticeCatalogResponse is the body of GET /api/practice.
type PracticeCatalogResponse struct {
	Initial PracticeLayoutResponse `json:"start"` // initial sheet on a first visit
	Tables  []string               `json:"tables"`
	Skills  []PracticeMenuItem     `json:"skills"`
	Lessons []PracticeLesson       `json:"lessons"`
}

// PracticeMenuItem is one entry of a menu.
type PracticeMenuItem struct {
	ID    string      `json:"id"`
	Title locale.Text `json:"title"`
}

// PracticeLesson is a built-in drill.
type PracticeLesson struct {
	PracticeMenuItem
	Grade   locale.Text `json:"grade"` // its section of the course
	GradeID string      `json:"grade_id"`
}

// PracticeRack is a game whose opening position the practice table offers.
type PracticeRack struct {
	PracticeMenuItem
	Label locale.Text `json:"label"` // text of the button that racks it
}

// PracticeLayoutResponse is a validated sheet with the data that the practice page needs to render and edit it.
type PracticeLayoutResponse struct {
	Sheet PracticeSheet `json:"sheet"`
	Table TableGeometry `json:"table"`
	//ts:type rules.Markings
	Markings      any            `json:"markings"`
	TableSettings []TableSetting `json:"dials"`
	BallSet       []string       `json:"set"`             // the table's ball set
	Racks         []PracticeRack `json:"racks"`           // the variants played with that ball set
	TaskLines     []locale.Text  `json:"task,omitempty"`  // text of a drill's goal, followed by its scoring
	TargetBallID  string         `json:"target,omitzero"` // id of the ball that a drill's initial aim points at
	Notice        locale.Text    `json:"notice,omitzero"` // text describing the result of a calibration
	Link          string         `json:"link,omitzero"`   // set by the open route: the link without surrounding text, which keys a shared drill's progress
}

// PracticeEditRequest applies at most one edit to a sheet and validates the result. The response is a PracticeLayoutResponse.
type PracticeEditRequest struct {
	Sheet        PracticeSheet      `json:"sheet"`
	SettleBallID string             `json:"settle,omitzero"` // id of a ball to move to the nearest valid position
	FreezeBallID string             `json:"freeze,omitzero"` // id of a ball to move into contact with the nearest ball or cushion
	Rack         *string            `json:"rack,omitzero"`   // id of a game whose opening position replaces the sheet
	TableName    string             `json:"table,omitzero"`  // name of a table to switch to; the server's --table replaces the standard table of the same name
	TableFile    []byte             `json:"file,omitzero"`   // contents of a JSON file with a table object to switch to
	TableSetting *TableSettingValue `json:"dial,omitzero"`
	// BallSpeed sets the shot's stick speed so that the cue ball leaves at this speed, in m/s.
	BallSpeed *float64 `json:"ball_speed,omitzero"`
	// CalibrationAnswers maps the id of each CalibrationQuestion to the value measured on a real table.
	CalibrationAnswers map[string]float64 `json:"match,omitzero"`
}

// TableSetting is a table parameter that players can adjust, with the range found on real tables.
type TableSetting struct {
	Name     string      `json:"name"`
	GroupID  string      `json:"group_id"`
	Group    locale.Text `json:"group"`
	Label    locale.Text `json:"label"`
	Unit     locale.Text `json:"unit"`
	Value    float64     `json:"value"`
	Standard float64     `json:"standard"` // the value on the standard table of the same name
	Min      float64     `json:"low"`
	Max      float64     `json:"high"`
	Step     float64     `json:"step"`
}

// TableSettingValue assigns a value to an adjustable table setting.
type TableSettingValue struct {
	Name  string  `json:"name"`
	Value float64 `json:"value"`
}

// PracticeRequest is the body of the routes that analyse a sheet and its shot. Each route reads only the fields that it needs.
type PracticeRequest struct {
	Sheet              PracticeSheet `json:"sheet"`
	Lift               bool          `json:"lift,omitzero"`   // raise the cue to the minimum elevation that clears obstacles
	Aids               string        `json:"aids,omitzero"`   // preview route: the aim-aid level; by default whole paths
	Skill              string        `json:"skill,omitzero"`  // bot level whose noise models the player's; by default club
	IncludeScatter     bool          `json:"cloud,omitzero"`  // study route: compute the scatter of final positions
	IncludeAimWindow   bool          `json:"window,omitzero"` // study route: compute the interval of aims that pot the ball
	IncludePositionMap bool          `json:"map,omitzero"`    // study route: compute the map of reachable cue ball positions
	// RoundPoints holds the points of the earlier attempts in this round of a drill.
	RoundPoints []int `json:"round,omitzero"`
}

// PracticeShotResponse is the result of a shot on the practice table.
type PracticeShotResponse struct {
	Track Track `json:"track"`
	//ts:type study.Ball[]
	Balls   any              `json:"balls"`            // balls remaining on the table
	Attempt *PracticeAttempt `json:"attempt,omitzero"` // set if the sheet has a drill
}

// PracticeAttempt is a drill's evaluation of one shot.
type PracticeAttempt struct {
	Points      int           `json:"points"` // 0 unless the attempt met the whole goal
	Faults      []locale.Text `json:"faults"` // a sentence for each requirement that it did not meet
	Advice      locale.Text   `json:"advice,omitzero"`
	RoundStatus RoundStatus   `json:"standing"`
}

// RoundStatus is the score and state of a round of attempts.
type RoundStatus struct {
	Score    int  `json:"score"`
	MaxScore int  `json:"top"` // the score of a perfect round
	IsPassed bool `json:"passed"`
	IsOver   bool `json:"over"` // no attempts are left, or too few to pass
}

// PracticeStudyResponse holds each requested study of a stroke that has a result.
type PracticeStudyResponse struct {
	Scatter     []BallScatter `json:"cloud,omitempty"`
	AimWindow   *AimWindow    `json:"window,omitzero"`
	PositionMap *PositionMap  `json:"map,omitzero"`
}

// BallScatter is the distribution of one ball's final positions over many noisy strokes.
type BallScatter struct {
	Ball             string       `json:"ball"`
	RestPositions    [][2]float64 `json:"rests"` // one for each sample in which the ball moved and stayed on the table
	PottedFraction   float64      `json:"potted"`
	OffTableFraction float64      `json:"off"`
}

// AimWindow is the range of aim over which a stroke, with its speed and spin unchanged, pots one ball in one pocket.
type AimWindow struct {
	Ball string `json:"ball"`
	//ts:type physics.PocketID
	Pocket string  `json:"pocket"`
	From   float64 `json:"from"` // degrees, not wrapped, so that it is comparable with the stroke's aim
	To     float64 `json:"to"`
}

// PositionMap is a grid of the positions in which the cue ball can stop after one particular pot.
type PositionMap struct {
	CellSize float64        `json:"cell"` // the side of a square cell, in metres
	Cells    []PositionCell `json:"cells"`
}

// PositionCell is a cell in which the cue ball can stop, with the simplest stroke found that stops it there.
type PositionCell struct {
	geom.Point                      // the cell's centre, in metres
	Shot               PlayedStroke `json:"shot"`
	BallSpeed          float64      `json:"ball_speed"` // m/s, as on the power bar
	SuccessProbability float64      `json:"odds"`       // the probability of making the pot and stopping within two cell sizes of the centre
}

// PracticePlan is one shot found by the solver. Probabilities are from 0 to 1.
type PracticePlan struct {
	Shot      PlayedStroke `json:"shot"`
	BallSpeed float64      `json:"ball_speed"` // m/s, as on the power bar
	//ts:type bot.Kind
	Kind string `json:"kind"`
	Ball string `json:"ball,omitzero"` // id of the ball to pot; omitted for a safety, a break or three-cushion
	//ts:type physics.PocketID
	Pocket             string  `json:"pocket,omitzero"`
	PotProbability     float64 `json:"pot"`
	ScratchProbability float64 `json:"scratch"`
	NextPotProbability float64 `json:"next"` // probability of making both this pot and the next
}

// PracticeCheckResponse estimates a drill's difficulty.
type PracticeCheckResponse struct {
	Shot *PlayedStroke `json:"shot,omitzero"` // a stroke that passes, if the search found one
	// PassProbabilities maps each skill level to the probability that Shot passes.
	PassProbabilities map[string]float64 `json:"odds,omitzero"`
}

// PracticeLink holds the URL path and fragment that encode a sheet.
type PracticeLink struct {
	Link string `json:"link"`
}

// CalibrationShot is a shot to play on a real table, whose measured results calibrate the simulated one.
type CalibrationShot struct {
	Title        locale.Text           `json:"title"`
	Instructions locale.Text           `json:"instructions"`
	Link         string                `json:"link"`
	Questions    []CalibrationQuestion `json:"questions"`
}

// CalibrationQuestion prompts for one measurement of a CalibrationShot, in the range Low to High.
type CalibrationQuestion struct {
	ID      string      `json:"id"`
	Text    locale.Text `json:"text"`
	Unit    locale.Text `json:"unit"`
	Low     float64     `json:"low"`
	High    float64     `json:"high"`
	Typical float64     `json:"typical"` // the value simulated on the sheet's table
}
