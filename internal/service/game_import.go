package service

import (
	"bytes"
	"context"
	"encoding/json/jsontext"
	"encoding/json/v2"
	"errors"
	"io"
	"math/rand/v2"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/charset"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/locale"
	"github.com/baize-billiards/baize/match"
)

// maxRecordsPerFile is the maximum number of games in one import.
const maxRecordsPerFile = 1000

// PreparedImport holds valid records, encoded as new games with new tokens.
type PreparedImport struct {
	games     []EncodedGame
	responses []api.CreateGameResponse
}

// PrepareImport decodes and validates the records in a user's file. It stores nothing, so a host can schedule it as computation.
func (s *Service) PrepareImport(file []byte) (prepared PreparedImport, err error) {
	records, err := DecodeRecords(file)
	if err != nil {
		return prepared, WrapInvalidInput(err)
	}
	prepared = PreparedImport{make([]EncodedGame, len(records)), make([]api.CreateGameResponse, len(records))}
	for index, record := range records {
		if prepared.games[index], prepared.responses[index], err = s.encodeRecord(record); err != nil {
			return PreparedImport{}, WrapInvalidInput(wrapRecordError(err, index, len(records)))
		}
	}
	return prepared, nil
}

// ImportGames stores every game of prepared, or none. An unfinished game continues from its last move.
func (s *Service) ImportGames(ctx context.Context, client *ratelimit.Client, prepared PreparedImport) (api.CreateGameResponse, error) {
	err := client.RunImport(CountBytes(prepared.games...), func() error {
		if err := client.ChargeGames(len(prepared.games)); err != nil {
			return err
		}
		err := s.Store.CreateGames(ctx, prepared.games...)
		if err != nil && !errors.Is(err, ctx.Err()) {
			return s.reportStoreError(ctx, err)
		}
		return err
	})
	if err != nil {
		return api.CreateGameResponse{}, err
	}
	s.getMonitor().RecordStoredGames(len(prepared.games))
	response := prepared.responses[0]
	if len(prepared.responses) > 1 {
		response.Games = prepared.responses
	}
	return response, nil
}

// encodeRecord validates record and encodes it for the store.
func (s *Service) encodeRecord(record *match.GameRecord) (stored EncodedGame, created api.CreateGameResponse, err error) {
	if err := record.UpgradeAndCheck(); err != nil {
		return stored, created, err
	}
	seats, created, err := buildSeating(record.Players)
	if err != nil {
		return stored, created, err
	}
	seats.clearDefaultNames()
	if !record.GetStateBefore(len(record.Moves)).IsOver() {
		if err := seats.checkBots(record.Game); err != nil {
			return stored, created, err
		} else if record.ClockSeconds > 0 {
			seats.markAbsent()
		}
	}
	record.IsImported = true
	record.ClampTimestamps(s.getTime())
	entries := make([]EncodedEntry, len(record.Moves))
	for seq := range entries {
		entries[seq] = EncodedEntry{Log: MoveLog, Seq: seq}
		if entries[seq].Body, err = match.EncodeEntry(&record.Moves[seq]); err != nil {
			return stored, created, err
		}
	}
	created.ID = generateGameID()
	stored, err = encodeGame(created.ID, &record.MatchSetup, seats, entries)
	return stored, created, err
}

// clearDefaultNames removes the names that ExportRecord filled in, so that an imported game stores none either.
func (s *seating) clearDefaultNames() {
	for index, seat := range s.Seats {
		for _, language := range locale.ListLanguages() {
			if seat.Name == language.Format(getDisplayName(index, match.Player{Bot: seat.Bot})...) {
				s.Seats[index].Name = ""
			}
		}
	}
}

// DecodeRecords decodes one or more concatenated records from a user's file. The caller must validate each before using it.
func DecodeRecords(data []byte) ([]*match.GameRecord, error) {
	data = charset.DecodeJSON(data)
	if err := checkRecordSize(data); err != nil {
		return nil, err
	}
	documents := splitDocuments(data, maxRecordsPerFile+1)
	if len(documents) > maxRecordsPerFile {
		return nil, locale.NewError("error.import_too_many_games", "limit", maxRecordsPerFile)
	}
	records := make([]*match.GameRecord, len(documents))
	for index, document := range documents {
		var err error
		if records[index], err = decodeRecordDocument(document); err != nil {
			return nil, wrapRecordError(err, index, len(documents))
		}
	}
	return records, nil
}

// wrapRecordError prefixes err with the 1-based number of the record at index, if recordCount is more than 1.
func wrapRecordError(err error, index, recordCount int) error {
	if recordCount == 1 {
		return err
	}
	return locale.NewError("error.import_game", "number", index+1, "cause", err)
}

// splitDocuments returns from 1 to maxCount top-level JSON values of data. After a syntax error the last is all the rest of data.
func splitDocuments(data []byte, maxCount int) (documents [][]byte) {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
	for len(documents) < maxCount {
		start := decoder.InputOffset()
		if _, err := decoder.ReadValue(); errors.Is(err, io.EOF) && len(documents) > 0 {
			break
		} else if err != nil {
			return append(documents, data[start:])
		}
		documents = append(documents, data[start:decoder.InputOffset()])
	}
	return documents
}

// decodeRecordDocument decodes one record, and draws seeds for it if it has none.
func decodeRecordDocument(data []byte) (*match.GameRecord, error) {
	document := recordDocument{GameRecord: new(match.GameRecord)}
	err := jsoncodec.DecodeJSON(data, &document)
	if err == nil {
		if document.Seed == nil {
			document.SetSeeds(rand.Uint64(), rand.Uint64())
		} else {
			document.GameRecord.Seed = *document.Seed
		}
		return document.GameRecord, nil
	}
	// Report a version mismatch in preference to the field error that it caused.
	var header struct {
		Version int `json:"version"`
	}
	if json.Unmarshal(data, &header) == nil && match.CheckVersion(header.Version) != nil {
		return nil, match.CheckVersion(header.Version)
	}
	return nil, locale.NewError("error.import_not_a_record", "cause", err)
}

// checkRecordSize limits array lengths and the number of objects, arrays and nulls. It must run before decoding, which could
// expand the three bytes of "{}," into a move of more than a kilobyte. It leaves syntax errors to DecodeJSON.
func checkRecordSize(data []byte) error {
	const maxContainers = 400 * match.MaxMoves // a move has about 150 objects and arrays
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data), jsontext.AllowDuplicateNames(true))
	for containerCount := 0; containerCount <= maxContainers; {
		token, err := decoder.ReadToken()
		if err != nil {
			return nil //nolint:nilerr // DecodeJSON reports syntax errors.
		}
		if kind := token.Kind(); kind == '{' || kind == '[' || kind == 'n' {
			containerCount++
		}
		if kind, itemCount := decoder.StackIndex(decoder.StackDepth()); kind == '[' && itemCount > match.MaxMoves {
			return locale.NewError("error.import_list_too_long", "path", jsoncodec.FormatFieldPath(decoder.StackPointer().Parent()), "limit", match.MaxMoves)
		}
	}
	return locale.NewError("error.import_too_many_values", "limit", maxContainers)
}
