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

func newReturnCode(
	c echo.Context, classes *store.Classes, room classroom.Class, student classroom.Student, owner string, status int,
) error {
	code, err := classes.NewReturnCode(web.Context(c), student, owner)
	if err != nil {
		return err
	}
	if !web.WantsPage(c) {
		return c.JSON(status, echo.Map{"id": student.ID, "name": student.Name, "return_code": code})
	}
	return web.ShowSecret(c, "/join/"+room.Code+"/return-code", code)
}

func (h Joining) ownReturnCode(c echo.Context, room classroom.Class, student classroom.Student) error {
	return newReturnCode(c, h.Classes, room, student, web.Owner(c), http.StatusOK)
}

// returnCodePage shows a code only to whoever made it, and not to the next person at a shared computer.
func (h Joining) returnCodePage(c echo.Context, room classroom.Class) error {
	if held := web.HeldSecret(c); held != "" {
		to, err := h.Classes.Returning(web.Context(c), room.Code, held)
		if err != nil && !errors.Is(err, classroom.ErrWrongReturn) {
			return err
		}
		if err == nil && to.MadeBy(web.Owner(c), room) {
			return web.Show(c, classview.ReturnCode(web.Site(c), room, to.Student, held))
		}
	}
	if web.Owner(c) == room.Owner {
		return web.Redirect(c, classview.ClassPath(room, ""))
	}
	return web.Redirect(c, "/join/"+room.Code)
}
