package httpserver

import (
	"log/slog"
	"net/http"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"golang.org/x/time/rate"

	"github.com/baize-billiards/baize/match"
)

// metrics holds the server's Prometheus metrics. It is the service.Monitor and the live.Metrics.
type metrics struct {
	log             *slog.Logger
	errorLogLimiter rate.Sometimes // rate-limits the error log during an outage

	registry                                   *prometheus.Registry
	requestCounter                             *prometheus.CounterVec
	socketGauge, roomGauge                     prometheus.Gauge
	storedGames, storeErrors, botSearchSeconds prometheus.Counter
	moveSeconds                                prometheus.Histogram
}

func newMetrics(log *slog.Logger) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	factory := promauto.With(registry)
	return &metrics{
		log: log, errorLogLimiter: rate.Sometimes{Interval: time.Second}, registry: registry,
		requestCounter: factory.NewCounterVec(
			prometheus.CounterOpts{Name: "baize_requests_total", Help: "API requests, by route and status."}, []string{"route", "status"}),
		socketGauge:      factory.NewGauge(prometheus.GaugeOpts{Name: "baize_sockets", Help: "Open WebSockets."}),
		roomGauge:        factory.NewGauge(prometheus.GaugeOpts{Name: "baize_rooms", Help: "Games in memory."}),
		storedGames:      factory.NewCounter(prometheus.CounterOpts{Name: "baize_games_total", Help: "Games stored."}),
		storeErrors:      factory.NewCounter(prometheus.CounterOpts{Name: "baize_store_errors_total", Help: "Failed reads and writes of the database."}),
		botSearchSeconds: factory.NewCounter(prometheus.CounterOpts{Name: "baize_bot_seconds_total", Help: "Time that bots spent searching."}),
		moveSeconds: factory.NewHistogram(prometheus.HistogramOpts{
			Name: "baize_move_seconds", Help: "Time to simulate, judge, store and send a move.",
			Buckets: prometheus.ExponentialBuckets(0.0005, 2, 14),
		}),
	}
}

func (m *metrics) SetRoomCount(roomCount int) { m.roomGauge.Set(float64(roomCount)) }
func (m *metrics) RecordBotSearchTime(runTime time.Duration) {
	m.botSearchSeconds.Add(runTime.Seconds())
}
func (m *metrics) RecordStoredGames(gameCount int) { m.storedGames.Add(float64(gameCount)) }

func (m *metrics) RecordStoreError(err error) {
	m.storeErrors.Inc()
	m.errorLogLimiter.Do(func() { m.log.Error("database operation failed", "error", err) })
}

func (m *metrics) RecordMove(gameID string, after *match.Match, elapsed time.Duration) {
	if m.moveSeconds.Observe(elapsed.Seconds()); after.IsOver() {
		m.log.Info("match over", "game", gameID, "rules", after.Game, "moves", after.Seq, "winner", int(after.Winner))
	}
}

func (m *metrics) countRequest(route string, status int) {
	m.requestCounter.WithLabelValues(route, strconv.Itoa(status)).Inc()
}

func (m *metrics) newHandler() http.Handler {
	return promhttp.HandlerFor(m.registry, promhttp.HandlerOpts{MaxRequestsInFlight: 2})
}
