package teach

import (
	"fmt"
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/authoring/studio"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/web"
	teachview "roundtrip/views/teach"
	"roundtrip/views/ui"
)

func intoEditor(c echo.Context, slug string, err error) error {
	return web.Answer(c, teachview.EditorPath(slug), http.StatusCreated, echo.Map{"slug": slug}, err)
}

func (h Desk) startLesson(c echo.Context) error {
	typed, err := web.BindTexts(c)
	if err != nil {
		return err
	}
	slug, err := h.Studio.Start(web.Context(c), web.Owner(c), typed["title"], typed["copy"], web.Course(c))
	return intoEditor(c, slug, err)
}

func (h Desk) uploadLesson(c echo.Context) error {
	name, zip, err := web.Uploaded(c)
	if err == nil {
		name, err = h.Studio.Upload(web.Context(c), web.Owner(c), name, zip)
	}
	if err != nil {
		return web.FormOrError(c, err, "file", nil, func(edits ui.Edits) error { return h.show(c, edits) })
	}
	return intoEditor(c, name, nil)
}

func (h Desk) fromToolPage(c echo.Context) error {
	edits := ui.Edits{Typed: map[string]string{"server": c.QueryParam("server")}, Problems: input.Problems{}}
	return h.showFromTool(c, edits)
}

func (h Desk) showFromTool(c echo.Context, edits ui.Edits) error {
	var listed []sim.Tool
	if server := edits.Typed["server"]; server != "" {
		var err error
		if listed, _, err = h.Servers.List(web.Context(c), server); err != nil {
			edits.Problems["server"] = words.Sentence(err.Error())
		}
	}
	return web.Show(c, teachview.FromTool(web.Site(c), h.Servers.Names(true), listed, edits))
}

func (h Desk) fromTool(c echo.Context) error {
	typed, err := web.BindTexts(c)
	if err != nil {
		return err
	}
	slug, err := h.Studio.FromTool(web.Context(c), web.Owner(c), typed)
	if err != nil {
		return web.FormOrError(c, err, "definition", typed, func(edits ui.Edits) error { return h.showFromTool(c, edits) })
	}
	return intoEditor(c, slug, nil)
}

func fromRunPage(c echo.Context, run *recorder.Recording) error {
	return web.Show(c, teachview.FromRun(web.Site(c), teachview.RunToLesson{Name: run.Name, Run: &run.Run}))
}

// fromRun shows what a run holds with the replacements made, until the instructor says to make the lesson.
func (h Desk) fromRun(c echo.Context, run *recorder.Recording) error {
	typed, err := web.BindTexts(c)
	if err != nil {
		return err
	}
	edits := ui.Edits{Typed: typed, Problems: input.Problems{}}
	form := teachview.RunToLesson{Edits: edits, Name: run.Name, Replacements: replacementsIn(typed)}
	var failed map[int]error
	form.Run, failed = studio.Disguise(web.Context(c), &run.Run, form.Replacements)
	for row, cause := range failed {
		if err := web.NoteProblem(form.Problems, cause, fmt.Sprint("find-", row)); err != nil {
			return err
		}
	}
	if typed["do"] != "look" {
		slug, err := "", form.Problems.Err()
		if err == nil {
			slug, err = h.Studio.FromRun(web.Context(c), web.Owner(c), studio.Title(typed["title"], run.Name), form.Run, form.Replacements)
		}
		if err == nil || !web.WantsPage(c) || web.NoteProblem(form.Problems, err, "form") != nil {
			return intoEditor(c, slug, err)
		}
	}
	return web.Show(c, teachview.FromRun(web.Site(c), form))
}

func replacementsIn(typed map[string]string) (all []editor.Replacement) {
	const mostRows = 50
	for row := range mostRows {
		if find := typed[fmt.Sprint("find-", row)]; find != "" {
			all = append(all, editor.Replacement{Find: find, With: typed[fmt.Sprint("with-", row)]})
		}
	}
	return all
}
