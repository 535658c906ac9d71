package httpserver

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"os"
	"sync"

	"github.com/baize-billiards/baize/internal/ratelimit"
)

// tooManyConnectionsResponse is in English, because it is sent before the request is read.
const tooManyConnectionsResponse = "HTTP/1.1 429 Too Many Requests\r\nConnection: close\r\nRetry-After: 1\r\nContent-Type: application/json\r\n\r\n" +
	`{"error":"too many connections are open","status":429,"code":"rate_limited"}` + "\n"

// limitingListener rejects connections beyond its limits immediately with status 429, instead of queueing them.
type limitingListener struct {
	net.Listener
	slots *slotLimiter[netip.Addr]
}

func openListener(ctx context.Context, config Config) (net.Listener, error) {
	inner, err := new(net.ListenConfig).Listen(ctx, "tcp", config.Listen)
	if err != nil {
		return nil, err
	}
	maxPerAddress := config.Limits.MaxConnectionsPerAddress
	if config.BehindProxy {
		maxPerAddress = config.Limits.MaxConnections
	}
	return &limitingListener{inner, newSlotLimiter[netip.Addr](config.Limits.MaxConnections, maxPerAddress)}, nil
}

func (l *limitingListener) Accept() (net.Conn, error) {
	for {
		conn, err := l.Listener.Accept()
		if err != nil {
			return nil, err
		}
		addr := ratelimit.NormalizeAddress(convertToAddrPort(conn.RemoteAddr()).Addr())
		if l.slots.tryAcquireSlot(addr) {
			return &countedConn{conn, sync.OnceFunc(func() { l.slots.releaseSlot(addr) })}, nil
		}
		_, _ = conn.Write([]byte(tooManyConnectionsResponse)) // The response fits in a new connection's send buffer, so Write does not block.
		_ = conn.Close()
	}
}

// countedConn releases its slot of a limitingListener when it is first closed.
type countedConn struct {
	net.Conn
	release func()
}

func (c *countedConn) Close() error {
	c.release()
	return c.Conn.Close()
}

// CloseWrite lets net/http deliver an error response before it closes a connection with unread request data.
func (c *countedConn) CloseWrite() error {
	if tcp, ok := c.Conn.(*net.TCPConn); ok {
		return tcp.CloseWrite()
	}
	return nil
}

func convertToAddrPort(addr net.Addr) netip.AddrPort {
	tcp, _ := addr.(*net.TCPAddr)
	return netip.AddrPortFrom(tcp.AddrPort().Addr().Unmap(), tcp.AddrPort().Port())
}

// GetLocalURL returns the URL at which this machine reaches the server.
func (s *Server) GetLocalURL() string {
	address := convertToAddrPort(s.listener.Addr())
	if address.Addr().IsUnspecified() {
		address = netip.AddrPortFrom(netip.AddrFrom4([4]byte{127, 0, 0, 1}), address.Port())
	}
	return "http://" + address.String()
}

// ListPublicURLs returns the URLs at which other machines can reach the server, in order of preference.
func (s *Server) ListPublicURLs() (urls []string) {
	for _, publicURL := range s.config.PublicURLs {
		urls = append(urls, publicURL.Scheme+"://"+publicURL.Host)
	}
	address := convertToAddrPort(s.listener.Addr())
	switch {
	case len(urls) > 0 || address.Addr().IsLoopback():
		return urls
	case !address.Addr().IsUnspecified():
		return []string{s.GetLocalURL()}
	}
	for _, addr := range listNetworkAddresses() {
		urls = append(urls, "http://"+netip.AddrPortFrom(addr, address.Port()).String())
	}
	if hostname, err := os.Hostname(); len(urls) == 0 && err == nil { // No network is up yet.
		return []string{fmt.Sprintf("http://%s:%d", hostname, address.Port())}
	}
	return urls
}

// listNetworkAddresses returns the global unicast addresses of the running interfaces. IPv6 addresses are long to type,
// so they are returned only if there is no IPv4 address.
func listNetworkAddresses() []netip.Addr {
	var v4, v6 []netip.Addr
	interfaces, _ := net.Interfaces()
	for _, networkInterface := range interfaces {
		addrs, _ := networkInterface.Addrs()
		for _, addr := range addrs {
			prefix, err := netip.ParsePrefix(addr.String())
			switch {
			case err != nil || networkInterface.Flags&net.FlagRunning == 0 || !prefix.Addr().IsGlobalUnicast():
			case prefix.Addr().Is4():
				v4 = append(v4, prefix.Addr())
			default:
				v6 = append(v6, prefix.Addr())
			}
		}
	}
	if len(v4) > 0 {
		return v4
	}
	return v6
}

// getInviteBaseURL returns the base URL for an invitation requested by r. isLocal reports that it works only on this machine.
func (s *Server) getInviteBaseURL(r *http.Request) (baseURL string, isLocal bool) {
	host := normalizeHostName(r.Host)
	addr, _ := netip.ParseAddr(host)
	isLocal = host == "localhost" || addr.IsLoopback() || addr.IsUnspecified()
	if publicURLs := s.ListPublicURLs(); len(publicURLs) > 0 && (isLocal || len(s.config.PublicURLs) > 0) {
		return publicURLs[0], false
	}
	return "http://" + r.Host, isLocal
}
