// Package gatewayview draws the pages that open a gateway and show what came through it.
package gatewayview

import (
	"slices"
	"strings"

	"roundtrip/internal/assess"
	"roundtrip/internal/assess/exercise"
	"roundtrip/internal/interop"
	"roundtrip/internal/lesson"
	"roundtrip/internal/llm/access"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
	stageview "roundtrip/views/stage"
	"roundtrip/views/ui"
)

// GatewayPath is the page of one gateway.
func GatewayPath(id string) string { return "/gateway/" + id }

// GatewayChoice is the page on which a gateway is opened.
type GatewayChoice struct {
	Dialect string         // the one to open on, if the link named one
	Asked   interop.Behind // by the address
	Offers  []access.Offer
	Open    []interop.Gateway
	Passed  bool // the exercise, at any time
}

// scriptsOf lists the scenarios that another program's loop could play. A workflow's script answers only our own code.
func (c GatewayChoice) scriptsOf(lesson *lesson.Lesson) (scenarios []*lesson.Scenario) {
	for _, page := range slices.Concat(lesson.Pages, lesson.Extras) {
		if s := page.Scenario; s != nil && (s.Ref() == c.Asked.Scenario || (s.Script != nil && s.Lab == nil && s.Workflow == nil)) {
			scenarios = append(scenarios, s)
		}
	}
	return scenarios
}

// Gateway is the page of one gateway.
type Gateway struct {
	interop.Gateway
	BaseURL    string // empty once it is no longer known
	Dialect    wire.Dialect
	Snippet    interop.Snippet
	Samples    []GatewaySample
	Denied     string // why its real model cannot be used now
	ReplyLimit int    // on the visitors' budget

	Runs     []interop.Run
	Stage    *stageview.Stage // of the latest run
	Report   exercise.Report
	Attempts []assess.Attempt
}

// GatewaySample is a call that the script makes, and the result that its lesson gives.
type GatewaySample struct {
	wire.Call
	Result string
}

// Latest is the run for the stage. The exercise shows its report instead.
func (g Gateway) Latest() interop.Run {
	if len(g.Runs) == 0 || g.Exercise {
		return interop.Run{}
	}
	return g.Runs[len(g.Runs)-1]
}

// gatewayRunsShown keeps the list short. All of them are among the owner's runs.
const gatewayRunsShown = 8

func (g Gateway) newestRuns() []interop.Run {
	runs := slices.Clone(g.Runs[max(0, len(g.Runs)-gatewayRunsShown):])
	slices.Reverse(runs)
	return runs
}

// strayRun is the latest request to the exercise, if that was refused before it could begin a trial.
func (g Gateway) strayRun() (interop.Run, bool) {
	if len(g.Runs) == 0 {
		return interop.Run{}, false
	}
	return g.Runs[len(g.Runs)-1], g.Runs[len(g.Runs)-1].Trial == 0
}

func (g Gateway) action(name string) string { return "/api/gateways/" + g.ID + "/" + name }

func (g Gateway) clientURL() string {
	return g.BaseURL + ui.Choose(strings.HasPrefix(g.Dialect.Name(), "openai"), "/v1", "")
}

func (g Gateway) passedBefore() bool {
	return slices.ContainsFunc(g.Attempts, func(attempt assess.Attempt) bool { return attempt.Grade.Passed })
}

func gatewayKind(behind interop.Behind) string {
	return ui.Choose(behind.Real == nil, "Scripted model", "Real model")
}

func gatewayFormat(dialect string) string {
	if known, err := wire.DialectNamed(dialect); err == nil {
		return known.Title()
	}
	return dialect
}

func (g Gateway) newsTitle() string {
	if g.Runs == nil {
		return ui.Choose(g.Open(), "Waiting for your program…", "No request came")
	}
	return words.Count(len(g.Runs), "conversation")
}

func trialMark(state exercise.State) string {
	return map[exercise.State]string{exercise.Waiting: "○", exercise.Running: "…", exercise.Passed: "✓", exercise.Failed: "✕"}[state]
}
