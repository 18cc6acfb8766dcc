package web

import (
	"crypto/rand"
	"crypto/subtle"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
)

const (
	cookieName   = "roundtrip_visitor"
	cookieAge    = 400 * 24 * 60 * 60 // the longest that browsers allow
	cookieLength = 26                 // of rand.Text
	ownerKey     = "owner"
)

// identify works out who is asking. It stores nothing: a visitor exists only as a cookie until they act.
func (s *Server) identify(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		if token, bearer := strings.CutPrefix(c.Request().Header.Get(echo.HeaderAuthorization), "Bearer "); bearer {
			if s.InstructorToken == "" || !sameSecret(token, s.InstructorToken) {
				return echo.NewHTTPError(http.StatusUnauthorized, "that bearer token is not this server's ROUNDTRIP_INSTRUCTOR_TOKEN")
			}
			c.Set(ownerKey, class.FirstInstructor)
			return next(c)
		}
		cookie := cookieOf(c)
		if cookie == "" {
			cookie = rand.Text()
			setCookie(c, cookie)
			c.Set(ownerKey, class.Newcomer(cookie))
			return next(c)
		}
		if c.Request().Method == http.MethodPost {
			setCookie(c, cookie)
		}
		owner, err := s.class.Owner(c.Request().Context(), cookie)
		if err != nil {
			return err
		}
		c.Set(ownerKey, owner)
		return next(c)
	}
}

func ownerOf(c echo.Context) string {
	owner, _ := c.Get(ownerKey).(string)
	return owner
}

func cookieOf(c echo.Context) string {
	if cookie, err := c.Cookie(cookieName); err == nil && len(cookie.Value) >= cookieLength {
		return cookie.Value
	}
	return ""
}

func setCookie(c echo.Context, value string) { sendCookie(c, cookieName, value, "/", cookieAge) }

// sendCookie gives every cookie of ours the same protection.
func sendCookie(c echo.Context, name, value, path string, seconds int) {
	c.SetCookie(&http.Cookie{Name: name, Value: value, Path: path, MaxAge: seconds, HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: c.Scheme() == "https"})
}

// replaceCookie also withdraws the cookie that identify has just renewed.
func replaceCookie(c echo.Context, value string) {
	c.Response().Header().Del(echo.HeaderSetCookie)
	setCookie(c, value)
}

func sameSecret(a, b string) bool {
	return subtle.ConstantTimeCompare([]byte(a), []byte(b)) == 1
}
