package physics

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/baize-billiards/baize/errcode"
)

// Spec describes a table with its balls and cue. Lengths are in metres.
type Spec struct {
	Name         string     `json:"name"`   // of the standard table that this is based on
	Length       float64    `json:"length"` // between the cushions' noses
	Width        float64    `json:"width"`  // between the cushions' noses
	BallRadius   float64    `json:"ball_radius"`
	BallMass     float64    `json:"ball_mass"`     // kg
	NoseHeight   float64    `json:"nose_height"`   // above the cloth; the rails' tops are level with it
	CushionWidth float64    `json:"cushion_width"` // from the nose back to the wood
	RailWidth    float64    `json:"rail_width"`    // from the nose to the table's outer edge
	Corner       PocketSpec `json:"corner"`        // both zero on a table without pockets
	Side         PocketSpec `json:"side"`          // both zero on a table without pockets
	Params       Params     `json:"physics"`
}

// PocketSpec is the shape of one kind of pocket.
type PocketSpec struct {
	Mouth       float64 `json:"mouth"`        // between the two points where a nose's line meets its facing's
	FacingAngle float64 `json:"facing_angle"` // degrees between a nose and its facing, inside the rubber
	JawRadius   float64 `json:"jaw_radius"`   // of the arc that joins a nose to its facing
	Shelf       float64 `json:"shelf"`        // distance from the mouth to the edge of the hole
	HoleRadius  float64 `json:"hole_radius"`
}

// DefaultTable is the name of the table used when none is specified.
const DefaultTable = "pool-9ft"

// TableNames lists the standard tables.
func TableNames() []string {
	return []string{"pool-7ft", "pool-8ft", "pool-9ft", "snooker", "carom"}
}

// TableKind groups the tables that share a pocket shape and a ball set.
type TableKind string

// The kinds of table.
const (
	PoolTable    TableKind = "pool"
	SnookerTable TableKind = "snooker"
	CaromTable   TableKind = "carom"
)

// GetTableKind returns the kind of the standard table name. Any other name gives PoolTable.
func GetTableKind(name string) TableKind {
	if kind := TableKind(name); kind == SnookerTable || kind == CaromTable {
		return kind
	}
	return PoolTable
}

// GetKind returns the kind of the standard table that s is based on.
func (s *Spec) GetKind() TableKind { return GetTableKind(s.Name) }

// Standard returns the Spec of a table that TableNames lists. It may be modified before NewTable.
func Standard(name string) (Spec, error) {
	switch name {
	case "pool-7ft":
		return newPoolSpec(name, 1.9812, 0.9906), nil
	case "pool-8ft":
		return newPoolSpec(name, 2.3368, 1.1684), nil
	case "pool-9ft":
		return newPoolSpec(name, 2.54, 1.27), nil
	case "snooker":
		return newSnookerSpec(), nil
	case "carom":
		return newCaromSpec(), nil
	}
	return Spec{}, errcode.NewError("physics.unknown_table", "unknown table %v; the tables are %v",
		"name", fmt.Sprintf("%.40q", name), "names", strings.Join(TableNames(), ", "))
}

// newPoolSpec follows the WPA's equipment specifications.
func newPoolSpec(name string, length, width float64) Spec {
	return Spec{
		Name: name, Length: length, Width: width,
		BallRadius: 0.028575, BallMass: 0.170,
		NoseHeight: 0.0363, CushionWidth: 0.0508, RailWidth: 0.145,
		Corner: PocketSpec{Mouth: 0.116, FacingAngle: 142, JawRadius: 0.006, Shelf: 0.040, HoleRadius: 0.062},
		Side:   PocketSpec{Mouth: 0.1286, FacingAngle: 104, JawRadius: 0.004, Shelf: 0.005, HoleRadius: 0.058},
		Params: newPoolParams(),
	}
}

// newSnookerSpec follows the WPBSA's rules. Its pockets approximate the official templates.
func newSnookerSpec() Spec {
	return Spec{
		Name: "snooker", Length: 3.569, Width: 1.778,
		BallRadius: 0.02625, BallMass: 0.141,
		NoseHeight: 0.036, CushionWidth: 0.0476, RailWidth: 0.140,
		Corner: PocketSpec{Mouth: 0.086, FacingAngle: 135, JawRadius: 0.090, Shelf: 0.028, HoleRadius: 0.048},
		Side:   PocketSpec{Mouth: 0.110, FacingAngle: 105, JawRadius: 0.045, Shelf: 0.016, HoleRadius: 0.048},
		Params: newSnookerParams(),
	}
}

// newCaromSpec follows the UMB's rules for the match table.
func newCaromSpec() Spec {
	return Spec{
		Name: "carom", Length: 2.84, Width: 1.42,
		BallRadius: 0.03075, BallMass: 0.210,
		NoseHeight: 0.037, CushionWidth: 0.050, RailWidth: 0.125,
		Params: newCaromParams(),
	}
}

// HasPockets reports whether the table has its six pockets.
func (s *Spec) HasPockets() bool { return s.Corner != PocketSpec{} || s.Side != PocketSpec{} }

func (s *Spec) validateRanges() error {
	const maxSideLength = 1000 // m
	r := s.BallRadius
	err := cmp.Or(
		checkRange("ball radius", r, 0.005, 0.25),
		checkRange("ball mass", s.BallMass, 0.001, 100),
		checkRange("table length", s.Length, 4*r, maxSideLength),
		checkRange("table width", s.Width, 4*r, maxSideLength),
		checkRange("nose height", s.NoseHeight, r, 1.7*r),
		checkRange("cushion width", s.CushionWidth, r/2, 1),
		checkRange("rail width", s.RailWidth, s.CushionWidth, 2),
		s.Params.validateSettings(),
	)
	if err != nil || !s.HasPockets() {
		return err
	}
	return cmp.Or(s.Corner.validateRanges("corner pocket", r), s.Side.validateRanges("side pocket", r))
}

func (p PocketSpec) validateRanges(name string, ballRadius float64) error {
	return cmp.Or(
		checkRange(name+" mouth", p.Mouth, 2*ballRadius, 1),
		checkRange(name+" facing angle", p.FacingAngle, 90, 160),
		checkRange(name+" jaw radius", p.JawRadius, 0, 1),
		checkRange(name+" shelf", p.Shelf, 0, 1),
		checkRange(name+" hole radius", p.HoleRadius, ballRadius, 1),
	)
}
