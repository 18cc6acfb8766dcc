package web

import (
	"crypto/rand"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/assess/progress"
	"roundtrip/internal/class"
	"roundtrip/internal/lesson"
	"roundtrip/views"
)

func (s *Server) progressOf(c echo.Context) (*progress.Progress, error) {
	record, err := s.class.Record(c.Request().Context(), ownerOf(c))
	return progress.Of(s.course(c), record), err
}

// withProgress serves a page that is drawn from the visitor's progress alone.
func (s *Server) withProgress(view views.ProgressView) echo.HandlerFunc {
	return func(c echo.Context) error {
		standing, err := s.progressOf(c)
		if err != nil {
			return err
		}
		return page(c, http.StatusOK, view(s.site(c), standing, time.Now()))
	}
}

func (s *Server) notePlace(c echo.Context, lesson *lesson.Lesson, page string) error {
	return s.class.Visit(c.Request().Context(), ownerOf(c), lesson, page)
}

func (s *Server) visit(c echo.Context) error {
	lesson, part, err := s.pageIn(c)
	if err == nil {
		err = s.notePlace(c, lesson, part.Slug)
	}
	if err != nil {
		return err
	}
	return c.NoContent(http.StatusNoContent)
}

func (s *Server) progressJSON(c echo.Context) error {
	record, err := s.class.Record(c.Request().Context(), ownerOf(c))
	if err != nil {
		return err
	}
	if c.QueryParams().Has("download") {
		c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="roundtrip-progress.json"`)
	}
	return c.JSONPretty(http.StatusOK, struct {
		Format string `json:"format"`
		class.Record
	}{"roundtrip.progress/1", record}, "  ")
}

func (s *Server) erase(c echo.Context) error {
	typed, err := bindTexts(c)
	if err != nil {
		return err
	}
	ctx, withRuns := c.Request().Context(), typed["runs"] == "true"
	if err := s.Runner.DeleteAll(ctx, ownerOf(c), !withRuns); err != nil {
		return err
	}
	if err := s.class.Erase(ctx, ownerOf(c)); err != nil {
		return err
	}
	if wantsPage(c) {
		return page(c, http.StatusOK, views.Problem(s.site(c), "Erased", "Your answers, lab attempts"+map[bool]string{true: ", runs"}[withRuns]+" and personal link are erased. A class that you have worked in keeps its own copy of your answers and your points."))
	}
	return c.NoContent(http.StatusNoContent)
}

var errInstructorLink = echo.NewHTTPError(http.StatusForbidden, "a personal link is for students; an instructor signs in with the link that the server prints")

func (s *Server) newLink(c echo.Context) error {
	if class.IsInstructor(ownerOf(c)) {
		return errInstructorLink
	}
	secret, err := s.class.NewLink(c.Request().Context(), ownerOf(c))
	if err != nil {
		return err
	}
	link := s.publicURL(c) + "/me/" + secret
	if wantsPage(c) {
		return page(c, http.StatusOK, views.PersonalLink(s.site(c), link))
	}
	return c.JSON(http.StatusOK, echo.Map{"link": link})
}

// followLink changes nothing until it is confirmed, since mail and chat programs open links to preview them.
func (s *Server) followLink(c echo.Context) error {
	ctx := c.Request().Context()
	owner, err := s.class.LinkOwner(ctx, c.Param("secret"))
	switch {
	case err != nil:
		return err
	case class.IsInstructor(ownerOf(c)):
		return errInstructorLink
	case owner == ownerOf(c):
		return c.Redirect(http.StatusSeeOther, "/progress")
	case c.Request().Method != http.MethodPost:
		return s.confirmLink(c, owner)
	}
	typed, err := bindTexts(c)
	if err == nil && typed["bring"] == "true" {
		err = s.class.Merge(ctx, ownerOf(c), owner)
	}
	cookie := rand.Text()
	if err == nil {
		err = s.class.Join(ctx, cookie, owner)
	}
	if err != nil {
		return err
	}
	replaceCookie(c, cookie)
	return c.Redirect(http.StatusSeeOther, "/progress")
}

func (s *Server) confirmLink(c echo.Context, owner string) error {
	ctx := c.Request().Context()
	theirs, err := s.class.Record(ctx, owner)
	if err != nil {
		return err
	}
	here, err := s.class.Record(ctx, ownerOf(c))
	if err != nil {
		return err
	}
	runs, err := s.Recorder.List(ctx, ownerOf(c), "", 1, 0)
	if err != nil {
		return err
	}
	enrolled, err := s.class.Enrolled(ctx, ownerOf(c))
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.ConfirmLink(s.site(c), progress.Of(s.course(c), theirs), !here.Empty() || runs != nil || enrolled))
}
