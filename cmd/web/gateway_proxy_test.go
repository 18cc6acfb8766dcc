package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

const chatPath = "/v1/chat/completions"

func chatAsks(more string) string {
	return `{ "model":"small", ` + more + ` "messages": [ {"role":"user","content":"H\u0069"} ] }` + "\n"
}

func TestTheProxyPassesBytesUnchangedAndKeepsKeysOut(t *testing.T) {
	t.Parallel()
	provider := testkit.NewProvider(t, testkit.Plain(401, `{"error":{"message":"Bad key `+canaryKey+`"}}`), hello)
	s := startServer(t, configFor(t, provider.URL, "")...)
	s.visitor().call(403, http.MethodPost, "/api/gateways", fields{"provider": "mock", "model": "small"})
	gate := s.instructor().gateway(fields{"provider": "mock", "model": "small"})
	if body := gate.expect(401, chatPath, chatAsks("")); body != `{"error":{"message":"Bad key [key hidden]"}}` {
		t.Errorf("the error is %s", body)
	}
	if body := gate.expect(200, chatPath, chatAsks("")); body != jsontext.Plain(hello.Response) {
		t.Errorf("the reply is %s", body)
	}
	kindsAre(t, gate.latest(), "task schema_sent stop schema_sent answer")

	gate.expect(403, chatPath, strings.Replace(chatAsks(""), "small", "big", 1))
	gate.expect(403, chatPath, `{"model": "big", `+chatAsks("")[1:])
	gate.expect(403, chatPath, chatAsks(`"models": ["big"],`))
	gate.expect(403, "/v1/messages", chatAsks(`"max_tokens": 5,`))
	gate.expect(400, "/v1/responses", `{"model": "small", "input": "Hi", "previous_response_id": "resp_of_another"}`)
	gate.expect(404, "/v1/embeddings", chatAsks(""))
	if status, _ := gate.send(http.MethodGet, "/v1/models", ""); status != 404 {
		t.Errorf("the list of models gives %d", status)
	}
	received := provider.Received()
	if len(received) != 2 || received[1].Body != chatAsks("") || received[1].Path != "/chat/completions" ||
		received[1].Header.Get("Authorization") != "Bearer "+canaryKey {
		t.Errorf("the provider got %+v", received)
	}
	testkit.Holds(t, gate.get("/gateway/"+gate.ID), gate.Base, "Real model")
	files, _ := filepath.Glob(filepath.Join(s.data, "*"))
	for _, file := range files {
		stored, _ := os.ReadFile(file)
		testkit.Lacks(t, string(stored), canaryKey, programsKey, filepath.Base(gate.Base))
	}
}

func TestADismissedInstructorsProxyCloses(t *testing.T) {
	t.Parallel()
	s := startServer(t, configFor(t, testkit.NewProvider(t, hello, hello).URL, "")...)
	gate, first := s.colleague("Second").gateway(fields{"provider": "mock", "model": "small"}), s.instructor()
	gate.expect(200, chatPath, chatAsks(""))
	first.post("/account/dismiss", fields{"owner": regexp.MustCompile(`instructor-\w+`).FindString(first.get("/account"))})
	gate.expect(403, chatPath, chatAsks(""))
}

func TestTheProxyStreamsUntilItIsRevoked(t *testing.T) {
	t.Parallel()
	pieces := make(chan string, 2)
	provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		for {
			_ = http.NewResponseController(w).Flush()
			select {
			case piece := <-pieces:
				_, _ = io.WriteString(w, piece)
			case <-r.Context().Done():
				return
			}
		}
	}))
	t.Cleanup(provider.Close)
	gate := startBusyServer(t, configFor(t, provider.URL, "")...).instructor().gateway(fields{"provider": "mock", "model": "small"})
	passes := func(response *http.Response, sent, wanted string) {
		t.Helper()
		pieces <- sent
		got := make([]byte, len(wanted))
		if _, err := io.ReadFull(response.Body, got); err != nil || string(got) != wanted {
			t.Fatalf("got %q (%v), want %q", got, err, wanted)
		}
	}
	const calls = `data: {"choices":[{"delta":{"tool_calls":[{"id":"c9","function":{"name":"f","arguments":"{}"}}]},"finish_reason":"tool_calls"}]}` + "\r\n\r\ndata: [DONE]\n\n"
	first := gate.start(http.MethodPost, chatPath, chatAsks(`"stream": true,`))
	passes(first, ": thinking\n\n", ": thinking\n\n")
	passes(first, calls, calls)
	_ = first.Body.Close() // as an SDK does at the last event, while the provider holds the line

	second := gate.start(http.MethodPost, chatPath, `{"model": "small", "stream": true, "messages": [{"role": "user", "content": "Hi"},
		{"role": "assistant", "tool_calls": [{"id": "c9", "function": {"name": "f", "arguments": "{}"}}]}, {"role": "tool", "tool_call_id": "c9", "content": "1"}]}`)
	defer func() { _ = second.Body.Close() }()
	passes(second, ": error "+canaryKey[:7], ": error ")
	passes(second, canaryKey[7:]+"\n\n", "[key hidden]\n\n")
	gate.post("/api/gateways/"+gate.ID+"/revoke", "")
	if _, err := io.ReadAll(second.Body); err == nil {
		t.Error("a reply that was cut off ended as if it were whole")
	}
	run := gate.await(gate.listed()[0].ID)
	kindsAre(t, run, "task schema_sent call_emitted result schema_sent stop")
	testkit.Holds(t, run.last().Text, "revoked")
}

func TestTheProxySpendsTheVisitorsBudget(t *testing.T) {
	t.Parallel()
	provider := testkit.NewProvider(t, testkit.Plain(500, "{}"), hello, hello, hello)
	v := startServer(t, configFor(t, provider.URL, "visitor_budget: {tokens_each: 1100, tokens_total: 9000, reply_tokens: 100}")...).visitor()
	v.call(403, http.MethodPost, "/api/gateways", fields{"provider": "mock", "model": "big"})
	gate := v.gateway(fields{"provider": "mock", "model": "small"})
	const limited = `"max_tokens": 100,`
	for _, more := range []string{"", `"max_tokens": 101,`, `"MAX_TOKENS": 9,`, limited + `"max_completion_tokens": 9000,`, limited + `"n": 50,`, limited + `"tools": [{"type": "code_interpreter"}],`} {
		testkit.Holds(t, gate.expect(403, chatPath, chatAsks(more)), "budget")
	}
	for _, status := range []int{500, 200, 200, 429} {
		gate.expect(status, chatPath, chatAsks(limited))
	}
	testkit.Holds(t, gate.latest().last().Text, "has 100 left")
	if run := v.await(v.startRun(onMock("small"))); run.last().Reason != sim.OverBudget || len(provider.Received()) != 3 {
		t.Errorf("a run of our own has another budget: %+v", run.last())
	}
}

// Real traffic must pass byte for byte, draw the calls that it holds, and not be refused by the scripted side's rules.
func TestRecordedTrafficPassesThroughTheProxy(t *testing.T) {
	t.Parallel()
	captures := map[string][]testkit.Capture{}
	for _, dialect := range wire.Dialects() {
		captures[dialect.Name()] = testkit.Captures(t, dialect.Name())
	}
	config := "providers:\n"
	for name, all := range captures {
		for i, capture := range all {
			config += fmt.Sprintf("  %s-%d: {dialect: %[1]s, base_url: %[3]q}\n", name, i, testkit.NewProvider(t, capture.Exchanges...).URL)
		}
	}
	instructor := startServer(t, "--config", writeFile(t, "config.yaml", config)).instructor()
	for _, dialect := range wire.Dialects() {
		for i, capture := range captures[dialect.Name()] {
			model := textIn(string(capture.Exchanges[0].Request), "model")
			if model == "" {
				model = "m"
			}
			c := instructor.gateway(fields{"provider": fmt.Sprint(dialect.Name(), "-", i), "model": model}).talk(dialect, false, "")
			c.Model = model
			for _, exchange := range capture.Exchanges {
				body := string(exchange.Request)
				if status, response := c.send(http.MethodPost, c.path(), body); status != exchange.Status ||
					response.Body != jsontext.Plain(exchange.Response) {
					t.Errorf("%s: got %d %.300s", capture.Name, status, response.Body)
				}
				request, _ := dialect.DecodeRequest(body)
				if fault := wire.CheckShape(dialect, body); fault != nil && exchange.Status == 200 {
					t.Errorf("%s: the provider took it, but we say %v", capture.Name, fault)
				} else if fault := wire.CheckPairs(dialect, request); fault != nil && exchange.Status == 200 && textIn(body, "previous_response_id") == "" {
					t.Errorf("%s: the provider took it, but we say %v", capture.Name, fault)
				}
			}
			// In these two the program drops or edits a finished conversation, which makes it a new one.
			calls, runs := 0, 1+map[string]int{"anthropic-server-code-execution": 1, "openai-responses-error-400-orphan-reasoning": 2}[capture.Name]
			for _, run := range c.listed() {
				calls += len(
					slices.DeleteFunc(c.run(run.ID).Steps, func(step sim.Step) bool { return step.Kind != sim.CallEmitted || step.Call.Server }))
			}
			if len(c.listed()) != runs || calls != len(capture.Calls) {
				t.Errorf("%s: %d runs with %d calls, want %d with %d", capture.Name, len(c.listed()), calls, runs, len(capture.Calls))
			}
		}
	}
}
