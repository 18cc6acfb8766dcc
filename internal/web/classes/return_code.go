package classes

import (
	"errors"
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/store"
	"roundtrip/internal/web"
	classview "roundtrip/views/classes"
)

// The server keeps only a return code's hash. The browser holds the code itself for a few minutes,
// so that its page can be reloaded without making another, which would cancel the one in the student's screenshot.
const (
	returnCookie        = "roundtrip_return"
	returnCookieSeconds = 600
)

func newReturnCode(c echo.Context, classes *store.Classes, room classroom.Class, student classroom.Student, owner string, status int) error {
	code, err := classes.NewReturnCode(web.Context(c), student, owner)
	if err != nil {
		return err
	}
	if !web.WantsPage(c) {
		return c.JSON(status, echo.Map{"id": student.ID, "name": student.Name, "return_code": code})
	}
	path := "/join/" + room.Code + "/return-code"
	web.SendCookie(c, returnCookie, code, path, returnCookieSeconds)
	return web.Redirect(c, path)
}

func (h Joining) ownReturnCode(c echo.Context, room classroom.Class, student classroom.Student) error {
	return newReturnCode(c, h.Classes, room, student, web.Owner(c), http.StatusOK)
}

// returnCodePage shows a code only to whoever made it, and not to the next person at a shared computer.
func (h Joining) returnCodePage(c echo.Context, room classroom.Class) error {
	if held, err := c.Cookie(returnCookie); err == nil {
		to, err := h.Classes.Returning(web.Context(c), room.Code, held.Value)
		if err != nil && !errors.Is(err, classroom.ErrWrongReturn) {
			return err
		}
		if err == nil && to.MadeBy(web.Owner(c), room) {
			return web.Show(c, classview.ReturnCode(web.Site(c), room, to.Student, held.Value))
		}
	}
	if web.Owner(c) == room.Owner {
		return web.Redirect(c, classview.ClassPath(room, ""))
	}
	return web.Redirect(c, "/join/"+room.Code)
}
