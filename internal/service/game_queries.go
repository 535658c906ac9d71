package service

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

const (
	replayPageSize = 200 // moves
	maxLobbyGames  = 50
	maxSummaries   = 100
	// listingDuration is how long a game stays in the lobby after the last RenewListing.
	listingDuration = 90 * time.Second
)

// recordDocument is a record whose seed may be absent. Its Seed shadows the embedded one in JSON.
type recordDocument struct {
	Seed *uint64 `json:"seed,string,omitzero"`
	*match.GameRecord
}

// ExportRecord returns a game's record as the value to encode for a client, with default names in language, and a name for its file.
// The record of an unfinished match between people has no seeds.
func (s *Service) ExportRecord(ctx context.Context, id string, language *locale.Language) (document any, fileName string, err error) {
	record, err := s.readRecord(ctx, id)
	if err != nil {
		return nil, "", err
	}
	fileName = fmt.Sprintf("baize-%s-%s.json", record.Game, record.CreatedAt.Format("2006-01-02-1504"))
	for index, player := range record.Players {
		record.Players[index].Name = language.Format(getDisplayName(index, player)...)
	}
	if record.GetStateBefore(len(record.Moves)).IsOver() || record.Players[0].Bot != "" || record.Players[1].Bot != "" {
		return record, fileName, nil
	}
	record.ClearSeeds()
	return recordDocument{GameRecord: record}, fileName, nil
}

// readRecord returns a whole game, including its seeds, which a client must not receive while people play.
func (s *Service) readRecord(ctx context.Context, id string) (*match.GameRecord, error) {
	g, err := s.readInitialGame(ctx, id)
	if err != nil {
		return nil, err
	}
	record := match.NewRecord(g.match.MatchSetup, g.GetPlayers(), nil)
	for {
		page, err := g.readMoves(len(record.Moves), replayPageSize)
		if record.Moves = append(record.Moves, page...); len(page) < replayPageSize {
			return record, err
		}
	}
}

// ReadReplayPage returns up to replayPageSize moves from startSeq, each as it was broadcast.
func (s *Service) ReadReplayPage(ctx context.Context, id string, startSeq int) (*api.ReplayResponse, error) {
	g, err := s.readInitialGame(ctx, id)
	if err != nil {
		return nil, err
	}
	moves, err := g.readMoves(startSeq, replayPageSize)
	if err != nil {
		return nil, err
	}
	replay := &api.ReplayResponse{Game: g.buildGameInfo(), InitialState: g.buildMatchState(g.match)}
	for i := range moves {
		after := g.buildMatchState(g.match.ApplyEntry(startSeq+i, &moves[i]))
		replay.Moves = append(replay.Moves, *g.buildPlayedMove(&moves[i], after))
	}
	if len(moves) == replayPageSize {
		replay.NextFrom = startSeq + replayPageSize
	}
	return replay, nil
}

// ReadSummaries returns a summary for each of request.IDs, in order, and skips games that do not exist.
func (s *Service) ReadSummaries(ctx context.Context, request api.SummariesRequest) (summaries []api.GameSummary, err error) {
	if len(request.IDs) > maxSummaries {
		return nil, api.NewError(api.CodeInvalid, fmt.Errorf("ids has %d entries; the limit is %d", len(request.IDs), maxSummaries))
	}
	for _, id := range request.IDs {
		g, err := s.readLatestGame(ctx, id)
		if errors.Is(err, ErrGameNotFound) {
			continue
		} else if err != nil {
			return nil, err
		}
		m := g.match
		summaries = append(summaries, api.GameSummary{
			ID: id, Settings: m.Settings, Title: m.Game.DescribeTitle(), Traits: m.Game.Traits(), Table: m.Table.Name, Players: g.buildAPIPlayers(),
			Seq: m.Seq, Turn: api.Seat(m.State.Turn), Score: m.State.Score, RacksWon: m.RacksWon, MatchWinner: api.Seat(m.Winner),
			Closed: m.IsClosed, RematchID: g.seats.RematchID, Imported: m.IsImported, CreatedAt: m.CreatedAt, UpdatedAt: m.SettledAt,
		})
	}
	return summaries, nil
}

// ListLobbyGames returns the listed games that have an open seat, newest first.
func (s *Service) ListLobbyGames(ctx context.Context) ([]api.GameSummary, error) {
	ids, err := s.Store.ReadListedGameIDs(ctx, s.getTime(), maxLobbyGames)
	if err != nil {
		return nil, s.reportStoreError(ctx, err)
	}
	games, err := s.ReadSummaries(ctx, api.SummariesRequest{IDs: ids})
	games = slices.DeleteFunc(games, func(summary api.GameSummary) bool {
		return summary.MatchWinner != api.NoSeat || summary.Closed || !summary.Players[0].IsOpen && !summary.Players[1].IsOpen
	})
	slices.SortFunc(games, func(a, b api.GameSummary) int { return b.CreatedAt.Compare(a.CreatedAt) })
	return games, err
}

// IsListed reports whether the game is listed in the lobby and has an open seat.
func (g *Game) IsListed() bool {
	return g.seats.IsListed && g.seats.findOpenSeat() >= 0 && !g.match.IsOver()
}

// RenewListing keeps a listed game in the lobby for listingDuration. Call it periodically while the host is connected, which also
// repairs a failed write.
func (g *Game) RenewListing() {
	if g.IsListed() {
		_ = g.service.Store.SetListingExpiry(g.id, g.service.getTime().Add(listingDuration))
	}
}

func (g *Game) removeListing() {
	if g.seats.IsListed {
		_ = g.service.Store.SetListingExpiry(g.id, time.Time{}) // After an error, ListLobbyGames still filters the game out.
	}
}
