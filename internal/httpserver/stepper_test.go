package httpserver_test

import (
	"net/http"
	"testing"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/testing/servertest"
)

func TestStepperReturnsOnePageOfRun(t *testing.T) {
	s := servertest.StartServer(t)
	run := api.StepRequest{Width: 400, Height: 400, Model: "friction", X: 100, Y: 100, Radius: 20, Speed: 60, DX: 1.1, DY: -2}
	s.Post("/api/stepper", run).ExpectStatus(http.StatusOK, `{"x":144,"y":20,`, `"advances":8}`)

	run.From = 9
	s.Post("/api/stepper", run).ExpectStatus(http.StatusUnprocessableEntity, "from 0 to 8")

	run.Speed = 1e8
	var page api.StepResponse
	s.Post("/api/stepper", run).ExpectStatus(http.StatusOK, "a million advances").DecodeJSON(&page)
	if page.From != 9 || len(page.States) != 1000 || page.AdvanceCount != 1e6 {
		t.Errorf("got %d states from %d of %d, expected 1000 from 9 of 1000000", len(page.States), page.From, page.AdvanceCount)
	}

	run.X = 5
	s.Post("/api/stepper", run).ExpectStatus(http.StatusUnprocessableEntity, "not wholly on the table")
}
