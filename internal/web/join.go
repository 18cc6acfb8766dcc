package web

import (
	"errors"
	"net/http"
	"net/url"
	"slices"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/classroom/lecture"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/words"
	"roundtrip/views"
)

// guess counts a try at a code against the person, never the address: a whole hall shares one.
func (s *Server) guess(c echo.Context, try func() error) error {
	if wait := s.codeTries.Try(ownerOf(c), time.Now()); wait > 0 {
		return tooManyTries(c, wait)
	}
	err := try()
	if err == nil {
		s.codeTries.Forgive(ownerOf(c))
	}
	return err
}

// withCode hands a class to anyone who knows its code. Its own people are not guessing.
func (s *Server) withCode(handle classHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx := c.Request().Context()
		room, err := s.class.Classroom(ctx, c.Param("code"))
		if _, notIn := s.class.Member(ctx, room.Code, ownerOf(c)); notIn != nil && room.Owner != ownerOf(c) {
			err = s.guess(c, func() error { return err })
		}
		if errors.Is(err, class.ErrNoClass) && wantsPage(c) {
			return page(c, http.StatusNotFound, views.JoinByCode(s.site(c), nil, words.Sentence(err.Error())))
		} else if err != nil {
			return err
		}
		return handle(c, room)
	}
}

// asStudent gives a stranger the same answer for every code, so there is nothing to guess here.
func (s *Server) asStudent(handle studentHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		ctx, code := c.Request().Context(), class.TidyCode(c.Param("code"))
		student, err := s.class.Member(ctx, code, ownerOf(c))
		switch {
		case errors.Is(err, class.ErrNoStudent) && wantsPage(c):
			return c.Redirect(http.StatusSeeOther, "/join/"+url.PathEscape(code))
		case errors.Is(err, class.ErrNoStudent):
			return lecture.ErrNotJoined
		case err != nil:
			return err
		}
		room, err := s.class.Classroom(ctx, code)
		if err != nil {
			return err
		}
		return handle(c, room, student)
	}
}

func (s *Server) joinByCode(c echo.Context) error {
	if code := class.TidyCode(c.QueryParam("code")); code != "" {
		return c.Redirect(http.StatusSeeOther, "/join/"+url.PathEscape(code))
	}
	rooms, err := s.class.Classrooms(c.Request().Context(), ownerOf(c))
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.JoinByCode(s.site(c), rooms, ""))
}

func (s *Server) studentPage(c echo.Context, room class.Classroom) error {
	ctx := c.Request().Context()
	student, err := s.class.Member(ctx, room.Code, ownerOf(c))
	if errors.Is(err, class.ErrNoStudent) || (err == nil && student.Name == "") {
		return s.joinPage(c, room, views.Edits{})
	} else if err != nil {
		return err
	}
	book, err := s.gradebook().Book(ctx, room, student)
	if err != nil {
		return err
	}
	p, err := s.presenter(c, room)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.StudentHome(s.site(c), book, p.Show != nil))
}

func (s *Server) joinPage(c echo.Context, room class.Classroom, edits views.Edits) error {
	rooms, err := s.class.Classrooms(c.Request().Context(), ownerOf(c))
	if err != nil {
		return err
	}
	others := slices.DeleteFunc(rooms, func(other class.Classroom) bool { return other.Code == room.Code || other.Owner == ownerOf(c) })
	return page(c, http.StatusOK, views.Join(s.site(c), room, others, edits))
}

func (s *Server) join(c echo.Context, room class.Classroom) error {
	typed, err := bindTexts(c)
	if err != nil {
		return err
	}
	if class.IsInstructor(ownerOf(c)) {
		return echo.NewHTTPError(http.StatusForbidden, "an instructor cannot join as a student; try it in a private window")
	}
	field, enter := "name", s.enrol
	if _, returning := typed["return_code"]; returning {
		field, enter = "return_code", s.comeBack
	}
	err = enter(c, room, typed)
	if errors.Is(err, class.ErrNotOnRoster) {
		field = "roster"
	} else if errors.Is(err, class.ErrWhichOne) {
		field = "id"
	}
	if status, message := explain(err); err != nil && status < http.StatusInternalServerError && wantsPage(c) {
		return s.joinPage(c, room, views.Edits{Typed: typed, Problems: input.Problems{field: words.Sentence(message)}})
	}
	return err
}

// enrol has a page ask once more about a name that the roster lacks, since the grade files would leave that student out.
func (s *Server) enrol(c echo.Context, room class.Classroom, typed map[string]string) error {
	who := class.Applicant{Owner: ownerOf(c), Name: typed["name"], ID: typed["id"], Anyway: typed["anyway"] != "" || !wantsPage(c)}
	var student class.Student
	err := s.guess(c, func() (err error) {
		student, err = s.class.Enrol(c.Request().Context(), room, who, s.assignable(c, room))
		return err
	})
	if err != nil {
		return err
	}
	s.hall.Room(room.Code).Counted.Ring()
	return s.newReturnCode(c, room, student, ownerOf(c), http.StatusCreated)
}

func (s *Server) comeBack(c echo.Context, room class.Classroom, typed map[string]string) error {
	ctx := c.Request().Context()
	var to class.Return
	err := s.guess(c, func() (err error) { to, err = s.class.Returning(ctx, room.Code, typed["return_code"]); return err })
	if err != nil {
		return err
	}
	cookie, err := s.class.ComeBack(ctx, room.Code, to, class.Browser{Owner: ownerOf(c), Shared: typed["shared"] == "true"}, s.assignable(c, room))
	if err == nil && cookie != "" {
		replaceCookie(c, cookie)
	}
	if err != nil || wantsPage(c) {
		return seeOther(c, "/join/"+room.Code, err)
	}
	return c.JSON(http.StatusCreated, echo.Map{"id": to.ID, "name": to.Name})
}

func (s *Server) notMe(c echo.Context, room class.Classroom, student class.Student) error {
	if room.Closed {
		return echo.NewHTTPError(http.StatusForbidden, "joining is closed, so ask your instructor to change your name")
	}
	return seeOther(c, "/join/"+room.Code, s.gradebook().GiveUpName(c.Request().Context(), room, student))
}
