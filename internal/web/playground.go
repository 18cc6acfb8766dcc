package web

import (
	"net/http"
	"net/url"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/run"
	"roundtrip/internal/run/playground"
	"roundtrip/views"
)

func (s *Server) playgroundPage(c echo.Context) error {
	form := playground.Read(nil)
	form.TakePreset(c.QueryParam("preset"))
	if id := c.QueryParam("run"); id != "" {
		stored, err := s.Recorder.Read(c.Request().Context(), id, ownerOf(c))
		if err != nil {
			return err
		}
		if stored.Owner != ownerOf(c) { // a form may hold text that never became part of the shared run
			return run.ErrNotYours
		}
		values, _ := url.ParseQuery(stored.Form) // we encoded it
		form = playground.Read(values)
	}
	if provider := c.QueryParam("provider"); provider != "" {
		form.Set("source", views.ProviderSource+provider)
		form.Set("model", c.QueryParam("model"))
	}
	return s.showPlayground(c, form, "")
}

// A form with problems is still a page that worked, so it is answered with 200.
func (s *Server) showPlayground(c echo.Context, form *playground.Form, focus string) error {
	c.Response().Header().Set(echo.HeaderCacheControl, "private, no-cache") // so that Back finds what was typed
	return page(c, http.StatusOK, views.Playground(s.site(c), form, s.Runner.Models.Offers(ownerOf(c)), s.serversFor(c), focus))
}

// choiceOf reads the model picker, whose one menu holds both the scripted dialects and the providers.
func choiceOf(source, model string) run.Choice {
	if provider, ok := strings.CutPrefix(source, views.ProviderSource); ok {
		return run.Choice{Provider: provider, Model: model}
	}
	return run.Choice{Dialect: source}
}

func (s *Server) submitPlayground(c echo.Context) error {
	values, err := c.FormParams()
	if err != nil {
		return err
	}
	form := playground.Read(values)
	if focus, run := form.Press(form.Get("do")); !run {
		return s.showPlayground(c, form, focus)
	}
	ctx, choice := c.Request().Context(), choiceOf(form.Get("source"), form.Get("model"))
	scenario, err := form.Build(ctx, s.Runner.Sandbox, choice.Provider == "")
	if err != nil {
		return err
	}
	if scenario == nil {
		return s.showPlayground(c, form, "")
	}
	id, err := s.Runner.Start(ctx, scenario, choice, ownerOf(c), form.Encode())
	if err == nil {
		return c.Redirect(http.StatusSeeOther, "/runs/"+id)
	}
	status, message := explain(err)
	if status == http.StatusInternalServerError {
		return err
	}
	form.Problems["source"] = words.Sentence(message)
	return s.showPlayground(c, form, "")
}

// weaknesses answers for one tool as it is being typed.
func (s *Server) weaknesses(c echo.Context) error {
	tool := playground.OwnTool{Description: c.FormValue("description"), Schema: c.FormValue("schema")}
	return withFragment(c, echo.Map{"weaknesses": tool.Weaknesses()}, views.Weaknesses(tool))
}
