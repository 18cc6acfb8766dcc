package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/assess/quiz"
	"roundtrip/internal/class"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/views"
)

func quizOn(run *recorder.Recording) ([]views.Asked, error) {
	if run.Status() == sim.Running {
		return nil, sim.ErrNotEnded
	}
	var all []views.Asked
	for _, posed := range quiz.On(&run.Run) {
		if run.Within != "" { // a nested run has no row of its own, so its answers go with the outer one
			posed.ID = fmt.Sprint("in-", run.WithinStep, "-", posed.ID)
		}
		all = append(all, views.AskedOfRun(run.ID, posed))
	}
	return all, nil
}

func (s *Server) quizPage(c echo.Context, run *recorder.Recording) error {
	all, err := quizOn(run)
	if err != nil {
		return err
	}
	chosen, err := s.class.Chosen(c.Request().Context(), ownerOf(c), "", cmp.Or(run.Within, run.ID))
	for i := 0; i < len(all) && err == nil; i++ {
		all[i], err = s.withVerdict(c, all[i], chosen)
	}
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Quiz(s.site(c), run.Name, s.homeOf(c, run), all))
}

// quizJSON gives the questions without their keys.
func (s *Server) quizJSON(c echo.Context, run *recorder.Recording) error {
	all, err := quizOn(run)
	if err != nil {
		return err
	}
	questions := []echo.Map{}
	for _, asked := range all {
		options := []string{}
		for _, option := range asked.Options {
			if !asked.Typed() {
				options = append(options, option.Text)
			}
		}
		questions = append(questions, echo.Map{"id": asked.ID, "type": cmp.Or(asked.Type, "choice"), "ask": asked.Ask, "code": asked.Code, "many": asked.Many, "options": options})
	}
	return c.JSON(http.StatusOK, echo.Map{"questions": questions})
}

func (s *Server) answerQuiz(c echo.Context, run *recorder.Recording) error {
	all, err := quizOn(run)
	if err != nil {
		return err
	}
	at := slices.IndexFunc(all, func(asked views.Asked) bool { return asked.ID == c.Param("quiz") })
	if at < 0 {
		return echo.NewHTTPError(http.StatusNotFound, "there is no such question; the run may have grown, so reload the page")
	}
	return s.takeAnswer(c, all[at], class.Answer{RunID: cmp.Or(run.Within, run.ID)}, "/runs/"+run.ID+"/quiz")
}
