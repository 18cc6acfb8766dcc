package web

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/authoring/library"
	"roundtrip/internal/class"
	"roundtrip/internal/classroom/grades"
	"roundtrip/internal/classroom/roster"
	"roundtrip/internal/lesson"
	"roundtrip/views"
)

func (s *Server) routeClasses(e *echo.Echo, get getter) {
	get("/join", s.joinByCode, s.identify)
	get("/join/:code", s.withCode(s.studentPage), s.identify)
	get("/join/:code/test", s.withCode(s.testPage), s.identify)
	get("/join/:code/return-code", s.withCode(s.returnCodePage), s.identify)
	get("/join/:code/live", s.asStudent(s.followPage), s.identify)
	e.POST("/api/classes/:code/join", s.withCode(s.join), s.identify)
	e.POST("/api/classes/:code/return-code", s.asStudent(s.ownReturnCode), s.identify)
	e.POST("/api/classes/:code/not-me", s.asStudent(s.notMe), s.identify)
	e.POST("/api/classes/:code/vote", s.vote, s.identify)
	e.GET("/ws/classes/:code", s.asStudent(s.followSocket), s.identify)
	e.GET("/ws/classes/:code/test", s.withCode(s.testSocket), s.identify)

	see := func(path string, handle classHandler) { get(path, s.withClass(handle), s.instructorsOnly) }
	do := func(path string, handle classHandler) { e.POST(path, s.withClass(handle), s.instructorsOnly) }
	e.POST("/api/classes", s.openClass, s.instructorsOnly)
	see("/teach/classes/:code", s.studentsPage)
	see("/teach/classes/:code/students/:student", s.withStudent(s.oneStudentPage))
	see("/teach/classes/:code/work", s.workPage)
	see("/teach/classes/:code/lectures", s.lecturesPage)
	see("/teach/classes/:code/understood", s.understoodPage)
	see("/teach/classes/:code/grades", s.gradesPage)
	see("/teach/classes/:code/log", s.logPage)
	see("/teach/classes/:code/settings", s.settingsPage)
	see("/teach/classes/:code/present", s.presenterPage(views.Console))
	see("/teach/classes/:code/projector", s.presenterPage(views.Projector))
	see("/api/classes/:code/news", s.studentsNews)
	see("/api/classes/:code/grades.csv", s.gradesFile)
	do("/api/classes/:code/settings", s.changeSettings)
	do("/api/classes/:code/roster", s.uploadRoster)
	do("/api/classes/:code/work", s.assign)
	do("/api/classes/:code/students/:student", s.withStudent(s.changeStudent))
	do("/api/classes/:code/present", s.present)
	do("/api/classes/:code/delete", s.deleteClass)
	e.GET("/ws/classes/:code/presenter", s.withClass(s.presenterSocket), s.instructorsOnly)
	get("/teach/lectures/:lecture", s.lecturePage, s.instructorsOnly)
	e.POST("/teach/lectures/:lecture", s.saveLecture, s.instructorsOnly)
}

type classHandler func(echo.Context, class.Classroom) error

// withClass hands over the class in the address, if it is the asker's.
func (s *Server) withClass(handle classHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		room, err := s.class.Classroom(c.Request().Context(), c.Param("code"))
		if err == nil && room.Owner != ownerOf(c) {
			err = class.ErrNoClass
		}
		if err != nil {
			return err
		}
		return handle(c, room)
	}
}

func (s *Server) openClass(c echo.Context) error {
	var form struct {
		Name string `json:"name" form:"name"`
		Zone string `json:"zone" form:"zone"`
	}
	var upload rosterUpload
	var err error
	if strings.HasPrefix(c.Request().Header.Get(echo.HeaderContentType), echo.MIMEMultipartForm) {
		upload, err = uploadedRoster(c)
		form.Name, form.Zone = c.FormValue("name"), c.FormValue("zone")
	} else {
		err = bind(c, &form)
	}
	name, badName := class.CheckName(form.Name)
	if err = cmp.Or(err, badName, checkZone(form.Zone)); err != nil {
		return err
	}
	var entries []roster.Entry
	if upload.data != nil && upload.preview {
		return s.previewRoster(c, upload, name, map[string]string{"name": name, "zone": form.Zone})
	} else if upload.data != nil {
		if entries, err = roster.Read(upload.data, upload.encoding); err != nil {
			return err
		}
	}
	room, err := s.class.Open(c.Request().Context(), ownerOf(c), name, cmp.Or(form.Zone, "UTC"))
	if err == nil {
		_, err = s.class.TakeRoster(c.Request().Context(), room.Code, entries)
	}
	if err != nil || wantsPage(c) {
		return seeOther(c, views.ClassPath(room, ""), err)
	}
	return c.JSON(http.StatusCreated, echo.Map{"code": room.Code})
}

func checkZone(name string) error {
	if _, err := time.LoadLocation(name); err != nil || name == "Local" {
		return badRequest("%.60q is not a time zone; write it like Europe/Berlin or America/New_York", name)
	}
	return nil
}

func (s *Server) settingsPage(c echo.Context, room class.Classroom) error {
	return page(c, http.StatusOK, views.ClassSettings(s.site(c), room, s.Runner.Models.Offers(room.Owner)))
}

// changeSettings changes just those that are given.
func (s *Server) changeSettings(c echo.Context, room class.Classroom) (err error) {
	var form struct {
		Name        *string `json:"name" form:"name"`
		Zone        *string `json:"zone" form:"zone"`
		Closed      *bool   `json:"closed" form:"closed"`
		TokensEach  *int    `json:"tokens_each" form:"tokens_each"`
		TokensTotal *int    `json:"tokens_total" form:"tokens_total"`
	}
	if err := bind(c, &form); err != nil {
		return err
	}
	name, err := class.CheckName(*cmp.Or(form.Name, &room.Name))
	zone, each, total := cmp.Or(*cmp.Or(form.Zone, &room.Zone), "UTC"), *cmp.Or(form.TokensEach, &room.TokensEach), *cmp.Or(form.TokensTotal, &room.TokensTotal)
	if each < 0 || total < 0 || (each == 0) != (total == 0) {
		err = badRequest("a budget needs both a share for each student and a cap for the class; set both to 0 for none")
	}
	if err = cmp.Or(err, checkZone(zone)); err != nil {
		return err
	}
	return seeOther(c, views.ClassPath(room, ""), s.class.Change(c.Request().Context(), room.Code, func(r *class.Classroom) {
		r.Name, r.Zone, r.TokensEach, r.TokensTotal, r.Closed = name, zone, each, total, *cmp.Or(form.Closed, &r.Closed)
	}))
}

func (s *Server) deleteClass(c echo.Context, room class.Classroom) error {
	ctx := c.Request().Context()
	if err := s.move(c, room, func(p *presenter) error { return p.End(ctx) }); err != nil {
		return err
	}
	err := s.class.Disband(ctx, room.Code)
	s.hall.Room(room.Code).Reshuffle.Ring()
	return seeOther(c, "/teach", err)
}

// lessonsOf gives what a class's instructor may open.
func (s *Server) lessonsOf(c echo.Context, room class.Classroom) *lesson.Course {
	return s.Library.CourseFor(c.Request().Context(), library.Viewer{Owner: room.Owner})
}

// assignable gives what a class's students may open, which leaves private lessons out.
func (s *Server) assignable(c echo.Context, room class.Classroom) *lesson.Course {
	return s.Library.CourseFor(c.Request().Context(), library.Viewer{Owner: "a student", Teachers: []string{room.Owner}})
}

func (s *Server) gradebook() grades.Gradebook { return grades.Gradebook{Class: s.class} }
