package web

import (
	"errors"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"roundtrip/internal/class"
	"roundtrip/internal/interop/gateway"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/views"
)

// gatewaysPage offers the ways to open a gateway. Opening the page opens none.
func (s *Server) gatewaysPage(c echo.Context) (err error) {
	view := views.GatewayChoice{Dialect: dialectOr(c.QueryParam("dialect")).Name(), Offers: s.Runner.Models.Offers(ownerOf(c))}
	if form := (gatewayForm{Scenario: c.QueryParam("scenario"), Exercise: c.QueryParam("exercise")}); form != (gatewayForm{}) {
		if view.Asked, err = s.behind(c, form); err != nil {
			return err
		}
	}
	ctx := c.Request().Context()
	if view.Open, err = s.gateways.List(ctx, ownerOf(c)); err != nil {
		return err
	}
	attempts, err := s.class.Attempts(ctx, ownerOf(c), gateway.Lab)
	if err != nil {
		return err
	}
	view.Passed = slices.ContainsFunc(attempts, func(attempt class.Attempt) bool { return attempt.Grade.Passed })
	return page(c, http.StatusOK, views.Gateways(s.site(c), view))
}

// gatewayPage shows a base URL, and under it the latest run on the stage.
func (s *Server) gatewayPage(c echo.Context, gate gateway.Gateway) error {
	view, err := s.arrivals(c, gate)
	if err != nil {
		return err
	}
	view.BaseURL, view.Dialect = baseURLOf(c, gate), dialectOr(c.QueryParam("dialect"))
	if !gate.Speaks(view.Dialect) {
		view.Dialect, _ = wire.DialectNamed(gate.Real.Dialect) // the registry named it
	}
	replyTokens := 1024
	if gate.Real != nil {
		proxy, denied := s.Runner.Models.Proxy(gate.Owner, *gate.Real)
		if denied != nil {
			view.Denied = denied.Error()
		} else if proxy.Budget != nil {
			replyTokens, view.ReplyLimit = proxy.Budget.LongestReply(), proxy.Budget.LongestReply()
		}
	}
	view.Snippet = gateway.SnippetFor(gate.Behind, view.Dialect, view.BaseURL, replyTokens)
	if view.Samples, err = s.samplesFor(c, gate); err != nil {
		return err
	}
	if latest := view.Latest(); latest.ID != "" {
		run, err := s.Recorder.Read(c.Request().Context(), latest.ID, gate.Owner)
		if err == nil {
			view.Stage, err = s.stageForPage(c, run, len(run.Steps))
		}
		if err != nil {
			return err
		}
	}
	return page(c, http.StatusOK, views.GatewayPage(s.site(c), view))
}

// samplesFor shows what a script expects of the program's tools: the calls and results of the lesson's own run.
func (s *Server) samplesFor(c echo.Context, gate gateway.Gateway) (samples []views.GatewaySample, _ error) {
	scenario, _ := s.course(c).Scenario(gate.Scenario) // the lesson may have gone since
	if scenario == nil || scenario.Lab != nil || gate.Real != nil {
		return nil, nil
	}
	run, err := s.Runner.Recorded(c.Request().Context(), scenario, dialectOr(""))
	if err != nil {
		return nil, err
	}
	calls := map[string]*wire.Call{}
	for _, step := range run.Steps {
		if step.Kind == sim.CallEmitted {
			calls[step.Call.ID] = step.Call
		} else if call := calls[step.CallID]; step.Kind == sim.Result && call != nil {
			samples = append(samples, views.GatewaySample{Call: *call, Result: *step.Content})
		}
	}
	return samples, nil
}

// gatewayNews is the part of the page that changes as requests come.
func (s *Server) gatewayNews(c echo.Context, gate gateway.Gateway) error {
	view, err := s.arrivals(c, gate)
	if err != nil {
		return err
	}
	return withFragment(c, echo.Map{}, views.GatewayNews(view))
}

func (s *Server) arrivals(c echo.Context, gate gateway.Gateway) (view views.Gateway, err error) {
	ctx := c.Request().Context()
	view.Gateway = gate
	if view.Runs, err = s.gateways.Runs(ctx, gate); err != nil || !gate.Exercise {
		return view, err
	}
	var failed error
	view.Report, failed = s.gateways.Report(ctx, gate.ID, false)
	view.Attempts, err = s.class.Attempts(ctx, gate.Owner, gateway.Lab)
	return view, errors.Join(failed, err)
}
