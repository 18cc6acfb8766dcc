package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/interop/program"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/views"
)

// routePrograms adds a run's tools and loop as Python.
func (s *Server) routePrograms(get getter) {
	get("/code", s.scenarioPrograms, s.identify)
	get("/runs/:id/code", s.withRun(s.programsPage), s.identify)
	get("/runs/:id/code/:file", s.withRun(s.programFile), s.identify)
}

// scenarioPrograms gives lessons an address to link to, since they cannot know a run's id.
func (s *Server) scenarioPrograms(c echo.Context) error {
	scenario, err := s.course(c).Scenario(cmp.Or(c.QueryParam("scenario"), "three-sdks/review"))
	if err != nil {
		return echo.NewHTTPError(http.StatusNotFound, err.Error())
	}
	if scenario.Lab != nil {
		return echo.NewHTTPError(http.StatusNotFound, "a lab has no run of its own; open one of your tries, and ask for its code")
	}
	run, err := s.Runner.Shown(c.Request().Context(), scenario, dialectOr(""), ownerOf(c))
	if err != nil {
		return err
	}
	return c.Redirect(http.StatusSeeOther, "/runs/"+run.ID+"/code")
}

func (s *Server) programsPage(c echo.Context, run *recorder.Recording) error {
	if len(run.Steps) == 0 {
		return errNoStep
	}
	plan := program.Of(&run.Run)
	view := views.Programs{RunID: run.ID, Name: run.Name, Home: s.homeOf(c, run), Gaps: plan.Gaps}
	if guide := s.guideOf(c, run); guide != nil && guide.Script != nil && guide.Lab == nil {
		view.Scenario = guide.Ref()
	} else if run.Scenario.Script != nil {
		view.Source = string(jsontext.Encode(run.Scenario))
	}
	for _, sdk := range program.SDKs() {
		written, err := plan.Write(sdk)
		if err != nil {
			return err
		}
		view.Programs = append(view.Programs, written)
	}
	return page(c, http.StatusOK, views.ProgramsPage(s.site(c), view))
}

func (s *Server) programFile(c echo.Context, run *recorder.Recording) error {
	var files []string
	for _, sdk := range program.SDKs() {
		files = append(files, sdk.File)
	}
	at := slices.Index(files, c.Param("file"))
	if at < 0 {
		return echo.NewHTTPError(http.StatusNotFound, "there is no such program; ask for "+words.List(files, "or"))
	}
	if len(run.Steps) == 0 {
		return errNoStep
	}
	written, err := program.Of(&run.Run).Write(program.SDKs()[at])
	if err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentDisposition, `attachment; filename="`+written.File+`"`)
	return c.Blob(http.StatusOK, "text/x-python; charset=utf-8", []byte(written.Source))
}
