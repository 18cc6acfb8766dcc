package web

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/views"
)

// The server keeps only a return code's hash. The browser holds the code itself for a few minutes,
// so that its page can be reloaded without making another, which would cancel the one in the student's screenshot.
const (
	returnCookie        = "roundtrip_return"
	returnCookieSeconds = 600
)

func (s *Server) newReturnCode(c echo.Context, room class.Classroom, student class.Student, owner string, status int) error {
	code, err := s.class.NewReturnCode(c.Request().Context(), student, owner)
	if err != nil {
		return err
	}
	if !wantsPage(c) {
		return c.JSON(status, echo.Map{"id": student.ID, "name": student.Name, "return_code": code})
	}
	path := "/join/" + room.Code + "/return-code"
	sendCookie(c, returnCookie, code, path, returnCookieSeconds)
	return c.Redirect(http.StatusSeeOther, path)
}

func (s *Server) ownReturnCode(c echo.Context, room class.Classroom, student class.Student) error {
	return s.newReturnCode(c, room, student, ownerOf(c), http.StatusOK)
}

// returnCodePage shows a code only to whoever made it, and not to the next person at a shared computer.
func (s *Server) returnCodePage(c echo.Context, room class.Classroom) error {
	if held, err := c.Cookie(returnCookie); err == nil {
		to, err := s.class.Returning(c.Request().Context(), room.Code, held.Value)
		if err != nil && !errors.Is(err, class.ErrWrongReturn) {
			return err
		}
		if err == nil && to.MadeBy(ownerOf(c), room) {
			return page(c, http.StatusOK, views.ReturnCode(s.site(c), room, to.Student, held.Value))
		}
	}
	if ownerOf(c) == room.Owner {
		return c.Redirect(http.StatusSeeOther, views.ClassPath(room, ""))
	}
	return c.Redirect(http.StatusSeeOther, "/join/"+room.Code)
}
