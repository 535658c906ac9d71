// Package servertest starts real servers for tests, on loopback.
package servertest

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/testing/storagetest"
	"github.com/baize-billiards/baize/web"
)

// defaultTimeout bounds every wait for an event that should be immediate. It is long to tolerate heavily loaded machines.
const defaultTimeout = 3 * time.Minute

// IsRaceEnabled reports whether the race detector is on. It slows a search tenfold, so a test may then run fewer of them.
func IsRaceEnabled() bool {
	info, ok := debug.ReadBuildInfo()
	return ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"})
}

// getSite bundles the client on the first page request, once per test binary.
var getSite = sync.OnceValues(func() (http.Handler, error) { return web.New(nil) })

func servePage(w http.ResponseWriter, r *http.Request) {
	pages, err := getSite()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	pages.ServeHTTP(w, r)
}

// Server is a server that stops when its test ends.
type Server struct {
	URL      string // such as http://127.0.0.1:41234
	Config   httpserver.Config
	Instance *httpserver.Server // nil while stopped

	t      testing.TB
	client *http.Client
}

// StartServer starts a server on a free port with a new SQLite database. Each of options may modify its configuration.
func StartServer(t testing.TB, options ...func(*httpserver.Config)) *Server {
	t.Helper()
	s := &Server{t: t, client: &http.Client{Transport: &http.Transport{}, Timeout: defaultTimeout}, Config: httpserver.Config{
		Listen: "127.0.0.1:0", DB: storagetest.MakeSQLitePath(t), Site: http.HandlerFunc(servePage), Limits: httpserver.GetDefaultLimits(),
	}}
	// CPU usage is measured in wall-clock time, so under the race detector or load the default limits would trigger unpredictably.
	s.Config.Limits.PerAddress.CPU, s.Config.Limits.ComputeTimeout = ratelimit.Rate{PerSecond: 1e9, Burst: 1e9}, time.Hour
	s.Config.Limits.SocketTimeout = time.Hour // A test answers pings only on the socket that it is reading.
	for _, option := range options {
		option(&s.Config)
	}
	t.Cleanup(s.StopServer)
	s.RestartServer()
	s.URL = s.Instance.GetLocalURL()
	s.Config.Listen = strings.TrimPrefix(s.URL, "http://")
	return s
}

// StopServer stops the server, if it is running.
func (s *Server) StopServer() {
	if s.Instance == nil {
		return
	}
	s.client.CloseIdleConnections()
	// A browser opens speculative connections, and a graceful shutdown would wait five seconds for each.
	ctx, cancel := context.WithTimeout(context.Background(), 200*time.Millisecond)
	defer cancel()
	if err := s.Instance.Shutdown(ctx); err != nil {
		s.t.Error(err)
	}
	s.Instance = nil
}

// RestartServer stops the server, if it is running, and starts a new one on the same port and database.
func (s *Server) RestartServer() {
	s.t.Helper()
	s.StopServer()
	var err error
	s.Instance, err = httpserver.StartServer(context.Background(), s.Config)
	requireNoError(s.t, err)
}

// Response is an HTTP response with its body read.
type Response struct {
	Status int
	Header http.Header
	Body   []byte

	t testing.TB
}

// Get sends a GET request. headers holds alternating names and values.
func (s *Server) Get(path string, headers ...string) Response {
	s.t.Helper()
	return s.sendRequest(http.MethodGet, path, nil, headers)
}

// Post sends a POST request. A string or []byte body is sent verbatim, and any other as JSON. headers is as for Get.
func (s *Server) Post(path string, body any, headers ...string) Response {
	s.t.Helper()
	switch body := body.(type) {
	case []byte:
		return s.sendRequest(http.MethodPost, path, body, headers)
	case string:
		return s.Post(path, []byte(body), headers...)
	}
	data, err := json.Marshal(body)
	requireNoError(s.t, err)
	return s.Post(path, data, headers...)
}

// Delete sends a DELETE request. headers is as for Get.
func (s *Server) Delete(path string, headers ...string) Response {
	s.t.Helper()
	return s.sendRequest(http.MethodDelete, path, nil, headers)
}

// OpenStream sends a POST and returns the body of its 200 response, unread. The body closes when the test ends.
func (s *Server) OpenStream(path, body string) io.Reader {
	s.t.Helper()
	response, err := s.client.Do(s.newRequest(s.t.Context(), http.MethodPost, path, []byte(body)))
	requireNoError(s.t, err)
	s.t.Cleanup(func() { _ = response.Body.Close() })
	if response.StatusCode != http.StatusOK {
		s.t.Fatalf("got status %d, expected 200", response.StatusCode)
	}
	return response.Body
}

// PostInBackground sends a POST and ignores its response. Calling disconnect abandons the request.
func (s *Server) PostInBackground(path string, body []byte) (disconnect func()) {
	ctx, disconnect := context.WithCancel(s.t.Context())
	request := s.newRequest(ctx, http.MethodPost, path, body)
	go func() {
		if response, err := s.client.Do(request); err == nil {
			_ = response.Body.Close()
		}
	}()
	return disconnect
}

func (s *Server) newRequest(ctx context.Context, method, path string, body []byte) *http.Request {
	s.t.Helper()
	request, err := http.NewRequestWithContext(ctx, method, s.URL+path, bytes.NewReader(body))
	requireNoError(s.t, err)
	return request
}

func buildHeader(pairs []string) http.Header {
	header := http.Header{}
	for i := 0; i+1 < len(pairs); i += 2 {
		header.Set(pairs[i], pairs[i+1])
	}
	return header
}

func (s *Server) sendRequest(method, path string, body []byte, headers []string) Response {
	s.t.Helper()
	request := s.newRequest(context.Background(), method, path, body)
	request.Header = buildHeader(headers)
	request.Host = request.Header.Get("Host")
	response, err := s.client.Do(request)
	requireNoError(s.t, err)
	defer func() { _ = response.Body.Close() }()
	data, err := io.ReadAll(response.Body)
	requireNoError(s.t, err)
	return Response{response.StatusCode, response.Header, data, s.t}
}

// ExpectStatus fails the test unless the response has status and its body contains each of substrings.
func (r Response) ExpectStatus(status int, substrings ...string) Response {
	r.t.Helper()
	if r.Status != status {
		r.t.Fatalf("got %d %.500s, expected %d", r.Status, r.Body, status)
	}
	for _, substring := range substrings {
		if !bytes.Contains(r.Body, []byte(substring)) {
			r.t.Fatalf("got %.500s, expected it to contain %q", r.Body, substring)
		}
	}
	return r
}

// DecodeJSON decodes the response body into v, and fails the test on error.
func (r Response) DecodeJSON(v any) {
	r.t.Helper()
	if err := json.Unmarshal(r.Body, v); err != nil {
		r.t.Fatalf("%v in %.500s", err, r.Body)
	}
}

// Socket is a WebSocket of JSON messages that closes when its test ends.
type Socket struct {
	Conn *websocket.Conn

	t testing.TB
}

// DialSocket opens a WebSocket at path. headers is as for Get.
func (s *Server) DialSocket(path string, headers ...string) *Socket {
	s.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), defaultTimeout)
	defer cancel()
	conn, _, err := websocket.Dial(ctx, s.URL+path, &websocket.DialOptions{HTTPHeader: buildHeader(headers)}) //nolint:bodyclose // Dial owns it.
	requireNoError(s.t, err)
	conn.SetReadLimit(-1)
	s.t.Cleanup(func() { _ = conn.CloseNow() })
	return &Socket{conn, s.t}
}

// SendJSON writes v as one message, and fails the test on error.
func (s *Socket) SendJSON(v any) {
	s.t.Helper()
	requireNoError(s.t, wsjson.Write(context.Background(), s.Conn, v))
}

// ReadJSON decodes the next message into v, and fails the test on error.
func (s *Socket) ReadJSON(v any) {
	s.t.Helper()
	requireNoError(s.t, s.TryReadJSON(v))
}

// TryReadJSON decodes the next message into v, and returns any error.
func (s *Socket) TryReadJSON(v any) error {
	ctx, cancel := context.WithTimeout(context.Background(), defaultTimeout)
	defer cancel()
	return wsjson.Read(ctx, s.Conn, v)
}

// WaitUntil polls condition until it is true, and fails the test after defaultTimeout.
func WaitUntil(t testing.TB, description string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(defaultTimeout); !condition(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting until " + description)
		}
	}
}

func requireNoError(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
