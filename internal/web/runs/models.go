package runs

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/web"
	runview "roundtrip/views/runs"
)

func (h Playground) modelsPage(c echo.Context) error {
	return h.showModels(c, runview.Outcome{})
}

func (h Playground) showModels(c echo.Context, outcome runview.Outcome) error {
	balance, err := h.Runner.Models.Balance(web.Context(c), web.Owner(c))
	if err != nil {
		return err
	}
	return web.Show(c, runview.Models(web.Site(c), h.Runner.Models.Offers(web.Asker(c)), balance, h.serversFor(c), outcome))
}

func (h Playground) serversFor(c echo.Context) []string {
	return h.Runner.Servers.Names(web.Asker(c).IsInstructor())
}

// changeModel takes the Models page's forms: hold a key, forget it, or just test. A new key is tested at once.
func (h Playground) changeModel(c echo.Context) error {
	outcome := runview.Outcome{Provider: c.Param("provider")}
	var err error
	if action := c.FormValue("action"); action != "test" {
		err = h.Runner.Models.HoldKey(web.Owner(c), outcome.Provider, c.FormValue("key"))
		if err == nil && action == "forget" {
			return web.Redirect(c, "/models")
		}
	}
	if err == nil {
		outcome.Models, err = h.Runner.Models.List(web.Context(c), web.Asker(c), outcome.Provider)
	}
	if err != nil {
		outcome.Failure = words.Sentence(err.Error())
	}
	return h.showModels(c, outcome)
}

func (h Playground) listModels(c echo.Context) error {
	ids, err := h.Runner.Models.List(web.Context(c), web.Asker(c), c.Param("provider"))
	if status, _ := web.Explain(err); status != http.StatusInternalServerError {
		return err
	}
	// A provider that cannot list is no fault of this request, and its models can still be typed.
	if err != nil {
		return c.JSON(http.StatusOK, echo.Map{"models": []string{}, "failure": words.Sentence(err.Error())})
	}
	return c.JSON(http.StatusOK, echo.Map{"models": ids})
}
