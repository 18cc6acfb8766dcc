package runs

import (
	"net/http"
	"strconv"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/internal/stage"
	"roundtrip/internal/web"
	stageview "roundtrip/views/stage"
)

func runJSON(c echo.Context, run *recorder.Recording) error {
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	if c.QueryParams().Has("download") {
		web.NameFile(c, "attachment", "roundtrip-"+run.ID+".json")
	}
	return run.WriteJSON(c.Response(), run.Name)
}

// stepPart gives a closer look at one step: its exact bytes, its other dialects, or its prompt.
func stepPart(c echo.Context, run *recorder.Recording) error {
	seq, err := strconv.Atoi(c.Param("step"))
	if err != nil || seq < 1 || seq > len(run.Steps) {
		return refuse.NotFound("the run has no such step")
	}
	step := run.Public(run.Steps[seq-1])
	switch part := c.Param("part"); {
	case part == "dialects":
		return web.Fragment(c, echo.Map{}, stageview.Dialects(stage.Compare(&run.Run, seq)))
	case part == "prompt":
		prompt := stage.PromptAt(&run.Run, seq)
		return web.Fragment(c, echo.Map{"tokens": prompt.Tokens, "real": prompt.Real}, stageview.Prompt(prompt))
	case part == "request" && step.Request != "":
		return c.String(http.StatusOK, step.Request)
	case part == "response" && step.Response != "":
		return c.String(http.StatusOK, step.Response)
	default:
		return refuse.NotFound("that step holds no such bytes")
	}
}

const maxTracedBytes = 4000

func trace(c echo.Context, run *recorder.Recording) error {
	through := max(0, min(web.Number(c, "through", len(run.Steps)), len(run.Steps)))
	sofar := run.Through(through)
	traces, err := stage.TraceText(web.Context(c), sofar, words.Clip(c.QueryParam("text"), maxTracedBytes))
	if err != nil {
		return err
	}
	return web.Fragment(c, echo.Map{"traces": traces}, stageview.Traces(traces, through, sofar.Status().Ended()))
}

func (h Runs) family(c echo.Context, run *recorder.Recording) error {
	family, err := h.Runner.Recorder.Family(web.Context(c), run, web.Owner(c))
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"runs": family})
}
