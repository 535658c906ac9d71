package httpserver

import (
	"cmp"
	"fmt"
	"net/http"
	"strconv"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/match"
)

func (s *Server) registerRecordRoutes() {
	s.registerRoute("GET /api/games/{id}/record", newStoreReadHandler(s.readRecord))
	s.registerRoute("GET /api/games/{id}/replay", newStoreReadHandler(s.readReplay))
	s.registerRoute("GET /api/lobby", newStoreReadHandler(func(r *request) (any, error) { return s.service.ListLobbyGames(r.Context()) }))
	s.registerRoute("POST /api/summaries", newBodyHandler(s.handleSummaries))
	s.registerRoute("POST /api/records", limitLargeRequests(s.handleImport))
}

// newStoreReadHandler returns a handler that responds with the result of read, which may decode megabytes from the store.
// Its run time is charged to the client's CPU budget.
func newStoreReadHandler(read func(*request) (any, error)) handler {
	return limitLargeRequests(func(r *request) error {
		var data []byte
		err := r.client.RunWithCPUQuota(func() error {
			response, err := read(r)
			if err == nil {
				data, err = jsoncodec.EncodeJSON(response, r.getLanguage())
			}
			return err
		})
		if err != nil {
			return err
		}
		return r.writeBytes(http.StatusOK, "application/json", append(data, '\n'))
	})
}

func (s *Server) readRecord(r *request) (any, error) {
	document, fileName, err := s.service.ExportRecord(r.Context(), r.PathValue("id"), r.getLanguage())
	if err == nil {
		r.w.Header().Set("Content-Disposition", `attachment; filename="`+fileName+`"`)
	}
	return document, err
}

func (s *Server) readReplay(r *request) (any, error) {
	from, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("from"), "0"))
	if err != nil || from < 0 || from > match.MaxMoves {
		return nil, api.NewError(api.CodeBadRequest, fmt.Errorf("from is %.40q; it must be a move index from 0 to %d", r.URL.Query().Get("from"), match.MaxMoves))
	}
	return s.service.ReadReplayPage(r.Context(), r.PathValue("id"), from)
}

func (s *Server) handleSummaries(r *request, query api.SummariesRequest) error {
	return newStoreReadHandler(func(r *request) (any, error) { return s.service.ReadSummaries(r.Context(), query) })(r)
}

func (s *Server) handleImport(r *request) error {
	body, err := r.readBody(maxRecordBytes)
	if err != nil {
		return err
	}
	var prepared service.PreparedImport
	err = s.runComputation(r, func() (err error) {
		prepared, err = s.service.PrepareImport(body)
		return err
	})
	if err != nil {
		return err
	}
	// The import is outside the job, so that the database write uses no worker or CPU budget.
	return r.writeCreated(s.service.ImportGames(r.Context(), r.client, prepared))
}
