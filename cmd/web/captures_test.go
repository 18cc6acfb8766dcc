package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

// One suite for every dialect: the program runs against each recording, replayed on loopback.
func TestRecordedProviders(t *testing.T) {
	t.Parallel()
	for _, dialect := range wire.Dialects() {
		for _, capture := range testkit.Captures(t, dialect.Name()) {
			t.Run(capture.Name, func(t *testing.T) {
				t.Parallel()
				replay(t, capture)
			})
		}
	}
}

func replay(t *testing.T, capture testkit.Capture) {
	provider := testkit.NewProvider(t, capture.Exchanges...)
	arguments := []string{
		"run",
		scenarioFor(t, capture),
		"--json",
		"--dialect",
		capture.Dialect,
		"--base-url",
		provider.URL,
		"--model",
		"recorded",
	}
	if strings.Contains(capture.Exchanges[0].ContentType, "event-stream") {
		arguments = append(arguments, "--stream")
	}
	var calls []testkit.CapturedCall
	serverCalls := 0
	// A recording may hold several conversations, or one that its client began anew after an error.
	for used := 0; used < len(capture.Exchanges); used = len(provider.Received()) {
		run := parseRun(t, finish(t, program(t, arguments...)).stdout)
		checkTraffic(t, run, provider.Received()[used:], capture.Exchanges[used:])
		for _, step := range run.Steps {
			if step.Call != nil && step.Call.Server {
				serverCalls++
			} else if step.Call != nil {
				calls = append(calls, testkit.CapturedCall{Name: step.Call.Name})
				testkit.Must(t, json.Unmarshal([]byte(step.Call.Arguments), &calls[len(calls)-1].Arguments))
			}
		}
		checkExecutions(t, run)
	}
	if difference := cmp.Diff(capture.Calls, calls, cmpopts.EquateEmpty()); difference != "" || serverCalls != len(capture.ServerCalls) {
		t.Errorf("%d provider-run calls, want %d\n%s", serverCalls, len(capture.ServerCalls), difference)
	}
}

func scenarioFor(t *testing.T, capture testkit.Capture) string {
	scenario := sim.Scenario{Task: "Replay"}
	for _, call := range capture.Calls {
		if _, known := (&sim.Run{Scenario: scenario}).Tool(call.Name); !known {
			scenario.Tools = append(scenario.Tools, sim.Tool{Name: call.Name, Returns: jsontext.Encode("fine")})
		}
	}
	return writeFile(t, "replay.json", string(jsontext.Encode(scenario)))
}

var signature = regexp.MustCompile(`(?i)"(?:\w*signature|encrypted_content)": ?"([^"]{20,})"`)

func checkTraffic(t *testing.T, run runJSON, received []testkit.Received, exchanges []testkit.Exchange) {
	var recorded []string
	for _, step := range run.Steps {
		switch step.Kind {
		case sim.SchemaSent:
			recorded = append(recorded, step.Request)
		case sim.Retry:
			recorded = append(recorded, recorded[len(recorded)-1])
		}
	}
	for i, request := range received {
		if request.Body != recorded[i] {
			t.Errorf("request %d was recorded as\n%s\nbut sent as\n%s", i, recorded[i], request.Body)
		}
		if i > 0 && exchanges[i-1].Status == 200 {
			if signed := signature.FindAllStringSubmatch(jsontext.Plain(exchanges[i-1].Response), -1); signed != nil {
				testkit.Holds(t, request.Body, signed[len(signed)-1][1])
			}
		}
	}
	want := sim.Done
	if len(received) > len(exchanges) || exchanges[len(received)-1].Status != 200 {
		want = sim.Stopped
	}
	if run.Status != want || (want == sim.Stopped && run.last().Reason != sim.ProviderError) {
		t.Errorf("the run is %s, want %s: %s", run.Status, want, run.last().Text)
	}
}

// checkExecutions wants each of our calls run once, and none of the provider's.
func checkExecutions(t *testing.T, run runJSON) {
	var ours, executed []string
	for _, step := range run.Steps {
		if step.Call != nil && !step.Call.Server {
			ours = append(ours, step.Call.ID)
		} else if step.Kind == sim.Execution {
			executed = append(executed, step.CallID)
		}
	}
	if difference := cmp.Diff(ours, executed); difference != "" {
		t.Error(difference)
	}
}

// Whatever a provider sent, the stage can draw it.
func TestRecordedProvidersOnTheStage(t *testing.T) {
	t.Parallel()
	config, byName := fields{}, map[string]testkit.Capture{}
	for _, dialect := range wire.Dialects() {
		for _, capture := range testkit.Captures(t, dialect.Name()) {
			byName[capture.Name] = capture
			config[capture.Name] = fields{"dialect": capture.Dialect, "base_url": testkit.NewProvider(t, capture.Exchanges...).URL}
		}
	}
	v := startServer(t, "--config", writeFile(t, "config.json", string(jsontext.Encode(fields{"providers": config})))).instructor()
	for name, capture := range byName {
		run := v.await(v.startRun(fields{"source": "task: Replay", "provider": name, "model": "recorded"}))
		page := v.get("/runs/" + run.ID)
		if ran := strings.Contains(page, "Run by the provider"); ran != (len(capture.ServerCalls) > 0) {
			t.Errorf("%s: a provider's call is drawn: %v", name, ran)
		}
		testkit.Lacks(t, page, "cannot be read back")
		testkit.Holds(t, v.get(fmt.Sprintf("/api/runs/%s/steps/%d/dialects", run.ID, len(run.Steps))), "translated")
	}
}
