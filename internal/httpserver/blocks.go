package httpserver

import (
	"bytes"
	"net/http"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/tabular"
)

func (s *Server) registerBlocksRoutes() {
	slots := newSlotLimiter[*ratelimit.Client](maxBlocksGames, maxBlocksGamesPerAddress)
	serveGame := func(sock *socket) error { return serveBlocksGame(sock, slots) }
	s.registerRoute("GET /api/blocks", func(r *request) error { return r.writeJSON(http.StatusOK, service.GetBlocksConfig(r.getLanguage())) })
	s.registerRoute("POST /api/blocks/file", limitLargeRequests(s.handleDataFile))
	s.registerRoute("GET /api/blocks/play", func(r *request) error { return s.serveSocket(r, maxBlocksStartBytes, serveGame) })
}

// handleDataFile parses an uploaded data file. It stores nothing.
func (s *Server) handleDataFile(r *request) error {
	body, err := r.readBody(tabular.MaxBytes)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	options := api.DataFileRequest{Label: query.Get("label"), Value: query.Get("value"), Decimal: query.Get("decimal"), Encoding: query.Get("encoding")}
	return computeAndRespond(r, s.runComputation, func() (api.DataFileResponse, error) {
		return service.ParseDataFile(bytes.NewReader(body), options, r.getLanguage())
	})
}
