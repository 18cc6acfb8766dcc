package teach

import (
	"cmp"
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring"
	"roundtrip/internal/authoring/studio"
	"roundtrip/internal/web"
	teachview "roundtrip/views/teach"
	"roundtrip/views/ui"
)

// followCourse has this browser's map show one course. The id "all" shows every lesson again.
func (h Desk) followCourse(c echo.Context) error {
	id := c.Param("course")
	if err := h.Studio.CanFollow(web.Context(c), id, web.Course(c)); err != nil && id != "all" {
		return err
	}
	web.SendCookie(c, web.CourseCookie, id, "/", web.CookieAge)
	return web.Redirect(c, "/")
}

func (h Desk) arrangePage(c echo.Context) error {
	course, err := h.Studio.Course(web.Context(c), web.Owner(c), c.Param("course"))
	if err != nil {
		return err
	}
	return h.showCourse(c, course, "")
}

func (h Desk) showCourse(c echo.Context, course authoring.Arrangement, problem string) error {
	all, open := h.Studio.Library.Own(web.Context(c), course.Owner), h.Studio.Library.Assignable(web.Context(c), course.Owner)
	return web.Show(c, teachview.Arrange(web.Site(c), course, all, open, problem))
}

func (h Desk) arrange(c echo.Context) error {
	var form struct {
		Title   string   `json:"title" form:"title"`
		Lessons []string `json:"lessons" form:"lesson"`
		Delete  bool     `json:"delete" form:"delete"`
	}
	course, err := h.Studio.Course(web.Context(c), web.Owner(c), c.Param("course"))
	if err = cmp.Or(err, web.Bind(c, &form)); err != nil {
		return err
	}
	if form.Delete {
		return web.Done(c, "/teach", h.Studio.Library.DeleteArrangement(web.Context(c), course.ID))
	}
	course.Title, course.Lessons = studio.Title(form.Title, "My course"), form.Lessons
	id, err := h.Studio.Arrange(web.Context(c), course)
	if err != nil {
		return web.FormOrError(c, err, "form", nil, func(edits ui.Edits) error { return h.showCourse(c, course, edits.Problems["form"]) })
	}
	return web.Answer(c, "/teach#courses", http.StatusOK, echo.Map{"id": id}, nil)
}
