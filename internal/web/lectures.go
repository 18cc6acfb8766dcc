package web

import (
	"cmp"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/classroom/lecture"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/words"
	"roundtrip/views"
)

func (s *Server) lecturesPage(c echo.Context, room class.Classroom) error {
	p, err := s.presenter(c, room)
	if err != nil {
		return err
	}
	all, err := p.List(c.Request().Context(), room.Owner)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.ClassLectures(s.site(c), room, all, p.Show))
}

func (s *Server) ownLecture(c echo.Context) (lecture.Lecture, error) {
	if c.Param("lecture") == "new" {
		return lecture.Lecture{Items: []lecture.Item{{}}}, nil
	}
	return s.lectures().Find(c.Request().Context(), ownerOf(c), c.Param("lecture"))
}

func (s *Server) lecturePage(c echo.Context) error {
	own, err := s.ownLecture(c)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.LectureForm(s.site(c), own, s.everyLesson(c), "", false))
}

// typedLecture reads the form, in which each part has every field, so the lists run in step.
func typedLecture(c echo.Context) (typed lecture.Lecture, action string, err error) {
	if isJSON(c) {
		err = bind(c, &typed)
		return typed, "", err
	}
	form, err := c.FormParams()
	typed.Title, typed.Homework, action = form.Get("name"), form["homework"], form.Get("do")
	for i, shows := range form["shows"] {
		field := func(name string) string {
			if i >= len(form[name]) {
				return ""
			}
			return strings.TrimSpace(input.Tidy(form[name][i]))
		}
		item := lecture.Item{Title: field("title"), Text: field("text"), Options: field("options"), Notes: field("notes")}
		item.Scenario, item.Vote, _ = strings.Cut(shows, "#")
		item.Minutes, _ = strconv.Atoi(field("minutes")) // none is fine
		if !slices.Contains(form["drop"], field("part")) && (item != lecture.Item{} || action == "add") {
			typed.Items = append(typed.Items, item)
		}
	}
	return typed, action, err
}

func (s *Server) saveLecture(c echo.Context) error {
	ctx, lessons := c.Request().Context(), s.everyLesson(c)
	own, err := s.ownLecture(c)
	if err != nil {
		return err
	}
	typed, action, err := typedLecture(c)
	typed.ID, typed.Title = own.ID, cmp.Or(words.Line(typed.Title, 120), "My lecture")
	switch {
	case err != nil:
		return err
	case action == "delete":
		return seeOther(c, "/teach#classes", s.lectures().Delete(ctx, own.ID))
	case action == "add":
		typed.Items = append(typed.Items, lecture.Item{})
		return page(c, http.StatusOK, views.LectureForm(s.site(c), typed, lessons, "", true))
	}
	if err := typed.Check(lessons); err != nil && wantsPage(c) {
		return page(c, http.StatusOK, views.LectureForm(s.site(c), typed, lessons, words.Sentence(err.Error()), false))
	} else if err != nil {
		return err
	}
	id, err := s.lectures().Save(ctx, ownerOf(c), typed)
	if err != nil || wantsPage(c) {
		return seeOther(c, "/teach#lectures", err)
	}
	return c.JSON(http.StatusOK, echo.Map{"id": id})
}
