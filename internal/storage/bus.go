package storage

import (
	"context"
	"crypto/rand"
	"log/slog"
	"strings"
	"sync"
	"time"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgxpool"
)

const (
	// notifyQuery keeps the last of duplicate payloads. PostgreSQL would keep the first, so that presence A, B, A would end as B.
	notifyQuery = `SELECT pg_notify('baize', payload) FROM (SELECT payload FROM unnest($1::text[]) WITH ORDINALITY AS queued(payload, position)
		GROUP BY payload ORDER BY max(position)) AS distinct_payloads`
	// listenerPingInterval is how long the listener waits for a notification before it pings its connection.
	listenerPingInterval = 10 * time.Second
	reconnectDelay       = 500 * time.Millisecond
)

// Bus carries change notifications and transient signals between the nodes that share a PostgreSQL database.
// Delivery is best-effort, so it carries no durable state: after a change notification, a node reads the log.
type Bus struct {
	nodeID string
	pool   *pgxpool.Pool
	outbox chan string
}

// Listener receives messages from other nodes. Its methods must not block.
type Listener interface {
	// HandleGameChange is called when a game's logs have grown, or the game was deleted.
	HandleGameChange(gameID string)
	// HandleConnect is called after each connection to the database. Earlier notifications may have been missed.
	HandleConnect()
	// HandleSignal is called with the data that another node passed to Bus.PublishSignal.
	HandleSignal(gameID, nodeID string, data []byte)
}

func newBus(pool *pgxpool.Pool) *Bus {
	return &Bus{nodeID: rand.Text()[:10], pool: pool, outbox: make(chan string, maxQueueLength)}
}

func (b *Bus) formatPayload(gameID string, data []byte) string {
	return b.nodeID + " " + gameID + " " + string(data)
}

// PublishSignal sends short text data about a game to the other nodes. It never blocks, and the signal may be lost.
func (b *Bus) PublishSignal(gameID string, data []byte) {
	select {
	case b.outbox <- b.formatPayload(gameID, data):
	default:
	}
}

// Run sends signals and passes received messages to listener until ctx is done. It reconnects after any error.
func (b *Bus) Run(ctx context.Context, listener Listener, log *slog.Logger) {
	var sender sync.WaitGroup
	defer sender.Wait()
	sender.Go(func() { b.runSendLoop(ctx) })
	for isDisconnected := false; ; {
		err := b.runListenLoop(ctx, listener, func() { isDisconnected = false })
		if ctx.Err() != nil {
			return
		}
		if !isDisconnected {
			log.Warn("the LISTEN connection for other nodes' notifications failed; reconnecting", "error", err)
		}
		isDisconnected = true
		select {
		case <-ctx.Done():
		case <-time.After(reconnectDelay):
		}
	}
}

func (b *Bus) runSendLoop(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case first := <-b.outbox:
			payloads := []string{first}
			for len(payloads) < maxBatchWrites && len(b.outbox) > 0 {
				payloads = append(payloads, <-b.outbox)
			}
			sendContext, cancel := context.WithTimeout(ctx, queryTimeout)
			_, _ = b.pool.Exec(sendContext, notifyQuery, payloads) // A lost signal is soon replaced by a newer one.
			cancel()
		}
	}
}

func (b *Bus) runListenLoop(ctx context.Context, listener Listener, onConnect func()) error {
	conn, err := pgx.ConnectConfig(ctx, b.pool.Config().ConnConfig)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	if _, err := conn.Exec(ctx, "LISTEN baize"); err != nil {
		return err
	}
	onConnect()
	listener.HandleConnect()
	for {
		if err := b.receiveNotification(ctx, conn, listener); err != nil {
			return err
		}
	}
}

func (b *Bus) receiveNotification(ctx context.Context, conn *pgx.Conn, listener Listener) error {
	waitContext, cancel := context.WithTimeout(ctx, listenerPingInterval)
	defer cancel()
	notification, err := conn.WaitForNotification(waitContext)
	if err != nil {
		if waitContext.Err() == nil {
			return err
		}
		pingContext, cancel := context.WithTimeout(ctx, queryTimeout)
		defer cancel()
		return conn.Ping(pingContext)
	}
	nodeID, rest, _ := strings.Cut(notification.Payload, " ")
	gameID, data, _ := strings.Cut(rest, " ")
	switch {
	case nodeID == b.nodeID:
	case data == "":
		listener.HandleGameChange(gameID)
	default:
		listener.HandleSignal(gameID, nodeID, []byte(data))
	}
	return nil
}
