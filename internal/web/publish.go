package web

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/export"
	"roundtrip/internal/lesson"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/stage"
	"roundtrip/views"
)

// routePublishing adds the ways to take a run or a lesson elsewhere.
func (s *Server) routePublishing(get getter) {
	get("/runs/:id/publish", s.withRun(s.publishPage), s.identify)
	get("/runs/:id/run.html", s.withRun(s.runFile), s.identify)
	get("/runs/:id/sequence.svg", s.withRun(s.diagramSVG), s.identify)
	get("/runs/:id/sequence.mmd", s.withRun(s.diagramMermaid), s.identify)
	get("/lessons/:lesson/handout", s.handoutPage, s.identify)
	get("/embed/runs/:id", s.withRun(s.embedRun), s.framed)
	get("/embed/lessons/:lesson", s.embedScenario, s.framed)
	get("/embed/lessons/:lesson/:page", s.embedScenario, s.framed)
}

func (s *Server) publishPage(c echo.Context, run *recorder.Recording) error {
	frames, err := stage.Frames(&run.Run, nil)
	if err != nil {
		return err
	}
	p := views.Publishing{
		RunID: run.ID, Name: run.Name, Total: len(frames), Step: max(1, min(number(c, "step", 1), len(frames))), Home: s.homeOf(c, run),
		Mermaid: stage.Mermaid(frames), Origin: s.publicURL(c), MayShare: run.Owner == ownerOf(c) && run.Within == "",
	}
	if guide := s.guideOf(c, run); guide != nil {
		p.Lesson = guide.Lesson
	}
	if run.Shared {
		p.Embed = fmt.Sprintf("/embed/runs/%s?step=%d", run.ID, p.Step)
	} else if public := s.guideOf(asStranger(c), run); public != nil && public.Lab == nil && lesson.WrittenFor(&run.Run) {
		p.Embed, p.EmbedLesson = fmt.Sprintf("/embed/lessons/%s?step=%d", public.Ref(), p.Step), true
		if run.Setup.Dialect != public.Setup(dialectOr("")).Dialect {
			p.Embed += "&dialect=" + run.Setup.Dialect
		}
	}
	return page(c, http.StatusOK, views.Publish(s.site(c), p))
}

var errNoStep = echo.NewHTTPError(http.StatusConflict, "the run has no step yet; try again in a moment")

func (s *Server) runFile(c echo.Context, run *recorder.Recording) error {
	if len(run.Steps) == 0 {
		return errNoStep
	}
	ctx := c.Request().Context()
	view, err := export.Stage(ctx, s.Runner.Sandbox, &run.Run, s.guideOf(c, run))
	if err != nil {
		return err
	}
	file, err := export.File(ctx, s.assets, run.Name, view)
	if err != nil {
		return err
	}
	nameDownload(c, "attachment", run, ".html")
	return c.HTMLBlob(http.StatusOK, file)
}

func (s *Server) diagramSVG(c echo.Context, run *recorder.Recording) error {
	frames, err := stage.Frames(&run.Run, nil)
	if err != nil {
		return err
	}
	svg, err := html(c.Request().Context(), views.Diagram(run.Name, frames))
	if err != nil {
		return err
	}
	nameDownload(c, "inline", run, ".svg")
	return c.Blob(http.StatusOK, "image/svg+xml", []byte(svg))
}

func (s *Server) diagramMermaid(c echo.Context, run *recorder.Recording) error {
	frames, err := stage.Frames(&run.Run, nil)
	if err != nil {
		return err
	}
	nameDownload(c, "inline", run, ".mmd")
	return c.String(http.StatusOK, stage.Mermaid(frames))
}

func nameDownload(c echo.Context, disposition string, run *recorder.Recording, ending string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, disposition+`; filename="roundtrip-`+run.ID+ending+`"`)
}

func (s *Server) handoutPage(c echo.Context) error {
	l, _, err := s.pageIn(c)
	if err != nil {
		return err
	}
	ctx, site, withAnswers := c.Request().Context(), s.site(c), c.QueryParam("answers") == "1"
	if withAnswers && !site.Instructor {
		return echo.NewHTTPError(http.StatusForbidden, "the handout with answers is for instructors")
	}
	handout, err := export.Handout(ctx, s.Runner.Sandbox, l, func(scenario *lesson.Scenario) (*sim.Run, error) {
		run, err := s.Runner.Recorded(ctx, scenario, dialectOr(""))
		if err != nil {
			return nil, err
		}
		return &run.Run, nil
	})
	if err != nil {
		return err
	}
	handout.Answers = withAnswers
	return page(c, http.StatusOK, views.HandoutPage(site, handout))
}
