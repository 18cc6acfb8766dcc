package web

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring/library"
	"roundtrip/internal/lesson"
	"roundtrip/views"
)

// course gives the lessons that the asker may open. It is worked out once for each request.
func (s *Server) course(c echo.Context) *lesson.Course {
	const key = "course"
	if known, found := c.Get(key).(*lesson.Course); found {
		return known
	}
	viewer := library.Viewer{Owner: ownerOf(c)}
	if s.Library.HasClassLessons() {
		viewer.Teachers, _ = s.class.TeachersOf(c.Request().Context(), viewer.Owner) // without them, the public lessons still open
	}
	if cookie, err := c.Cookie(courseCookie); err == nil {
		viewer.Course = cookie.Value
	}
	lessons := s.Library.CourseFor(c.Request().Context(), viewer)
	c.Set(key, lessons)
	return lessons
}

const courseCookie = "roundtrip_course"

// followCourse has this browser's map show one course. The id "all" shows every lesson again.
func (s *Server) followCourse(c echo.Context) error {
	id := c.Param("course")
	if _, err := s.Library.Arrangement(c.Request().Context(), id); err != nil && id != "all" {
		return err
	}
	sendCookie(c, courseCookie, id, "/", cookieAge)
	return c.Redirect(http.StatusSeeOther, "/")
}

func (s *Server) ownCourse(c echo.Context) (library.Arrangement, error) {
	if c.Param("course") == "new" {
		return library.Arrangement{Owner: ownerOf(c)}, nil
	}
	arranged, err := s.Library.Arrangement(c.Request().Context(), c.Param("course"))
	if err == nil && arranged.Owner != ownerOf(c) {
		err = library.ErrNotFound
	}
	return arranged, err
}

func (s *Server) everyLesson(c echo.Context) *lesson.Course {
	return s.Library.CourseFor(c.Request().Context(), library.Viewer{Owner: ownerOf(c)})
}

func (s *Server) arrangePage(c echo.Context) error {
	arranged, err := s.ownCourse(c)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Arrange(s.site(c), arranged, s.everyLesson(c), ""))
}

func (s *Server) arrange(c echo.Context) error {
	var form struct {
		Title   string   `json:"title" form:"title"`
		Lessons []string `json:"lessons" form:"lesson"`
		Delete  bool     `json:"delete" form:"delete"`
	}
	ctx, all := c.Request().Context(), s.everyLesson(c)
	arranged, err := s.ownCourse(c)
	if err = cmp.Or(err, bind(c, &form)); err != nil {
		return err
	}
	if form.Delete {
		return seeOther(c, "/teach", s.Library.DeleteArrangement(ctx, arranged.ID))
	}
	arranged.Title, arranged.Lessons = titleIn(map[string]string{"title": form.Title}, "My course"), nil
	for _, slug := range form.Lessons {
		if !slices.ContainsFunc(all.Lessons, func(lesson *lesson.Lesson) bool { return lesson.Slug == slug }) {
			return badRequest("there is no published lesson %q", library.SlugOf(slug, ""))
		} else if !slices.Contains(arranged.Lessons, slug) {
			arranged.Lessons = append(arranged.Lessons, slug)
		}
	}
	if arranged.Lessons == nil {
		return s.formOrError(c, badRequest("tick at least one lesson"), "form", nil, func(e views.Edits) error {
			return page(c, http.StatusOK, views.Arrange(s.site(c), arranged, all, e.Problems["form"]))
		})
	}
	id, err := s.Library.Arrange(ctx, arranged)
	if err != nil || wantsPage(c) {
		return seeOther(c, "/teach#courses", err)
	}
	return c.JSON(http.StatusOK, echo.Map{"id": id})
}
