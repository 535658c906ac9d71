package browser

import (
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// LatencyProxy is a TCP proxy that simulates a slow or offline network between the browser and a server.
type LatencyProxy struct {
	URL string // the browser opens this instead of the server's URL

	byteCount atomic.Int64

	mu                sync.Mutex
	isOffline         bool
	clientConnections []net.Conn // the browser-side connections, including closed ones
}

// NewLatencyProxy relays connections to serverURL on loopback, and adds the delay roundTrip to each round trip.
func NewLatencyProxy(t testing.TB, serverURL string, roundTrip time.Duration) *LatencyProxy {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = listener.Close() })
	l := &LatencyProxy{URL: "http://" + listener.Addr().String()}
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			upstream, err := new(net.Dialer).DialContext(t.Context(), "tcp", strings.TrimPrefix(serverURL, "http://"))
			if err != nil {
				_ = client.Close()
				continue
			}
			l.trackConnections(client)
			go l.relayWithDelay(client, upstream, roundTrip/2)
			go l.relayWithDelay(upstream, client, roundTrip/2)
		}
	}()
	return l
}

// SetOffline closes all connections and each new one, for as long as isOffline is true.
func (l *LatencyProxy) SetOffline(isOffline bool) {
	l.mu.Lock()
	l.isOffline = isOffline
	l.mu.Unlock()
	l.trackConnections()
}

// trackConnections adds connections to l.clientConnections, and closes all of them if the proxy is offline.
func (l *LatencyProxy) trackConnections(connections ...net.Conn) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.clientConnections = append(l.clientConnections, connections...); !l.isOffline {
		return
	}
	for _, connection := range l.clientConnections {
		_ = connection.Close()
	}
	l.clientConnections = nil
}

// ByteCount returns the bytes relayed in both directions, including HTTP headers and WebSocket messages.
func (l *LatencyProxy) ByteCount() int { return int(l.byteCount.Load()) }

func (l *LatencyProxy) relayWithDelay(source, destination net.Conn, delay time.Duration) {
	type packet struct {
		data []byte
		due  time.Time
	}
	inFlight := make(chan packet, 1024)
	go func() {
		defer close(inFlight)
		for {
			data := make([]byte, 16<<10)
			n, err := source.Read(data)
			if err != nil {
				return
			}
			l.byteCount.Add(int64(n))
			inFlight <- packet{data[:n], time.Now().Add(delay)}
		}
	}()
	for p := range inFlight {
		time.Sleep(time.Until(p.due))
		_, _ = destination.Write(p.data) // if destination has closed, the reverse relay closes source
	}
	_ = destination.Close()
}
