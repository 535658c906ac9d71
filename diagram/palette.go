package diagram

import (
	_ "embed"
	"encoding/json/v2"
	"fmt"
	"image/color"
	"strconv"
	"strings"
	"sync"

	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

var (
	white           = newColour(0xffffff)
	ivory           = newColour(0xfbf8ee)
	nearBlack       = newColour(0x15161a)
	grey            = newColour(0x565d62)
	railColour      = newColour(0x573320)
	targetColour    = newColour(0xffd27a)
	indicatorColour = newColour(0xc8372d)
)

func newColour(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 255}
}

func applyOpacity(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(float64(c.A) * opacity)
	return c
}

func interpolateOpaqueColour(a, b color.NRGBA, fraction float64) color.NRGBA {
	blendChannel := func(a, b uint8) uint8 { return uint8(float64(a) + fraction*(float64(b)-float64(a))) }
	return color.NRGBA{blendChannel(a.R, b.R), blendChannel(a.G, b.G), blendChannel(a.B, b.B), 255}
}

// selectTextColour returns nearBlack or white, whichever has more contrast with background.
func selectTextColour(background color.NRGBA) color.NRGBA {
	if color.GrayModel.Convert(background).(color.Gray).Y > 135 {
		return nearBlack
	}
	return white
}

// PaletteJSON holds the colours of the cloths, by table kind, and of the balls. The browser client reads it too.
//
//go:embed palette.json
var PaletteJSON []byte

type palette struct {
	Cloth         map[physics.TableKind]hexColour `json:"cloth"`
	NumberedBalls []hexColour                     `json:"numbered_balls"` // the solids; the stripes repeat them
	NamedBalls    map[string]hexColour            `json:"named_balls"`
	UnknownBall   hexColour                       `json:"unknown_ball"`
}

// hexColour is an opaque colour whose JSON form is "#rrggbb".
type hexColour color.NRGBA

func (c *hexColour) UnmarshalText(text []byte) error {
	c.A = 255
	_, err := fmt.Sscanf(string(text), "#%2x%2x%2x", &c.R, &c.G, &c.B)
	return err
}

var loadPalette = sync.OnceValue(func() (p palette) {
	_ = json.Unmarshal(PaletteJSON, &p) // The file is compiled in, and the tests check its colours.
	return p
})

func getClothColour(table *physics.Table) color.NRGBA {
	return color.NRGBA(loadPalette().Cloth[table.GetKind()])
}

// ballAppearance is a ball's colour and label.
type ballAppearance struct {
	colour    color.NRGBA
	label     string // identifies the ball independently of its colour
	isStriped bool
}

func getBallAppearance(id string, table *physics.Table) ballAppearance {
	colours := loadPalette()
	ball, err := rules.ParseBall(id)
	if err != nil || ball == rules.NoBall {
		letters := []rune(strings.TrimSpace(replaceControlCharacters(id)))
		return ballAppearance{colour: color.NRGBA(colours.UnknownBall), label: string(letters[:min(2, len(letters))])}
	}
	name, solidCount := ball.String(), len(colours.NumberedBalls)
	if number, err := strconv.Atoi(name); err == nil {
		return ballAppearance{colour: color.NRGBA(colours.NumberedBalls[(number-1)%solidCount]), label: name, isStriped: number > solidCount}
	}
	appearance := ballAppearance{colour: color.NRGBA(colours.NamedBalls[strings.TrimRight(name, "0123456789")])}
	if rules.Colours.HasBall(ball) && table.HasPockets() { // Without pockets, the yellow is a cue ball and has no value.
		appearance.label = strconv.Itoa(ball.GetPointValue())
	}
	return appearance
}

// computePathColour returns the ball's colour, lightened for contrast with any cloth. A black ball's path stays black.
func (a ballAppearance) computePathColour() color.NRGBA {
	if a.colour == nearBlack {
		return nearBlack
	}
	return interpolateOpaqueColour(a.colour, white, 0.52)
}
