package web

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/internal/stage"
	"roundtrip/views"
)

func (s *Server) runJSON(c echo.Context, run *recorder.Recording) error {
	header := c.Response().Header()
	header.Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	if c.QueryParams().Has("download") {
		header.Set(echo.HeaderContentDisposition, `attachment; filename="roundtrip-`+run.ID+`.json"`)
	}
	return run.WriteJSON(c.Response(), run.Name)
}

// stepPart gives a closer look at one step: its exact bytes, its other dialects, or its prompt.
func (s *Server) stepPart(c echo.Context, run *recorder.Recording) error {
	seq, err := strconv.Atoi(c.Param("step"))
	if err != nil || seq < 1 || seq > len(run.Steps) {
		return echo.NewHTTPError(http.StatusNotFound, "the run has no such step")
	}
	step := run.Public(run.Steps[seq-1])
	switch part := c.Param("part"); {
	case part == "dialects":
		return withFragment(c, echo.Map{}, views.Dialects(stage.Compare(&run.Run, seq)))
	case part == "prompt":
		prompt := stage.PromptAt(&run.Run, seq)
		return withFragment(c, echo.Map{"tokens": prompt.Tokens, "real": prompt.Real}, views.Prompt(prompt))
	case part == "request" && step.Request != "":
		return c.String(http.StatusOK, step.Request)
	case part == "response" && step.Response != "":
		return c.String(http.StatusOK, step.Response)
	default:
		return echo.NewHTTPError(http.StatusNotFound, "that step holds no such bytes")
	}
}

const maxTracedBytes = 4000

func (s *Server) trace(c echo.Context, run *recorder.Recording) error {
	through := max(0, min(number(c, "through", len(run.Steps)), len(run.Steps)))
	sofar := run.Through(through)
	traces := stage.TraceText(sofar, words.Clip(c.QueryParam("text"), maxTracedBytes))
	return withFragment(c, echo.Map{"traces": traces}, views.Traces(traces, through, sofar.Status().Ended()))
}

func (s *Server) family(c echo.Context, run *recorder.Recording) error {
	family, err := s.Recorder.Family(c.Request().Context(), run, ownerOf(c))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"runs": family})
}
