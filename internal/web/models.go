package web

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/platform/words"
	"roundtrip/views"
)

func (s *Server) modelsPage(c echo.Context) error {
	return s.showModels(c, views.Outcome{})
}

func (s *Server) showModels(c echo.Context, outcome views.Outcome) error {
	balance, err := s.Runner.Models.Balance(c.Request().Context(), ownerOf(c))
	if err != nil {
		return err
	}
	return page(c, http.StatusOK, views.Models(s.site(c), s.Runner.Models.Offers(ownerOf(c)), balance, s.serversFor(c), outcome))
}

func (s *Server) serversFor(c echo.Context) []string {
	return s.Runner.Servers.Names(class.IsInstructor(ownerOf(c)))
}

// changeModel takes the Models page's forms: hold a key, forget it, or just test. A new key is tested at once.
func (s *Server) changeModel(c echo.Context) error {
	outcome := views.Outcome{Provider: c.Param("provider")}
	var err error
	if action := c.FormValue("action"); action != "test" {
		err = s.Runner.Models.HoldKey(ownerOf(c), outcome.Provider, c.FormValue("key"))
		if err == nil && action == "forget" {
			return c.Redirect(http.StatusSeeOther, "/models")
		}
	}
	if err == nil {
		outcome.Models, err = s.Runner.Models.List(c.Request().Context(), ownerOf(c), outcome.Provider)
	}
	if err != nil {
		outcome.Failure = words.Sentence(err.Error())
	}
	return s.showModels(c, outcome)
}

func (s *Server) listModels(c echo.Context) error {
	ids, err := s.Runner.Models.List(c.Request().Context(), ownerOf(c), c.Param("provider"))
	if status, _ := explain(err); status != http.StatusInternalServerError {
		return err
	}
	// A provider that cannot list is no fault of this request, and its models can still be typed.
	if err != nil {
		return c.JSON(http.StatusOK, echo.Map{"models": []string{}, "failure": words.Sentence(err.Error())})
	}
	return c.JSON(http.StatusOK, echo.Map{"models": ids})
}
