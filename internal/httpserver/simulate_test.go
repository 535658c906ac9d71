package httpserver_test

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/baize-billiards/baize/internal/httpserver"
	"github.com/baize-billiards/baize/internal/testing/servertest"
)

const oneBallRequest = `{"balls":[{"id":"cue","x":1,"y":1}],"shot":{"speed":1}}`

// measureAllocation returns the bytes that the process allocates during work. Parallel tests would add theirs.
func measureAllocation(work func()) uint64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return after.TotalAlloc - before.TotalAlloc
}

// addSampleTimes adds an "at" field of count sample times to request.
func addSampleTimes(request string, count int) string {
	return `{"at":[1` + strings.Repeat(",1", count-1) + "]," + request[1:]
}

func TestSimulateParsesTheEventsParameter(t *testing.T) {
	srv := servertest.StartServer(t)
	for query, expected := range map[string]bool{
		"": false, "?events=false": false, "?events=0": false, "?events=False": false, "?events": true, "?events=true": true, "?events=1": true,
	} {
		if body := srv.Post("/api/simulate"+query, oneBallRequest).ExpectStatus(http.StatusOK).Body; bytes.Contains(body, []byte(`"events"`)) != expected {
			t.Errorf("%q gave %.200s, expected events: %v", query, body, expected)
		}
	}
	for _, query := range []string{"?events=banana", "?events=2", "?events=1&events=0"} {
		srv.Post("/api/simulate"+query, oneBallRequest).ExpectStatus(http.StatusBadRequest, "events", "true or false")
	}
}

func TestSimulateRejectsTooManyEventsWithBoundedAllocation(t *testing.T) {
	srv, request := servertest.StartServer(t), string(readFile(t, "testdata", "many-events.json"))
	for query, body := range map[string]string{"?events": request, "": addSampleTimes(request, 1)} {
		allocated := measureAllocation(func() {
			srv.Post("/api/simulate"+query, body).ExpectStatus(http.StatusUnprocessableEntity, "limit of 50000")
		})
		if allocated > 64<<20 {
			t.Errorf("rejecting %q allocated %d MB, expected at most 64", query, allocated>>20)
		}
	}
	defaultPhysics, _, _ := strings.Cut(request, `,"physics"`)
	srv.Post("/api/simulate?events", defaultPhysics+"}").ExpectStatus(http.StatusOK, `"type":"stop"`)
}

func TestSimulateRejectsResponseWithRepeatedLongIDs(t *testing.T) {
	request := fmt.Sprintf(`{"balls":[{"id":"%s","x":1,"y":1}]}`, strings.Repeat(`\u0001`, 256))
	srv := servertest.StartServer(t)
	srv.Post("/api/simulate", addSampleTimes(request, 100)).ExpectStatus(http.StatusOK)
	srv.Post("/api/simulate", addSampleTimes(request, 20_000)).ExpectStatus(http.StatusUnprocessableEntity, "ids", "limit")
}

func TestSimulateStreamsItsSamples(t *testing.T) {
	srv := servertest.StartServer(t)
	request := addSampleTimes(fmt.Sprintf(`{"balls":[{"id":"%s","x":1,"y":1}]}`, strings.Repeat("a", 256)), 30_000)
	var responseBytes int64
	allocated := measureAllocation(func() { responseBytes, _ = io.Copy(io.Discard, srv.OpenStream("/api/simulate", request)) })
	if responseBytes < 8<<20 || allocated > uint64(responseBytes) {
		t.Errorf("a response of %d bytes allocated %d bytes, expected fewer", responseBytes, allocated)
	}
}

func TestSimulateStopsAtTheComputeTimeout(t *testing.T) {
	srv := servertest.StartServer(t, useLimits(func(l *httpserver.Limits) { l.ComputeTimeout = 10 * time.Millisecond }))
	srv.Post("/api/simulate", readFile(t, "testdata", "many-events.json")).ExpectStatus(http.StatusUnprocessableEntity, "limit of 0.01 s of computing")
}

func TestSimulateYieldsToOtherRequestsAndCancelsOnDisconnect(t *testing.T) {
	srv := servertest.StartServer(t, useOneWorker)
	scheduler := srv.Instance.GetShortScheduler()
	disconnect := srv.PostInBackground("/api/simulate", readFile(t, "testdata", "many-events.json"))
	servertest.WaitUntil(t, "the long simulation has begun", func() bool { return scheduler.CountJobs() == 1 })
	srv.Post("/api/simulate", oneBallRequest).ExpectStatus(http.StatusOK)
	if scheduler.CountJobs() != 1 {
		t.Error("the short simulation waited for the end of the long one")
	}
	disconnect()
	servertest.WaitUntil(t, "the long simulation is cancelled", func() bool {
		return bytes.Contains(srv.Get("/metrics").Body, []byte(`route="POST /api/simulate",status="499"`))
	})
}
