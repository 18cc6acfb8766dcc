package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/classroom/grades"
	"roundtrip/views"
)

func (s *Server) studentsPage(c echo.Context, room class.Classroom) error {
	students, err := s.class.Students(c.Request().Context(), room.Code)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.ClassStudents(s.site(c), room, students, s.reach(c, room), c.QueryParams().Has("roster")))
}

// studentsNews is the part of the page that changes as students join.
func (s *Server) studentsNews(c echo.Context, room class.Classroom) error {
	students, err := s.class.Students(c.Request().Context(), room.Code)
	if err != nil {
		return err
	}
	return withFragment(c, echo.Map{}, views.StudentList(room, students))
}

type studentHandler func(echo.Context, class.Classroom, class.Student) error

func (s *Server) withStudent(handle studentHandler) classHandler {
	return func(c echo.Context, room class.Classroom) error {
		student, err := s.class.Student(c.Request().Context(), room.Code, c.Param("student"))
		if err != nil {
			return err
		}
		return handle(c, room, student)
	}
}

func (s *Server) oneStudentPage(c echo.Context, room class.Classroom, student class.Student) error {
	book, err := s.gradebook().Book(c.Request().Context(), room, student)
	if err != nil {
		return err
	}
	others, err := s.class.Students(c.Request().Context(), room.Code)
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.ClassStudent(s.site(c), book, others))
}

func (s *Server) changeStudent(c echo.Context, room class.Classroom, student class.Student) error {
	typed, err := bindTexts(c)
	if err != nil {
		return err
	}
	ctx, list, own := c.Request().Context(), views.ClassPath(room, "")+"#students", views.StudentPath(room, student)
	proposal := views.Proposal{Room: room, Typed: typed, From: own, Onward: list}
	switch typed["do"] {
	case "rename":
		return seeOther(c, own, s.class.Rename(ctx, room.Code, student, typed["name"]))
	case "return-code":
		return s.newReturnCode(c, room, student, "", http.StatusOK)
	case "extend":
		proposal.Onward = own
		proposal.Plan, err = s.gradebook().PlanExtension(ctx, room, student, typed["lesson"], typed["due"])
	case "unclaim":
		proposal.Plan, err = s.gradebook().PlanUnclaim(ctx, room, student)
	case "merge":
		defer s.hall.Room(room.Code).Reshuffle.Ring()
		proposal.Plan, err = s.gradebook().PlanMerge(ctx, room, student, typed["into"])
	case "remove":
		defer s.hall.Room(room.Code).Reshuffle.Ring()
		proposal.Plan = grades.PlanRemoval(room, student)
	default:
		return badRequest(`"do" is one of rename, extend, return-code, unclaim, merge and remove`)
	}
	if err != nil {
		return err
	}
	return s.propose(c, proposal)
}
