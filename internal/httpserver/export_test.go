package httpserver

import (
	"net/http"

	"github.com/baize-billiards/baize/internal/ratelimit"
)

// GetSearchScheduler lets a test occupy the workers of the bots and the coach, and count their jobs.
func (s *Server) GetSearchScheduler() *ratelimit.Scheduler { return s.schedulers.search }

// GetShortScheduler returns the scheduler of short requests, for the same uses.
func (s *Server) GetShortScheduler() *ratelimit.Scheduler { return s.schedulers.short }

// GetHandler lets a test supply its own http.ResponseWriter.
func (s *Server) GetHandler() http.Handler { return s.httpServer.Handler }
