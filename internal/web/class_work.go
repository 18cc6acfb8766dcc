package web

import (
	"cmp"
	"mime"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/views"
)

func (s *Server) workPage(c echo.Context, room class.Classroom) error {
	return page(c, http.StatusOK, views.ClassWork(s.site(c), room, s.assignable(c, room), strings.Fields(c.QueryParam("add"))))
}

func (s *Server) assign(c echo.Context, room class.Classroom) error {
	typed, err := bindTexts(c)
	if err != nil {
		return err
	}
	plan, err := s.gradebook().PlanHomework(c.Request().Context(), room, typed, s.assignable(c, room))
	if err != nil {
		return err
	}
	return s.propose(c, views.Proposal{Room: room, Plan: plan, Typed: typed, From: views.ClassPath(room, "work"), Onward: views.ClassPath(room, "grades")})
}

// propose shows a browser the scores that a change would move, until it confirms just those. A program asks for a preview if it wants one.
func (s *Server) propose(c echo.Context, p views.Proposal) error {
	if wantsPage(c) && p.Plan.Changes != nil && p.Typed[views.ConfirmField] != p.Plan.Digest() {
		return page(c, http.StatusOK, views.ConfirmScores(s.site(c), p, c.Request().URL.Path))
	}
	if !c.QueryParams().Has("preview") {
		if err := s.gradebook().Carry(c.Request().Context(), p.Plan); err != nil || wantsPage(c) {
			return seeOther(c, p.Onward, err)
		}
	}
	return c.JSON(http.StatusOK, echo.Map{"changes": append([]class.ScoreChange{}, p.Plan.Changes...)})
}

func (s *Server) logPage(c echo.Context, room class.Classroom) error {
	log, err := s.class.Log(c.Request().Context(), room.Code)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.ClassLog(s.site(c), room, log))
}

func (s *Server) gradesPage(c echo.Context, room class.Classroom) error {
	book, err := s.gradebook().Book(c.Request().Context(), room)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.ClassGrades(s.site(c), book, s.assignable(c, room), time.Now()))
}

func (s *Server) gradesFile(c echo.Context, room class.Classroom) error {
	book, err := s.gradebook().Book(c.Request().Context(), room)
	if err != nil {
		return err
	}
	format, only := cmp.Or(c.QueryParam("format"), "plain"), c.QueryParam("only")
	file, err := book.File(format, only, s.assignable(c, room), time.Now())
	if err != nil {
		return err
	}
	name := strings.TrimSuffix("grades-"+room.Code+"-"+format+"-"+only, "-") + ".csv"
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	return c.Blob(http.StatusOK, "text/csv; charset=utf-8", file)
}

func (s *Server) understoodPage(c echo.Context, room class.Classroom) error {
	book, err := s.gradebook().Book(c.Request().Context(), room)
	if err != nil {
		return err
	}
	lessons := s.assignable(c, room)
	if slug := c.QueryParam("lesson"); slug != "" {
		lesson, found := lessons.Lesson(slug)
		if !found {
			return echo.ErrNotFound
		}
		return page(c, http.StatusOK, views.LessonUnderstood(s.site(c), book, lesson))
	}
	rounds, err := s.lectures().Rounds(c.Request().Context(), room.Code, "")
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.ClassUnderstood(s.site(c), book, lessons, rounds))
}
