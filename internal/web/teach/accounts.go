package teach

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/account"
	"roundtrip/internal/web"
	teachview "roundtrip/views/teach"
	"roundtrip/views/ui"
)

// Accounts signs instructors in and out, and serves their colleagues.
type Accounts struct {
	People *account.People
	SignIn *account.SignIn
}

// Routes lists them.
func (h Accounts) Routes() []web.Route {
	return []web.Route{
		web.Page("/sign-in", web.Visitors, func(c echo.Context) error { return showSignIn(c, ui.Edits{}) }),
		web.Change("/sign-in", web.Visitors, web.Light, h.signIn),
		web.Link("/sign-in/:code", web.Visitors, h.signInByLink),
		web.Change("/sign-out", web.Visitors, web.Light, h.signOut),
		web.Change("/forget", web.Visitors, web.Light, h.signOut),
		web.Page("/invite/:secret", web.Visitors, func(c echo.Context) error { return h.showInvitation(c, ui.Edits{}) }),
		web.Change("/invite/:secret", web.Visitors, web.Light, h.acceptInvitation),
		web.Page("/account", web.Instructors, func(c echo.Context) error { return h.showAccount(c, ui.Edits{}) }),
		web.Change("/account", web.Instructors, web.Light, h.setPassword),
		web.Change("/account/invite", web.Instructors, web.Light, h.invite),
		web.Change("/account/dismiss", web.Instructors, web.Light, h.dismiss),
	}
}

func goOnAs(c echo.Context, cookie, path string) error {
	web.ReplaceCookie(c, cookie)
	return web.Redirect(c, path)
}

func showSignIn(c echo.Context, edits ui.Edits) error {
	return web.Show(c, teachview.SignIn(web.Site(c), edits))
}

func (h Accounts) signIn(c echo.Context) error {
	typed, err := web.BindTexts(c)
	if err != nil {
		return err
	}
	cookie, err := h.SignIn.ByPassword(web.Context(c), web.Browser(c), typed["name"], typed["password"])
	if err != nil {
		return web.FormOrError(c, err, "password", typed, func(edits ui.Edits) error { return showSignIn(c, edits) })
	}
	return goOnAs(c, cookie, "/teach")
}

func (h Accounts) signInByLink(c echo.Context) error {
	cookie, err := h.SignIn.ByPrintedCode(web.Context(c), web.Browser(c), c.Param("code"))
	if err != nil {
		return err
	}
	return goOnAs(c, cookie, "/account")
}

// signOut also serves a student on a shared computer, whose record stays for their other browsers and their link.
func (h Accounts) signOut(c echo.Context) error {
	if err := h.People.SignOut(web.Context(c), web.Browser(c).Cookie); err != nil {
		return err
	}
	cookie, _ := account.Newcomer()
	return goOnAs(c, cookie, "/")
}

func (h Accounts) showAccount(c echo.Context, edits ui.Edits) error {
	all, err := h.People.Instructors(web.Context(c))
	if err != nil {
		return err
	}
	var colleagues []teachview.Colleague
	for _, one := range all {
		colleagues = append(colleagues, teachview.Colleague(one))
	}
	invitation, held := "", web.HeldSecret(c)
	if _, err := h.People.Invited(web.Context(c), held); err == nil {
		invitation = web.Origin(c) + "/invite/" + held
	}
	isFirst := web.Asker(c) == account.FirstInstructor()
	return web.Show(c, teachview.Account(web.Site(c), web.Owner(c), isFirst, colleagues, edits, invitation))
}

func (h Accounts) setPassword(c echo.Context) error {
	typed, err := web.BindTexts(c)
	if err != nil {
		return err
	}
	cookie, err := h.SignIn.ChangePassword(web.Context(c), web.Browser(c), typed["current"], typed["name"], typed["password"])
	if err != nil {
		return web.FormOrError(c, err, "current", typed, func(edits ui.Edits) error { return h.showAccount(c, edits) })
	}
	return goOnAs(c, cookie, "/teach")
}

func (h Accounts) invite(c echo.Context) error {
	secret, err := h.People.Invite(web.Context(c), "")
	if err != nil {
		return err
	}
	if web.WantsPage(c) {
		return web.ShowSecret(c, "/account", secret)
	}
	return c.JSON(http.StatusCreated, echo.Map{"link": web.Origin(c) + "/invite/" + secret})
}

// showInvitation leaves the link as it is, since mail programs open links to preview them.
func (h Accounts) showInvitation(c echo.Context, edits ui.Edits) error {
	owner, err := h.People.Invited(web.Context(c), c.Param("secret"))
	if err != nil {
		return err
	}
	name, err := h.People.InstructorName(web.Context(c), owner)
	if err != nil {
		return err
	}
	return web.Show(c, teachview.Invitation(web.Site(c), name, edits))
}

func (h Accounts) acceptInvitation(c echo.Context) error {
	typed, err := web.BindTexts(c)
	if err != nil {
		return err
	}
	cookie, err := h.SignIn.ByInvitation(web.Context(c), web.Browser(c), c.Param("secret"), typed["name"], typed["password"])
	if err != nil {
		return web.FormOrError(c, err, "password", typed, func(edits ui.Edits) error { return h.showInvitation(c, edits) })
	}
	return goOnAs(c, cookie, "/teach")
}

func (h Accounts) dismiss(c echo.Context) error {
	typed, err := web.BindTexts(c)
	if err != nil {
		return err
	}
	return web.Done(c, "/account", h.People.Dismiss(web.Context(c), web.Asker(c), typed["owner"]))
}
