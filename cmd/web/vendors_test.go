package main

import (
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/testkit"
)

func TestACallLeftInTheTextIsExplainedAndNeverRun(t *testing.T) {
	t.Parallel()
	provider := testkit.NewProvider(t, chatSays(`{"content":"<tool_call>{\"name\": \"room\", \"arguments\": {}}</tool_call>"}`))
	v := startServer(t, configFor(t, provider.URL, "visitor_budget: {tokens_each: 9000, tokens_total: 9000}")...).visitor()
	run := v.await(v.startRun(fields{"source": "task: Hi\ntools: [{name: room, returns: free}]", "provider": "mock", "model": "small"}))
	kindsAre(t, run, "task schema_sent answer")
	testkit.Holds(t, v.get("/runs/"+run.ID+"?step=3"), "The server did not parse a call", "chat template", "The call is not run.")
}

func TestSealedReasoningGoesBackOnlyOnItsOwnKey(t *testing.T) {
	t.Parallel()
	answer := testkit.Plain(200, `{"status":"completed","output":[{"type":"message","role":"assistant","content":[{"text":"Done."}]}]}`)
	models := testkit.Plain(200, `{"data":[]}`)
	provider := testkit.NewProvider(t, models, testkit.Plain(200, `{"status":"completed","output":[
		{"type":"reasoning","id":"rs_1","summary":[],"encrypted_content":"sealed"},
		{"type":"function_call","id":"fc_1","call_id":"c1","name":"room","arguments":"{}"}]}`), answer, answer, models, answer)
	config := fmt.Sprintf("providers: {mock: {base_url: %q, dialect: openai-responses, key_env: UNSET_KEY, stream: false}}", provider.URL)
	v := startServer(t, "--config", writeFile(t, "config.yaml", config)).visitor()
	paste := func(key string) { v.submit("/models/mock", url.Values{"action": {"hold"}, "key": {key}}) }
	paste("sk-the-first-account")
	run := v.await(v.startRun(onMock("any")))
	forkSends := func() string {
		v.await(idIn(v.call(201, "POST", "/api/runs/"+run.ID+"/fork", fields{"at": 3})))
		return provider.Received()[len(provider.Received())-1].Body
	}
	testkit.Holds(t, forkSends(), "sealed", "function_call_output")
	paste("sk-the-second-account")
	sent := forkSends()
	testkit.Holds(t, sent, `"call_id":"c1"`, "function_call_output")
	testkit.Lacks(t, sent, "sealed", "rs_1", "fc_1")
}

func TestAThreadJoinsRequestsAndShowsWhatTheyAdd(t *testing.T) {
	t.Parallel()
	v := startServer(t).visitor()
	gate := v.gateway(fields{"source": "task: Go.\ntools: [{name: f, returns: x}]\nscript: [{call: {name: f}}, {say: 'Got {{result}}.'}]"})
	ask := func(status int, fields string) string {
		return gate.expect(status, "/v1/messages", `{"model": "m", "max_tokens": 9, `+fields+`}`)
	}
	const start = `"tools": [{"name": "f", "input_schema": {"type": "object"}}], "messages": [{"role": "user", "content": "Go."}]`
	after := func(reply string) string {
		return fmt.Sprintf(`"thread": {"type": "continue", "previous_message_id": %q}, "messages": [
			{"role": "user", "content": [{"type": "tool_result", "tool_use_id": %q, "content": "7"}]},
			{"role": "system", "content": "Answer now."}]`, textIn(reply, "id"), textIn(reply, "content", "0", "id"))
	}
	testkit.Holds(t, ask(200, after(ask(200, `"thread": {"type": "create"}, `+start))), "Got 7.")
	run := gate.latest()
	kindsAre(t, run, "task schema_sent call_emitted result schema_sent answer")
	if page := v.get("/runs/" + run.ID + "?step=6"); !strings.Contains(page, "System prompt") {
		t.Error("the system message is not drawn")
	}
	testkit.Holds(t, ask(404, after(ask(200, start))), `"error_code":"thread_not_found"`)
}

func TestOnABudgetTheProxyKeepsThreadsAndALimitThatBinds(t *testing.T) {
	t.Parallel()
	provider := testkit.NewProvider(t, testkit.Plain(200, `{"id":"msg_1","content":[{"type":"text","text":"Hi."}]}`),
		testkit.Plain(200, `{"id":"msg_2","content":[{"type":"text","text":"Again."}]}`))
	config := fmt.Sprintf("providers: {threads: {base_url: %[1]q, dialect: anthropic}, local: {base_url: %[1]q}}\n"+
		"visitor_budget: {tokens_each: 9000, tokens_total: 9000}", provider.URL)
	v := startServer(t, "--config", writeFile(t, "config.yaml", config)).visitor()
	local := v.gateway(fields{"provider": "local", "model": "small"})
	testkit.Holds(t, local.expect(403, chatPath, chatAsks(`"max_completion_tokens": 9,`)), "set max_tokens")

	gate := v.gateway(fields{"provider": "threads", "model": "small"})
	for _, thread := range []string{`{"type": "create"}`, `{"type": "continue", "previous_message_id": "msg_1"}`} {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodPost, gate.Base+"/v1/messages",
			strings.NewReader(chatAsks(`"max_tokens": 9, "thread": `+thread+`,`)))
		testkit.Must(t, err)
		request.Header.Set("Anthropic-Beta", "dear-feature,message-threads-2026-08-12")
		response, err := http.DefaultClient.Do(request)
		testkit.Must(t, err)
		_, _ = io.Copy(io.Discard, response.Body)
		testkit.Must(t, response.Body.Close())
	}
	if got := provider.Received(); len(got) != 2 || got[1].Header.Get("Anthropic-Beta") != "message-threads-2026-08-12" {
		t.Errorf("the provider got %+v", got)
	}
}

func TestAGatewayRefusesTooManyToolsAndRecordsNothing(t *testing.T) {
	t.Parallel()
	gate := startServer(t).visitor().gateway(fields{"source": "task: Go.\nscript: [{say: Hi.}]"})
	const tool = `{"type":"function","function":{"name":"f"}}`
	testkit.Holds(t, gate.expect(400, chatPath, chatAsks(`"tools": [`+strings.Repeat(tool+",", 10_000)+tool+`],`)), "10,001 tools")
	if runs := gate.listed(); len(runs) > 0 {
		t.Errorf("got %+v", runs)
	}
}

func TestAnOversizeReplyStopsARunAndStillReachesAProgram(t *testing.T) {
	t.Parallel()
	large := chatSays(`{"content":"` + strings.Repeat("word ", 1_700_000) + `"}`)
	teacher := startServer(t, configFor(t, testkit.NewProvider(t, large, large).URL, "")...).instructor()
	testkit.Holds(t, teacher.await(teacher.startRun(onMock("any"))).last().Text, "larger than 8.0 MB", "nothing in it was run")

	gate := teacher.gateway(fields{"provider": "mock", "model": "small"})
	if got := gate.expect(200, chatPath, chatAsks("")); got != jsontext.Plain(large.Response) {
		t.Errorf("the program got %d bytes", len(got))
	}
	testkit.Holds(t, gate.latest().last().Text, "only its start was recorded")
}
