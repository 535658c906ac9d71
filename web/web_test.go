package web

import (
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"
)

func newTestSite(t *testing.T, links ...Link) http.Handler {
	t.Helper()
	h, err := New(links)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func sendGet(h http.Handler, path string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(http.MethodGet, path, nil)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	h.ServeHTTP(w, r)
	return w
}

var hashedAssetPattern = regexp.MustCompile(`/assets/[\w-]+\.(js|css)`)

func TestPagesLoadOnlyCacheableAssetsAndNothingInline(t *testing.T) {
	h := newTestSite(t)
	c, _ := getEmbeddedClient()
	wildcard := regexp.MustCompile(`\{\w+\}`)
	inline := regexp.MustCompile(`<style|\sstyle=|\son[a-z]+=|<script[^>]*>[^<]`)
	for _, p := range c.pages {
		for _, route := range p.Routes {
			path := wildcard.ReplaceAllString(strings.TrimSuffix(route, "{$}"), "x")
			page := sendGet(h, path)
			if page.Code != http.StatusOK || page.Header().Get("Content-Security-Policy") != contentSecurityPolicy {
				t.Errorf("%s: got status %d and headers %v, expected 200 and the security policy", path, page.Code, page.Header())
			}
			if found := inline.FindString(page.Body.String()); found != "" {
				t.Errorf("%s has %q, which the policy blocks", path, found)
			}
			assets := hashedAssetPattern.FindAllString(page.Body.String(), -1)
			if len(assets) < 2 {
				t.Errorf("%s loads %v, expected a script and a style sheet", path, assets)
			}
			for _, url := range assets {
				if asset := sendGet(h, url); asset.Code != http.StatusOK || asset.Header().Get("Cache-Control") != cacheForever {
					t.Errorf("%s: got status %d and headers %v, expected 200 and immutable caching", url, asset.Code, asset.Header())
				}
			}
		}
	}
}

func TestStaticFileCompressesOnlyIfClientAcceptsGzip(t *testing.T) {
	h := newTestSite(t)
	plain := sendGet(h, "/").Body.String()
	for accept, expected := range map[string]bool{
		"": false, "br": false, "gzip;q=0": false, "gzip; q=0.0, br": false,
		"gzip": true, "deflate, GZIP, br": true, "gzip;q=0.05": true, "gzip;q=1.0": true,
	} {
		w := sendGet(h, "/", "Accept-Encoding", accept)
		var body io.Reader = w.Body
		if expected {
			var err error
			if body, err = gzip.NewReader(body); err != nil {
				t.Fatalf("Accept-Encoding %q: %v", accept, err)
			}
		}
		if actual, _ := io.ReadAll(body); string(actual) != plain || expected != (w.Header().Get("Content-Encoding") == "gzip") {
			t.Errorf("Accept-Encoding %q: got a different body or the headers %v, expected gzip: %v", accept, w.Header(), expected)
		}
	}
}

func TestStaticFileReturns304ForMatchingETag(t *testing.T) {
	h := newTestSite(t)
	if w := sendGet(h, "/", "If-None-Match", sendGet(h, "/").Header().Get("ETag")); w.Code != http.StatusNotModified {
		t.Errorf("got status %d, expected 304", w.Code)
	}
}

func TestHandlerReturns404ForUnknownPathsAndSources(t *testing.T) {
	for _, path := range []string{"/nowhere", "/assets/old-AAAAAAAA.js", "/src/shell/dom.ts", "/g/a/b/c"} {
		if w := sendGet(newTestSite(t), path); w.Code != http.StatusNotFound || !strings.Contains(w.Body.String(), "no page at this address") {
			t.Errorf("%s: got status %d, expected the 404 page", path, w.Code)
		}
	}
}

func TestFooterLinksAreEscaped(t *testing.T) {
	page := sendGet(newTestSite(t, Link{"<b>Club</b>", "https://club.example/?a=1&b=2"}, Link{"Run", "javascript:go()"}), "/").Body.String()
	if expected := `<a href="https://club.example/?a=1&amp;b=2" rel="noopener">&lt;b&gt;Club&lt;/b&gt;</a>`; !strings.Contains(page, expected) {
		t.Errorf("no %s in\n%s", expected, page)
	}
	if strings.Contains(page, "javascript:") {
		t.Error("the page contains a javascript: URL")
	}
}

func TestBuildBundleReportsUnresolvedImport(t *testing.T) {
	_, err := buildBundle(fstest.MapFS{"src/a.ts": {Data: []byte(`import "./gone";`)}}, []string{"src/a.ts"})
	if err == nil || !strings.Contains(err.Error(), "src/gone") {
		t.Errorf("got %v, expected an error that names src/gone", err)
	}
}
