package web

import (
	"net/http"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/recorder"
	"roundtrip/internal/recorder/quota"
	"roundtrip/internal/run"
	"roundtrip/views"
)

const (
	runsPerPage  = 30
	maxNameRunes = 200
)

func (s *Server) runsPage(c echo.Context) error {
	list := views.RunList{Search: strings.TrimSpace(c.QueryParam("q")), Page: min(max(1, number(c, "page", 1)), 1_000_000)}
	if utf8.RuneCountInString(list.Search) > maxNameRunes {
		return badRequest("search for at most %d characters", maxNameRunes)
	}
	runs, err := s.Recorder.List(c.Request().Context(), ownerOf(c), list.Search, runsPerPage+1, (list.Page-1)*runsPerPage)
	if err != nil {
		return err
	}
	if list.Lifetime = s.Quota.Lifetime; list.Lifetime != quota.Forever {
		if list.Enrolled, err = s.class.Enrolled(c.Request().Context(), ownerOf(c)); err != nil {
			return err
		}
	}
	list.Runs, list.HasMore = runs[:min(len(runs), runsPerPage)], len(runs) > runsPerPage
	if list.Held, list.MayHold = s.Quota.Storage.Held(ownerOf(c)); list.Held > list.MayHold/2 {
		list.Sizes = map[string]int{}
		for _, run := range list.Runs {
			if list.Sizes[run.ID], err = s.Quota.Storage.OfRun(c.Request().Context(), run.ID); err != nil {
				return err
			}
		}
	}
	return page(c, http.StatusOK, views.Runs(s.site(c), list))
}

func (s *Server) rename(c echo.Context, run *recorder.Recording) error {
	var form struct {
		Name string `json:"name" form:"name"`
	}
	if err := bind(c, &form); err != nil {
		return err
	}
	name := strings.Join(strings.Fields(form.Name), " ")
	if name == "" || utf8.RuneCountInString(name) > maxNameRunes {
		return badRequest("a name needs between 1 and %d characters", maxNameRunes)
	}
	return backToList(c, run, s.Recorder.Rename(c.Request().Context(), run.ID, name))
}

func (s *Server) share(c echo.Context, run *recorder.Recording) error {
	form := struct {
		Shared bool `json:"shared" form:"shared"`
	}{Shared: true}
	if err := bind(c, &form); err != nil {
		return err
	}
	return backToList(c, run, s.Recorder.Share(c.Request().Context(), run.ID, form.Shared))
}

// delete takes no copy of a lesson's recording first: there would be no point.
func (s *Server) delete(c echo.Context, stored *recorder.Recording) error {
	if stored.Owner != ownerOf(c) {
		return run.ErrNotYours
	}
	if stored.Within != "" {
		return run.ErrNested
	}
	return backToList(c, stored, s.Runner.Delete(c.Request().Context(), stored))
}

// backToList returns a browser to the search that it came from.
func backToList(c echo.Context, run *recorder.Recording, err error) error {
	if err != nil {
		return err
	}
	if !wantsPage(c) {
		return c.JSON(http.StatusOK, echo.Map{"id": run.ID})
	}
	list := url.URL{Path: "/runs"}
	if from, err := url.Parse(c.Request().Referer()); err == nil && from.Path == list.Path {
		list.RawQuery = from.RawQuery
	}
	return c.Redirect(http.StatusSeeOther, list.String())
}
