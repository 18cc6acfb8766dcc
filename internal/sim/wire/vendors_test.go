package wire_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func named(t *testing.T, name string) wire.Dialect {
	dialect, err := wire.DialectNamed(name)
	testkit.Must(t, err)
	return dialect
}

func said(role wire.Role, parts ...wire.Part) wire.Message {
	return wire.Message{Role: role, Parts: parts}
}

func text(words string) wire.Part { return wire.Part{Kind: wire.TextPart, Text: words} }

func TestSchemasGoOutInAFormThatEveryVendorTakes(t *testing.T) {
	const choice = `"oneOf":[{"properties":{"by":{"const":"id"},"id":{}}},{"properties":{"by":{"const":"mail"},"id":{}}}]`
	for written, want := range map[string]string{
		`{"required":["a"],"type":"object"}`: `{"required":["a"],"type":"object"}`,
		`{}`:                                 `{"type":"object","properties":{}}`,
		`{"properties":{"a":{"oneOf":[]}}}`:  `{"properties":{"a":{"oneOf":[]}},"type":"object"}`,
		`{` + choice + `}`: `{"type":"object","properties":{"by":{"anyOf":[{"const":"id"},{"const":"mail"}]},"id":{}},` +
			`"description":` + string(jsontext.Encode("The arguments must also fit {"+choice+"}")) + `}`,
	} {
		for _, dialect := range wire.Dialects() {
			body := dialect.EncodeRequest(wire.Request{
				Model: "m", Tools: []wire.Tool{{Name: "f", Schema: json.RawMessage(written)}, {Name: wire.WebSearch}},
				Messages: []wire.Message{said(wire.User, text("Hi"))},
			})
			testkit.Holds(t, body, want)
			if fault := wire.CheckShape(dialect, body); fault != nil {
				t.Errorf("%s: %v", dialect.Name(), fault)
			}
		}
	}
}

func TestShapesAreJudgedAsTheVendorsJudgeThem(t *testing.T) {
	const hi, geminiHi = `"messages":[{"role":"user","content":"Hi"}]`, `"contents":[{"parts":[{"text":"Hi"}]}]`
	const mixed = `"tools":[{"function_declarations":[{"name":"f"}]},{"google_search":{}}],`
	for _, test := range []struct{ dialect, fields, want string }{
		{"anthropic", `"messages":[{"role":"user","content":"Hi"},{"role":"system","content":"Be brief."}]`, "<nil>"},
		{"anthropic", `"thread":{"type":"continue","previous_message_id":"msg_1"},"messages":[]`, "<nil>"},
		{"anthropic", `"thread":{"type":"create"},"messages":[]`, "at least one message"},
		{"anthropic", `"thread":{"type":"continue"},` + hi, "thread.previous_message_id"},
		{"anthropic", `"tools":[{"name":"f","input_schema":{"properties":{}}}],` + hi, "input_schema.type"},
		{"anthropic", `"tools":[{"name":"f","input_schema":{"type":"object","anyOf":[]}}],` + hi, "at the top level"},
		{"anthropic", `"messages":[{"role":"user","content":[{"type":"text","text":"\n"}]}]`, "non-whitespace"},
		{"gemini", mixed + geminiHi, "includeServerSideToolInvocations"},
		{"gemini", mixed + `"tool_config":{"include_server_side_tool_invocations":true},` + geminiHi, "<nil>"},
	} {
		testkit.Holds(t, fmt.Sprint(wire.CheckShape(named(t, test.dialect), `{"model":"m","max_tokens":9,`+test.fields+`}`)), test.want)
	}
}

func TestAnthropicGetsNoBlankText(t *testing.T) {
	body := named(t, "anthropic").EncodeRequest(wire.Request{
		System: " \n", Messages: []wire.Message{said(wire.Assistant, text("\n\n"), call("1", "f", "{}"))},
	})
	testkit.Lacks(t, body, `"text"`, `"system"`)
}

func TestAThreadKeepsItsPromptAndToolsAndFollowsTheirChanges(t *testing.T) {
	dialect := named(t, "anthropic")
	first, err := dialect.DecodeRequest(`{"system":"One.","tools":[{"name":"a","input_schema":{}},{"name":"b","input_schema":{}}],
		"messages":[{"role":"user","content":"Hi"}]}`)
	testkit.Must(t, err)
	second, err := dialect.DecodeRequest(`{"messages":[{"role":"user","content":"More"},{"role":"system","content":[
		{"type":"text","text":"Two."},{"type":"tool_removal","tool":{"type":"tool_reference","name":"a"}},
		{"type":"tool_addition","tool":{"type":"tool_definition","definition":{"name":"c","input_schema":{}}}}]}]}`)
	testkit.Must(t, err)
	reply := said(wire.Assistant, text("Yes?"))
	got := wire.Unchain(dialect, []wire.Link{{Request: first, Reply: reply}}, second)
	want := wire.Request{
		System: "One.\n\nTwo.", Tools: []wire.Tool{{Name: "b", Schema: []byte("{}")}, {Name: "c", Schema: []byte("{}")}},
		Messages: []wire.Message{said(wire.User, text("Hi")), reply, said(wire.User, text("More"))}, Withdrawn: got.Withdrawn,
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}

func TestGeminisOwnSearchIsOneCallAndGoesBack(t *testing.T) {
	const parts = `{"toolCall":{"id":"s","toolType":"GOOGLE_SEARCH_WEB","args":{"queries":["tides"]}},"thoughtSignature":"x"},` +
		`{"toolResponse":{"id":"s"}},{"text":"At noon."}`
	reply, err := decode(t, "gemini", testkit.Plain(200,
		`{"candidates":[{"content":{"parts":[`+parts+`]},"finishReason":"STOP","groundingMetadata":{"webSearchQueries":["tides"]}}]}`))
	testkit.Must(t, err)
	if calls := reply.Of(wire.CallPart); len(calls) != 1 || !calls[0].Call.Server || calls[0].Call.Name != "google_search_web" {
		t.Errorf("got %s", jsontext.Encode(calls))
	}
	testkit.Holds(t, named(t, "gemini").EncodeRequest(wire.Request{Messages: []wire.Message{reply.Message}}), parts)
}

func TestCallsSurviveAnyHabitWithIDs(t *testing.T) {
	want := []string{`f {"x":{"y":12}}`, `f {"x":2}`, `g {}`}
	pieces := [][]string{{"", `{"`, `x":{"y":`, "12", "}", "}", ""}, {`{"x`, `":2}`}, {""}}
	for habit := range 8 {
		freshIDs, oneIndex, repeatsName := habit&1 > 0, habit&2 > 0, habit&4 > 0
		var data []string
		for i := range want {
			for j, piece := range pieces[i] {
				index, id, name := i, fmt.Sprint("c", i), ""
				if oneIndex {
					index = 0
				}
				if freshIDs {
					id += fmt.Sprint("_", j)
				}
				if j == 0 || (repeatsName && piece != "") {
					name = want[i][:1]
				}
				data = append(data, chatCalls(fmt.Sprintf(`{"index":%d,"id":%q,"function":{"name":%q,"arguments":%q}}`, index, id, name, piece)))
			}
		}
		reply, err := decode(t, "openai-chat", testkit.Stream(append(data, "[DONE]")...))
		testkit.Must(t, err)
		var got []string
		for _, part := range reply.ClientCalls() {
			got = append(got, part.Call.Name+" "+part.Call.Arguments)
		}
		if !cmp.Equal(want, got) {
			t.Errorf("habit %03b: %q", habit, got)
		}
	}
}

func TestThinkingIsCutOutOfText(t *testing.T) {
	for written, want := range map[string]string{
		"<think>\nHm.\n</think>\n\nYes.":      "Hm.|Yes.",
		"\n[THINK]Hm.[/THINK]Yes.":            "Hm.|Yes.",
		"<think>\n\n</think>\n\nYes.":         "|Yes.",
		"Hm.\n</think>\n\nYes.":               "Hm.|Yes.",
		"<think>Hm, and":                      "Hm, and|",
		"Write <think> and then </think>.":    "|Write <think> and then </think>.",
		"So:\n<think>\nHm.\n</think>\nis it.": "|So:\n<think>\nHm.\n</think>\nis it.",
	} {
		apart := wire.Message{Parts: wire.ThinkingApart([]wire.Part{text(written)})}
		if got := apart.Joined(wire.ThinkingPart) + "|" + apart.Joined(wire.TextPart); got != want {
			t.Errorf("%q gives %q", written, got)
		}
	}
}

func TestCallsLeftInTextAreFound(t *testing.T) {
	const plain = `{"name": "tide", "arguments": {"port": "Hull"}}`
	for _, written := range []string{
		"One moment.\n<tool_call>\n" + plain + "\n</tool_call>", "<tool_call>\n<function=tide>", "<tool_call>{broken",
		"[TOOL_CALLS][" + plain + "]",
		`<|python_tag|>{"name":"x"}`, `<function=tide>{"port":"Hull"}</function>`, "<｜tool▁calls▁begin｜>", "commentary to=functions.tide",
		plain, "Let me look.\n```json\n" + plain + "\n```", `{"parameters":{},"name":"tide"}`, `[tide(port="Hull")]`,
	} {
		if !wire.HoldsCall(written, []string{"tide"}) || wire.HoldsCall(written, nil) {
			t.Errorf("%q is a call, where there are tools", written)
		}
	}
	for _, written := range []string{
		"I asked tide(port) and it is at noon.", "Calls go in `<tool_call>{…}`.", "A <tool_call> tag opens a call.",
		`{"name": "tide", "height": 3}`, strings.Replace(plain, "tide", "Ada", 1), "sqrt(2)",
	} {
		if wire.HoldsCall(written, []string{"tide"}) {
			t.Errorf("%q is no call", written)
		}
	}
}

func TestGeminisOwnToolsInExtraFieldsAreAllowedBesideFunctions(t *testing.T) {
	const functions, search = `{"tools":[{"functionDeclarations":[{"name":"f"}]}],"contents":[]}`, `"tools":[{"googleSearch":{}}]`
	for _, test := range []struct{ request, extra, want string }{
		{functions, `{` + search + `}`, `"toolConfig":{"includeServerSideToolInvocations":true}`},
		{functions, `{"tools":[{"url_context":{}}],"tool_config":{"a":1}}`, `"tool_config":{"a":1,"includeServerSideToolInvocations":true}`},
		{functions, `{"z":1}`, `}]}],"z":1,"contents"`},
		{`{"contents":[]}`, `{` + search + `}`, `{` + search + `,"contents"`},
	} {
		testkit.Holds(t, wire.WithExtra(test.request, []byte(test.extra)), test.want)
	}
}
