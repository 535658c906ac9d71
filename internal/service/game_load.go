package service

import (
	"context"
	"encoding/json/v2"
	"errors"
	"fmt"
	"time"

	"github.com/baize-billiards/baize/match"
)

// readInitialGame reads a game's setup and latest seating, and returns the game before its first move.
func (s *Service) readInitialGame(ctx context.Context, id string) (*Game, error) {
	if !IsValidGameID(id) {
		return nil, ErrGameNotFound
	}
	data, err := s.Store.ReadSetup(ctx, id)
	if errors.Is(err, ErrNotFound) {
		return nil, ErrGameNotFound
	} else if err != nil {
		return nil, s.reportStoreError(ctx, err)
	}
	var setup match.MatchSetup
	err = json.Unmarshal(data, &setup)
	if err := errors.Join(match.CheckVersion(setup.Version), err); err != nil {
		return nil, fmt.Errorf("game %s: %w", id, err)
	}
	gameContext, err := match.GetSharedGameContext(setup.Settings, setup.Table)
	if err != nil {
		return nil, fmt.Errorf("game %s: %w", id, err)
	}
	g := &Game{service: s, ctx: ctx, id: id, match: match.NewMatch(&setup, gameContext), isSaved: true}
	if err := decodeLastEntries(g, SeatLog, 1, func(_ int, seats *seating) { g.seats = *seats }); err != nil {
		return nil, err
	}
	if g.logLengths[SeatLog] == 0 { // It was deleted between the two reads.
		return nil, ErrGameNotFound
	}
	return g, g.readLegacyClosure()
}

// readLatestGame is readInitialGame with the last move applied.
func (s *Service) readLatestGame(ctx context.Context, id string) (*Game, error) {
	g, err := s.readInitialGame(ctx, id)
	if err != nil {
		return nil, err
	}
	return g, decodeLastEntries(g, MoveLog, 1, func(seq int, entry *match.LogEntry) {
		g.applyLegacyClosure(seq, entry)
		g.match = g.match.ApplyEntry(seq, entry)
	})
}

// LoadGame reads a stored game: its setup, its last move and seating, and its recent chat.
func (s *Service) LoadGame(ctx context.Context, id string) (*Game, error) {
	g, err := s.readLatestGame(ctx, id)
	if err != nil {
		return nil, err
	}
	if g.match.IsImported && g.match.SettledAt.Sub(s.getTime()) > time.Minute {
		g.match.SettledAt = time.Time{} // A timestamp from another machine must not delay the clock or a bot.
	}
	return g, decodeLastEntries(g, ChatLog, chatHistoryLength, func(_ int, line *chatEntry) {
		g.chatHistory = append(g.chatHistory, *line)
	})
}

// decodeLastEntries passes up to count entries from the end of log to apply, oldest first, and updates g.logLengths.
func decodeLastEntries[T any](g *Game, log LogKind, count int, apply func(seq int, entry *T)) error {
	entries, err := g.service.Store.ReadLastEntries(g.ctx, g.id, log, count)
	if err != nil {
		return g.service.reportStoreError(g.ctx, err)
	}
	for _, encoded := range entries {
		var entry T
		if err := json.Unmarshal(encoded.Body, &entry); err != nil {
			return fmt.Errorf("game %s, entry %d of log %d: %w", g.id, encoded.Seq, log, err)
		}
		apply(encoded.Seq, &entry)
		g.logLengths[log] = encoded.Seq + 1
	}
	return nil
}

// readMoves reads up to limit moves, starting at startSeq.
func (g *Game) readMoves(startSeq, limit int) ([]match.LogEntry, error) {
	stored, err := g.service.Store.ReadEntries(g.ctx, g.id, MoveLog, startSeq, limit)
	if err != nil {
		return nil, g.service.reportStoreError(g.ctx, err)
	}
	moves := make([]match.LogEntry, len(stored))
	for i, entry := range stored {
		if err := json.Unmarshal(entry.Body, &moves[i]); err != nil {
			return nil, fmt.Errorf("game %s, move %d: %w", g.id, entry.Seq, err)
		}
		g.applyLegacyClosure(entry.Seq, &moves[i])
	}
	return moves, nil
}

func (g *Game) readMove(seq int) (*match.LogEntry, error) {
	moves, err := g.readMoves(seq, 1)
	if err != nil {
		return nil, err
	}
	if len(moves) == 0 {
		return nil, fmt.Errorf("game %s: move %d is missing from the log", g.id, seq)
	}
	return &moves[0], nil
}
