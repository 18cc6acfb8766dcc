package sim_test

import (
	"errors"
	"strings"
	"testing"

	"roundtrip/internal/llm/provider"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func chat(message, finish string) testkit.Exchange {
	return testkit.Plain(200, `{"choices":[{"message":`+message+`,"finish_reason":"`+finish+`"}]}`)
}

var chatAnswer = chat(`{"content":"Done."}`, "stop")

func runAgainst(t *testing.T, dialect string, exchanges ...testkit.Exchange) (*sim.Harness, *sim.Run) {
	harness, run := harnessFor(t, desk+"  - {name: fs.read, returns: text}")
	var err error
	harness.Dialect, err = wire.DialectNamed(dialect)
	testkit.Must(t, err)
	harness.Model, err = provider.New(provider.Settings{Dialect: harness.Dialect, BaseURL: testkit.NewProvider(t, exchanges...).URL})
	testkit.Must(t, errors.Join(err, harness.Loop(t.Context(), run)))
	return harness, run
}

func followUp(t *testing.T, harness *sim.Harness, run *sim.Run) {
	message, err := run.FollowUp("And now?")
	testkit.Must(t, err)
	testkit.Must(t, errors.Join(run.Append(t.Context(), nil, message), harness.Loop(t.Context(), run)))
}

func TestRepliesThatEndARunEmitNoCallAndStayOutOfAFollowUp(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		dialect  string
		reason   sim.Reason
		response testkit.Exchange
	}{
		{
			"openai-chat", sim.TokenLimit,
			chat(`{"tool_calls":[{"id":"half","function":{"name":"room","arguments":"{\"room\":1}"}}]}`, "length"),
		},
		{"openai-chat", sim.Refusal, chat(`{"refusal":"No."}`, "stop")},
		{"openai-chat", sim.NoReply, chat(`{"content":" "}`, "stop")},
		{"openai-chat", sim.ProviderError, testkit.Plain(404, `{"error":{"message":"no such model"}}`)},
		{"anthropic", sim.Refusal, testkit.Plain(200, `{"content":[],"stop_reason":"refusal"}`)},
		{"anthropic", sim.TokenLimit, testkit.Stream(
			`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"half","name":"room","input":{}}}`,
			`{"type":"content_block_delta","index":0,"delta":{"partial_json":"{\"ro"}}`,
			`{"type":"message_delta","delta":{"stop_reason":"max_tokens"}}`)},
		{
			"openai-responses", sim.TokenLimit,
			testkit.Plain(200,
				`{"status":"incomplete","incomplete_details":{"reason":"max_output_tokens"},`+
					`"output":[{"type":"function_call","call_id":"half","name":"room","arguments":"{"}]}`),
		},
		{
			"openai-responses", sim.Refusal,
			testkit.Plain(200,
				`{"status":"completed","output":[{"type":"message","role":"assistant","content":[{"type":"refusal","refusal":"No."}]}]}`),
		},
		{"gemini", sim.NoReply, testkit.Plain(200, `{"candidates":[{"content":{},"finishReason":"STOP"}]}`)},
		{"gemini", sim.Refusal, testkit.Plain(200, `{"promptFeedback":{"blockReason":"OTHER"}}`)},
		{
			"gemini", sim.TokenLimit,
			testkit.Plain(200,
				`{"candidates":[{"content":{"parts":[{"functionCall":{"id":"half","name":"room"}}]},"finishReason":"MAX_TOKENS"}]}`),
		},
	} {
		harness, run := runAgainst(t, test.dialect, test.response)
		if run.Last().Reason != test.reason || strings.Contains(testkit.Kinds(run.Steps), "call_emitted") || run.Steps[2].Response == "" {
			t.Errorf("%s: want %s, the response and no call; got %s in %s", test.dialect, test.reason, run.Last().Reason,
				testkit.Kinds(run.Steps))
		}
		followUp(t, harness, run)
		testkit.Holds(t, run.RequestAt(len(run.Steps)), "And now?")
		testkit.Lacks(t, run.RequestAt(len(run.Steps)), "half", "assistant", `"role":"model"`)
	}
}

func TestAPassingFailureIsTriedAgainVisiblyAndTwiceAtMost(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	busy := testkit.Plain(503, `{"error":{"message":"busy"}}`)
	_, run := runAgainst(t, "openai-chat", busy, chatAnswer)
	wantKinds(t, run, "task schema_sent retry answer")
	_, run = runAgainst(t, "openai-chat", busy, busy, busy, chatAnswer)
	wantKinds(t, run, "task schema_sent retry retry stop")
	if first, second := run.Steps[2].WaitMillis, run.Steps[3].WaitMillis; first < 375 || first > 500 || second < 750 || second > 1000 {
		t.Errorf("it waits %d and %d ms", first, second)
	}
}

func TestMissingAndRepeatedCallIDsAreMadeUnique(t *testing.T) {
	t.Parallel()
	calls := chat(`{"tool_calls":[{"id":"0","function":{"name":"x"}},{"id":"0","function":{"name":"x"}},{"function":{"name":"x"}}]}`, "")
	_, run := runAgainst(t, "openai-chat", calls, calls, chatAnswer)
	ids := map[string]bool{}
	for _, step := range run.Steps {
		if step.Kind == sim.Result && strings.Count(run.RequestAt(len(run.Steps)), `"`+step.CallID+`"`) == 2 {
			ids[step.CallID] = true
		}
	}
	if len(ids) != 6 || !ids["0"] {
		t.Errorf("ids that pair one call with one result: %v", ids)
	}
}

func TestAToolNameWithADotIsRespelledOnTheWireOnly(t *testing.T) {
	t.Parallel()
	_, run := runAgainst(t, "openai-chat", chat(`{"tool_calls":[{"id":"a","function":{"name":"fs_read"}}]}`, ""), chatAnswer)
	wantKinds(t, run, "task schema_sent call_emitted "+roundTrip+" schema_sent answer")
	testkit.Lacks(t, run.RequestAt(len(run.Steps)), "fs.read")
	if name := run.Steps[2].Call.Name; name != "fs.read" {
		t.Errorf("the step calls %s", name)
	}
	scripted := testkit.Play(t,
		"task: Go\ntools: [{name: fs.read, returns: text}]\n"+
			"script: [{call: {name: fs.read}}, {when: {result_of: fs.read}, say: '{{result}}'}]")
	if scripted.Last().Text != "text" || strings.Contains(scripted.RequestAt(9), "fs.read") {
		t.Errorf("%+v", scripted.Last())
	}
}

func TestUnparsableArgumentsGoBackAsJSON(t *testing.T) {
	t.Parallel()
	_, run := runAgainst(t, "openai-chat", chat(`{"tool_calls":[{"id":"a","function":{"name":"room","arguments":"{\"ro"}}]}`, ""),
		chatAnswer)
	testkit.Holds(t, run.RequestAt(len(run.Steps)), `"arguments":"{\"INVALID_JSON\":`, "not valid JSON")
}
