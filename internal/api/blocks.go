package api

import "github.com/baize-billiards/baize/locale"

// BlocksConfigResponse is the body of GET /api/blocks. Lengths are in playing-field units, with y up.
type BlocksConfigResponse struct {
	Width        float64           `json:"width"`
	Height       float64           `json:"height"`
	BaulkY       float64           `json:"baulk"`     // y of the line below which a launch scores triple
	TickRate     int               `json:"tick_rate"` // ticks per second
	ShieldRadius float64           `json:"shield_radius"`
	MaxFileBytes int               `json:"max_file_bytes"`
	Characters   []BlocksCharacter `json:"characters"`
	DataSets     []DataSet         `json:"sets"`
}

// BlocksCharacter is a selectable runner.
type BlocksCharacter struct {
	ID          string      `json:"id"`
	Name        locale.Text `json:"name"`
	Description locale.Text `json:"about"`
	Lives       int         `json:"lives"`
}

// BlocksStartMessage is the client's first message on a Data Block socket.
type BlocksStartMessage struct {
	Values    []float64 `json:"values"`
	Character string    `json:"character"`
	Seed      uint64    `json:"seed"`
}

// BlocksInputMessage is every later client message. The game pauses after one second without one, so a stalled connection costs no life.
type BlocksInputMessage struct {
	X      float64 `json:"x"` // pointer position
	Y      float64 `json:"y"`
	Paused bool    `json:"paused"`
}

// BlocksFrameMessage is the game state after one tick. In the final frame, Lives is 0.
type BlocksFrameMessage struct {
	Tick       int           `json:"tick"`
	Score      int           `json:"score"`
	Lives      int           `json:"lives"`
	Level      int           `json:"level"`
	Multiplier int           `json:"multiplier"`
	Shield     [2]float64    `json:"shield"`
	Runner     BlocksRunner  `json:"runner"`
	Blocks     []BlocksBlock `json:"blocks"`
	Events     []BlocksEvent `json:"events,omitzero"`
}

// BlocksRunner is the character on the ground.
type BlocksRunner struct {
	X             float64 `json:"x"`
	VX            float64 `json:"vx"`
	TargetBlockID int     `json:"chasing,omitzero"` // id of the block that the runner moves toward
	IsStunned     bool    `json:"dazed,omitzero"`
}

// BlocksBlock is the block of one data row.
type BlocksBlock struct {
	ID       int     `json:"id"`
	RowIndex int     `json:"row"` // index into the start message's values
	X        float64 `json:"x"`
	Y        float64 `json:"y"`
	Width    float64 `json:"w"`
	Height   float64 `json:"h,omitzero"` // omitted for a circle
	Angle    float64 `json:"a,omitzero"` // degrees counter-clockwise
	Landed   bool    `json:"landed,omitzero"`
}

// BlocksEvent triggers a visual or sound effect.
type BlocksEvent struct {
	//ts:type arcade.EventKind
	Kind   string  `json:"kind"`
	X      float64 `json:"x"`
	Y      float64 `json:"y"`
	Size   float64 `json:"size"`           // the block's relative size, from 0 to 1
	Speed  float64 `json:"speed,omitzero"` // impact speed
	Points int     `json:"points,omitzero"`
}
