package coach

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"encoding/json/v2"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/baize-billiards/baize/locale"
)

// A link is the page's path, "#", the version, "." and the sheet as zlib-compressed JSON in URL-safe base64. It holds every constant of
// the table, so it gives the same result on any server, even after the defaults change.
const (
	linkPath    = "/practice#"
	linkVersion = "1"

	// MaxLinkBytes exceeds the size of the largest sheet's link.
	MaxLinkBytes  = 32 << 10
	maxSheetBytes = 128 << 10
)

// linkDictionary is zlib's preset dictionary, which halves a short link. It is part of the format: changing it needs a new linkVersion.
const linkDictionary = `"drill":{"goal":{"hit":"","pots":[{"ball":"","pocket":"head-left"},{"ball":"side-right"foot-` +
	`"zone":{"radius":0.},"cushions":[{"when":"before"after","least":1,"most":"touch":["avoid":["safety":["flight":"jump"},` +
	`"scoring":{"rule":"count"streak"rings","attempts":5,"pass":3},"aids":"short"}} the cue ball and the pocket ` +
	`{"table":{"name":"snooker"carom"pool-9ft","length":2.54,"width":1.27,"ball_radius":0.028575,"ball_mass":0.17,` +
	`"nose_height":0.0363,"cushion_width":0.0508,"rail_width":0.145,` +
	`"corner":{"mouth":0.116,"facing_angle":142,"jaw_radius":0.006,"shelf":0.04,"hole_radius":0.062},` +
	`"side":{"mouth":0.1286,"facing_angle":104,"jaw_radius":0.004,"shelf":0.005,"hole_radius":0.058},` +
	`"physics":{"slide_friction":0.2,"roll_friction":{"slow":0.01,"fast":0.01,"decay":0,"knee":0},"spin_deceleration":10,` +
	`"ball_restitution":0.95,"ball_friction":{"slow":0.116,"fast":0.027,"decay":0.72,"knee":0},` +
	`"cushion_restitution":{"slow":0.87,"fast":0.67,"decay":0.4,"knee":1.5},"cushion_friction":0.215,` +
	`"cushion_spring":0.085,"cushion_roll_loss":0.38,"cushion_twist_loss":0.08,"slate_restitution":0.6,` +
	`"tip_restitution":0.73,"tip_friction":0.6,"cue_mass":0.567,"end_mass":0.0084}},` +
	`"title":"","notes":"","balls":[{"id":"cue","x":0.635,"y":0.635},{"id":"red1","x":1.905,"y":0.}],"on":["1"],` +
	`"shot":{"speed":1.5,"aim":0,"elevation":0,"side":0,"top":0}}`

// EncodeLink returns the path and fragment at which a server's practice page shows the sheet.
func (s Sheet) EncodeLink() (string, error) {
	if _, err := s.BuildLayout(); err != nil {
		return "", err
	}
	sheetJSON, err := json.Marshal(s)
	if err != nil {
		return "", err
	}
	var compressed bytes.Buffer
	w, _ := zlib.NewWriterLevelDict(&compressed, zlib.BestCompression, []byte(linkDictionary)) // The level is valid.
	_, _ = w.Write(sheetJSON)
	_ = w.Close()
	return formatLink(compressed.Bytes()), nil
}

// formatLink returns the link of a zlib stream.
func formatLink(compressed []byte) string {
	// A trailing zero byte makes the link end in a letter. Forums exclude a final "-" or "_" from a link.
	return linkPath + linkVersion + "." + base64.RawURLEncoding.EncodeToString(append(compressed, 0))
}

var linkPattern = regexp.MustCompile(`^([0-9]{1,9})\.([\w-]*)`)

// ErrBrokenLink reports a truncated or corrupted link.
var ErrBrokenLink = locale.NewError("link.error.broken")

// OpenLink decodes a link, or only its fragment. It ignores whitespace and trailing punctuation.
func OpenLink(link string) (*PracticeLayout, error) {
	if len(link) > MaxLinkBytes {
		return nil, locale.NewError("link.error.too_long", "max", MaxLinkBytes>>10)
	}
	fragment := strings.Join(strings.Fields(strings.ReplaceAll(link[strings.IndexByte(link, '#')+1:], "%20", "")), "")
	parts := linkPattern.FindStringSubmatch(fragment)
	switch {
	case parts == nil:
		return nil, locale.NewError("link.error.not_a_layout")
	case parts[1] != linkVersion:
		return nil, locale.NewError("link.error.version", "version", parts[1], "supported", linkVersion)
	}
	// The error is ignored because a partly decoded payload fails zlib's checksum.
	compressed, _ := base64.RawURLEncoding.DecodeString(parts[2])
	input := bytes.NewReader(compressed)
	r, err := zlib.NewReaderDict(input, []byte(linkDictionary))
	if err != nil {
		return nil, ErrBrokenLink
	}
	sheetJSON, err := io.ReadAll(io.LimitReader(r, maxSheetBytes+1))
	if err != nil || len(sheetJSON) > maxSheetBytes {
		return nil, ErrBrokenLink
	}
	var sheet Sheet
	if err := json.Unmarshal(sheetJSON, &sheet, json.RejectUnknownMembers(true)); err != nil {
		semantic, isSemantic := errors.AsType[*json.SemanticError](err)
		switch {
		case !isSemantic:
			return nil, ErrBrokenLink
		case errors.Is(err, json.ErrUnknownName):
			return nil, locale.NewError("link.error.unknown_field", "field", fmt.Sprintf("%.40q", semantic.JSONPointer.LastToken()))
		}
		return nil, locale.NewError("link.error.invalid_value", "field", fmt.Sprintf("%.80q", semantic.JSONPointer))
	}
	layout, err := sheet.BuildLayout()
	if err != nil {
		return nil, locale.NewError("link.error.invalid_layout", "cause", err)
	}
	layout.SourceLink = formatLink(compressed[:len(compressed)-input.Len()])
	return layout, nil
}
