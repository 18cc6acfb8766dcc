package web

import (
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/sim"
	"roundtrip/views/ui"
)

// RunHandler handles a request about one run.
type RunHandler func(echo.Context, *recorder.Recording) error

// ErrNoStep refuses what needs a run's first step.
var ErrNoStep = refuse.Conflict("the run has no step yet; try again in a moment")

// ReadRun gives a run that the asker may see. Whoever follows an old link is told what became of the run.
func ReadRun(c echo.Context, runs *recorder.Recorder, id string) (*recorder.Recording, error) {
	found, err := runs.Read(Context(c), id, Owner(c))
	if errors.Is(err, recorder.ErrNotFound) {
		outer, _, _ := strings.Cut(id, sim.NestedMark)
		if expired, _ := runs.Expiry.Expired(Context(c), outer); expired { // failing that, it is just not found
			return nil, echo.NewHTTPError(http.StatusGone,
				"the run was private and had taken no step for a long time, so the server deleted it. Answers and grades that came of it are kept")
		}
	}
	return found, err
}

// WithRun hands over the run in the address, if the asker may see it.
func WithRun(runs *recorder.Recorder, handle RunHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		found, err := ReadRun(c, runs, c.Param("id"))
		if err != nil {
			return err
		}
		return handle(c, found)
	}
}

// GuideOf finds the scenario whose captions and questions fit a run, among those that the asker may open.
func GuideOf(c echo.Context, stored *recorder.Recording) *lesson.Scenario {
	return run.GuideOf(stored, Course(c))
}

// HomeOf is the page to show a run on: its lesson's, if it has one.
func HomeOf(c echo.Context, stored *recorder.Recording) string {
	if guide := GuideOf(c, stored); guide != nil && lesson.WrittenFor(&stored.Run) {
		return ScenarioPath(guide, stored.Setup.Dialect)
	}
	return "/runs/" + stored.ID
}

// ScenarioPath is the page of a scenario in one dialect.
func ScenarioPath(scenario *lesson.Scenario, dialectName string) string {
	path := ui.LessonPath(scenario.Lesson, scenario.Slug)
	if dialect := run.DialectOr(dialectName); dialect != run.DialectOr("") && scenario.Recorded == nil {
		path += "?dialect=" + dialect.Name()
	}
	return path
}

// Started ends a request that has made a run.
func Started(c echo.Context, id string, err error) error {
	if err == nil {
		c.Response().Header().Set(echo.HeaderLocation, "/runs/"+id)
	}
	return Answer(c, "/runs/"+id, http.StatusCreated, echo.Map{"id": id}, err)
}
