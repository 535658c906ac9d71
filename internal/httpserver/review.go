package httpserver

import (
	"net/http"
	"time"

	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/jsoncodec"
	"github.com/baize-billiards/baize/internal/ratelimit"
	"github.com/baize-billiards/baize/internal/service"
	"github.com/baize-billiards/baize/locale"
)

// reviewWriteTimeout is the write deadline for each line of a review.
const reviewWriteTimeout = time.Minute

func (s *Server) registerReviewRoutes() {
	s.registerRoute("POST /api/games/{id}/review", s.handleReview)
	s.registerRoute("GET /api/games/{id}/hints", s.handleHints)
}

// handleHints requires no token, because hints are available only in games against a bot.
func (s *Server) handleHints(r *request) error {
	m, players, err := s.hub.GetMatch(r.Context(), r.client, r.PathValue("id"))
	if err != nil {
		return err
	}
	if err := service.CheckHintsAllowed(m, players); err != nil {
		return err
	}
	return computeAndRespond(r, s.runSearch, func() (api.HintsResponse, error) { return service.FindHints(r.Context(), m, players) })
}

// handleReview streams one JSON line per shot, flushing each as soon as it is computed.
func (s *Server) handleReview(r *request) error {
	body := api.ReviewRequest{GameID: r.PathValue("id")}
	if err := r.decodeBody(&body); err != nil {
		return err
	}
	if err := r.client.WaitForCPUReserve(r.Context()); err != nil {
		return err
	}
	var jobs []service.ReviewJob
	prepareJobs := func() (err error) {
		jobs, err = s.service.PrepareReview(r.Context(), body)
		return err
	}
	if err := r.client.RunLargeRequest(r.Context(), func() error { return r.client.RunWithCPUQuota(prepareJobs) }); err != nil {
		return err
	}

	r.w.Header().Set("X-Accel-Buffering", "no") // Disables nginx's response buffering.
	r.writeHeader(http.StatusOK, "application/jsonl")
	stream := http.NewResponseController(r.w)
	_ = stream.Flush() // Send the status immediately: the first shot may wait for a worker or for CPU budget.
	for _, job := range jobs {
		line, err := s.encodeReview(r, &job)
		if err != nil {
			line, _ = jsoncodec.EncodeJSON(api.ReviewFailure{Seq: job.Seq(), Error: locale.Text{locale.DescribeError(err)}}, r.getLanguage())
		}
		_ = stream.SetWriteDeadline(time.Now().Add(reviewWriteTimeout))
		if _, err := r.w.Write(append(line, '\n')); err != nil || stream.Flush() != nil || r.Context().Err() != nil {
			r.status = statusClientClosedRequest
			break
		}
	}
	return nil
}

// encodeReview runs job at normal priority, so that a bot's reply to a person preempts it. A cached review does not queue behind searches.
func (s *Server) encodeReview(r *request, job *service.ReviewJob) (line []byte, err error) {
	if err := r.client.WaitForCPUReserve(r.Context()); err != nil {
		return nil, err
	}
	scheduler := s.schedulers.search
	if s.service.LoadCachedReview(job) {
		scheduler = s.schedulers.short
	}
	err = s.runJob(r, scheduler, ratelimit.PriorityNormal, func() error {
		shot, err := s.service.RunReviewJob(r.Context(), job, r.getLanguage())
		if err == nil {
			line, err = jsoncodec.EncodeJSON(shot, r.getLanguage())
		}
		return err
	})
	return line, err
}
