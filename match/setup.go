package match

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/baize-billiards/baize/aim"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
	lru "github.com/hashicorp/golang-lru/v2"
)

// FormatVersion is the version of the stored forms of MatchSetup, LogEntry and GameRecord. Version 1 has English where version 2 has
// messages. The log of a match that began in version 1 may hold entries of both.
const FormatVersion = 2

// The limits of Settings and Player.
const (
	MaxRace         = 25
	MaxClockSeconds = 600 // s
	MaxNameRunes    = 64
)

// BreakOrder selects who breaks the racks after the first.
type BreakOrder string

// The break orders.
const (
	AlternateBreaks BreakOrder = "alternate"
	WinnerBreaks    BreakOrder = "winner"
)

// Settings are the options that are fixed when a match is created.
type Settings struct {
	Game         rules.Game   `json:"game"`
	Race         int          `json:"race"` // racks to win
	Break        BreakOrder   `json:"break"`
	Aids         aim.AidLevel `json:"aids"`
	ClockSeconds int          `json:"clock"` // seconds for each move, or 0 for no limit
	rules.Options
}

// WithDefaults returns s with each zero field set to its default.
func (s Settings) WithDefaults() Settings {
	s.Race, s.Break, s.Aids = cmp.Or(s.Race, 1), cmp.Or(s.Break, AlternateBreaks), cmp.Or(s.Aids, aim.ShortLines)
	s.Points = cmp.Or(s.Points, s.Game.Traits().DefaultPoints)
	return s
}

// CheckSettings returns an error for the first setting that is out of range.
func (s Settings) CheckSettings() error {
	switch {
	case s.Race < 1 || s.Race > MaxRace:
		return locale.NewError("match.race_out_of_range", "max", MaxRace, "race", s.Race)
	case s.Break != AlternateBreaks && s.Break != WinnerBreaks:
		return locale.NewError("match.unknown_break", "name", fmt.Sprintf("%.40q", s.Break))
	case s.ClockSeconds < 0 || s.ClockSeconds > MaxClockSeconds:
		return locale.NewError("match.clock_out_of_range", "max", MaxClockSeconds, "clock", s.ClockSeconds)
	}
	return s.Aids.CheckLevel()
}

// Player is the occupant of a seat: a person, a bot, or nobody if the seat is open.
type Player struct {
	Name    string `json:"name,omitzero"`
	Bot     string `json:"bot,omitzero"`
	IsOpen  bool   `json:"open,omitzero"`
	HasLeft bool   `json:"left,omitzero"` // the person gave up this seat permanently
}

// MatchSetup is the immutable part of a match.
type MatchSetup struct {
	Version int `json:"version"`
	Settings
	Table        physics.Spec `json:"table"`
	Seed         uint64       `json:"seed,string"`
	Salt         uint64       `json:"salt,string,omitzero"` // if not 0, it replaces Seed for every rack after the first
	CreatedAt    time.Time    `json:"created"`
	IsImported   bool         `json:"imported,omitzero"` // its earlier moves were not judged by this server
	InitialState MatchState   `json:"start"`
}

// NewMatchSetup returns a setup with the first rack. settings must have passed CheckSettings.
func NewMatchSetup(settings Settings, gameContext *GameContext, seed uint64, breaker rules.Player, now time.Time) *MatchSetup {
	setup := &MatchSetup{Version: FormatVersion, Settings: settings, Table: gameContext.Referee.Table().Spec, Seed: seed, CreatedAt: now.UTC().Truncate(time.Millisecond)}
	setup.InitialState = MatchState{RackNumber: 1, Breaker: breaker, Winner: rules.Nobody, State: setup.buildRack(gameContext.Referee, 1, breaker)}
	return setup
}

// GameContext is a referee with the ids of its game's balls. Matches may share one concurrently.
type GameContext struct {
	Referee *rules.Referee
	BallIDs []string // by ball index
}

// NewGameContext builds the table and the referee. It returns an error if spec is invalid or unsuitable for the game.
func NewGameContext(settings Settings, spec physics.Spec) (*GameContext, error) {
	table, err := physics.NewTable(spec)
	if err != nil {
		return nil, err
	}
	referee, err := rules.New(settings.Game, table, settings.Options)
	if err != nil {
		return nil, err
	}
	return &GameContext{referee, rules.ListNames(slices.Values(settings.Game.ListBalls()))}, nil
}

type gameContextKey struct {
	game    rules.Game
	options rules.Options
	spec    physics.Spec
}

var gameContextCache, _ = lru.New[gameContextKey, *GameContext](256) // It fails only for a size below one.

// GetSharedGameContext is NewGameContext with an LRU cache, so that matches share tables and referees. It is safe for concurrent use.
func GetSharedGameContext(settings Settings, spec physics.Spec) (*GameContext, error) {
	key := gameContextKey{settings.Game, settings.Options, spec}
	if gameContext, ok := gameContextCache.Get(key); ok {
		return gameContext, nil
	}
	gameContext, err := NewGameContext(settings, spec)
	if err == nil {
		gameContextCache.Add(key, gameContext)
	}
	return gameContext, err
}
