package runs

import (
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/classroom/store"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/recorder/quota"
	"roundtrip/internal/run"
	"roundtrip/internal/web"
	runview "roundtrip/views/runs"
)

// List serves a person's list of runs.
type List struct {
	Runner  *run.Runner
	Quota   *quota.Quota
	Classes *store.Classes
}

// Routes lists them.
func (h List) Routes() []web.Route {
	return []web.Route{
		web.Page("/runs", web.Visitors, h.runsPage),
		web.Change("/api/runs/:id/rename", web.Visitors, web.Light, withOwnRun(h.Runner, h.rename)),
		web.Change("/api/runs/:id/share", web.Visitors, web.Light, withOwnRun(h.Runner, h.share)),
		web.Change("/api/runs/:id/delete", web.Visitors, web.Frees, web.WithRun(h.Runner.Recorder, h.delete)),
	}
}

const (
	runsPerPage  = 30
	maxNameRunes = 200
)

func (h List) runsPage(c echo.Context) error {
	list := runview.RunList{Search: strings.TrimSpace(c.QueryParam("q")), Page: min(max(1, web.Number(c, "page", 1)), 1_000_000)}
	if utf8.RuneCountInString(list.Search) > maxNameRunes {
		return refuse.Invalidf("search for at most %d characters", maxNameRunes)
	}
	runs, err := h.Runner.Recorder.List(web.Context(c), web.Owner(c), list.Search, runsPerPage+1, (list.Page-1)*runsPerPage)
	if err != nil {
		return err
	}
	if h.Quota.Lifetime != quota.Forever {
		list.Lifetime = h.Quota.Lifetime.String()
		if list.Enrolled, err = h.Classes.Enrolled(web.Context(c), web.Owner(c)); err != nil {
			return err
		}
	}
	list.HasMore = len(runs) > runsPerPage
	for _, summary := range runs[:min(len(runs), runsPerPage)] {
		list.Runs = append(list.Runs, runview.Listed(summary))
	}
	if list.Held, list.MayHold = h.Quota.Storage.Held(web.Owner(c)); list.Held > list.MayHold/2 {
		list.Sizes = map[string]int{}
		for _, run := range list.Runs {
			if list.Sizes[run.ID], err = h.Runner.Recorder.Size(web.Context(c), run.ID); err != nil {
				return err
			}
		}
	}
	return web.Show(c, runview.Runs(web.Site(c), list))
}

func (h List) rename(c echo.Context, run *recorder.Recording) error {
	var form struct {
		Name string `json:"name" form:"name"`
	}
	if err := web.Bind(c, &form); err != nil {
		return err
	}
	name := strings.Join(strings.Fields(form.Name), " ")
	if name == "" || utf8.RuneCountInString(name) > maxNameRunes {
		return refuse.Invalidf("a name needs between 1 and %d characters", maxNameRunes)
	}
	return backToList(c, run, h.Runner.Recorder.Rename(web.Context(c), run.ID, name))
}

func (h List) share(c echo.Context, run *recorder.Recording) error {
	form := struct {
		Shared bool `json:"shared" form:"shared"`
	}{Shared: true}
	if err := web.Bind(c, &form); err != nil {
		return err
	}
	return backToList(c, run, h.Runner.Recorder.Share(web.Context(c), run.ID, form.Shared))
}

func (h List) delete(c echo.Context, stored *recorder.Recording) error {
	return backToList(c, stored, h.Runner.Delete(web.Context(c), stored, web.Owner(c)))
}

// backToList returns a browser to the search that it came from.
func backToList(c echo.Context, stored *recorder.Recording, err error) error {
	list := url.URL{Path: "/runs"}
	if from, err := url.Parse(c.Request().Referer()); err == nil && from.Path == list.Path {
		list.RawQuery = from.RawQuery
	}
	return web.Answer(c, list.String(), http.StatusOK, echo.Map{"id": stored.ID}, err)
}
