package runs

import (
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/export"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/web"
	stageview "roundtrip/views/stage"
)

func (h Publishing) embedRun(c echo.Context, run *recorder.Recording) error {
	return h.embed(c, run, "/runs/"+run.ID)
}

func (h Publishing) embedScenario(c echo.Context) error {
	_, part, err := web.LessonIn(c)
	if err != nil {
		return err
	}
	if part.Scenario == nil || part.Scenario.Lab != nil {
		return refuse.NotFound("a lab or a self-check has no run to embed")
	}
	shown, err := h.Runner.Recorded(web.Context(c), part.Scenario, run.DialectOr(c.QueryParam("dialect")))
	if err != nil {
		return err
	}
	return h.embed(c, shown, web.ScenarioPath(part.Scenario, c.QueryParam("dialect")))
}

func (h Publishing) embed(c echo.Context, run *recorder.Recording, home string) error {
	view, err := h.wholeStage(c, run)
	if err != nil {
		return err
	}
	if view.Step = max(1, min(web.Number(c, "step", 1), view.Total)); slices.Contains(stageview.Lenses(), c.QueryParam("lens")) {
		view.Lens = c.QueryParam("lens")
	}
	embedded, err := export.Embed(web.Context(c), web.Site(c), run.Name, home, view)
	if err != nil {
		return err
	}
	return c.HTMLBlob(http.StatusOK, embedded)
}
