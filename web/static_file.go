package web

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"regexp"
	"sync"
	"time"
)

// Values of Cache-Control.
const (
	cacheForever    = "public, max-age=31536000, immutable" // for files whose name contains their hash
	cacheRevalidate = "no-cache"
)

// contentSecurityPolicy allows only same-origin resources, and no inline script or style.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"

// mediaTypes replaces package mime, which on Windows reads types from the registry, where they can be wrong.
var mediaTypes = map[string]string{
	".html": "text/html; charset=utf-8",
	".js":   "text/javascript; charset=utf-8",
	".css":  "text/css; charset=utf-8",
	".svg":  "image/svg+xml",
}

// acceptsGzipPattern matches an Accept-Encoding header that lists gzip with a weight above zero.
var acceptsGzipPattern = regexp.MustCompile(`(?i)(^|,)\s*gzip\s*($|,|;\s*q=(1|0\.0*[1-9]))`)

// A staticFile is an in-memory response. Its body is compressed once, on the first request that accepts gzip.
type staticFile struct {
	mediaType      string
	cacheControl   string
	etag           string
	body           []byte
	getGzippedBody func() []byte
}

func newStaticFile(name string, data []byte, cacheControl string) *staticFile {
	sum := sha256.Sum256(data)
	return &staticFile{
		mediaType:      mediaTypes[path.Ext(name)],
		cacheControl:   cacheControl,
		etag:           fmt.Sprintf(`W/"%x"`, sum[:12]), // weak, as both encodings share it
		body:           data,
		getGzippedBody: sync.OnceValue(func() []byte { return compressGzip(data) }),
	}
}

func compressGzip(data []byte) []byte {
	// The level is valid and the writer is a buffer, so nothing here can fail.
	var out bytes.Buffer
	w, _ := gzip.NewWriterLevel(&out, gzip.BestCompression)
	_, _ = w.Write(data)
	_ = w.Close()
	return out.Bytes()
}

func (f *staticFile) setContentHeaders(h http.Header) {
	h.Set("Content-Type", f.mediaType)
	h.Set("X-Content-Type-Options", "nosniff")
	// These headers affect only documents, and are larger than many of the scripts.
	if f.mediaType == mediaTypes[".html"] || f.mediaType == mediaTypes[".svg"] {
		h.Set("Content-Security-Policy", contentSecurityPolicy)
		h.Set("Referrer-Policy", "same-origin") // a game's URL grants access to it
	}
}

func (f *staticFile) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	h := w.Header()
	f.setContentHeaders(h)
	h.Set("Cache-Control", f.cacheControl)
	h.Set("ETag", f.etag)
	h.Add("Vary", "Accept-Encoding")
	body := f.body
	if acceptsGzipPattern.MatchString(r.Header.Get("Accept-Encoding")) {
		h.Set("Content-Encoding", "gzip")
		body = f.getGzippedBody()
	}
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func (f *staticFile) serveAsNotFound(w http.ResponseWriter) {
	f.setContentHeaders(w.Header())
	w.WriteHeader(http.StatusNotFound)
	_, _ = w.Write(f.body) // a write fails only if the client has disconnected
}
