package service

import (
	"testing"

	"github.com/baize-billiards/baize/internal/api"
)

func TestComputeStepPageDescribesEventsAsSimulatorDoes(t *testing.T) {
	request := api.StepRequest{Width: 100, Height: 80, Model: "simple", X: 50, Y: 40, Radius: 5, Speed: 40, DX: 1, DY: 1}
	page, err := ComputeStepPage(t.Context(), request)
	if err != nil {
		t.Fatal(err)
	}
	sim, _ := StartStepSimulator(request)
	statuses := map[string]bool{}
	for i, state := range page.States {
		if statuses[sim.Status()] = true; state.Status.String() != sim.Status() {
			t.Errorf("advance %d: got %q, expected %q", i, state.Status, sim.Status())
		}
		sim.Advance()
	}
	if len(statuses) != 6 {
		t.Errorf("got %v, expected the start, four edges and the stop", statuses)
	}
}
