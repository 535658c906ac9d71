package storage

import (
	"slices"
	"testing"

	"github.com/baize-billiards/baize/internal/testing/storagetest"
)

func TestPublishSignalKeepsTheLastOfDuplicatePayloads(t *testing.T) {
	database := storagetest.CreatePostgresSchema(t)
	sender, receiver := openTestStore(t, database).Bus(), openTestStore(t, database).Bus()
	listener := &signalRecorder{gameID: sender.nodeID, connected: make(chan struct{}, 1), signals: make(chan string, 4)}
	go func() { _ = receiver.runListenLoop(t.Context(), listener, func() {}) }()
	<-listener.connected
	for _, data := range []string{"online", "offline", "online", "end"} {
		sender.PublishSignal(listener.gameID, []byte(data))
	}
	go sender.runSendLoop(t.Context()) // All four are queued, so they share a transaction.
	var received []string
	for data := <-listener.signals; data != "end"; data = <-listener.signals {
		received = append(received, data)
	}
	if !slices.Contains(received, "offline") || received[len(received)-1] != "online" {
		t.Errorf("received %q, expected online after offline", received)
	}
}

// signalRecorder is a Listener that forwards the signals of one game.
type signalRecorder struct {
	gameID    string
	connected chan struct{}
	signals   chan string
}

func (r *signalRecorder) HandleGameChange(string) {}
func (r *signalRecorder) HandleConnect()          { r.connected <- struct{}{} }

func (r *signalRecorder) HandleSignal(gameID, _ string, data []byte) {
	if gameID == r.gameID {
		r.signals <- string(data)
	}
}
