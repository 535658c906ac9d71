package httpserver

import (
	"github.com/baize-billiards/baize/internal/api"
	"github.com/baize-billiards/baize/internal/service"
)

// registerPracticeRoutes adds the practice table's routes. They are stateless: each request includes its sheet.
func (s *Server) registerPracticeRoutes() {
	s.registerRoute("GET /api/practice", func(r *request) error { return computeAndRespond(r, s.runComputation, s.service.GetPracticeCatalog) })
	s.registerRoute("GET /api/practice/lessons/{id}", s.handleLesson)
	s.registerRoute("POST /api/practice/edit", newBodyHandler(s.handleEditSheet))
	s.registerRoute("POST /api/practice/open", newJSONHandler(s.runComputation, service.OpenPracticeLink))
	s.registerRoute("POST /api/practice/link", newJSONHandler(s.runComputation, service.CreatePracticeLink))
	s.registerRoute("POST /api/practice/preview", newJSONHandler(s.runComputation, service.PreviewPracticeShot))
	s.registerRoute("POST /api/practice/shot", newJSONHandler(s.runComputation, service.PlayPracticeShot))
	s.registerRoute("POST /api/practice/home", newJSONHandler(s.runComputation, service.ListCalibrationShots))
	s.registerRoute("POST /api/practice/study", newJSONHandler(s.runSearch, service.StudyPracticeShot))
	s.registerRoute("POST /api/practice/solve", newJSONHandler(s.runSearch, service.FindPracticePlans))
	s.registerRoute("POST /api/practice/check", newJSONHandler(s.runSearch, service.CheckDrill))
	s.registerRoute("GET /api/diagram.svg", limitLargeRequests(s.handleDiagram))
}

func (s *Server) handleLesson(r *request) error {
	return computeAndRespond(r, s.runComputation, func() (api.PracticeLayoutResponse, error) {
		return service.GetLesson(r.PathValue("id"), r.getLanguage())
	})
}

func (s *Server) handleEditSheet(r *request, edit api.PracticeEditRequest) error {
	schedule := s.runComputation
	if edit.CalibrationAnswers != nil {
		schedule = s.runSearch
	}
	return computeAndRespond(r, schedule, func() (api.PracticeLayoutResponse, error) { return s.service.EditPracticeSheet(r.Context(), edit) })
}
