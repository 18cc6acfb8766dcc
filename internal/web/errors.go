package web

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/throttle"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/sim"
	"roundtrip/views/ui"
)

func (s *Server) answerErrors(route Route) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := next(c); err != nil {
				s.answerError(c, err, route.isPage || WantsPage(c))
			}
			return nil
		}
	}
}

func (s *Server) answerError(c echo.Context, err error, asPage bool) {
	if c.Response().Committed {
		return
	}
	status, message := Explain(err)
	if Context(c).Err() != nil { // whoever still listens must not take silence for a 200
		if status == http.StatusInternalServerError {
			status, message = http.StatusServiceUnavailable, "the request was cut short; send it again"
		}
		_ = c.JSON(status, echo.Map{"error": message})
		return
	}
	switch {
	case status == http.StatusInternalServerError:
		s.Log.Error("a request failed", "route", c.Path(), "error", err)
	case db.Full(err):
		s.Log.Error("the disk is full", "route", c.Path(), "error", err)
	case IsA[db.Fault](err):
		s.Log.Error("the database is lost; stop the server and restore a backup", "route", c.Path(), "error", err)
	}
	if tries, ok := errors.AsType[throttle.TooMany](err); ok {
		c.Response().Header().Set(echo.HeaderRetryAfter, fmt.Sprint(math.Ceil(tries.Wait.Seconds())))
	}
	if asPage {
		_ = Render(c, status, problemPage(Site(c), c.Request().Method, status, words.Sentence(message)))
	} else {
		_ = c.JSON(status, echo.Map{"error": message})
	}
}
func problemPage(site ui.Site, method string, status int, message string) templ.Component {
	switch {
	case status == http.StatusNotFound:
		return ui.Problem(site, "Not found", message)
	case status == http.StatusGone:
		return ui.Problem(site, "This run has expired", message)
	case method == http.MethodPost:
		return ui.FormRefused(site, message)
	default:
		return ui.Problem(site, "That did not work", message)
	}
}

// Explain gives the status and the message for an error. Any that it does not know is the server's own fault.
func Explain(err error) (status int, message string) {
	if errors.Is(err, echo.ErrNotFound) {
		return http.StatusNotFound, "there is nothing at this address"
	}
	if known, ok := errors.AsType[*echo.HTTPError](err); ok {
		return known.Code, fmt.Sprint(known.Message)
	}
	if fault, ok := errors.AsType[db.Fault](err); ok {
		return http.StatusServiceUnavailable, fault.Error() + ", so the server saves no changes; tell the operator"
	}
	if db.Full(err) {
		return http.StatusInsufficientStorage,
			"the server's disk is full or refuses writes, so this was not saved; tell the operator, and try again once there is room"
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge,
			"the request is larger than " + words.Size(int(tooLarge.Limit)) + "; shorten the longest text in it, or choose a smaller file"
	}
	if tries, ok := errors.AsType[throttle.TooMany](err); ok {
		return http.StatusTooManyRequests, tries.Error() + "; wait " + words.Count(int(math.Ceil(tries.Wait.Minutes())), "minute")
	}
	if status := statusOfRefusal(err); status != 0 {
		return status, err.Error()
	}
	return http.StatusInternalServerError, "something went wrong on the server; its log has the cause"
}

func statusOfRefusal(err error) int {
	switch {
	case IsA[refuse.TooLarge](err):
		return http.StatusRequestEntityTooLarge
	case IsA[refuse.Invalid](err), IsA[yamlfile.Mistakes](err), IsA[input.Problems](err), IsA[sim.BadInput](err):
		return http.StatusBadRequest
	case IsA[refuse.Forbidden](err):
		return http.StatusForbidden
	case IsA[refuse.NotFound](err):
		return http.StatusNotFound
	case IsA[refuse.Conflict](err):
		return http.StatusConflict
	case IsA[refuse.TooMany](err):
		return http.StatusTooManyRequests
	default:
		return 0
	}
}

// IsA reports whether an error is, or wraps, one of a type.
func IsA[T error](err error) bool {
	_, is := errors.AsType[T](err)
	return is
}

// NoteProblem puts an error beside the field that caused it, and gives back only what is the server's own fault.
func NoteProblem(problems input.Problems, err error, otherwise string) error {
	if found, ok := errors.AsType[input.Problems](err); ok || err == nil {
		maps.Copy(problems, found)
		return nil
	}
	status, message := Explain(err)
	if status == http.StatusInternalServerError {
		return err
	}
	bad, _ := errors.AsType[sim.BadInput](err)
	problems[cmp.Or(bad.Field, otherwise)] = words.Sentence(message)
	return nil
}

// FormOrError shows a browser its form again with the cause beside a field, and gives a program the error.
func FormOrError(c echo.Context, err error, field string, typed map[string]string, show func(ui.Edits) error) error {
	edits := ui.Edits{Typed: typed, Problems: input.Problems{}}
	if !WantsPage(c) || NoteProblem(edits.Problems, err, field) != nil {
		return err
	}
	return show(edits)
}
