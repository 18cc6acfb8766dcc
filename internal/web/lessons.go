package web

import (
	"cmp"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
	"roundtrip/views"
)

func (s *Server) searchPage(c echo.Context) error {
	return page(c, http.StatusOK, views.Search(s.site(c), words.Clip(c.QueryParam("q"), 200)))
}

// withSite serves a page that is drawn from the course alone.
func (s *Server) withSite(view func(views.Site) templ.Component) echo.HandlerFunc {
	return func(c echo.Context) error { return page(c, http.StatusOK, view(s.site(c))) }
}

func (s *Server) pageIn(c echo.Context) (*lesson.Lesson, *lesson.Page, error) {
	lesson, found := s.course(c).Lesson(c.Param("lesson"))
	if !found {
		return nil, nil, echo.NewHTTPError(http.StatusNotFound, "there is no such lesson")
	}
	part, found := lesson.Page(cmp.Or(c.Param("page"), lesson.Pages[0].Slug))
	if !found {
		return nil, nil, echo.NewHTTPError(http.StatusNotFound, "this lesson has no such page")
	}
	return lesson, part, nil
}

func (s *Server) lessonPage(c echo.Context) error {
	if mistakes := s.course(c).Broken[c.Param("lesson")]; mistakes != nil {
		return page(c, http.StatusUnprocessableEntity, views.BrokenLesson(s.site(c), c.Param("lesson"), mistakes))
	}
	lesson, part, err := s.pageIn(c)
	if err != nil {
		return err
	}
	if part.Scenario == nil {
		return s.selfCheckPage(c, lesson, part)
	}
	if part.Scenario.Lab != nil {
		return s.labPage(c, part, views.Edits{})
	}
	run, err := s.Runner.Shown(c.Request().Context(), part.Scenario, dialectOr(c.QueryParam("dialect")), ownerOf(c))
	if err != nil {
		return err
	}
	return s.stagePage(c, part, run, func() (templ.Component, error) {
		view, err := s.stageForPage(c, run, 1)
		return views.LessonStage(s.site(c), lesson, part, view), err
	})
}

// dialectOr falls back on the default for a name that is no dialect's.
func dialectOr(name string) wire.Dialect {
	if dialect, err := wire.DialectNamed(name); err == nil {
		return dialect
	}
	return wire.Dialects()[0]
}

func lessonPath(scenario *lesson.Scenario, dialectName string) string {
	path := views.LessonPath(scenario.Lesson, scenario.Slug)
	if dialect := dialectOr(dialectName); dialect != wire.Dialects()[0] && scenario.Recorded == nil {
		path += "?dialect=" + dialect.Name()
	}
	return path
}

func (s *Server) image(c echo.Context) error {
	l, found := s.course(c).Lesson(c.Param("lesson"))
	if !found {
		return echo.ErrNotFound
	}
	name, _ := url.PathUnescape(c.Param("name"))
	data, err := l.Image(name)
	if err != nil {
		return echo.ErrNotFound
	}
	c.Response().Header().Set(echo.HeaderContentSecurityPolicy, "sandbox; default-src 'none'; style-src 'unsafe-inline'") // an SVG can hold scripts
	return c.Blob(http.StatusOK, lesson.ImageType(name), data)
}
