// Package httpserver implements the HTTP and WebSocket API: routing, request guards and decoding. Package service holds the use cases.
package httpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"sync/atomic"
	"time"

	"github.com/baize-billiards/baize/internal/live"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/internal/storage"
	"github.com/baize-billiards/baize/physics"
)

// Config configures a Server. Listen, DB and Site are required.
type Config struct {
	Listen string
	DB     string         // a SQLite file or a postgres:// URL
	Site   http.Handler   // pages and assets
	Table  *physics.Table // replaces the standard table in compatible games and in simulations
	// PublicURLs are the server's public base URLs. Invitations use the first.
	PublicURLs []*url.URL
	// BehindProxy is true if every request passes through a reverse proxy that appends the client's address to X-Forwarded-For.
	BehindProxy bool
	WorkerCount int // concurrent bot and coach searches; by default GOMAXPROCS-1, and at least 1
	Limits      Limits
	Log         *slog.Logger
}

// Server serves the API, the WebSockets and the client on one listener.
type Server struct {
	config  Config
	log     *slog.Logger
	store   *storage.Store
	hub     *live.Hub
	service *service.Service
	metrics *metrics
	guard   *requestGuard
	apiMux  *http.ServeMux
	sockets socketRegistry

	schedulers schedulers

	httpServer  *http.Server
	listener    net.Listener
	serveErrors chan error

	unhealthy atomic.Bool // the result of the last health check
}

// StartServer opens the database and starts serving. ctx applies only to startup.
func StartServer(ctx context.Context, config Config) (*Server, error) {
	config.WorkerCount = cmp.Or(config.WorkerCount, max(1, runtime.GOMAXPROCS(0)-1))
	config.Limits = cmp.Or(config.Limits, GetDefaultLimits())
	s := &Server{
		config: config, log: cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		apiMux: http.NewServeMux(), sockets: newSocketRegistry(), serveErrors: make(chan error, 1),
		schedulers: newSchedulers(config.WorkerCount),
	}
	var err error
	if s.guard, err = newRequestGuard(config); err != nil {
		return nil, err
	}
	if s.listener, err = openListener(ctx, config); err != nil {
		return nil, fmt.Errorf("%w; choose another address with --listen", err)
	}
	if s.store, err = storage.OpenForServer(ctx, config.DB); err != nil {
		return nil, errors.Join(err, s.listener.Close())
	}
	s.metrics = newMetrics(s.log)
	s.service = &service.Service{CustomTable: config.Table, Store: s.store, Monitor: s.metrics}
	s.hub = live.NewHub(live.Config{
		Service: s.service, Bus: s.store.Bus(), SearchPool: s.schedulers.search, ImportedSearchTimeout: config.Limits.ImportedSearchTimeout,
		MaxRooms: config.Limits.MaxRooms, IdleTimeout: config.Limits.RoomIdleTimeout, Logger: s.log, Metrics: s.metrics,
	})
	s.httpServer = &http.Server{
		Handler:           s.buildRootHandler(),
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       2 * time.Minute,
		WriteTimeout:      3 * time.Minute,
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    maxHeaderBytes,
		ErrorLog:          slog.NewLogLogger(s.log.Handler(), slog.LevelWarn),
	}
	database := config.DB
	if storage.IsPostgres(database) {
		database = "PostgreSQL" // The URL may hold a password.
	}
	s.log.Info("serving", "listen", s.listener.Addr().String(), "database", database)
	go func() { s.serveErrors <- s.httpServer.Serve(s.listener) }()
	return s, nil
}

// ServeErrors returns a channel that receives the error with which the server stops accepting connections.
func (s *Server) ServeErrors() <-chan error { return s.serveErrors }

// Shutdown waits for in-flight requests until ctx ends, closes every socket with the service-restart status, and closes the database.
func (s *Server) Shutdown(ctx context.Context) error {
	if s.httpServer.Shutdown(ctx) != nil {
		_ = s.httpServer.Close()
	}
	s.sockets.closeAll(ctx)
	s.hub.Close()
	return s.store.Close()
}

func (s *Server) buildRootHandler() http.Handler {
	s.registerRoute("POST /api/simulate", limitLargeRequests(s.handleSimulate))
	s.registerRoute("GET /api/tables/{name}", func(r *request) error { return r.writeResult(s.service.GetTableGeometry(r.PathValue("name"))) })
	s.registerRoute("POST /api/stepper", newJSONHandler(s.runComputation, service.ComputeStepPage))
	s.registerGameRoutes()
	s.registerRecordRoutes()
	s.registerBlocksRoutes()
	s.registerPracticeRoutes()
	s.registerReviewRoutes()

	guarded := http.NewServeMux()
	guarded.Handle("/api/", s.apiMux)
	s.registerRoute("/api/", s.handleUnknownRoute)
	guarded.Handle("GET /metrics", s.metrics.newHandler())
	guarded.Handle("/", s.config.Site)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The health check bypasses the guard: a load balancer's probe may use any Host, and must not be rate limited.
		if r.URL.Path == "/healthz" {
			s.handleHealth(w)
		} else if err := s.guard.checkRequest(r); err != nil {
			s.metrics.countRequest("guard", s.writeError(&request{Request: r, w: w}, err))
		} else {
			guarded.ServeHTTP(w, r)
		}
	})
}

// handleHealth responds with 503 while the database is not writable. The route is public, so the cause is only logged.
func (s *Server) handleHealth(w http.ResponseWriter) {
	w.Header().Set("Cache-Control", "no-store")
	err := s.store.CheckWritable()
	if wasUnhealthy := s.unhealthy.Swap(err != nil); err != nil && !wasUnhealthy {
		s.log.Error("health check failed: the database cannot be written", "error", err)
	} else if err == nil && wasUnhealthy {
		s.log.Info("health check recovered")
	}
	if err != nil {
		http.Error(w, "the database cannot be written", http.StatusServiceUnavailable)
		return
	}
	_, _ = w.Write([]byte("ok\n"))
}
