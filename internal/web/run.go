package web

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/lesson"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/sim"
	"roundtrip/views"
)

type runHandler func(echo.Context, *recorder.Recording) error

// withRun hands over the run in the address, if the asker may see it.
func (s *Server) withRun(handle runHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		run, err := s.Recorder.Read(c.Request().Context(), c.Param("id"), ownerOf(c))
		if err != nil {
			return err
		}
		return handle(c, run)
	}
}

// withOwnRun hands over a run that the asker may change.
func (s *Server) withOwnRun(handle runHandler) echo.HandlerFunc {
	return s.withRun(func(c echo.Context, run *recorder.Recording) error {
		own, err := s.Runner.Own(c.Request().Context(), run, ownerOf(c))
		if err != nil {
			return err
		}
		return handle(c, own)
	})
}

func (s *Server) startRun(c echo.Context) error {
	var form struct {
		Scenario string `json:"scenario" form:"scenario"`
		Source   string `json:"source" form:"source"`
		run.Choice
	}
	if err := bind(c, &form); err != nil {
		return err
	}
	if (form.Scenario == "") == (form.Source == "") {
		return badRequest(`give either "scenario", such as "round-trip/works", or "source", a scenario's text`)
	}
	scenario, err := s.course(c).Scenario(form.Scenario)
	if form.Source != "" {
		scenario, err = lesson.ParseScenario("source", form.Source)
	} else if err != nil {
		return echo.NewHTTPError(http.StatusNotFound, err.Error())
	}
	if err != nil {
		return err
	}
	id, err := s.Runner.Start(c.Request().Context(), scenario, form.Choice, ownerOf(c), "")
	return created(c, id, err)
}

func created(c echo.Context, id string, err error) error {
	if err != nil {
		return err
	}
	if wantsPage(c) {
		return c.Redirect(http.StatusSeeOther, "/runs/"+id)
	}
	c.Response().Header().Set(echo.HeaderLocation, "/runs/"+id)
	return c.JSON(http.StatusCreated, echo.Map{"id": id})
}

// rerun runs the same scenario on another model. A lesson already has a page for each scripted dialect.
func (s *Server) rerun(c echo.Context, stored *recorder.Recording) error {
	var form struct {
		Source string `json:"-" form:"source"`
		Step   int    `json:"-" form:"step"`
		run.Choice
	}
	if err := bind(c, &form); err != nil {
		return err
	}
	if form.Source != "" {
		form.Choice = choiceOf(form.Source, form.Model)
	}
	if guide := s.guideOf(c, stored); guide != nil && form.Provider == "" && wantsPage(c) {
		return c.Redirect(http.StatusSeeOther, views.StepPath(lessonPath(guide, form.Dialect), max(1, form.Step)))
	}
	id, err := s.Runner.Rerun(c.Request().Context(), stored, form.Choice, ownerOf(c))
	return created(c, id, err)
}

func (s *Server) followUp(c echo.Context, run *recorder.Recording) error {
	var form struct {
		Text string `json:"text" form:"text"`
	}
	if err := bind(c, &form); err != nil {
		return err
	}
	text := strings.TrimSpace(form.Text)
	if text == "" {
		return badRequest("a message needs some text")
	}
	if err := s.Runner.FollowUp(c.Request().Context(), run, text); err != nil {
		return err
	}
	return s.acted(c, run)
}

// openingStep is the news: where a fork parts, where a seat is needed, or the outcome. A lesson or a preset is for stepping through.
func openingStep(run *recorder.Recording) int {
	switch {
	case run.Setup.Imported != "":
		return 1
	case run.Setup.Seat == sim.ModelSeat:
		return cmp.Or(lesson.Match{Kind: sim.Asked}.FindFrom(&run.Run, run.FirstOwnStep()), 1)
	case run.Setup.Seat == sim.HarnessSeat && run.Status() == sim.Waiting:
		return len(run.Steps)
	case run.Fork != nil:
		return run.FirstOwnStep()
	case run.Status() == sim.Stopped:
		return len(run.Steps)
	case run.Lesson != "", run.Within != "", run.Setup.Scripted && (run.Form != "" || run.Status().Ended()):
		return 1
	default:
		return len(run.Steps)
	}
}

func (s *Server) runPage(c echo.Context, run *recorder.Recording) error {
	if run.Setup.Seat != "" || (run.Fork != nil && !run.Setup.Real()) {
		s.settle(c, run, 2*time.Second)
	}
	if run.Setup.Seat == sim.ModelSeat && run.Owner == ownerOf(c) && !run.Status().Ended() && c.QueryParam("step") == "" {
		return s.seatPage(c, run, views.Edits{})
	}
	step := openingStep(run)
	view, err := s.stageForPage(c, run, step)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Run(s.site(c), run.Name, view))
}

func (s *Server) decide(c echo.Context, run *recorder.Recording) error {
	var form struct {
		At      int   `json:"at" form:"at"`
		Allowed *bool `json:"allowed" form:"allowed"`
	}
	if err := bind(c, &form); err != nil {
		return err
	}
	if form.At == 0 || form.Allowed == nil {
		return badRequest(`give "at", the step that asked, and "allowed", true or false`)
	}
	if run.Last().Wants != sim.WantsApproval {
		return sim.ErrNotWaiting
	}
	if err := s.Runner.Answer(c.Request().Context(), run, form.At, sim.Input{Ruling: map[bool]string{true: sim.RuleAllow, false: sim.RuleRefuse}[*form.Allowed]}); err != nil {
		return err
	}
	return s.acted(c, run)
}

func (s *Server) cancel(c echo.Context, run *recorder.Recording) error {
	if err := s.Runner.Cancel(c.Request().Context(), run); err != nil {
		return err
	}
	return s.acted(c, run)
}

// again starts a lesson's scenario over in a new run, and leaves the old one as it is.
func (s *Server) again(c echo.Context, run *recorder.Recording) error {
	guide := s.guideOf(c, run)
	if guide == nil {
		return echo.NewHTTPError(http.StatusConflict, "only a run of a lesson's present scenario can be started over")
	}
	recording, err := s.Runner.Recorded(c.Request().Context(), guide, dialectOr(run.Setup.Dialect))
	if err != nil {
		return err
	}
	recording.Name += " (again)"
	if run, err = s.Recorder.Copy(c.Request().Context(), recording, ownerOf(c)); err != nil {
		return err
	}
	return s.acted(c, run)
}

// acted names the run that an action applied to, which may be a fresh copy of the one in the address.
func (s *Server) acted(c echo.Context, run *recorder.Recording) error {
	if wantsPage(c) {
		return c.Redirect(http.StatusSeeOther, views.StepPath(s.homeOf(c, run), len(run.Steps)))
	}
	return c.JSON(http.StatusOK, echo.Map{"id": run.ID})
}

// homeOf is the page to show a run on: its lesson's, if it has one.
func (s *Server) homeOf(c echo.Context, run *recorder.Recording) string {
	if guide := s.guideOf(c, run); guide != nil && lesson.WrittenFor(&run.Run) {
		return lessonPath(guide, run.Setup.Dialect)
	}
	return "/runs/" + run.ID
}
