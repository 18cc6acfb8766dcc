package web

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/interop/gateway"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/views"
)

// gatewayPrefix starts every base URL.
const gatewayPrefix = "/g/"

type gateways struct{ *gateway.Gateways }

func (s *Server) routeGateways(e *echo.Echo, get getter) {
	parts := gateway.Parts{DB: s.DB, Recorder: s.Recorder, Class: s.class, Log: s.Log}
	if s.Runner != nil {
		parts.Models = s.Runner.Models
	}
	s.gateways = gateways{gateway.New(parts)}

	get("/gateway", s.gatewaysPage, s.identify)
	get("/gateway/:gateway", s.withGateway(s.gatewayPage), s.identify)
	e.GET("/api/gateways/:gateway/news", s.withGateway(s.gatewayNews), s.identify)
	e.POST("/api/gateways", s.openGateway, s.identify)
	e.GET("/api/gateways/:gateway", s.withGateway(s.gatewayJSON), s.identify)
	e.POST("/api/gateways/:gateway/revoke", s.withGateway(s.revokeGateway), s.identify)
	e.POST("/api/gateways/:gateway/restart", s.withGateway(s.restartTry), s.identify)

	// The secret in the address is all that a program needs. Its bearer token is a vendor's key, and names nobody here.
	e.GET(gatewayPrefix+":secret/report", s.withExercise(s.reportJSON))
	e.POST(gatewayPrefix+":secret/restart", s.withExercise(s.restartTry))
	e.Match([]string{http.MethodGet, http.MethodPost}, gatewayPrefix+":secret/*", s.passThrough)
	e.Match([]string{http.MethodGet, http.MethodPost}, gatewayPrefix+":secret", s.passThrough)
}

func throughGateway(c echo.Context) bool {
	return strings.HasPrefix(c.Request().URL.Path, gatewayPrefix)
}

func (s *Server) passThrough(c echo.Context) error {
	secret, path, _ := strings.Cut(strings.TrimPrefix(c.Request().URL.Path, gatewayPrefix), "/")
	path = strings.TrimLeft(path, "/")
	if err := s.admitToGateway(c, secret); err != nil {
		status, message := explain(err)
		gateway.Refuse(c.Response(), c.Request(), path, &wire.Rejection{Status: status, Message: words.Sentence(message)})
	} else {
		s.gateways.Serve(c.Response(), c.Request(), secret, path)
	}
	return nil
}

// admitToGateway holds a program to the storage of the gateway's owner.
func (s *Server) admitToGateway(c echo.Context, secret string) error {
	if bodyIsPacked(c.Request()) {
		return errCompressed
	}
	if s.Quota.Storage.Tight() {
		if gate, err := s.gateways.At(c.Request().Context(), secret); err == nil { // Serve explains any other outcome
			return s.refuseStorage(c, gate.Owner)
		}
	}
	return nil
}

type gatewayHandler func(echo.Context, gateway.Gateway) error

func (s *Server) withGateway(handle gatewayHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		gate, err := s.gateways.Own(c.Request().Context(), c.Param("gateway"), ownerOf(c))
		if errors.Is(err, gateway.ErrNotFound) {
			return echo.NewHTTPError(http.StatusNotFound, "there is no such gateway, or it is someone else's")
		} else if err != nil {
			return err
		}
		return handle(c, gate)
	}
}

func (s *Server) withExercise(handle gatewayHandler) echo.HandlerFunc {
	return func(c echo.Context) error {
		gate, err := s.gateways.At(c.Request().Context(), c.Param("secret"))
		if errors.Is(err, gateway.ErrNotFound) || (err == nil && (!gate.Open() || !gate.Exercise)) {
			return c.JSON(http.StatusNotFound, echo.Map{"error": "this is not the base URL of an open gateway for " + gateway.Exercise})
		} else if err != nil {
			return err
		}
		return handle(c, gate)
	}
}

type gatewayForm struct {
	Scenario string `json:"scenario" form:"scenario"`
	Source   string `json:"source" form:"source"`
	Exercise string `json:"exercise" form:"exercise"`
	Provider string `json:"provider" form:"provider"`
	Model    string `json:"model" form:"model"`
}

func (s *Server) openGateway(c echo.Context) error {
	var form gatewayForm
	if err := bind(c, &form); err != nil {
		return err
	}
	behind, err := s.behind(c, form)
	if err != nil {
		return err
	}
	gate, err := s.gateways.Open(c.Request().Context(), ownerOf(c), behind)
	switch address := views.GatewayPath(gate.ID); {
	case errors.Is(err, gateway.ErrTooMany):
		return echo.NewHTTPError(http.StatusTooManyRequests, err.Error())
	case err != nil || wantsPage(c):
		return seeOther(c, address+"?dialect="+dialectOr(c.QueryParam("dialect")).Name(), err)
	default:
		return c.JSON(http.StatusCreated, echo.Map{"id": gate.ID, "base_url": baseURLOf(c, gate), "page": address})
	}
}

// behind works out what is to answer. A scenario beside a real model only supplies the snippet's task and tools.
func (s *Server) behind(c echo.Context, form gatewayForm) (behind gateway.Behind, err error) {
	var scenario *lesson.Scenario
	switch {
	case form.Exercise != "" && form.Exercise != gateway.Exercise:
		return behind, echo.NewHTTPError(http.StatusNotFound, "there is no such exercise; "+words.Suggest(form.Exercise, []string{gateway.Exercise}))
	case form == gatewayForm{Exercise: gateway.Exercise}:
		return gateway.TestMyHarness(), nil
	case form.Exercise != "" || (form.Scenario != "" && form.Source != "") || form.Scenario+form.Source+form.Provider == "" || (form.Model != "" && form.Provider == ""):
		return behind, badRequest(`give one of "scenario", such as "round-trip/works"; "source", a scenario's text; "exercise"; or "provider" with "model"`)
	case form.Source != "":
		scenario, err = lesson.ParseScenario("source", form.Source)
	case form.Scenario != "":
		if scenario, err = s.course(c).Scenario(form.Scenario); err != nil {
			err = echo.NewHTTPError(http.StatusNotFound, err.Error())
		}
	}
	if err != nil {
		return behind, err
	}
	if scenario != nil {
		behind = scriptOf(scenario)
	}
	if form.Provider == "" && behind.Script == nil {
		return behind, badRequest("that scenario has no script, so nothing could answer; choose another, or a real model")
	} else if form.Provider == "" {
		return behind, nil
	}
	setup, _, err := s.Runner.Models.Prepare(ownerOf(c), form.Provider, form.Model, sim.Limits{})
	setup.Extra = nil // the program's bytes pass unchanged
	behind.Name, behind.Script, behind.Real = setup.Model+" at "+setup.Provider, nil, &setup
	return behind, err
}

func scriptOf(scenario *lesson.Scenario) gateway.Behind {
	behind := gateway.Behind{Name: cmp.Or(scenario.Title, words.Line(scenario.Task, 80)), Scenario: scenario.Ref(), Task: scenario.Task, System: scenario.System, Script: scenario.PortableScript()}
	for _, tool := range scenario.Defined() {
		behind.Tools = append(behind.Tools, tool.Contract())
	}
	for _, name := range scenario.ProviderTools {
		behind.Tools = append(behind.Tools, wire.Tool{Name: name})
	}
	return behind
}

// baseURLOf is empty where the secret is no longer known.
func baseURLOf(c echo.Context, gate gateway.Gateway) string {
	if gate.Secret == "" {
		return ""
	}
	return c.Scheme() + "://" + c.Request().Host + gatewayPrefix + gate.Secret
}

func (s *Server) gatewayJSON(c echo.Context, gate gateway.Gateway) error {
	runs, err := s.gateways.Runs(c.Request().Context(), gate)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, echo.Map{"id": gate.ID, "name": gate.Name, "open": gate.Open(), "runs": append([]gateway.Run{}, runs...)})
}

func (s *Server) revokeGateway(c echo.Context, gate gateway.Gateway) error {
	return seeOther(c, views.GatewayPath(gate.ID), s.gateways.Revoke(c.Request().Context(), gate.ID))
}

func (s *Server) restartTry(c echo.Context, gate gateway.Gateway) error {
	if !gate.Exercise {
		return badRequest("only the exercise has tries to start over")
	}
	return seeOther(c, views.GatewayPath(gate.ID), s.gateways.Restart(c.Request().Context(), gate.ID))
}

func (s *Server) reportJSON(c echo.Context, gate gateway.Gateway) error {
	report, err := s.gateways.Report(c.Request().Context(), gate.ID, true)
	if err != nil {
		return err
	}
	return c.JSONPretty(http.StatusOK, report, "  ")
}
