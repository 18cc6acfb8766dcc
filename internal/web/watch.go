package web

import (
	"errors"
	"fmt"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"github.com/labstack/echo/v4/middleware"

	"roundtrip/internal/platform/db"
)

const slowRequest = 5 * time.Second

// health names the cause in fixed words, since anyone may ask and an error may hold a path.
func (s *Server) health(c echo.Context) error {
	err := s.DB.Check(Context(c))
	if err == nil {
		return c.String(http.StatusOK, "ok\n")
	}
	s.Log.Error("the health check failed", "error", err)
	cause := "the database cannot be read or written; the log has the cause"
	if fault, ok := errors.AsType[db.Fault](err); ok {
		cause = fault.Error() + "; stop the server and restore a backup"
	} else if db.Full(err) {
		cause = "the database's disk is full or refuses writes"
	}
	return c.String(http.StatusServiceUnavailable, cause+"\n")
}

// logSlow names the route and never the path, which may hold a secret.
func (s *Server) logSlow(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		began := time.Now()
		err := next(c)
		if took := time.Since(began); took > slowRequest {
			s.Log.Warn("a request was slow", "method", c.Request().Method, "route", c.Path(), "seconds", took.Round(time.Millisecond).Seconds())
		}
		return err
	}
}

// recoverAsError has a panic logged and answered like any other failure.
func recoverAsError() echo.MiddlewareFunc {
	return middleware.RecoverWithConfig(middleware.RecoverConfig{
		DisableStackAll: true, DisableErrorHandler: true,
		LogErrorFunc: func(_ echo.Context, cause error, stack []byte) error {
			return fmt.Errorf("panic: %v\n%s", cause, stack) //nolint:errorlint // Whatever it was, it is no refusal to explain.
		},
	})
}
