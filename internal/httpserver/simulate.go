package httpserver

import (
	"net/http"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/service"
)

// encodeTimePerBallState is the CPU time charged for each ball in an event or sample. The response is streamed, so measuring
// its encoding would also charge for network time.
const encodeTimePerBallState = 2 * time.Microsecond

func (s *Server) handleSimulate(r *request) error {
	withEvents, err := r.parseBoolParameter("events")
	if err != nil {
		return err
	}
	body, err := r.readBody(api.MaxLineBytes)
	if err != nil {
		return err
	}
	var response *api.SimulateResponse
	err = s.runComputation(r, func() error {
		var simulation api.SimulateRequest
		if err := service.DecodeRequestJSON(body, &simulation); err != nil {
			return err
		}
		var stateCount int
		response, stateCount, err = s.service.SimulateShot(r.Context(), &simulation, withEvents)
		r.client.ChargeCPU(time.Duration(stateCount) * encodeTimePerBallState)
		return service.WrapInvalidInput(err)
	})
	if err != nil {
		return err
	}
	r.writeHeader(http.StatusOK, "application/json")
	if jsoncodec.WriteJSONLine(r.w, response, r.getLanguage()) != nil {
		r.status = statusClientClosedRequest
	}
	return nil
}

func (s *Server) handleDiagram(r *request) error {
	var svg []byte
	if err := s.runComputation(r, func() (err error) {
		svg, err = service.RenderLinkSVG(r.URL.Query().Get("link"), r.getLanguage())
		return service.WrapInvalidInput(err)
	}); err != nil {
		return err
	}
	return r.writeBytes(http.StatusOK, "image/svg+xml", svg)
}
