package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

const addsTwice = `
task: Add
tools: [{name: add, returns: 0}]
script:
  - {when: {error: true}, say: That failed.}
  - {think: Two at once., say: "Adding, één moment.", call: [{name: add, arguments: {a: 1, b: 2}}, {name: add, arguments: {a: 3, b: 4}}]}
  - say: "{{task}}: {{results.0}} and {{results.1}}"
  - say: You are welcome.
`

const twoCalls = "task schema_sent said said call_emitted call_emitted result result schema_sent answer"

func kindsAre(t *testing.T, run runJSON, want string) {
	t.Helper()
	if got := testkit.Kinds(run.Steps); got != want {
		t.Errorf("the steps are %s", got)
	}
}

func TestInterleavedConversationsBecomeARunEach(t *testing.T) {
	t.Parallel()
	s := startBusyServer(t)
	eachDialect(t, func(t *testing.T, dialect wire.Dialect) {
		gate := s.visitorIn(t).gateway(fields{"source": addsTwice})
		talks := []*talk{gate.talk(dialect, false, "A"), gate.talk(dialect, true, "B"), gate.talk(dialect, true, "B")}
		for i, c := range talks {
			reply := c.ask()
			if reply.Joined(wire.TextPart) != "Adding, één moment." || reply.Joined(wire.ThinkingPart) != "Two at once." {
				t.Errorf("the reply is %+v", reply)
			}
			for _, part := range reply.ClientCalls() {
				c.answer(part.Call, fmt.Sprint(i, "=", sumOrError(part.Call)))
			}
		}
		for i, c := range talks {
			testkit.Holds(t, c.ask().Joined(wire.TextPart), fmt.Sprintf("%d=3 and %[1]d=7", i))
		}
		talks[0].Add(wire.User, wire.Part{Kind: wire.TextPart, Text: "Thanks"})
		talks[0].ask()

		runs := gate.listed()
		if len(runs) != 3 {
			t.Fatalf("there are %d runs", len(runs))
		}
		first := gate.run(runs[0].ID)
		kindsAre(t, first, twoCalls+" task schema_sent answer")
		kindsAre(t, gate.run(runs[1].ID), twoCalls)
		kindsAre(t, gate.run(runs[2].ID), twoCalls)
		talks[0].Messages = talks[0].Messages[:1]
		if first.Steps[1].Request != dialect.EncodeRequest(talks[0].Request) || first.Steps[9].Text != "A: 0=3 and 0=7" {
			t.Errorf("the first run is not the first conversation: %+v", first.Steps)
		}
		testkit.Holds(t, gate.get("/gateway/"+gate.ID), "3 conversations", gate.Base, "not seen", "Scripted model")
	})
}

func TestConversationsAtTheSameMomentKeepTheirRuns(t *testing.T) {
	t.Parallel()
	gate := startServer(t).visitor().gateway(fields{"source": addsTwice})
	var programs sync.WaitGroup
	for i := range 16 {
		programs.Go(func() { soundHarness().run(gate.talk(wire.Dialects()[i%4], i%3 == 0, fmt.Sprint("Task ", i%8))) })
	}
	programs.Wait()
	runs := gate.listed()
	for _, run := range runs {
		kindsAre(t, gate.run(run.ID), twoCalls)
	}
	if len(runs) != 16 {
		t.Errorf("there are %d runs", len(runs))
	}
}

func TestTheScriptedSideRefusesWhatVendorsRefuse(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	mistakes := map[string]func(*talk){
		"left unanswered": func(c *talk) { c.Messages[2].Parts = c.Messages[2].Parts[:1] },
		"wrong id":        func(c *talk) { c.Messages[2].Parts[1].CallID = "made_up" },
		"left out of":     func(c *talk) { c.Messages = slices.Delete(c.Messages, 1, 2) },
		"answered twice":  func(c *talk) { c.Add(wire.User, c.Messages[2].Parts[0]) },
		"left out of the": func(c *talk) { c.Messages = c.Messages[2:] },
	}
	eachDialect(t, func(t *testing.T, dialect wire.Dialect) {
		shape := map[string][]string{"anthropic": {"type", "invalid_request_error"}, "gemini": {"status", "INVALID_ARGUMENT"}}[dialect.Name()]
		if shape == nil {
			shape = []string{"type", "invalid_request_error"}
		}
		for explanation, mistake := range mistakes {
			c := s.visitorIn(t).gateway(fields{"source": addsTwice}).talk(dialect, true, "A")
			for _, part := range c.ask().ClientCalls() {
				c.answer(part.Call, "1")
			}
			right := dialect.EncodeRequest(c.Request)
			mistake(c)
			if body := c.expect(400, c.path(), dialect.EncodeRequest(c.Request)); textIn(body, "error", shape[0]) != shape[1] ||
				textIn(body, "error", "message") == "" {
				t.Errorf("the error is %s", body)
			}
			testkit.Holds(t, c.get("/runs/"+c.latest().ID), explanation)
			c.expect(200, c.path(), right)
			kindsAre(t, c.latest(), strings.Replace(twoCalls, "result", "stop result", 1))
		}
	})
}

func TestPreviousResponseIDJoinsRequestsAndOutlivesARestart(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	gate := s.visitor().gateway(fields{"source": addsTwice})
	begin := func(more string) string {
		return textIn(gate.expect(200, "/v1/responses", `{"model": "m", "input": "Same"`+more+`}`), "id")
	}
	results := func(id, text string) string {
		return fmt.Sprintf(
			`{"model": "m", "previous_response_id": %q, "input": [{"type": "function_call_output", "call_id": "call_01_1", "output": %q},
			{"type": "function_call_output", "call_id": "call_01_2", "output": "x"}]}`,
			id,
			text,
		)
	}
	first, second, unstored := begin(""), begin(""), begin(`, "store": false`)
	s.stop(syscall.SIGTERM)
	s.start()
	testkit.Holds(t, gate.expect(400, "/v1/responses", `{"model": "m", "input": "More", "previous_response_id": "`+first+`"}`),
		"No tool output found for function call call_01_1")
	answer := gate.expect(200, "/v1/responses", results(first, "one"))
	testkit.Holds(t, gate.expect(200, "/v1/responses", results(second, "An error occurred")), "That failed.")
	testkit.Holds(t,
		gate.expect(200, "/v1/responses", `{"model": "m", "input": "Thanks", "previous_response_id": "`+textIn(answer, "id")+`"}`),
		"You are welcome.")
	if runs := gate.listed(); len(runs) != 3 || gate.run(runs[0].ID).Steps[10].Text != "Same: one and x" ||
		gate.run(runs[1].ID).last().Text != "That failed." {
		t.Errorf("the runs are %+v", runs)
	}
	testkit.Holds(t, gate.expect(400, "/v1/responses", results(unstored, "1")), "previous_response_not_found")
	testkit.Holds(t, s.visitor().gateway(fields{"source": addsTwice}).expect(400, "/v1/responses", results(first, "1")),
		"previous_response_not_found")
}

func TestAGatewayNamesWhatIsWrongWithARequest(t *testing.T) {
	t.Parallel()
	v := startServer(t).visitor()
	gate := v.gateway(fields{"source": "task: Hi\nscript: [{say: Hello.}]"})
	const hi = `"messages": [{"role": "user", "content": "Hi"}`
	for _, bad := range []struct {
		status           int
		path, body, says string
	}{
		{400, "/v1/messages", `{"model": `, "not a JSON object"},
		{400, "/v1/messages", `{"model": "m", ` + hi + `]}`, "max_tokens: Field required"},
		{400, "/v1/messages", `{"model": "m", "max_tokens": "many", ` + hi + `]}`, "max_tokens cannot be a JSON string"},
		{400, "/v1/messages", `{"model": "m", "max_tokens": 9, ` + hi + `, {"role": "tool", "content": "1"}]}`, "messages.1.role"},
		{400, "/v1/messages", `{"model": "m", "max_tokens": 9, "tools": [{"name": "a.b", "input_schema": {}}], ` + hi + `]}`, "tools.0.name"},
		{400, "/v1/chat/completions", `{"model": "m", ` + hi + `, {"role": "tool", "tool_call_id": "a", "content": 42}]}`, "messages.1.content"},
		{400, "/v1/chat/completions", `{"model": "m", "messages": [null]}`, "messages.0.role"},
		{400, "/v1/chat/completions", `{"model": "m", ` + hi + `, {"role": "assistant", "content": "Hello."}, {"role": "user", "content": "And?"}]}`, "no reply for request 2"},
		{400, "/v1/responses", `{"model": "m", "input": "Hi", "tools": [{"type": "function", "function": {"name": "a"}}]}`, "tools.0.name"},
		{400, "/v1beta/models/m:generateContent", `{}`, "contents"},
		{404, "/chat/completions", `{}`, "need /v1"},
		{404, "/v1/v1/messages", `{}`, "leave /v1 off"},
		{404, "/v1/files", `{}`, "takes only"},
		{404, "", `{}`, "takes only"},
		{404, "x/v1/messages", `{}`, "no gateway at this base URL"},
		{413, "/v1/messages", strings.Repeat(" ", 16_000_001), "larger than 16.0 MB"},
	} {
		testkit.Holds(t, textIn(gate.expect(bad.status, bad.path, bad.body), "error", "message"), bad.says)
	}
	for _, run := range gate.listed() {
		testkit.Holds(t, v.get("/runs/"+run.ID), "stage")
	}
	if chunks := gate.expect(200, "/v1beta/models/m:streamGenerateContent",
		`{"contents": [{"parts": [{"text": "Hi"}]}]}`); textIn(chunks, "0", "candidates", "0", "content", "parts", "0", "text") != "Hello." {
		t.Errorf("without alt=sse the stream is %s", chunks)
	}
	for body, status := range map[string]int{`{}`: 400, `{"scenario": "no/such"}`: 404, `{"exercise": "other"}`: 404, `{"source": "task: Hi"}`: 400, `{"model": "m"}`: 400, `{"provider": "nobody", "model": "m"}`: 400} {
		v.call(status, http.MethodPost, "/api/gateways", body)
	}
}

func TestAGatewayIsPrivateAndCanBeRevoked(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	gate, other := s.visitor().gateway(fields{"scenario": "round-trip/works"}), s.visitor()
	c := gate.talk(wire.Dialects()[0], false, "My key is "+programsKey+" at "+gate.Base)
	c.answer(c.ask().ClientCalls()[0].Call, "{}")
	id := gate.latest().ID
	testkit.Lacks(t, gate.get("/api/runs/"+id), programsKey, gate.Base)
	for _, path := range []string{"/gateway/" + gate.ID, "/api/gateways/" + gate.ID, "/runs/" + id} {
		other.call(404, http.MethodGet, path, "")
	}
	other.call(404, http.MethodPost, "/api/gateways/"+gate.ID+"/revoke", "")
	testkit.Holds(t, gate.get("/gateway?scenario=round-trip/works"), gate.ID, `value="round-trip/works" selected`)

	testkit.Holds(t, gate.get("/gateway/"+gate.ID), "What the script expects", "<b>get_issue ")

	gate.post("/api/gateways/"+gate.ID+"/revoke", "")
	testkit.Holds(t, c.expect(403, c.path(), c.dialect.EncodeRequest(c.Request)), "revoked")
	if run := gate.run(id); run.Status != sim.Stopped ||
		slices.ContainsFunc(run.Steps, func(step sim.Step) bool { return step.Kind == sim.Result }) {
		t.Errorf("the run is %s", testkit.Kinds(run.Steps))
	}
	testkit.Lacks(t, gate.get("/gateway")+gate.get("/gateway/"+gate.ID), gate.Base, `href="/gateway/`+gate.ID+`"`)
}

func TestAGatewayRefusesBytesThatAreNotText(t *testing.T) {
	t.Parallel()
	gate := startServer(t).visitor().gateway(fields{"source": "task: Go\nscript: [{say: Done}]"})
	testkit.Holds(t, gate.expect(400, "/v1/responses", "{\"model\": \"any\", \"input\": \"Zo\xeb\"}"), "not UTF-8")
}
