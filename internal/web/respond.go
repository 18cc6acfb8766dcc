package web

import (
	"context"
	"mime"
	"net/http"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"
)

// HTML renders a component.
func HTML(ctx context.Context, component templ.Component) (string, error) {
	var out strings.Builder
	err := component.Render(ctx, &out)
	return out.String(), err
}

// Render answers with a page, and sends nothing if it cannot be drawn whole.
func Render(c echo.Context, status int, component templ.Component) error {
	rendered, err := HTML(Context(c), component)
	if err != nil {
		return err
	}
	return c.HTML(status, rendered)
}

// Show answers with a page that has worked. A form with problems is one of those.
func Show(c echo.Context, component templ.Component) error {
	return Render(c, http.StatusOK, component)
}

// Fragment answers with JSON, and in it the HTML that a page shows for it.
func Fragment(c echo.Context, fields echo.Map, fragment templ.Component) (err error) {
	if fields["html"], err = HTML(Context(c), fragment); err != nil {
		return err
	}
	return c.JSON(http.StatusOK, fields)
}

// WantsPage tells a browser's own navigation, such as a plain form, from a script's request.
func WantsPage(c echo.Context) bool {
	return strings.Contains(c.Request().Header.Get(echo.HeaderAccept), "text/html")
}

// Redirect sends a browser on to a page.
func Redirect(c echo.Context, path string) error { return c.Redirect(http.StatusSeeOther, path) }

// Done ends an action: a browser goes on to a page, and a program just hears that it worked.
func Done(c echo.Context, path string, err error) error {
	return Answer(c, path, http.StatusOK, echo.Map{}, err)
}

// Answer ends an action: a browser goes on to a page, and a program gets JSON.
func Answer(c echo.Context, path string, status int, body any, err error) error {
	switch {
	case err != nil:
		return err
	case WantsPage(c):
		return Redirect(c, path)
	default:
		return c.JSON(status, body)
	}
}

// NameFile says what to call the answer when it is saved. The disposition is "attachment" or "inline".
func NameFile(c echo.Context, disposition, name string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType(disposition, map[string]string{"filename": name}))
}

// KeepForBack lets a browser hold on to a form, so that Back finds what was typed.
func KeepForBack(c echo.Context) {
	c.Response().Header().Set(echo.HeaderCacheControl, "private, no-cache")
}
