package wire_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func call(id, name, arguments string) wire.Part {
	return wire.Part{Kind: wire.CallPart, Call: &wire.Call{ID: id, Name: name, Arguments: arguments}}
}

func decode(t *testing.T, dialectName string, exchange testkit.Exchange) (wire.Reply, error) {
	t.Helper()
	dialect, err := wire.DialectNamed(dialectName)
	testkit.Must(t, err)
	return wire.DecodeResponse(dialect, wire.Response{ContentType: exchange.ContentType, Body: jsontext.Plain(exchange.Response)})
}

var ignoreEcho = cmp.Options{cmpopts.IgnoreFields(wire.Part{}, "Echo"), cmpopts.IgnoreFields(wire.Message{}, "Echo")}

func TestRequestsReadBackAsWritten(t *testing.T) {
	request := wire.Request{
		Model: "m", System: "Be <brief> & kind.", MaxTokens: 50, Stream: true,
		Tools: []wire.Tool{{Name: "add", Description: "Adds.", Schema: json.RawMessage(`{"type":"object","properties":{"b":{},"a":{}}}`)}},
		Messages: []wire.Message{
			{Role: wire.User, Parts: []wire.Part{{Kind: wire.TextPart, Text: "Add “these”\nup"}}},
			{
				Role: wire.Assistant,
				Parts: []wire.Part{
					{Kind: wire.TextPart, Text: "Sure."},
					call("1", "add", `{"b":12345678901234567890,"a":1.50}`),
					call("2", "add", `{}`),
				},
			},
			{
				Role: wire.User,
				Parts: []wire.Part{
					{Kind: wire.ResultPart, CallID: "1", Text: `{"sum":3}`},
					{Kind: wire.ResultPart, CallID: "2", Text: "Error: no", IsError: true},
				},
			},
		},
	}
	for _, dialect := range wire.Dialects() {
		got, err := dialect.DecodeRequest(dialect.EncodeRequest(request))
		testkit.Must(t, err)
		if dialect.Name() == "gemini" { // these two go in its URL
			got.Model, got.Stream = request.Model, request.Stream
		}
		if difference := cmp.Diff(request, got, ignoreEcho, cmpopts.IgnoreFields(wire.Part{}, "Tool")); difference != "" {
			t.Errorf("%s: %s", dialect.Name(), difference)
		}
	}
}

func TestRepliesReadBackAsWritten(t *testing.T) {
	reply := wire.Reply{Finish: wire.Finished, Message: wire.Message{Role: wire.Assistant, Parts: []wire.Part{
		{Kind: wire.ThinkingPart, Text: "Hm."}, {Kind: wire.TextPart, Text: "One\nmoment."},
		call("1", "add", `{"a":1}`), call("2", "add", `{"a": `), call("3", "add", `[1]`),
	}}}
	for _, dialect := range wire.Dialects() {
		for _, stream := range []bool{false, true} {
			got, err := wire.DecodeResponse(dialect, wire.EncodeResponse(dialect, wire.Request{Stream: stream}, reply))
			testkit.Must(t, err)
			if difference := cmp.Diff(reply, got, ignoreEcho); difference != "" {
				t.Errorf("%s, stream %v: %s", dialect.Name(), stream, difference)
			}
		}
	}
}

func chatCalls(calls string) string { return `{"choices":[{"delta":{"tool_calls":[` + calls + `]}}]}` }

func TestOddCallsAreUnderstood(t *testing.T) {
	plain := func(function string) testkit.Exchange {
		return testkit.Plain(200, `{"choices":[{"message":{"tool_calls":[{"id":"a","function":`+function+`}]}}]}`)
	}
	long := `{"x":"` + strings.Repeat("y", 3<<20) + `"}`
	for name, test := range map[string]struct {
		response testkit.Exchange
		want     []wire.Part
	}{
		"empty arguments":        {plain(`{"name":"f","arguments":""}`), []wire.Part{call("a", "f", "{}")}},
		"absent arguments":       {plain(`{"name":"f"}`), []wire.Part{call("a", "f", "{}")}},
		"arguments as an object": {plain(`{"name":"f","arguments":{"x":1}}`), []wire.Part{call("a", "f", `{"x":1}`)}},
		"every call at index 0": {testkit.Stream(
			chatCalls(`{"index":0,"id":"a","function":{"name":"f","arguments":"{\"x\":"}}`),
			chatCalls(`{"index":0,"function":{"arguments":"1}"}}`),
			chatCalls(`{"index":0,"id":"b","function":{"name":"f","arguments":"{\"x\":"}}`),
			chatCalls(`{"index":0,"function":{"arguments":"2}"}}`), "[DONE]"),
			[]wire.Part{call("a", "f", `{"x":1}`), call("b", "f", `{"x":2}`)}},
		"interleaved calls": {testkit.Stream(
			chatCalls(`{"index":0,"id":"a","function":{"name":"f"}},{"index":1,"id":"b","function":{"name":"g"}}`),
			chatCalls(`{"index":0,"function":{"arguments":"{\"x\":1}"}}`), "[DONE]"),
			[]wire.Part{call("a", "f", `{"x":1}`), call("b", "g", "{}")}},
		"whole calls without ids at index 0": {testkit.Stream(
			chatCalls(`{"index":0,"function":{"name":"f","arguments":"{\"x\":1}"}}`),
			chatCalls(`{"index":0,"function":{"name":"f","arguments":"{\"x\":2}"}}`), "[DONE]"),
			[]wire.Part{call("", "f", `{"x":1}`), call("", "f", `{"x":2}`)}},
		"one line of megabytes": {testkit.Stream(
			chatCalls(`{"id":"a","function":{"name":"f","arguments":`+string(jsontext.Encode(long))+`}}`), "[DONE]"),
			[]wire.Part{call("a", "f", long)}},
	} {
		reply, err := decode(t, "openai-chat", test.response)
		if err != nil || !cmp.Equal(test.want, reply.Parts) {
			t.Errorf("%s: %v, %.300s", name, err, jsontext.Encode(reply.Parts))
		}
	}
}

func TestBrokenResponsesAreErrors(t *testing.T) {
	halfACall := `{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","id":"a","name":"f","input":{}}}`
	for _, test := range []struct {
		dialect  string
		response testkit.Exchange
		want     string
	}{
		{"anthropic", testkit.Stream(halfACall), "ended before the reply was complete"},
		{"anthropic", testkit.Stream(halfACall, `{"type":"content_bl`), "ended before the reply was complete"},
		{"anthropic", testkit.Stream(halfACall, `{"type":"error","error":{"message":"Overloaded"}}`), "Overloaded"},
		{"anthropic", testkit.Plain(200, `{"choices":[]}`), "check the dialect"},
		{
			"openai-chat", testkit.Stream(chatCalls(`{"id":"a","function":{"name":"f","arguments":"{}"}}`)),
			"ended before the reply was complete",
		},
		{"openai-chat", testkit.Stream(`{"error":{"message":"tool_use_failed"}}`, "[DONE]"), "tool_use_failed"},
		{"openai-chat", testkit.Plain(200, `{"error":{"message":"No credit","code":402}}`), "No credit"},
		{
			"openai-responses",
			testkit.Stream(
				`{"type":"response.output_item.done","item":{"type":"function_call","call_id":"a","name":"f","arguments":"{}"}}`),
			"ended before the reply was complete",
		},
		{"openai-responses", testkit.Stream(`{"type":"error","message":"Busy"}`), "Busy"},
		{
			"openai-responses", testkit.Stream(`{"type":"response.failed","response":{"status":"failed","error":{"message":"Broke"}}}`),
			"Broke",
		},
		{
			"gemini", testkit.Stream(`{"candidates":[{"content":{"parts":[{"functionCall":{"name":"f"}}]}}]}`),
			"ended before the reply was complete",
		},
		{"gemini", testkit.Plain(200, `{"candidates":[{"content":{},"finishReason":"MALFORMED_FUNCTION_CALL"}]}`), "could not read"},
		{"gemini", testkit.Plain(200, `[{"error":{"message":"Down"}}]`), "Down"},
		{"openai-chat", testkit.Plain(200, `<html>Welcome</html>`), "check the dialect"},
	} {
		if _, err := decode(t, test.dialect, test.response); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %v, want %q", test.response.Response, err, test.want)
		}
	}
}

func TestSignedThinkingGoesBackEvenWhenEmpty(t *testing.T) {
	reply, err := decode(t, "anthropic", testkit.Stream(
		`{"type":"content_block_start","index":0,"content_block":{"type":"thinking","thinking":"","signature":""}}`,
		`{"type":"content_block_delta","index":0,"delta":{"type":"signature_delta","signature":"sig"}}`,
		`{"type":"content_block_start","index":1,"content_block":{"type":"from_the_future","z":1,"a":2}}`,
		`{"type":"message_delta","delta":{"stop_reason":"end_turn"}}`))
	testkit.Must(t, err)
	testkit.Holds(t, wire.Dialects()[0].EncodeRequest(wire.Request{Messages: []wire.Message{reply.Message}}),
		`[{"type":"thinking","thinking":"","signature":"sig"},{"type":"from_the_future","z":1,"a":2}]`)
}

func TestOtherClientsRequestsAreRead(t *testing.T) {
	for _, dialect := range wire.Dialects() {
		for _, capture := range testkit.Captures(t, dialect.Name()) {
			for _, exchange := range capture.Exchanges {
				if request, err := dialect.DecodeRequest(string(exchange.Request)); err != nil || len(request.Messages) == 0 {
					t.Errorf("%s: %v", capture.Name, err)
				}
			}
		}
	}
}

func TestGeminiGetsItsCallsBackAsItWroteThem(t *testing.T) {
	reply, err := decode(t, "gemini", testkit.Plain(200, `[{"candidates":[{"content":{"parts":[{"text":"One "}]}}]},
		{"candidates":[{"content":{"parts":[{"text":"moment."},{"functionCall":{"name":"f","args":{}},"thoughtSignature":"sig"},
			{"functionCall":{"id":"g1","name":"g","args":{}}}]},"finishReason":"STOP"}]}]`))
	testkit.Must(t, err)
	reply.ClientCalls()[0].Call.ID = "ours"
	results := wire.Message{
		Role: wire.User,
		Parts: []wire.Part{
			{Kind: wire.ResultPart, CallID: "ours", Tool: "f", Text: "1"},
			{Kind: wire.ResultPart, CallID: "g1", Tool: "g", Text: "no", IsError: true},
		},
	}
	dialect, _ := wire.DialectNamed("gemini")
	want := `{"contents":[{"role":"model","parts":[{"text":"One moment."},{"functionCall":{"name":"f","args":{}},` +
		`"thoughtSignature":"sig"},{"functionCall":{"id":"g1","name":"g","args":{}}}]},` +
		`{"role":"user","parts":[{"functionResponse":{"name":"f","response":{"output":"1"}}},` +
		`{"functionResponse":{"id":"g1","name":"g","response":{"error":"no"}}}]}]}`
	if got := dialect.EncodeRequest(wire.Request{Messages: []wire.Message{reply.Message, results}}); got != want {
		t.Error(got)
	}
}

func TestACutStreamGivesADraft(t *testing.T) {
	for dialect, data := range map[string][]string{
		"anthropic": {
			`{"type":"content_block_start","index":0,"content_block":{"type":"tool_use","name":"f","input":{}}}`,
			`{"type":"content_block_delta","index":0,"delta":{"partial_json":"{\"a"}}`, `{"ty`,
		},
		"openai-chat": {chatCalls(`{"function":{"name":"f","arguments":"{\"a"}}`), `{"ch`},
		"openai-responses": {
			`{"type":"response.output_item.added","item":{"type":"function_call","name":"f","arguments":""}}`,
			`{"type":"response.function_call_arguments.delta","delta":"{\"a"}`,
		},
	} {
		draft, err := decode(t, dialect, testkit.Stream(data...))
		if !errors.Is(err, wire.ErrCut) || !cmp.Equal([]wire.Part{call("", "f", `{"a`)}, draft.Parts, ignoreEcho) {
			t.Errorf("%s: %v, %s", dialect, err, jsontext.Encode(draft))
		}
	}
}

func TestToolsAreReadInEveryShape(t *testing.T) {
	const schema = `{"type":"object","properties":{"n":{"type":["integer","null"]}}}`
	const flat = `"name":"f","description":"d",`
	for _, definition := range []string{
		`{` + flat + `"input_schema":` + schema + `}`,
		`{"type":"function","function":{` + flat + `"parameters":` + schema + `}}`,
		`[{"type":"function",` + flat + `"parameters":` + schema + `,"strict":true}]`,
		`{"tools":[{"function_declarations":[{` + flat +
			`"parameters":{"type":"OBJECT","properties":{"n":{"type":"INTEGER","nullable":true}}}}]}]}`,
		`{"functionDeclarations":[{` + flat + `"parameters_json_schema":` + schema + `}]}`,
		`{"jsonrpc":"2.0","result":{"tools":[{` + flat + `"inputSchema":` + schema + `,"annotations":{}}]}}`,
	} {
		got := wire.ReadTools(json.RawMessage(definition))
		if !cmp.Equal([]wire.Tool{{Name: "f", Description: "d", Schema: json.RawMessage(schema)}}, got) {
			t.Errorf("%s gives %s", definition, jsontext.Encode(got))
		}
	}
}
