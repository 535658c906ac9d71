package httpserver

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

// statusClientClosedRequest is nginx's status for a request whose client disconnected before the response.
const statusClientClosedRequest = 499

var statusByCategory = map[api.ErrorCode]int{
	api.CodeBadRequest: 400, api.CodeUnauthorized: 401, api.CodeForbidden: 403, api.CodeNotFound: 404, api.CodeMethodNotAllowed: 405,
	api.CodeConflict: 409, api.CodeTooLarge: 413, api.CodeInvalid: 422, api.CodeUpgradeRequired: 426, api.CodeRateLimited: 429,
	api.CodeInternal: 500, api.CodeUnavailable: 503,
}

// buildErrorResponse returns the client-facing form of err, with its status.
func buildErrorResponse(err error) *api.APIError {
	apiErr := service.ConvertToAPIError(err)
	apiErr.Status = statusByCategory[apiErr.Category]
	return apiErr
}

// request is an HTTP request with its response writer and the quotas of its client.
type request struct {
	*http.Request
	w         http.ResponseWriter
	client    *ratelimit.Client
	status    int
	bodyBytes int // set by readBody
}

// handler writes a response, or returns an error before writing anything. buildErrorResponse maps the error to a response.
type handler func(r *request) error

// registerRoute adds a route under /api/, with error responses, metrics and logging.
func (s *Server) registerRoute(pattern string, h handler) {
	s.apiMux.HandleFunc(pattern, func(w http.ResponseWriter, httpRequest *http.Request) {
		start := time.Now()
		r := &request{Request: httpRequest, w: w, client: s.guard.identifyClient(httpRequest), status: http.StatusOK}
		if err := h(r); err != nil && r.Context().Err() != nil {
			r.status = statusClientClosedRequest
		} else if err != nil {
			r.status = s.writeError(r, err)
		}
		s.metrics.countRequest(pattern, r.status)
		s.log.Debug("request", "route", pattern, "status", r.status, "took", time.Since(start))
	})
}

// limitLargeRequests applies the per-address concurrency limit to h, whose request or response may be megabytes long.
func limitLargeRequests(h handler) handler {
	return func(r *request) error { return r.client.RunLargeRequest(r.Context(), func() error { return h(r) }) }
}

// writeError writes err as a JSON response and returns its status.
func (s *Server) writeError(r *request, err error) int {
	apiErr := buildErrorResponse(err)
	switch apiErr.Status {
	case http.StatusInternalServerError:
		s.log.Error("request failed", "route", r.Pattern, "error", err)
	case http.StatusTooManyRequests, http.StatusServiceUnavailable:
		r.w.Header().Set("Retry-After", "1")
	case http.StatusUnauthorized:
		r.w.Header().Set("WWW-Authenticate", "Bearer")
	}
	_ = r.writeJSON(apiErr.Status, apiErr)
	return apiErr.Status
}

// readBody reads the request body, and fails with status 413 if it exceeds maxBytes.
func (r *request) readBody(maxBytes int64) ([]byte, error) {
	errTooLarge := api.NewError(api.CodeTooLarge, locale.NewError("error.request_too_large", "limit", maxBytes>>10))
	if r.ContentLength > maxBytes {
		return nil, errTooLarge
	}
	data, err := io.ReadAll(http.MaxBytesReader(r.w, r.Body, maxBytes))
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return nil, errTooLarge
	} else if err != nil {
		return nil, api.NewError(api.CodeBadRequest, locale.NewError("error.request_truncated"))
	}
	r.bodyBytes = len(data)
	return data, nil
}

// parseBoolParameter reads a query parameter that is false when absent, and true when present without a value.
func (r *request) parseBoolParameter(name string) (bool, error) {
	values, present := r.URL.Query()[name]
	text := strings.Join(values, ",")
	if text == "" {
		return present, nil
	}
	value, err := strconv.ParseBool(text)
	if err != nil {
		return false, api.NewError(api.CodeBadRequest, fmt.Errorf("the query parameter %s is %.40q; it must be true or false", name, text))
	}
	return value, nil
}

// decodeBody decodes a JSON body of up to maxBodyBytes into v, ignoring Content-Type.
func (r *request) decodeBody(v any) error {
	data, err := r.readBody(maxBodyBytes)
	if err != nil {
		return err
	}
	return service.DecodeRequestJSON(data, v)
}

// getLanguage returns the language of the response: that of the "lang" query parameter, which serves a WebSocket or an image, whose
// headers a page cannot set, or else that of Accept-Language.
func (r *request) getLanguage() *locale.Language {
	return locale.MatchLanguage(cmp.Or(r.URL.Query().Get("lang"), r.Header.Get("Accept-Language")))
}

// newBodyHandler returns a handler that decodes the JSON body and passes it to handle.
func newBodyHandler[Body any](handle func(*request, Body) error) handler {
	return func(r *request) error {
		var body Body
		if err := r.decodeBody(&body); err != nil {
			return err
		}
		return handle(r, body)
	}
}

// newJSONHandler returns a handler that passes the decoded body to useCase, through computeAndRespond.
func newJSONHandler[Body, Response any](schedule scheduleFunc, useCase func(context.Context, Body) (Response, error)) handler {
	return newBodyHandler(func(r *request, body Body) error {
		return computeAndRespond(r, schedule, func() (Response, error) { return useCase(r.Context(), body) })
	})
}

// computeAndRespond runs work through schedule and responds with its result.
// An error of work that is not an *api.APIError is reported as invalid input.
func computeAndRespond[Response any](r *request, schedule scheduleFunc, work func() (Response, error)) error {
	var response Response
	err := schedule(r, func() (err error) {
		response, err = work()
		return service.WrapInvalidInput(err)
	})
	return r.writeResult(response, err)
}

// writeResult takes the results of a use case. It returns err if that is not nil, and otherwise writes response with status 200.
func (r *request) writeResult(response any, err error) error {
	if err != nil {
		return err
	}
	return r.writeJSON(http.StatusOK, response)
}

func (r *request) writeJSON(status int, v any) error {
	data, err := jsoncodec.EncodeJSON(v, r.getLanguage())
	if err != nil {
		return err
	}
	return r.writeBytes(status, "application/json", append(data, '\n'))
}

func (r *request) writeBytes(status int, contentType string, data []byte) error {
	r.w.Header().Set("Content-Length", strconv.Itoa(len(data)))
	r.writeHeader(status, contentType)
	_, _ = r.w.Write(data) // Write fails only if the client has disconnected.
	return nil
}

// writeHeader writes status and the headers that prevent a browser from rendering the response as a page.
func (r *request) writeHeader(status int, contentType string) {
	header := r.w.Header()
	header.Set("Content-Type", contentType)
	header.Set("Cache-Control", cmp.Or(header.Get("Cache-Control"), "no-store"))
	header.Add("Vary", "Accept-Language")
	header.Set("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
	header.Set("X-Content-Type-Options", "nosniff")
	r.status = status
	r.w.WriteHeader(status)
}

// handleUnknownRoute returns the 404 or 405 error that http.ServeMux would write as plain text, so that it is sent as JSON.
func (s *Server) handleUnknownRoute(r *request) error {
	var allowed []string
	for _, method := range []string{http.MethodGet, http.MethodPost, http.MethodDelete} {
		if _, pattern := s.apiMux.Handler(&http.Request{Method: method, Host: r.Host, URL: r.URL}); pattern != r.Pattern {
			allowed = append(allowed, method)
		}
	}
	if len(allowed) > 0 {
		r.w.Header().Set("Allow", strings.Join(allowed, ", "))
		return api.NewError(api.CodeMethodNotAllowed, fmt.Errorf("method %.40s is not allowed; use %s", r.Method, strings.Join(allowed, " or ")))
	}
	return api.NewError(api.CodeNotFound, errors.New("no API route matches this path"))
}
