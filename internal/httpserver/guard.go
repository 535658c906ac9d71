package httpserver

import (
	"fmt"
	"net/http"
	"net/netip"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/locale"
)

// requestGuard rejects cross-origin API requests and unknown Host names, and applies the per-address request rate limit.
type requestGuard struct {
	allowedHosts          []string
	crossOriginProtection *http.CrossOriginProtection
	behindProxy           bool
	clients               *ratelimit.ClientRegistry
}

func newRequestGuard(config Config) (*requestGuard, error) {
	g := &requestGuard{
		allowedHosts: []string{"localhost"}, crossOriginProtection: http.NewCrossOriginProtection(),
		behindProxy: config.BehindProxy, clients: ratelimit.NewClientRegistry(config.Limits.PerAddress),
	}
	if hostname, err := os.Hostname(); err == nil {
		g.allowedHosts = append(g.allowedHosts, strings.ToLower(hostname), strings.ToLower(hostname)+".local")
	}
	g.allowedHosts = append(g.allowedHosts, normalizeHostName(config.Listen))
	for _, publicURL := range config.PublicURLs {
		g.allowedHosts = append(g.allowedHosts, normalizeHostName(publicURL.Host))
		if err := g.crossOriginProtection.AddTrustedOrigin(publicURL.Scheme + "://" + strings.ToLower(publicURL.Host)); err != nil {
			return nil, err
		}
	}
	return g, nil
}

func normalizeHostName(hostAndPort string) string {
	return strings.TrimSuffix(strings.ToLower((&url.URL{Host: hostAndPort}).Hostname()), ".")
}

func (g *requestGuard) checkRequest(r *http.Request) error {
	// Check Host to prevent DNS rebinding, which passes any Origin check.
	host := normalizeHostName(r.Host)
	if _, err := netip.ParseAddr(host); err != nil && !slices.Contains(g.allowedHosts, host) {
		return api.NewError(api.CodeForbidden, locale.NewError("error.host_not_allowed", "host", fmt.Sprintf("%.100q", host)))
	}
	if strings.HasPrefix(r.URL.Path, "/api/") {
		// Check allows every GET, but an API GET can open a socket or start a bot's search, so check it as a POST.
		if g.crossOriginProtection.Check(&http.Request{Method: http.MethodPost, Header: r.Header, Host: r.Host, URL: r.URL}) != nil {
			return api.NewError(api.CodeForbidden, locale.NewError("error.cross_origin"))
		}
	}
	return g.identifyClient(r).ChargeRequest()
}

func (g *requestGuard) identifyClient(r *http.Request) *ratelimit.Client {
	// Only the last X-Forwarded-For entry comes from the proxy. The client can forge the others.
	if forwardedFor := r.Header.Values("X-Forwarded-For"); g.behindProxy && len(forwardedFor) > 0 {
		last := forwardedFor[len(forwardedFor)-1]
		if addr, err := netip.ParseAddr(strings.TrimSpace(last[strings.LastIndex(last, ",")+1:])); err == nil {
			return g.clients.GetClient(addr)
		}
	}
	peer, _ := netip.ParseAddrPort(r.RemoteAddr)
	return g.clients.GetClient(peer.Addr())
}
