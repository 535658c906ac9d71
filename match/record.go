package match

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/physics"
	"github.com/baize-billiards/baize/rules"
)

// GameRecord is a whole match as one document. It contains no tokens and no chat.
type GameRecord struct {
	MatchSetup
	Players [2]Player  `json:"players"`
	Moves   []LogEntry `json:"moves"`
}

// NewRecord returns the record of a match. It has the current FormatVersion, like entries, even if setup was stored with an older one.
func NewRecord(setup *MatchSetup, players [2]Player, entries []LogEntry) *GameRecord {
	record := &GameRecord{*setup, players, entries}
	record.Version = FormatVersion
	return record
}

// CheckVersion returns an error unless version is from 1 to FormatVersion.
func CheckVersion(version int) error {
	switch {
	case version >= 1 && version <= FormatVersion:
		return nil
	case version == 0:
		return locale.NewError("record_check.no_version")
	}
	return locale.NewError("record_check.unknown_version", "version", version, "max", FormatVersion)
}

// GetStateBefore returns the state before the move with index seq. seq = len(Moves) gives the final state.
func (r *GameRecord) GetStateBefore(seq int) *MatchState {
	if seq == 0 {
		return &r.InitialState
	}
	return &r.Moves[seq-1].StateAfter
}

// ClampTimestamps moves CreatedAt and each move's Timestamp back if it is after now, so that the move's shot has ended by now.
func (r *GameRecord) ClampTimestamps(now time.Time) {
	if now = now.UTC(); r.CreatedAt.After(now) {
		r.CreatedAt = now.Truncate(time.Millisecond)
	}
	for seq := range r.Moves {
		if entry := &r.Moves[seq]; entry.Timestamp.After(now) {
			entry.Timestamp = now.Add(-entry.getDuration()).Truncate(time.Millisecond)
		}
	}
}

// UpgradeAndCheck converts a user's decoded record to the current FormatVersion, and returns an error unless it can be displayed, reviewed
// and continued. The moves are not judged again.
func (r *GameRecord) UpgradeAndCheck() error {
	if err := cmp.Or(CheckVersion(r.Version), r.CheckSettings()); err != nil {
		return err
	}
	r.Version = FormatVersion
	if len(r.Moves) > MaxMoves {
		return locale.NewError("record_check.too_many_moves", "moves", len(r.Moves), "max", MaxMoves)
	}
	if _, err := physics.Standard(r.Table.Name); err != nil {
		return err
	}
	gameContext, err := NewGameContext(r.Settings, r.Table)
	if err != nil {
		return err
	}
	if err := gameContext.checkMatchState(&r.InitialState); err != nil {
		return locale.NewError("record_check.field", "field", "start", "cause", err)
	}
	for seq := range r.Moves {
		if err := gameContext.checkEntry(r.GetStateBefore(seq), &r.Moves[seq]); err != nil {
			return locale.NewError("record_check.field", "field", fmt.Sprintf("moves[%d]", seq), "cause", err)
		}
	}
	return nil
}

func (c *GameContext) checkMatchState(state *MatchState) error {
	switch {
	case state.RackNumber < 1 || min(state.RacksWon[0], state.RacksWon[1], state.ConsecutiveTimeouts) < 0 || max(state.RacksWon[0], state.RacksWon[1]) > MaxRace:
		return locale.NewError("record_check.counts_out_of_range", "rack", state.RackNumber, "racks", fmt.Sprint(state.RacksWon), "timeouts", state.ConsecutiveTimeouts)
	case state.Breaker == rules.Nobody:
		return locale.NewError("record_check.no_breaker")
	case state.IsClosed && state.Winner != rules.Nobody:
		return locale.NewError("record_check.closed_with_winner")
	case state.Winner != rules.Nobody && !state.State.IsOver():
		return locale.NewError("record_check.winner_in_open_rack")
	}
	return c.Referee.CheckState(state.State)
}

func (c *GameContext) checkEntry(before *MatchState, entry *LogEntry) error {
	switch {
	case before.IsOver():
		return locale.NewError("record_check.move_after_end")
	case entry.Seat == rules.Nobody || entry.Ruling.Player == rules.Nobody:
		return locale.NewError("record_check.no_player")
	case (entry.Shot == nil) != (entry.Move.Shot == nil):
		return locale.NewError("record_check.unpaired_shot")
	}
	if err := entry.checkMessages(); err != nil {
		return err
	}
	if entry.Shot != nil {
		if err := c.checkShot(&before.State, entry); err != nil {
			return err
		}
	}
	return c.checkMatchState(&entry.StateAfter)
}

func (c *GameContext) checkShot(before *rules.State, entry *LogEntry) error {
	const maxItemCount = 5 * maxEventCount // segments and events
	if _, ok := entry.GetPlayedMove(); !ok {
		return locale.NewError("record_check.invalid_call")
	}
	if err := c.Referee.Table().CheckShot(physics.Shot(entry.Shot.Stroke)); err != nil {
		return err
	}
	if entry.Move.Place != nil {
		if err := c.Referee.CheckRecordedPlacement(*before, *entry.Move.Place); err != nil {
			return err
		}
	} else if before.InHand != rules.NotInHand {
		return locale.NewError("record_check.placement_required")
	}
	track := &entry.Shot.Track
	itemCount := len(track.Events)
	for _, path := range track.Paths {
		isMalformed := func(segment []float64) bool { return len(segment) < 3 || len(segment) > segmentFieldCount }
		if !slices.Contains(c.BallIDs, path.Ball) || len(path.Segments) == 0 || slices.ContainsFunc(path.Segments, isMalformed) {
			return locale.NewError("record_check.malformed_path", "ball", fmt.Sprintf("%.40q", path.Ball))
		}
		itemCount += len(path.Segments)
	}
	if track.Duration < 0 || track.Duration > maxShotDuration || itemCount > maxItemCount || len(track.Paths) > len(c.BallIDs) {
		return locale.NewError("record_check.track_out_of_range", "duration", track.Duration, "paths", len(track.Paths), "items", itemCount)
	}
	return nil
}
