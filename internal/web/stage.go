package web

import (
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/llm"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/stage"
	"roundtrip/views"
)

// guideOf finds the scenario whose captions and questions fit a run. An edited scenario's no longer do.
func (s *Server) guideOf(c echo.Context, stored *recorder.Recording) *lesson.Scenario {
	if scenario, err := s.course(c).Scenario(stored.Lesson); err == nil && run.IsOf(stored, scenario) {
		return scenario
	}
	return nil
}

// stageOf gathers what a page and its socket both need to draw a run for one person.
func (s *Server) stageOf(c echo.Context, stored *recorder.Recording) (*views.Stage, error) {
	own := stored.Owner == ownerOf(c) && stored.Within == ""
	view := &views.Stage{
		RunID: stored.ID, Setup: stored.Setup, Status: stored.Status(), Total: len(stored.Steps),
		Scriptable: stored.Scenario.Script != nil, FromPlayground: own && stored.Form != "",
		Scenario: s.guideOf(c, stored), Own: own, MayAct: own || (stored.Owner == recorder.Everyone && stored.Within == ""), Verdicts: map[string]assess.Verdict{},
		NeedsModel: run.NeedsModel(stored.Setup), Fork: stored.Fork, Instructor: s.site(c).Instructor,
	}
	s.addWaysBack(c, stored, view)
	if err := s.addSpending(c, stored, view); err != nil || view.Scenario == nil || !own {
		return view, err
	}
	chosen, err := s.class.Chosen(c.Request().Context(), stored.Owner, view.Scenario.Lesson.Slug, stored.ID)
	for _, question := range view.Scenario.Predictions {
		if choice, answered := chosen[question.ID]; answered {
			view.Verdicts[question.ID] = assess.JudgePrediction(question, &stored.Run, choice)
		}
	}
	return view, err
}

// addWaysBack notes the lesson, the lab or the outer run that a run comes from.
func (s *Server) addWaysBack(c echo.Context, run *recorder.Recording, view *views.Stage) {
	if scenario, err := s.course(c).Scenario(run.Lesson); err == nil {
		view.Lesson = lessonPath(scenario, "")
	}
	if lab, err := s.course(c).Scenario(run.Lab); err == nil && lab.Lab != nil {
		view.Lab = lab
	}
	if run.Within != "" {
		view.Within = views.StepPath("/runs/"+run.Within, run.WithinStep)
	}
}

// addSpending notes what the run has cost, and for its owner on a budget, what is left.
func (s *Server) addSpending(c echo.Context, run *recorder.Recording, view *views.Stage) (err error) {
	view.Spent = run.Spent()
	for _, offer := range s.Runner.Models.Offers(run.Owner) {
		if view.Own && offer.Name == run.Setup.Provider && offer.Payer == llm.OnBudget {
			view.Balance, err = s.Runner.Models.Balance(c.Request().Context(), run.Owner)
		}
	}
	return err
}

// stageForPage draws a run up to the step in the address. The socket brings
// the later steps, except to the Text lens, which must be whole without scripts.
func (s *Server) stageForPage(c echo.Context, run *recorder.Recording, defaultStep int) (*views.Stage, error) {
	lens, ahead := c.QueryParam("lens"), 0
	if guide := s.guideOf(c, run); !slices.Contains(views.Lenses(), lens) {
		lens, _ = (&views.Stage{Scenario: guide}).HomeLens()
	}
	if lens == "text" {
		ahead = stage.StepsAhead
	}
	view, err := s.stageAt(c, run, number(c, "step", defaultStep), ahead)
	if err != nil {
		return nil, err
	}
	if view.Lens = lens; c.QueryParam("dialect") == run.Setup.Dialect {
		view.Dialect = run.Setup.Dialect
	}
	view.Family, err = s.Recorder.Family(c.Request().Context(), run, ownerOf(c))
	return view, err
}

func (s *Server) stageAt(c echo.Context, run *recorder.Recording, step, ahead int) (*views.Stage, error) {
	view, err := s.stageOf(c, run)
	if err != nil {
		return nil, err
	}
	view.Offers, view.Step = s.Runner.Models.Offers(ownerOf(c)), max(1, min(step, len(run.Steps)))
	builder, err := stage.NewBuilder(&run.Run, view.Scenario, stage.WindowStart(&run.Run, view.Step))
	if err != nil {
		return nil, err
	}
	view.Frames = slices.Collect(builder.Through(view.Step + ahead))
	return view, nil
}

// number reads a query parameter leniently, since people edit and truncate addresses.
func number(c echo.Context, name string, fallback int) int {
	if value, err := strconv.Atoi(c.QueryParam(name)); err == nil {
		return value
	}
	return fallback
}
