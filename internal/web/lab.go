package web

import (
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/assess"
	"roundtrip/internal/class"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/views"
)

func (s *Server) labPage(c echo.Context, part *lesson.Page, edits views.Edits) error {
	ctx, lab := c.Request().Context(), views.Lab{Scenario: part.Scenario, Edits: edits}
	var err error
	if lab.Attempts, err = s.class.Attempts(ctx, ownerOf(c), lab.Ref()); err != nil {
		return err
	}
	if lab.Edits.Fields = lab.LabFields(); edits.Typed == nil && lab.Attempts != nil && c.QueryParam("start") == "" {
		lab.Edits.Typed = lab.Attempts[len(lab.Attempts)-1].Edits
	}
	seated, err := s.Recorder.LatestForLab(ctx, ownerOf(c), lab.Ref())
	if err == nil && !slices.ContainsFunc(lab.Attempts, func(a class.Attempt) bool { return a.Grade.Variants[0].Run == seated.ID }) {
		lab.Open = seated.ID
	} else if err != nil && !errors.Is(err, recorder.ErrNotFound) {
		return err
	}
	return page(c, http.StatusOK, views.LessonLab(s.site(c), part, lab))
}

// attempt takes the edits of one lab. For a seat it starts a run, or hands in the one that "run" names.
func (s *Server) attempt(c echo.Context) error {
	lesson, part, err := s.pageIn(c)
	if err != nil || part.Scenario == nil || part.Scenario.Lab == nil {
		return echo.NewHTTPError(http.StatusNotFound, "there is no such lab")
	}
	typed, err := bindTexts(c)
	if err != nil {
		return err
	}
	ctx, lab := c.Request().Context(), part.Scenario
	attempt := class.Attempt{Lab: lab.Ref()}
	switch {
	case lab.Lab.Seat == "":
		attempt.Edits = typed
		attempt.Grade, err = s.Runner.Try(ctx, lab, typed, ownerOf(c))
	case typed["run"] == "":
		id, err := s.Runner.Sit(ctx, lab, ownerOf(c))
		return created(c, id, err)
	default:
		attempt.Grade, err = s.gradeSeat(c, lab, typed["run"])
	}
	if err == nil {
		err = errors.Join(s.class.SaveAttempt(ctx, ownerOf(c), attempt), s.notePlace(c, lesson, part.Slug))
	}
	switch problems := (input.Problems{}); {
	case err == nil && wantsPage(c):
		return c.Redirect(http.StatusSeeOther, views.LessonPath(lesson, part.Slug)+"#result")
	case err == nil:
		return c.JSON(http.StatusOK, attempt.Grade)
	case wantsPage(c) && lab.Lab.Seat == "" && noteProblem(problems, err, "form") == nil:
		return s.labPage(c, part, views.Edits{Typed: typed, Problems: problems})
	default:
		return err
	}
}

func (s *Server) gradeSeat(c echo.Context, lab *lesson.Scenario, id string) (assess.Grade, error) {
	run, err := s.Recorder.Read(c.Request().Context(), id, ownerOf(c))
	switch {
	case err != nil:
		return assess.Grade{}, err
	case run.Owner != ownerOf(c) || run.Lab != lab.Ref():
		return assess.Grade{}, badRequest("only a run that you began in this lab can be handed in")
	case !run.Status().Ended():
		return assess.Grade{}, sim.ErrNotEnded
	default:
		return assess.GradeLab(lab.Lab, []*sim.Run{&run.Run}), nil
	}
}
