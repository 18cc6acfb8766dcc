package web

import (
	"net/http"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/export"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/views"
)

// stranger is a visitor who owns nothing and belongs nowhere. No cookie's hash looks like this.
const stranger = "stranger"

func forgetAsker(c echo.Context) echo.Context {
	request := c.Request().Clone(c.Request().Context())
	request.Header.Del(echo.HeaderCookie)
	request.Header.Del(echo.HeaderAuthorization)
	c.SetRequest(request)
	c.Set(ownerKey, stranger)
	return c
}

// asStranger is for asking what an embed would be allowed to show. It cannot answer the request.
func asStranger(c echo.Context) echo.Context {
	return forgetAsker(c.Echo().NewContext(c.Request(), nil))
}

// framed stands in place of identify on the only pages that other sites may frame. They ignore who is
// asking and have no form that sends anything, so a page around them has nothing to trick out of its reader.
func (s *Server) framed(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		// With no such rule at all, even a page on a disk may frame it.
		header.Set(echo.HeaderContentSecurityPolicy, strings.Replace(header.Get(echo.HeaderContentSecurityPolicy), "; frame-ancestors 'self'", "", 1))
		err := next(forgetAsker(c))
		if status, message := explain(err); err != nil && status != http.StatusInternalServerError {
			return page(c, status, views.EmbedProblem(s.site(c), words.Sentence(message)))
		}
		return err
	}
}

func (s *Server) embedRun(c echo.Context, run *recorder.Recording) error {
	return s.embed(c, run, "/runs/"+run.ID)
}

func (s *Server) embedScenario(c echo.Context) error {
	_, part, err := s.pageIn(c)
	if err != nil {
		return err
	}
	if part.Scenario == nil || part.Scenario.Lab != nil {
		return echo.NewHTTPError(http.StatusNotFound, "a lab or a self-check has no run to embed")
	}
	run, err := s.Runner.Recorded(c.Request().Context(), part.Scenario, dialectOr(c.QueryParam("dialect")))
	if err != nil {
		return err
	}
	return s.embed(c, run, lessonPath(part.Scenario, c.QueryParam("dialect")))
}

func (s *Server) embed(c echo.Context, run *recorder.Recording, home string) error {
	if len(run.Steps) == 0 {
		return errNoStep
	}
	ctx := c.Request().Context()
	view, err := export.Stage(ctx, s.Runner.Sandbox, &run.Run, s.guideOf(c, run))
	if err != nil {
		return err
	}
	if view.Step = max(1, min(number(c, "step", 1), view.Total)); slices.Contains(views.Lenses(), c.QueryParam("lens")) {
		view.Lens = c.QueryParam("lens")
	}
	embedded, err := export.Embed(ctx, s.site(c), run.Name, home, view)
	if err != nil {
		return err
	}
	return c.HTMLBlob(http.StatusOK, embedded)
}
