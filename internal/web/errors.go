package web

import (
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring/library"
	"roundtrip/internal/class"
	"roundtrip/internal/classroom/lecture"
	"roundtrip/internal/classroom/roster"
	"roundtrip/internal/llm"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/recorder"
	"roundtrip/internal/recorder/quota"
	"roundtrip/internal/run"
	"roundtrip/internal/sim"
	"roundtrip/views"
)

func badRequest(format string, arguments ...any) error {
	return echo.NewHTTPError(http.StatusBadRequest, fmt.Sprintf(format, arguments...))
}

func (s *Server) answerError(err error, c echo.Context) {
	if c.Response().Committed {
		return
	}
	status, message := explain(s.orExpired(c, err))
	if c.Request().Context().Err() != nil { // whoever still listens must not take silence for a 200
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
	case isA[db.Fault](err):
		s.Log.Error("the database is lost; stop the server and restore a backup", "route", c.Path(), "error", err)
	}
	path := c.Request().URL.Path
	if forPrograms := strings.HasPrefix(path, "/api/") || strings.HasPrefix(path, "/ws/") || c.Request().Method == http.MethodPost; forPrograms && !wantsPage(c) {
		_ = c.JSON(status, echo.Map{"error": message})
		return
	}
	_ = page(c, status, problemPage(s.site(c), c.Request().Method, status, words.Sentence(message)))
}

func problemPage(site views.Site, method string, status int, message string) templ.Component {
	switch {
	case status == http.StatusNotFound:
		return views.Problem(site, "Not found", message)
	case status == http.StatusGone:
		return views.Problem(site, "This run has expired", message)
	case method == http.MethodPost:
		return views.FormRefused(site, message)
	default:
		return views.Problem(site, "That did not work", message)
	}
}

// orExpired tells whoever follows an old link, from a lab's attempt for one, what became of the run.
func (s *Server) orExpired(c echo.Context, err error) error {
	if !errors.Is(err, recorder.ErrNotFound) {
		return err
	}
	for _, named := range []string{c.Param("id"), c.QueryParam("a"), c.QueryParam("b")} { // a comparison names two
		id, _, _ := strings.Cut(named, sim.NestedMark)
		if expired, _ := quota.Expired(c.Request().Context(), s.DB, id); expired { // failing that, it is just not found
			return echo.NewHTTPError(http.StatusGone, "the run was private and had taken no step for a long time, so the server deleted it. Answers and grades that came of it are kept")
		}
	}
	return err
}

func explain(err error) (status int, message string) {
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
		return http.StatusInsufficientStorage, "the server's disk is full or refuses writes, so this was not saved; tell the operator, and try again once there is room"
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return http.StatusRequestEntityTooLarge, "the request is larger than " + words.Size(int(tooLarge.Limit)) + "; shorten the longest text in it, or choose a smaller file"
	}
	if isA[yamlfile.Mistakes](err) || isA[input.Problems](err) || isA[sim.BadInput](err) || isA[llm.BadChoice](err) || isA[library.Refusal](err) ||
		isA[lecture.Refusal](err) || isA[roster.Unreadable](err) || isA[roster.WrongEncoding](err) || isA[class.Refusal](err) {
		return http.StatusBadRequest, err.Error()
	}
	if denied, ok := errors.AsType[llm.Denied](err); ok {
		return http.StatusForbidden, denied.Error()
	}
	for known, status := range map[error]int{
		recorder.ErrNotFound:   http.StatusNotFound,
		library.ErrNotFound:    http.StatusNotFound,
		library.ErrStale:       http.StatusConflict,
		class.ErrWrongPassword: http.StatusForbidden,
		class.ErrNoInvitation:  http.StatusNotFound,
		class.ErrNoClass:       http.StatusNotFound,
		class.ErrNoStudent:     http.StatusNotFound,
		class.ErrBadName:       http.StatusBadRequest,
		class.ErrNameTaken:     http.StatusConflict,
		class.ErrNotOnRoster:   http.StatusConflict,
		class.ErrWhichOne:      http.StatusConflict,
		class.ErrStale:         http.StatusConflict,
		class.ErrTwoEntries:    http.StatusConflict,
		class.ErrClosed:        http.StatusForbidden,
		class.ErrWrongReturn:   http.StatusForbidden,
		lecture.ErrNotFound:    http.StatusNotFound,
		lecture.ErrNotJoined:   http.StatusForbidden,
		lecture.ErrClosed:      http.StatusConflict,
		class.ErrNoLink:        http.StatusNotFound,
		recorder.ErrMovedOn:    http.StatusConflict,
		run.ErrNotYours:        http.StatusForbidden,
		run.ErrNested:          http.StatusConflict,
		run.ErrBusy:            http.StatusTooManyRequests,
		run.ErrEnded:           http.StatusConflict,
		sim.ErrNotEnded:        http.StatusConflict,
		sim.ErrNotWaiting:      http.StatusConflict,
	} {
		if errors.Is(err, known) {
			return status, known.Error()
		}
	}
	return http.StatusInternalServerError, "something went wrong on the server; its log has the cause"
}

func isA[T error](err error) bool {
	_, is := errors.AsType[T](err)
	return is
}
