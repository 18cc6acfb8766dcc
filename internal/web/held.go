package web

import "github.com/labstack/echo/v4"

// The server keeps only the hash of a secret that it hands out. The browser holds the secret itself for a few minutes,
// so that a reload of its page does not make another, which would cancel the first.
const (
	heldCookie  = "roundtrip_held"
	heldSeconds = 600
)

// ShowSecret sends a browser on to the page that shows a new secret.
func ShowSecret(c echo.Context, path, secret string) error {
	SendCookie(c, heldCookie, secret, path, heldSeconds)
	return Redirect(c, path)
}

// HeldSecret gives that page the secret, or "". The page checks that it is still in use, and is the asker's.
func HeldSecret(c echo.Context) string {
	if cookie, err := c.Cookie(heldCookie); err == nil {
		return cookie.Value
	}
	return ""
}
