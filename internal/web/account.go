package web

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"math"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/words"
	"roundtrip/views"
)

// instructorsOnly answers a browser with the way in.
func (s *Server) instructorsOnly(next echo.HandlerFunc) echo.HandlerFunc {
	return s.identify(func(c echo.Context) error {
		switch {
		case class.IsInstructor(ownerOf(c)):
			return next(c)
		case wantsPage(c):
			return page(c, http.StatusForbidden, views.SignIn(s.site(c), views.Edits{}))
		default:
			return echo.NewHTTPError(http.StatusForbidden, "this is for instructors; sign in, or send the bearer token")
		}
	})
}

// SignInPath is what serve prints. Until the first instructor has a password it is a link that signs one browser in, once.
func (s *Server) SignInPath() string {
	if code := s.signInCode.Load(); code != nil {
		return "/sign-in/" + *code
	}
	return "/sign-in"
}

func (s *Server) signInByLink(c echo.Context) error {
	code := s.signInCode.Load()
	if code == nil || !sameSecret(c.Param("code"), *code) || !s.signInCode.CompareAndSwap(code, nil) {
		return echo.NewHTTPError(http.StatusForbidden, "this sign-in link has been used or is out of date; sign in with your password, or run: roundtrip sign-in")
	}
	return s.admit(c, class.FirstInstructor, "/account")
}

// admit gives a browser a fresh cookie, so that one planted beforehand gains nothing.
func (s *Server) admit(c echo.Context, owner, onward string) error {
	ctx, cookie := c.Request().Context(), rand.Text()
	name, err := s.class.InstructorName(ctx, owner)
	// What someone did before they first signed in comes along. Later the browser may well have been a student's.
	if err == nil && name == "" && !class.IsInstructor(ownerOf(c)) {
		err = s.class.Merge(ctx, ownerOf(c), owner)
	}
	if err = errors.Join(err, s.class.SignOut(ctx, cookieOf(c)), s.class.SignIn(ctx, cookie, owner)); err != nil {
		return err
	}
	replaceCookie(c, cookie)
	return c.Redirect(http.StatusSeeOther, onward)
}

func (s *Server) signInPage(c echo.Context) error {
	return page(c, http.StatusOK, views.SignIn(s.site(c), views.Edits{}))
}

func tooManyTries(c echo.Context, wait time.Duration) error {
	c.Response().Header().Set(echo.HeaderRetryAfter, fmt.Sprint(math.Ceil(wait.Seconds())))
	return echo.NewHTTPError(http.StatusTooManyRequests, "there have been too many wrong tries; wait "+words.Count(int(math.Ceil(wait.Minutes())), "minute"))
}

func (s *Server) verify(c echo.Context, name, password string) (string, error) {
	key := words.Clip(class.Folded(name), 400)
	if wait := s.passwordTries.Try(key, time.Now()); wait > 0 {
		return "", tooManyTries(c, wait)
	}
	owner, err := s.class.Verify(c.Request().Context(), name, password)
	if err == nil {
		s.passwordTries.Forgive(key)
	}
	return owner, err
}

// formOrError shows a browser its form again with the cause beside a field, and gives a program the error.
func (s *Server) formOrError(c echo.Context, err error, field string, typed map[string]string, show func(views.Edits) error) error {
	edits := views.Edits{Typed: typed, Problems: input.Problems{}}
	if !wantsPage(c) || noteProblem(edits.Problems, err, field) != nil {
		return err
	}
	return show(edits)
}

func (s *Server) signIn(c echo.Context) error {
	typed, err := bindTexts(c)
	if err != nil {
		return err
	}
	owner, err := s.verify(c, typed["name"], typed["password"])
	if err != nil {
		return s.formOrError(c, err, "password", typed, func(e views.Edits) error { return page(c, http.StatusOK, views.SignIn(s.site(c), e)) })
	}
	return s.admit(c, owner, "/teach")
}

// signOut also serves a student on a shared computer, whose record stays for their other browsers and their link.
func (s *Server) signOut(c echo.Context) error {
	if err := s.class.SignOut(c.Request().Context(), cookieOf(c)); err != nil {
		return err
	}
	replaceCookie(c, rand.Text())
	return c.Redirect(http.StatusSeeOther, "/")
}

func (s *Server) accountPage(c echo.Context) error { return s.showAccount(c, views.Edits{}, "") }

func (s *Server) showAccount(c echo.Context, edits views.Edits, invitation string) error {
	colleagues, err := s.class.Instructors(c.Request().Context())
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Account(s.site(c), ownerOf(c), colleagues, edits, invitation))
}

func (s *Server) setPassword(c echo.Context) error {
	typed, err := bindTexts(c)
	ctx := c.Request().Context()
	name, nameErr := s.class.InstructorName(ctx, ownerOf(c))
	if err = cmp.Or(err, nameErr); err == nil && name != "" {
		_, err = s.verify(c, name, typed["current"])
	}
	if err == nil {
		err = s.class.SetPassword(ctx, ownerOf(c), typed["name"], typed["password"], "")
	}
	if err != nil {
		return s.formOrError(c, err, "current", typed, func(e views.Edits) error { return s.showAccount(c, e, "") })
	}
	s.closePrintedLink(ownerOf(c))
	return s.admit(c, ownerOf(c), "/teach")
}

func (s *Server) closePrintedLink(owner string) {
	if owner == class.FirstInstructor {
		s.signInCode.Store(nil)
	}
}

func (s *Server) invite(c echo.Context) error {
	secret, err := s.class.Invite(c.Request().Context(), "")
	if err != nil {
		return err
	}
	link := s.publicURL(c) + "/invite/" + secret
	if wantsPage(c) {
		return s.showAccount(c, views.Edits{}, link)
	}
	return c.JSON(http.StatusCreated, echo.Map{"link": link})
}

func (s *Server) publicURL(c echo.Context) string { return c.Scheme() + "://" + c.Request().Host }

// acceptInvitation uses the link up only with the form, since mail programs open links to preview them.
func (s *Server) acceptInvitation(c echo.Context) error {
	ctx := c.Request().Context()
	owner, err := s.class.Invited(ctx, c.Param("secret"))
	if err != nil {
		return err
	}
	name, err := s.class.InstructorName(ctx, owner)
	show := func(e views.Edits) error { return page(c, http.StatusOK, views.Invitation(s.site(c), name, e)) }
	if err != nil || c.Request().Method != http.MethodPost {
		return cmp.Or(err, show(views.Edits{}))
	}
	typed, err := bindTexts(c)
	if err == nil {
		err = s.class.SetPassword(ctx, owner, typed["name"], typed["password"], c.Param("secret"))
	}
	if err != nil {
		return s.formOrError(c, err, "password", typed, show)
	}
	s.closePrintedLink(owner)
	return s.admit(c, owner, "/teach")
}

func (s *Server) dismiss(c echo.Context) error {
	typed, err := bindTexts(c)
	switch {
	case err != nil:
		return err
	case ownerOf(c) != class.FirstInstructor || typed["owner"] == class.FirstInstructor:
		return echo.NewHTTPError(http.StatusForbidden, "only the first instructor can take a colleague's access away")
	}
	return seeOther(c, "/account", s.class.Dismiss(c.Request().Context(), typed["owner"]))
}
