package httpserver_test

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/testing/servertest"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/locale"
)

// newFixedQuota returns a token bucket of size burst that does not refill during a test.
func newFixedQuota(burst int) ratelimit.Rate { return ratelimit.Rate{PerSecond: 1e-6, Burst: burst} }

func useLimits(modifyLimits func(*httpserver.Limits)) func(*httpserver.Config) {
	return func(c *httpserver.Config) { modifyLimits(&c.Limits) }
}

func getUpgradeStatus(t *testing.T, srv *servertest.Server, header http.Header) int {
	conn, response, err := websocket.Dial(t.Context(), srv.URL+"/api/socket", &websocket.DialOptions{HTTPHeader: header}) //nolint:bodyclose // Dial owns it.
	if response == nil {
		t.Fatal(err)
	}
	if conn != nil {
		t.Cleanup(func() { _ = conn.CloseNow() })
	}
	return response.StatusCode
}

func TestGuardRejectsCrossOriginRequestsAndUnknownHosts(t *testing.T) {
	srv := servertest.StartServer(t, func(c *httpserver.Config) { c.PublicURLs = []*url.URL{{Scheme: "https", Host: "pool.example.com"}} })
	for _, headers := range [][]string{
		{"Origin", "https://other.example"},
		{"Origin", "null"},
		{"Origin", "http://127.0.0.1:1"},
		{"Sec-Fetch-Site", "cross-site"},
		{"Sec-Fetch-Site", "same-site"},
		{"Host", "rebound.example", "Origin", "http://rebound.example", "Sec-Fetch-Site", "same-origin"},
	} {
		srv.Post("/api/games", "{}", headers...).ExpectStatus(http.StatusForbidden)
		srv.Get("/api/lobby", headers...).ExpectStatus(http.StatusForbidden)
	}
	if status := getUpgradeStatus(t, srv, http.Header{"Origin": {"https://other.example"}}); status != http.StatusForbidden {
		t.Errorf("cross-origin socket: got status %d, expected 403", status)
	}
	srv.Get("/", "Host", "rebound.example").ExpectStatus(http.StatusForbidden, "--url")
	srv.Get("/metrics", "Host", "rebound.example").ExpectStatus(http.StatusForbidden)
	srv.Get("/healthz", "Host", "any.example").ExpectStatus(http.StatusOK)

	for _, headers := range [][]string{
		{"Origin", srv.URL},
		{"Host", "LOCALHOST:8088", "Origin", "http://localhost:8088", "Sec-Fetch-Site", "same-origin"},
		{"Host", "pool.example.com", "Origin", "https://pool.example.com"},
		{"Origin", "https://pool.example.com"}, // from a proxy that rewrites Host
	} {
		srv.Post("/api/games", "{}", headers...).ExpectStatus(http.StatusCreated)
	}
}

func TestTokensAreAbsentFromPublicResponsesLogAndDatabase(t *testing.T) {
	directory := t.TempDir()
	log, err := os.Create(filepath.Join(directory, "log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	g := createGame(t, servertest.StartServer(t, func(c *httpserver.Config) {
		c.DB, c.Log = filepath.Join(directory, "games.db"), slog.New(slog.NewTextHandler(log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	}), openSeatRequest)
	g.joinSeat("B")
	g.openSocket(0, 1)
	output := g.postMove(0, foulMove).ExpectStatus(http.StatusOK).Body
	welcome, _ := jsoncodec.EncodeJSON(g.openSocket().WelcomeMessage, locale.English)
	for _, path := range []string{g.getPath(), g.getPath() + "/record", g.getPath() + "/replay", "/metrics"} {
		output = append(output, g.srv.Get(path).ExpectStatus(http.StatusOK).Body...)
	}
	if output = append(output, welcome...); bytes.Contains(output, []byte("token")) {
		t.Error("a token or its hash is public")
	}
	files, _ := filepath.Glob(filepath.Join(directory, "*"))
	for _, file := range files {
		data, _ := os.ReadFile(file)
		output = append(output, data...)
	}
	if !bytes.Contains(output, []byte("token_hash")) || !bytes.Contains(output, []byte("msg=request")) {
		t.Fatal("the database and the log were not read")
	}
	if bytes.Contains(output, []byte(*g.Tokens[0])) || bytes.Contains(output, []byte(*g.Tokens[1])) {
		t.Error("a plaintext token is in a response, the log or the database")
	}
}

func TestSizeLimitsRejectOversizedRequestsAndMessages(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	g.postMove(0, strings.Repeat(" ", 65<<10)).ExpectStatus(http.StatusRequestEntityTooLarge, "64 kB")
	g.postMove(0, strings.Repeat("[", 60_000)).ExpectStatus(http.StatusBadRequest)
	client := g.openSocket(0)
	client.sendText(t, strings.Repeat(" ", 17<<10))
	if err := client.TryReadJSON(new(any)); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("got %v, expected close status 1009", err)
	}
}

func TestRequestRateLimitAppliesPerAddress(t *testing.T) {
	srv := servertest.StartServer(t, useLimits(func(l *httpserver.Limits) { l.PerAddress.Requests = newFixedQuota(2) }))
	// Without BehindProxy, X-Forwarded-For is untrusted and ignored.
	srv.Get("/api/catalog", "X-Forwarded-For", "127.0.0.2").ExpectStatus(http.StatusOK)
	srv.Get("/api/catalog", "X-Forwarded-For", "127.0.0.3").ExpectStatus(http.StatusOK)
	if response := srv.Get("/api/catalog", "X-Forwarded-For", "127.0.0.4").ExpectStatus(http.StatusTooManyRequests); response.Header.Get("Retry-After") == "" {
		t.Error("no Retry-After")
	}
	srv.Get("/healthz").ExpectStatus(http.StatusOK)

	srv.Config.BehindProxy = true
	srv.RestartServer()
	srv.Get("/api/catalog", "X-Forwarded-For", "127.0.0.5, 127.0.0.2").ExpectStatus(http.StatusOK)
	srv.Get("/api/catalog", "X-Forwarded-For", "127.0.0.6, 127.0.0.2").ExpectStatus(http.StatusOK)
	srv.Get("/api/catalog", "X-Forwarded-For", "127.0.0.7, 127.0.0.2").ExpectStatus(http.StatusTooManyRequests)
	srv.Get("/api/catalog", "X-Forwarded-For", "127.0.0.3").ExpectStatus(http.StatusOK)
}

func TestLimitsApplyToGamesSocketsMessagesAndCPU(t *testing.T) {
	g := createGame(t, servertest.StartServer(t, useLimits(func(l *httpserver.Limits) {
		l.PerAddress.Games, l.PerAddress.MaxSockets, l.PerAddress.CPU, l.MessageRate = newFixedQuota(1), 1, newFixedQuota(1), newFixedQuota(3)
	})), twoPlayerRequest)
	g.srv.Post("/api/games", twoPlayerRequest).ExpectStatus(http.StatusTooManyRequests, "games")
	servertest.WaitUntil(t, "the CPU budget is exhausted", func() bool {
		return g.srv.Post("/api/simulate", `{"balls":[{"id":"cue","x":1,"y":1}]}`).Status == http.StatusTooManyRequests
	})
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK) // Moves are exempt from the CPU budget.

	client := g.openSocket(0)
	if status := getUpgradeStatus(t, g.srv, nil); status != http.StatusTooManyRequests {
		t.Errorf("second socket: got status %d, expected 429", status)
	}
	for range 3 {
		client.sendText(t, `{"ping":true}`)
	}
	var err error
	for err == nil {
		err = client.TryReadJSON(new(any))
	}
	if websocket.CloseStatus(err) != websocket.StatusPolicyViolation || !strings.Contains(err.Error(), "too many messages") {
		t.Errorf("got %v, expected a policy-violation close for the message rate", err)
	}
	servertest.WaitUntil(t, "the socket's slot is released", func() bool { return getUpgradeStatus(t, g.srv, nil) == http.StatusSwitchingProtocols })
}

func TestListenerRejectsConnectionOverLimitImmediately(t *testing.T) {
	srv := servertest.StartServer(t, useLimits(func(l *httpserver.Limits) { l.MaxConnectionsPerAddress = 1 }))
	srv.DialSocket("/api/socket")
	conn, err := new(net.Dialer).DialContext(t.Context(), "tcp", srv.Config.Listen)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	if response, _ := io.ReadAll(conn); !bytes.HasPrefix(response, []byte("HTTP/1.1 429")) || !bytes.Contains(response, []byte(`"code":"rate_limited"`)) {
		t.Errorf("got %q, expected status 429 with its code", response)
	}
}

func TestRoomLimitEvictsUnusedRoomsBeforeRejecting(t *testing.T) {
	first := createGame(t, servertest.StartServer(t, useLimits(func(l *httpserver.Limits) { l.MaxRooms = 1 })), twoPlayerRequest)
	second := createGame(t, first.srv, twoPlayerRequest)
	first.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	second.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	if first.openSocket().State.Seq != 1 {
		t.Error("the first game lost its move")
	}
	second.srv.Get(second.getPath()).ExpectStatus(http.StatusServiceUnavailable, "as many games")
}

func TestIdleRoomIsEvictedAndReloaded(t *testing.T) {
	g := createGame(t, servertest.StartServer(t, useLimits(func(l *httpserver.Limits) { l.RoomIdleTimeout = 20 * time.Millisecond })), twoPlayerRequest)
	watched := createGame(t, g.srv, twoPlayerRequest)
	spectator := watched.openSocket()
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	servertest.WaitUntil(t, "one game is in memory", func() bool { return bytes.Contains(g.srv.Get("/metrics").Body, []byte("baize_rooms 1\n")) })
	watched.postMove(0, foulMove).ExpectStatus(http.StatusOK)
	if g.getState().Seq != 1 || readNext(spectator, selectPlayed).State.Seq != 1 {
		t.Error("a move was lost")
	}
}

func TestStalledSocketIsDisconnectedWithoutBlockingOthers(t *testing.T) {
	g := createGame(t, servertest.StartServer(t, useLimits(func(l *httpserver.Limits) {
		l.MessageRate, l.PerAddress.Messages, l.PerAddress.CPU = newFixedQuota(1e6), newFixedQuota(1e6), newFixedQuota(1e9)
	})), `{"game":"snooker"}`)
	stalled, player := g.openSocket(1), g.openSocket(0)
	// The responses total about 15 MB, more than the kernel's buffers hold. On a slow machine the server's ping times out on the
	// blocked socket and closes it before all requests are read, so a write may fail and the chat message may never arrive.
	for _, message := range append(slices.Repeat([]string{`{"describe":true}`}, 15_000), `{"chat":"all sent"}`) {
		if stalled.Conn.Write(t.Context(), websocket.MessageText, []byte(message)) != nil {
			break
		}
	}
	readNext(player, func(m *api.ServerMessage) *api.ServerMessage {
		if m.Chat != nil || m.Presence != nil && !m.Presence.Online[1] {
			return m
		}
		return nil
	})

	state := g.playUntil(newSeqCondition(5))
	for readNext(player, selectPlayed).State.Seq < state.Seq {
	}
	var err error
	for err == nil {
		err = stalled.TryReadJSON(new(struct{}))
	}
	if status := websocket.CloseStatus(err); status != websocket.StatusTryAgainLater && (status != -1 || errors.Is(err, context.DeadlineExceeded)) {
		t.Errorf("got %v, expected close status 1013", err) // Status -1 is allowed: a slow peer may miss the close frame.
	}
}

// failWrites makes a SQLite database reject new entries, as a full disk would, until restoreWrites is called.
func failWrites(t *testing.T, file string) (restoreWrites func()) {
	database, err := sql.Open("sqlite", file+"?_pragma=busy_timeout(60000)")
	if err == nil {
		_, err = database.ExecContext(t.Context(), `CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'disk is full'); END`)
	}
	if err != nil {
		t.Fatal(err)
	}
	return func() {
		if _, err := database.ExecContext(t.Context(), `DROP TRIGGER full`); errors.Join(err, database.Close()) != nil {
			t.Fatal(err)
		}
	}
}

func TestMoveIsRejectedWithoutStateChangeWhenWriteFails(t *testing.T) {
	g := createGame(t, servertest.StartServer(t), twoPlayerRequest)
	spectator, unsaved, before := g.openSocket(), dialWithHello(t, g.srv, api.HelloMessage{New: &api.CreateGameRequest{}}), g.getState()
	restoreWrites := failWrites(t, g.srv.Config.DB)
	g.postMove(0, `{"seq":0,"concede":true}`).ExpectStatus(http.StatusServiceUnavailable, "database")
	g.srv.Post("/api/games", twoPlayerRequest).ExpectStatus(http.StatusServiceUnavailable)
	if unsaved.sendText(t, breakMessage); readNext(unsaved, selectError).Status != http.StatusServiceUnavailable {
		t.Error("expected status 503 for the first move of an unsaved game")
	}
	if !reflect.DeepEqual(g.getState(), before) {
		t.Error("the game changed")
	}
	restoreWrites()
	g.postMove(0, foulMove).ExpectStatus(http.StatusOK, `"seq":1`)
	if unsaved.sendText(t, breakMessage); getMove(readNext(spectator, selectPlayed)).Concede || readNext(unsaved, selectPlayed).State.Seq != 1 {
		t.Error("the rejected move was broadcast")
	}
}

func TestMoveSucceedsAfterPostgreSQLRecovers(t *testing.T) {
	database := storagetest.CreatePostgresSchema(t)
	nodes := startNodes(t, database)
	g := createGame(t, nodes[0], twoPlayerRequest)
	opponent := g.switchNode(nodes[1]).openSocket(1)
	storagetest.ExecuteSQL(t, database, "ALTER TABLE entries RENAME TO entries_hidden")
	storagetest.TerminateConnections(t, database)
	g.postMove(0, foulMove).ExpectStatus(http.StatusServiceUnavailable)
	storagetest.ExecuteSQL(t, database, "ALTER TABLE entries_hidden RENAME TO entries")
	servertest.WaitUntil(t, "the move is accepted", func() bool { return g.postMove(0, foulMove).Status == http.StatusOK })
	if seq := readNext(opponent, selectPlayed).State.Seq; seq != 1 {
		t.Errorf("got seq %d on the other node, expected 1", seq)
	}
}
