package httpserver

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"log/slog"
	"math"
	"net"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/live"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

const (
	pingInterval        = 25 * time.Second // shorter than the idle timeout of common proxies
	firstMessageTimeout = 20 * time.Second
)

// socket is a WebSocket with a non-blocking send queue. Its writer goroutine exists only while the queue is non-empty.
type socket struct {
	client   *ratelimit.Client
	language *locale.Language
	log      *slog.Logger
	ctx      context.Context // cancelled when the socket closes

	conn           *websocket.Conn
	timeout        time.Duration
	messageLimiter *rate.Limiter
	cancel         context.CancelFunc
	pingTimer      *time.Timer

	mu               sync.Mutex
	queue            [][]byte
	pendingOffer     []byte // the latest replaceable message, until it is written
	offerIndex       int    // number of queued messages that precede pendingOffer
	hasQueuedMessage bool   // an ordered message has been queued
	backlogBytes     int    // bytes queued or being written
	isWriting        bool
	closeFrame       *websocket.CloseError
}

// serveSocket upgrades r, and calls run on a new goroutine so that the HTTP request's memory is freed.
// The socket closes when run returns, with run's error as the close reason.
func (s *Server) serveSocket(r *request, maxBytes int64, run func(*socket) error) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		return api.NewError(api.CodeUpgradeRequired, errors.New("this path takes a WebSocket"))
	}
	if err := r.client.AcquireSocketSlot(); err != nil {
		return err
	}
	conn, err := websocket.Accept(smallBufferHijacker{r.w}, r.Request, &websocket.AcceptOptions{InsecureSkipVerify: true}) // requestGuard has checked Origin.
	if err != nil {
		r.client.ReleaseSocketSlot()
		r.status = http.StatusBadRequest
		return nil //nolint:nilerr // Accept has written the error response.
	}
	r.status = http.StatusSwitchingProtocols
	conn.SetReadLimit(maxBytes)
	sock := &socket{
		client: r.client, language: r.getLanguage(), log: s.log, conn: conn,
		timeout: s.config.Limits.SocketTimeout, messageLimiter: s.config.Limits.MessageRate.NewLimiter(),
	}
	sock.ctx, sock.cancel = context.WithCancel(context.Background())
	sock.pingTimer = time.AfterFunc(math.MaxInt64, sock.sendPing)
	sock.pingTimer.Reset(pingInterval) // Start the timer only after the assignment, because sendPing reads the field.
	removeSocket := s.sockets.addSocket(sock)
	s.metrics.socketGauge.Inc()
	go func() {
		defer s.metrics.socketGauge.Dec()
		defer removeSocket()
		defer sock.client.ReleaseSocketSlot()
		defer sock.pingTimer.Stop()
		sock.closeWithError(s.runWithRecovery(sock, run))
		<-sock.ctx.Done()
	}()
	return nil
}

// smallBufferHijacker replaces net/http's 8 kB of buffers, which would be half of a socket's heap. Larger messages bypass them.
type smallBufferHijacker struct{ http.ResponseWriter }

func (w smallBufferHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err == nil && buffers.Reader.Buffered() == 0 {
		buffers = bufio.NewReadWriter(bufio.NewReaderSize(conn, 512), bufio.NewWriterSize(conn, 1024))
	}
	return conn, buffers, err
}

func (s *Server) runWithRecovery(sock *socket, run func(*socket) error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			s.log.Error("socket failed", "panic", cause, "stack", string(debug.Stack()))
			err = errors.New("panic")
		}
	}()
	return run(sock)
}

// readJSON decodes the next message into v. After an *api.APIError the socket is still usable; any other error is fatal.
func (sock *socket) readJSON(v any) error {
	_, data, err := sock.conn.Read(context.Background()) // Closing the socket unblocks Read.
	if err != nil {
		return err
	}
	if !sock.messageLimiter.Allow() || !sock.client.AllowMessage() {
		return ratelimit.ExceededError{Cause: locale.NewError("error.message_rate")}
	}
	if err := service.DecodeRequestJSON(data, v); err != nil {
		apiErr := service.ConvertToAPIError(err)
		apiErr.Request = parseFirstFieldName(data)
		return apiErr
	}
	return nil
}

// readFirstJSON is readJSON that aborts the connection if no message arrives within firstMessageTimeout.
func (sock *socket) readFirstJSON(v any) error {
	timer := time.AfterFunc(firstMessageTimeout, sock.abortConnection)
	defer timer.Stop()
	return sock.readJSON(v)
}

// parseFirstFieldName returns the first field name of a JSON object that may be malformed after it, or "" if data has none.
func parseFirstFieldName(data []byte) string {
	decoder := jsontext.NewDecoder(bytes.NewBuffer(data))
	if token, err := decoder.ReadToken(); err == nil && token.Kind() == '{' {
		if name, err := decoder.ReadToken(); err == nil && name.Kind() == '"' {
			return strings.ToLower(fmt.Sprintf("%.40s", name.String()))
		}
	}
	return ""
}

func (sock *socket) sendJSON(v any) error {
	data, err := jsoncodec.EncodeJSON(v, sock.language)
	if err == nil {
		sock.SendMessage(data)
	}
	return err
}

// SendError sends err as the response to the client message whose field is requestName.
func (sock *socket) SendError(requestName string, err error) {
	apiErr := buildErrorResponse(err)
	apiErr.Request = cmp.Or(apiErr.Request, requestName)
	if apiErr.Status == http.StatusInternalServerError && sock.ctx.Err() == nil {
		sock.log.Error("message failed", "error", err)
	}
	_ = sock.sendJSON(api.ServerMessage{Error: apiErr})
}

// SendMessage queues message, which the caller must not modify afterwards. It disconnects a peer whose backlog exceeds maxBacklogBytes.
func (sock *socket) SendMessage(message []byte) {
	sock.mu.Lock()
	defer sock.mu.Unlock()
	switch {
	case sock.closeFrame != nil:
	case sock.backlogBytes > maxBacklogBytes:
		sock.queue, sock.pendingOffer = nil, nil
		sock.closeFrame = &websocket.CloseError{Code: websocket.StatusTryAgainLater, Reason: "send backlog exceeded"}
	default:
		sock.queue, sock.hasQueuedMessage = append(sock.queue, message), true
		sock.backlogBytes += len(message)
		sock.startWriter()
	}
}

// OfferMessage queues message, replacing any unwritten earlier offer, so a slow peer receives only the latest.
// An offer never precedes the first ordered message, which is the welcome.
func (sock *socket) OfferMessage(message []byte) {
	sock.mu.Lock()
	defer sock.mu.Unlock()
	switch {
	case sock.closeFrame != nil:
	case sock.hasQueuedMessage:
		sock.pendingOffer, sock.offerIndex = message, len(sock.queue)
		sock.startWriter()
	default:
		sock.pendingOffer, sock.offerIndex = message, 1
	}
}

// DisconnectClient closes the socket with the service-restart status, so that its peer reconnects.
func (sock *socket) DisconnectClient(cause error) {
	sock.closeAfterFlush(websocket.StatusServiceRestart, buildErrorResponse(cause).Message)
}

func (sock *socket) closeWithError(err error) {
	if err == nil {
		sock.closeAfterFlush(websocket.StatusNormalClosure, nil)
	} else if apiErr := buildErrorResponse(err); apiErr.Status < http.StatusInternalServerError {
		sock.closeAfterFlush(websocket.StatusPolicyViolation, apiErr.Message)
	} else {
		sock.closeAfterFlush(websocket.StatusTryAgainLater, apiErr.Message)
	}
}

// closeAfterFlush closes the socket after its queue is written.
func (sock *socket) closeAfterFlush(code websocket.StatusCode, reasonText locale.Text) {
	const maxReasonBytes = 123 // RFC 6455
	reason := sock.language.Format(reasonText...)
	sock.mu.Lock()
	defer sock.mu.Unlock()
	if sock.closeFrame == nil {
		sock.closeFrame = &websocket.CloseError{Code: code, Reason: strings.ToValidUTF8(reason[:min(len(reason), maxReasonBytes)], "")}
		sock.startWriter()
	}
}

func (sock *socket) startWriter() {
	if !sock.isWriting {
		sock.isWriting = true
		go sock.runWriter()
	}
}

func (sock *socket) runWriter() {
	for writtenBytes := 0; ; {
		message, closeFrame := sock.dequeueMessage(writtenBytes)
		if message == nil {
			if closeFrame != nil {
				_ = sock.conn.Close(closeFrame.Code, closeFrame.Reason)
				sock.cancel()
			}
			return
		}
		ctx, cancel := context.WithTimeout(context.Background(), sock.timeout)
		err := sock.conn.Write(ctx, websocket.MessageText, message)
		cancel()
		if err != nil {
			sock.abortConnection()
			return
		}
		writtenBytes = len(message)
	}
}

// dequeueMessage subtracts writtenBytes from the backlog and returns the next message. If there is none, it returns the
// pending close frame, if any.
func (sock *socket) dequeueMessage(writtenBytes int) ([]byte, *websocket.CloseError) {
	sock.mu.Lock()
	defer sock.mu.Unlock()
	sock.backlogBytes -= writtenBytes
	if offered := sock.pendingOffer; offered != nil && sock.offerIndex == 0 {
		sock.pendingOffer = nil
		sock.backlogBytes += len(offered)
		return offered, nil
	}
	if len(sock.queue) == 0 {
		sock.queue, sock.isWriting = nil, false
		return nil, sock.closeFrame
	}
	sock.offerIndex--
	message := sock.queue[0]
	sock.queue[0], sock.queue = nil, sock.queue[1:]
	return message, nil
}

func (sock *socket) abortConnection() {
	_ = sock.conn.CloseNow()
	sock.cancel()
}

// sendPing aborts the socket if no pong arrives within sock.timeout. This detects a half-open connection, such as a suspended phone's.
func (sock *socket) sendPing() {
	ctx, cancel := context.WithTimeout(sock.ctx, sock.timeout)
	defer cancel()
	if sock.conn.Ping(ctx) != nil {
		sock.abortConnection()
		return
	}
	sock.pingTimer.Reset(pingInterval)
}

// socketRegistry tracks the open sockets, because http.Server does not track hijacked connections.
type socketRegistry struct {
	closing      context.Context // cancelled by closeAll
	startClosing context.CancelFunc
	permits      *semaphore.Weighted // each open socket holds one
}

func newSocketRegistry() socketRegistry {
	closing, startClosing := context.WithCancel(context.Background())
	return socketRegistry{closing, startClosing, semaphore.NewWeighted(math.MaxInt64)}
}

// addSocket disconnects sock when closeAll is called, or at once if it has been. Call removeSocket when sock has closed.
func (registry socketRegistry) addSocket(sock *socket) (removeSocket func()) {
	hasPermit := registry.permits.TryAcquire(1) // It fails only after closeAll.
	stop := context.AfterFunc(registry.closing, func() { sock.DisconnectClient(live.ErrShuttingDown) })
	return func() {
		if stop(); hasPermit {
			registry.permits.Release(1)
		}
	}
}

// closeAll sends every socket a close frame, and waits for the handshakes until ctx ends or for at most one second.
func (registry socketRegistry) closeAll(ctx context.Context) {
	registry.startClosing()
	ctx, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	_ = registry.permits.Acquire(ctx, math.MaxInt64)
}
