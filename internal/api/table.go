package api

// TableGeometry is the engine's table geometry, for rendering. Lengths are in metres and points are [x, y].
type TableGeometry struct {
	Name         string         `json:"name"`
	Kind         string         `json:"kind"` // pool, snooker or carom
	Length       float64        `json:"length"`
	Width        float64        `json:"width"`
	BallRadius   float64        `json:"ball_radius"`
	NoseHeight   float64        `json:"nose_height"`   // also the height of the rails' top surface
	CushionWidth float64        `json:"cushion_width"` // from the nose to the wood
	RailWidth    float64        `json:"rail_width"`    // from the nose to the outer edge
	Cushions     [][][2]float64 `json:"cushions"`      // each a polygon: wood, facing, nose, facing, wood
	Pockets      []TablePocket  `json:"pockets"`
	Sights       [][2]float64   `json:"sights"`
	Cue          TableCue       `json:"cue"`
}

// TablePocket is one pocket. A ball drops when its centre passes over the hole.
type TablePocket struct {
	ID     string        `json:"id"`
	Mouth  [2]float64    `json:"mouth"` // midway between the jaws
	Axis   [2]float64    `json:"axis"`  // unit vector into the pocket
	Backs  [2][2]float64 `json:"backs"` // the points where the facings meet the wooden rail
	Hole   [2]float64    `json:"hole"`
	Radius float64       `json:"radius"`
}

// TableCue holds the cue's dimensions and the limits of a stroke.
type TableCue struct {
	Length      float64 `json:"length"`
	TipRadius   float64 `json:"tip_radius"`
	ButtRadius  float64 `json:"butt_radius"`
	AxisOffset  float64 `json:"axis_offset"`  // metres from the ball's centre to the cue's axis, per unit of side or top
	MiscueLimit float64 `json:"miscue_limit"` // maximum tip offset, in ball radii
	MaxSpeed    float64 `json:"max_speed"`    // m/s
}
