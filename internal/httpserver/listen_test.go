package httpserver

import (
	"net"
	"net/http"
	"strings"
	"testing"
)

// stubListener reports an address without binding it, so that the test opens no non-loopback port.
type stubListener struct {
	net.Listener
	ip net.IP
}

func (l stubListener) Addr() net.Addr { return &net.TCPAddr{IP: l.ip, Port: 8088} }

func TestListPublicURLsRequiresNonLoopbackListener(t *testing.T) {
	if urls := (&Server{listener: stubListener{ip: net.IPv6loopback}}).ListPublicURLs(); urls != nil {
		t.Errorf("got %v on loopback, expected none", urls)
	}
	s := &Server{listener: stubListener{ip: net.IPv6unspecified}}
	publicURL := s.ListPublicURLs()[0]
	if !strings.HasSuffix(publicURL, ":8088") || strings.Contains(publicURL, "127.0.0.1") || strings.Contains(publicURL, "[::]") || s.GetLocalURL() != "http://127.0.0.1:8088" {
		t.Errorf("got local URL %s and public URL %s, expected a loopback and a non-loopback address", s.GetLocalURL(), publicURL)
	}
	for host, expected := range map[string]string{"localhost:8088": publicURL, "192.0.2.1:8088": "http://192.0.2.1:8088"} {
		if baseURL, isLocal := s.getInviteBaseURL(&http.Request{Host: host}); baseURL != expected || isLocal {
			t.Errorf("Host %s: got base URL %s, expected %s", host, baseURL, expected)
		}
	}
}
