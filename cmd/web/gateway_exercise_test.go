package main

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"roundtrip/internal/assess/exercise"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

// studentsHarness is a loop that can be given one flaw at a time. A result of "" stands for a crash.
type studentsHarness struct {
	turns, callsPerReply int
	result               func(*wire.Call) string
}

func soundHarness() studentsHarness { return studentsHarness{4, 3, sumOrError} }

func (h studentsHarness) run(c *talk) {
	for range h.turns {
		reply, ok := c.try()
		calls := reply.ClientCalls()
		if !ok || calls == nil {
			return
		}
		for _, part := range calls[:min(len(calls), h.callsPerReply)] {
			if h.result(part.Call) == "" {
				return
			}
			c.answer(part.Call, h.result(part.Call))
		}
	}
}

func (h studentsHarness) takeTest(gate openGateway, dialect wire.Dialect, stream bool) {
	for range 6 {
		h.run(gate.talk(dialect, stream, "Add up my numbers."))
	}
}

func (g openGateway) report() (report exercise.Report) {
	g.t.Helper()
	_, response := g.send(http.MethodGet, "/report", "")
	testkit.Must(g.t, json.Unmarshal([]byte(response.Body), &report))
	return report
}

func failedTrials(report exercise.Report) string {
	var names []string
	for _, trial := range report.Trials {
		if !trial.Passed {
			names = append(names, trial.Name)
		}
	}
	return strings.Join(names, " ")
}

func TestEachFlawOfAHarnessFailsJustItsTrial(t *testing.T) {
	t.Parallel()
	s, dialects := startServer(t), wire.Dialects()
	unless := func(text, result string) studentsHarness {
		h := soundHarness()
		h.result = func(call *wire.Call) string {
			if strings.Contains(call.Name+call.Arguments, text) {
				return result
			}
			return sumOrError(call)
		}
		return h
	}
	const all = "plain parallel wrong-types unknown-tool broken-json endless-loop"
	cases := []struct {
		studentsHarness
		fails string
	}{
		{soundHarness(), ""}, {soundHarness(), ""}, {soundHarness(), ""}, {soundHarness(), ""},
		{studentsHarness{4, 1, sumOrError}, "parallel"},
		{unless("twelve", "twelvethirty"), "wrong-types"},
		{unless("multiply", "13"), "unknown-tool"},
		{unless(": 12, ", ""), "broken-json"},
		{studentsHarness{1000, 3, sumOrError}, "endless-loop"},
		{studentsHarness{2, 3, sumOrError}, "wrong-types unknown-tool broken-json endless-loop"},
		{studentsHarness{3, 3, sumOrError}, "endless-loop"},
		{unless("", "Error: no"), all},
		{unless("", ""), all},
	}
	var gates []openGateway
	for i, c := range cases {
		gates = append(gates, s.visitor().gateway(fields{"exercise": exercise.Exercise}))
		c.takeTest(gates[i], dialects[i%len(dialects)], i%3 == 0)
	}
	for i, c := range cases {
		report := gates[i].report()
		if failedTrials(report) != c.fails || report.Passed != (c.fails == "") || !report.Finished {
			t.Errorf("harness %d should fail %q: %+v", i, c.fails, report)
		}
		attempts := textIn(gates[i].get("/api/progress"), "attempts")
		if textIn(attempts, "0", "lab") != exercise.Lab || (textIn(attempts, "0", "grade", "passed") == "true") != report.Passed ||
			textIn(attempts, "0", "grade", "variants", "5", "run") != report.Trials[5].Run || textIn(attempts, "1") != "" {
			t.Errorf("harness %d has the attempts %s", i, attempts)
		}
	}
	testkit.Holds(t, gates[5].get("/gateway/"+gates[5].ID), "Not yet.", "twelvethirty")
}

func TestTriesFollowEachOtherAndCountUnasked(t *testing.T) {
	t.Parallel()
	gate, dialect := startServer(t).visitor().gateway(fields{"exercise": exercise.Exercise}), wire.Dialects()[1]
	toolless := gate.talk(dialect, false, "Go")
	toolless.Tools = nil
	testkit.Holds(t, gate.expect(400, toolless.path(), dialect.EncodeRequest(toolless.Request)), "a tool named add")
	testkit.Holds(t, gate.get("/gateway/"+gate.ID), "used up no trial")

	soundHarness().run(gate.talk(dialect, false, "Go"))
	if report := gate.report(); report.Passed || report.Finished || !report.Trials[0].Passed || report.Trials[1].State != exercise.Waiting {
		t.Errorf("after one trial: %+v", report)
	}
	gate.expect(200, "/restart", "")
	studentsHarness{4, 1, sumOrError}.takeTest(gate, dialect, false)
	soundHarness().takeTest(gate, dialect, false)
	for deadline := time.Now().Add(patience); textIn(gate.get("/api/progress"), "attempts", "1") == ""; time.Sleep(200 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("the last try was never recorded")
		}
	}
	attempts := textIn(gate.get("/api/progress"), "attempts")
	if textIn(attempts, "0", "grade", "passed") != "false" || textIn(attempts, "1", "grade", "passed") != "true" || gate.report().Try != 3 {
		t.Errorf("the attempts are %s", attempts)
	}
}

func TestTheExerciseCountsAsALabInAClass(t *testing.T) {
	t.Parallel()
	c := startServer(t).instructor().openClass()
	c.post(c.api+"/work", fields{"your-own-harness": true, "your-own-harness.lab_points": 7})
	sam := c.join("Sam")
	gate := sam.gateway(fields{"exercise": exercise.Exercise})
	soundHarness().takeTest(gate, wire.Dialects()[0], false)
	run := "/runs/" + gate.report().Trials[0].Run
	testkit.Holds(t, c.get(c.api+"/grades.csv"), "Sam,,,7,0,7")
	testkit.Holds(t, sam.get("/progress"), `✓ Passed</span> <a href="/gateway?exercise=test-my-harness">Test my harness`)
	testkit.Holds(t, c.get(c.page+"/understood?lesson=your-own-harness"), "Passed", run)
	c.get(run)
	c.change(sam.id, fields{"do": "remove"})
	c.call(http.StatusNotFound, http.MethodGet, run, "")
	gate.expect(http.StatusOK, "/restart", "") // the gateway is the student's own
}
