package transcript_test

import (
	"fmt"
	"strings"
	"testing"

	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// claudeLine takes a parent of "" for the first line.
func claudeLine(uuid, parent, message string) string {
	kind, link := "user", "null"
	if strings.Contains(message, `"role":"assistant"`) {
		kind = "assistant"
	}
	if parent != "" {
		link = quoted(parent)
	}
	return logLine(kind, `"uuid":"`+uuid+`","parentUuid":`+link+`,`, message)
}

func toolUse(id string) string {
	return `{"id":"m1","role":"assistant","content":[{"type":"tool_use","id":"` + id + `","name":"` + id + `","input":{}}]}`
}

func toolResult(id, content string) string {
	return `{"role":"user","content":[{"type":"tool_result","tool_use_id":"` + id + `","content":` + content + `}]}`
}

func codexLine(kind, payload string) string {
	return `{"type":"` + kind + `","payload":` + payload + `}`
}

func codexSays(role, text string) string {
	return codexLine("response_item", `{"type":"message","role":"`+role+`","content":[{"type":"input_text","text":`+quoted(text)+`}]}`)
}

func geminiSays(id, kind, text, more string) string {
	return `{"id":"` + id + `","type":"` + kind + `","content":` + quoted(text) + more + `}`
}

func agentSamples() map[string]sample {
	const session = `{"sessionId":"s","projectHash":"p"}`
	const response = `[{"functionResponse":{"id":"c","name":"f","response":{"output":"ok"}}}]`
	const called = `,"toolCalls":[{"id":"c","name":"f","args":{"a":1},"result":` + response + `}]`
	return map[string]sample{
		"Claude Code, rewound": {
			file: lines(claudeLine("1", "", user("Go")), claudeLine("2", "1", says("Where?")), claudeLine("3", "2", user("North")),
				claudeLine("4", "3", says("Cold")), `{"type":"system","uuid":"5","parentUuid":"2"}`, claudeLine("6", "5", user("South")),
				claudeLine("7", "6", says("Warm"))),
			story: "anthropic: task<Go> (request) answer<Where?> task<South> (request) answer<Warm> |" +
				" anthropic: task<Go> (request) answer<Where?> task<North> (request) answer<Cold>",
		},
		"Claude Code with results that hang from their calls": {
			file: lines(claudeLine("1", "", user("Go")), claudeLine("2", "1", toolUse("a")), claudeLine("3", "2", toolUse("b")),
				claudeLine("4", "3", toolResult("b", `"2"`)), claudeLine("5", "2", toolResult("a", `"1"`)), claudeLine("6", "5", says("Done"))),
			story: "anthropic: task<Go> (request) a{} b{} b=2 a=1 (request) answer<Done>",
		},
		"Claude Code, compacted": {
			file: lines(claudeLine("1", "", user("Go")), claudeLine("2", "1", says("Gone")),
				`{"type":"system","subtype":"compact_boundary","sessionId":"s","uuid":"3","parentUuid":null}`,
				claudeLine("4", "3", user("Summary")), claudeLine("5", "4", says("Yes"))),
			story: "anthropic: task<Go> (request) answer<Gone> | anthropic: task<Summary> (request) answer<Yes>",
		},
		"Codex CLI": {
			file: lines(codexLine("session_meta", `{"base_instructions":{"text":"Be brief"}}`), codexSays("user", "Go"),
				codexLine("event_msg", `{"type":"user_message","message":"Go"}`), codexLine("turn_context", `{"model":"m"}`),
				codexLine("response_item", `{"type":"ghost_snapshot"}`),
				codexLine("response_item", `{"type":"local_shell_call","call_id":"c","action":{"command":["ls"]}}`),
				codexLine("response_item", `{"type":"function_call_output","call_id":"c","output":"a.go"}`), codexSays("assistant", "Done")),
			story: `openai-responses: task<Go> (request) local_shell{"command":["ls"]} local_shell=a.go (request) answer<Done>`,
		},
		"Codex CLI, rolled back and compacted": {
			file: lines(codexSays("user", "Go"), codexSays("assistant", "Where?"), codexSays("user", "North"), codexSays("assistant", "Cold"),
				codexSays("user", "<turn_aborted>"), codexLine("event_msg", `{"type":"thread_rolled_back","num_turns":1}`),
				codexSays("user", "South"), codexSays("assistant", "Warm"),
				codexLine("compacted", `{"replacement_history":`+list(user("South"), says("Warm"), `{"type":"compaction"}`)+`}`),
				codexSays("assistant", "Still warm"), codexLine("weather", `{}`)),
			story: "openai-responses: task<Go> (request) answer<Where?> task<South> (request) answer<Warm> |" +
				" openai-responses: task<Go> (request) answer<Where?> task<North> (request) answer<Cold> task<<turn_aborted>> log_ended |" +
				" openai-responses: task<South> (request) answer<Still warm>",
			warning: "line “weather”",
		},
		"Gemini CLI, as one object": {
			file: `{"sessionId":"s","projectHash":"p","messages":` + list(geminiSays("0", "user", "/help", ""), geminiSays("1", "user", "Go", ""),
				geminiSays("2", "gemini", "", called+`,"thoughts":[{"subject":"Hm","description":"So"}]`), geminiSays("3", "gemini", "Done", "")) + `}`,
			story:   "gemini: task<Go> (request) said<Hm\nSo\n> f{\"a\":1} f=ok (request) answer<Done>",
			warning: "command or notice",
		},
		"Gemini CLI, rewound to a command": {
			file: lines(session, geminiSays("1", "user", "Go", ""), geminiSays("2", "gemini", "Where?", ""), geminiSays("3", "user", "/plan", ""),
				`{"$rewindTo":"3"}`, geminiSays("4", "user", "South", ""), geminiSays("5", "gemini", "Warm", "")),
			story: "gemini: task<Go> (request) answer<Where?> task<South> (request) answer<Warm>", warning: "command or notice",
		},
		"Codex CLI with thinking, a search and a custom tool": {
			file: lines(
				codexSays("developer", "Rules"),
				codexSays("user", "Go"),
				codexLine("response_item",
					`{"type":"reasoning","summary":[{"type":"summary_text","text":"Hm"}],"content":null,"encrypted_content":"x"}`),
				codexLine("response_item", `{"type":"web_search_call","status":"completed","action":{"type":"search","query":"tea"}}`),
				codexLine("response_item", `{"type":"custom_tool_call","call_id":"c","name":"apply_patch","input":"*** Begin"}`),
				codexLine("response_item", `{"type":"custom_tool_call_output","call_id":"c","output":[{"type":"input_text","text":"ok"}]}`),
				codexSays("assistant", "Done"),
			),
			story: `openai-responses: task<Go> (request) said<Hm> web_search{"type":"search","query":"tea"} apply_patch*** Begin apply_patch=ok` +
				" (request) answer<Done>",
		},
		"Gemini CLI, as lines": {
			file: lines(session, geminiSays("1", "user", "Go", ""), geminiSays("2", "gemini", "", ""), geminiSays("2", "gemini", "", called),
				`{"$set":{"lastUpdated":"now"}}`, `{"id":"3","type":"user","content":`+response+`}`, geminiSays("4", "gemini", "Done", ""),
				geminiSays("5", "user", "North", ""), `{"$rewindTo":"5"}`, geminiSays("6", "user", "South", ""),
				`{"$set":{"messages":`+list(geminiSays("7", "user", "Summary", ""), geminiSays("8", "gemini", "Got it", ""))+`}}`,
				geminiSays("9", "user", "On", ""), geminiSays("10", "gemini", "Yes", "")),
			story: `gemini: task<Go> (request) f{"a":1} f=ok (request) answer<Done> task<South> log_ended |` +
				` gemini: task<Go> (request) f{"a":1} f=ok (request) answer<Done> task<North> log_ended | gemini: task<On> (request) answer<Yes>`,
		},
	}
}

func frameworkSamples() map[string]sample {
	const asked = `{"role":"user","content":[{"text":"Go"},{"cachePoint":{"type":"default"}}]}`
	const called = `{"role":"assistant","content":[{"toolUse":{"toolUseId":"c","name":"f","input":{"a":1}}}]}`
	const failed = `{"role":"user","content":[{"toolResult":{"toolUseId":"c","status":"error","content":[{"json":{"b": 2}}]}}]}`
	const typed = `{"role":"user","parts":[{"type":"text","text":"Go"}]}`
	converse := func(messages ...string) string {
		return `{"modelId":"m","system":[{"text":"Be brief"}],"messages":` + list(messages...) +
			`,"toolConfig":{"tools":[{"toolSpec":{"name":"f","inputSchema":{"json":{"type":"object"}}}}]}}`
	}
	return map[string]sample{
		"Bedrock Converse": {file: converse(asked, called, failed), story: `openai-chat: task<Go> (request) f{"a":1} f=!{"b":2} log_ended`},
		"Bedrock Converse in a HAR": {
			file: har(entry("/model/m%3A0/converse", converse(asked), 200, `{"output":{"message":`+called+`},"stopReason":"tool_use"}`),
				entry("/model/m%3A0/converse", converse(asked, called, failed), 200,
					`{"output":{"message":{"role":"assistant","content":[{"text":"It f"}]}},"stopReason":"max_tokens"}`)),
			story: `openai-chat: task<Go> (request) f{"a":1} f=!{"b":2} (request) said<It f> token_limit`,
		},
		"Pydantic AI": {
			file: list(`{"kind":"request","instructions":"Be brief","parts":[{"part_kind":"user-prompt","content":["Go"]}]}`,
				`{"kind":"response","parts":[{"part_kind":"tool-call","tool_name":"f","args":"{\"a\":","tool_call_id":"c"},
					{"part_kind":"tool-call","tool_name":"g","args":null,"tool_call_id":"d"}]}`,
				`{"kind":"request","instructions":"Be brief","parts":[{"part_kind":"tool-return","tool_name":"g","content":[1, 2],"tool_call_id":"d"},
					{"part_kind":"retry-prompt","tool_name":"f","content":"Not JSON","tool_call_id":"c"}]}`,
				`{"kind":"response","parts":[{"part_kind":"speech"},{"part_kind":"text","content":"Done"}]}`),
			story: `openai-chat: task<Go> (request) f{"a": g{} g=[1,2] f=!Not JSON (request) answer<Done>`, warning: "part “speech”",
		},
		"Vercel UI messages": {
			file: list(typed, `{"role":"assistant","parts":[{"type":"step-start"},
				{"type":"tool-f","toolCallId":"c","state":"output-available","input":{"a":1},"output":{"b":2}},
				{"type":"dynamic-tool","toolName":"g","toolCallId":"d","state":"output-error","rawInput":"{","errorText":"No"},{"type":"step-start"},
				{"type":"tool-f","toolCallId":"e","state":"output-denied","input":{},"approval":{"reason":"Not now"}},{"type":"step-start"},
				{"type":"text","text":"Done"},{"type":"tool-h","toolCallId":"x","state":"input-streaming"}]}`),
			story:   `openai-chat: task<Go> (request) f{"a":1} g{ f={"b":2} g=!No (request) f{} f=!Not now (request) answer<Done>`,
			warning: "unfinished call “h”",
		},
		"Vercel UI messages of version 4": {
			file: list(user("Go"), `{"role":"assistant","content":"Done","parts":[
				{"type":"tool-invocation","toolInvocation":{"state":"result","step":0,"toolCallId":"c","toolName":"f","args":{},"result":"1"}},
				{"type":"tool-invocation","toolInvocation":{"state":"result","step":1,"toolCallId":"d","toolName":"g","args":{},"result":"2"}},
				{"type":"text","text":"Done"}]}`),
			story: "openai-chat: task<Go> (request) f{} f=1 (request) g{} g=2 (request) answer<Done>",
		},
		"Vercel model messages": {
			file: list(user("Go"), `{"role":"assistant","content":[{"type":"tool-call","toolCallId":"c","toolName":"f","input":{}}]}`,
				`{"role":"tool","content":[{"type":"tool-result","toolCallId":"c","toolName":"f","output":{"type":"text","value":"ok"}}]}`),
			story: "openai-chat: task<Go> (request) f{} f=ok log_ended",
		},
	}
}

func pairingSamples() map[string]sample {
	two := func(first, second string) string {
		return `{"role":"assistant","tool_calls":[{` + first + `"function":{"name":"f"}},{` + second + `"function":{"name":"g"}}]}`
	}
	named := func(name, text string) string {
		return `{"role":"tool","tool_name":"` + name + `","content":"` + text + `"}`
	}
	const unnamed, path = `{"role":"tool","content":"1"}`, "/chat/completions"
	late := []string{user("Go"), two(`"id":"c",`, `"id":"d",`), result("d", "2"), says("Wait"), result("c", "1")}
	return map[string]sample{
		"results by name": {
			file:  list(user("Go"), two("", ""), named("g", "2"), named("f", "1")),
			story: "openai-chat: task<Go> (request) f{} g{} g=2 f=1 log_ended",
		},
		"an id before a position": {
			file:  list(user("Go"), two(`"id":"c",`, `"id":"d",`), unnamed, result("c", "2")),
			story: "openai-chat: task<Go> (request) f{} g{} g=1 f=2 log_ended",
		},
		"a name before a position": {
			file: list(user("Go"), two("", ""), unnamed, named("f", "2")), story: "openai-chat: task<Go> (request) f{} g{} g=1 f=2 log_ended",
		},
		"a name that no call has": {
			file: list(user("Go"), two("", ""), named("h", "1")), story: "openai-chat: task<Go> (request) f{} g{} log_ended", warning: "no call",
		},
		"two results for one call": {
			file:  list(user("Go"), calls("c", "{}"), result("c", "1"), result("c", "2")),
			story: "openai-chat: task<Go> (request) f{} f=1 log_ended", warning: "1 result answered no call",
		},
		"a late result": {
			file:  list(append(late, says("Done"))...),
			story: "openai-chat: task<Go> (request) f{} g{} g=2 f=1 (request) answer<Wait> (request) answer<Done>",
		},
		"a late result in a HAR": {
			file: har(entry(path, chatBody(late[:1]...), 200, chatReply(late[1])), entry(path, chatBody(late[:3]...), 200, chatReply(late[3])),
				entry(path, chatBody(late...), 200, chatReply(says("Done")))),
			story: "openai-chat: task<Go> request f{} g{} g=2 f=1 request answer<Wait> request answer<Done>",
		},
		"calls that the program sends back under other ids": {
			file: har(entry(path, chatBody(late[0]), 200, chatReply(late[1])),
				entry(path, chatBody(late[0], two(`"id":"x",`, `"id":"y",`), result("y", "2"), result("x", "1")), 200, chatReply(says("Done")))),
			story: "openai-chat: task<Go> request f{} g{} g=2 f=1 request answer<Done>",
		},
		"a result before a call that the program wrote itself": {
			file: har(entry(path, chatBody(late[0]), 200, chatReply(calls("c", "{}"))),
				entry(path, chatBody(late[0], calls("c", "{}"), result("c", "1"), calls("own", "{}"), result("own", "2")), 200,
					chatReply(says("Done")))),
			story: "openai-chat: task<Go> request f{} f=1 request answer<Done>", warning: "1 result answered no call",
		},
		"numbers as ids": {
			file: chatBody(user("Go"), two(`"id":0,`, `"id":1,`), `{"role":"tool","tool_call_id":1,"content":"2"}`,
				`{"role":"tool","tool_call_id":0,"content":"1"}`),
			story: "openai-chat: task<Go> (request) f{} g{} g=2 f=1 log_ended",
		},
		"numbers as ids, and in arguments": {
			file: list(user("Go"), `{"role":"assistant","content":[{"type":"tool_use","id":7,"name":"f","input":{"id":7}}]}`,
				`{"role":"user","content":[{"type":"tool_result","tool_use_id":7,"content":"ok"}]}`),
			story: `anthropic: task<Go> (request) f{"id":7} f=ok log_ended`,
		},
	}
}

func mixedSamples() map[string]sample {
	const asked, out = `[{"role":"user","parts":[{"type":"text","content":"Go"}]}]`, "llm.output_messages.0.message."
	const system = `{"role":"system","content":"Hurry"}`
	return map[string]sample{
		"other names for the roles": {
			file: list(`{"role":" Human","content":"Go"}`, `{"role":"ai","content":"No"}`), story: "openai-chat: task<Go> (request) answer<No>",
		},
		"Anthropic's blocks among Chat's messages": {
			file: list(user("Go"), toolUse("a"), result("a", "ok")), story: "openai-chat: task<Go> (request) a{} a=ok log_ended",
		},
		"a block of Anthropic's that is not known": {
			file:  `{"system":"s","messages":[{"role":"user","content":[{"type":"text","text":"Go"},{"type":"hologram"}]},` + says("No") + `]}`,
			story: "anthropic: task<Go> (request) answer<No>", warning: "block “hologram”",
		},
		"a part of Gemini's that is not known": {
			file:  `[{"role":"user","parts":[{"text":"Go"},{"fileData":{"fileUri":"x"}}]},{"role":"model","parts":[{"text":"No"}]}]`,
			story: "gemini: task<Go> (request) answer<No>", warning: "block “fileData”",
		},
		"a block and an item of Responses that are not known": {
			file:  list(`{"role":"user","content":[{"type":"input_text","text":"Go"},{"type":"hologram"}]}`, `{"type":"poem"}`, says("No")),
			story: "openai-responses: task<Go> (request) answer<No>", warning: "block “hologram” (1 time) and block “poem”",
		},
		"arguments as an indented object": {
			file: list(user("Go"), `{"role":"assistant","tool_calls":[{"function":{"name":"f","arguments":{
  "a": 1
}}}]}`),
			story: `openai-chat: task<Go> (request) f{"a":1} log_ended`,
		},
		"calls in a field that is not known": {
			file:  list(user("Go"), `{"role":"assistant","content":"No","toolCalls":[{"name":"f"}]}`),
			story: "openai-chat: task<Go> (request) answer<No>", warning: "field “toolCalls”",
		},
		"system messages among Anthropic's": {
			file:  `{"system":"Be brief","messages":` + list(system, user("Go"), toolUse("a"), toolResult("a", `"ok"`), system, says("Done")) + `}`,
			story: "anthropic: task<Go> (request) a{} a=ok (request) answer<Done>", warning: "a system message after the first reply",
		},
		"OpenInference's Anthropic spans": {
			file: otlp(otlpSpan(1, "openinference.span.kind", "LLM", "llm.input_messages.0.message.content", "Go",
				out+"contents.0.message_content.type", "tool_use", out+"contents.0.tool_call.id", "c", out+"contents.0.tool_call.function.name", "f",
				out+"contents.1.message_content.type", "tool_use",
				out+"tool_calls.0.tool_call.id", "c", out+"tool_calls.0.tool_call.function.name", "f"),
				otlpSpan(10, "openinference.span.kind", "LLM", "llm.input_messages.0.message.content", "Go",
					"llm.input_messages.1.message.role", "assistant", "llm.input_messages.1.message.tool_calls.0.tool_call.id", "c",
					"llm.input_messages.1.message.tool_calls.0.tool_call.function.name", "f",
					"llm.input_messages.2.message.role", "user", "llm.input_messages.2.message.tool_call_id", "c",
					"llm.input_messages.2.message.content", "ok", out+"content", "It w", "llm.finish_reason", "max_tokens")),
			story: "openai-chat: task<Go> (request) f{} f=ok (request) said<It w> token_limit",
		},
		"a provider's own call, and the span's finish reasons": {
			file: otlp(otlpSpan(1, "gen_ai.input.messages", asked, "gen_ai.response.finish_reasons", `["length"]`, "gen_ai.output.messages",
				`[{"parts":[{"type":"server_tool_call","name":"search","server_tool_call":{"query":"tea"}},
					{"type":"server_tool_call_response","server_tool_call_response":{"hits":1}},{"type":"text","content":"One"}]}]`)),
			story: `openai-chat: task<Go> (request) search{"query":"tea"} said<One> token_limit`,
		},
	}
}

func TestSystemPromptsToolsAndModelsAreKept(t *testing.T) {
	for name, want := range map[string]string{
		"Codex CLI": "m, Be brief, []", "Bedrock Converse": "m, Be brief, [f]", "Bedrock Converse in a HAR": "m:0, Be brief, [f]",
		"Pydantic AI": ", Be brief, []", "system messages among Anthropic's": ", Be brief\n\nHurry, []",
	} {
		run := read(t, samples()[name].file).Runs[0]
		if got := fmt.Sprintf("%s, %s, %v", run.Setup.Model, run.Scenario.System, sim.ToolNames(run.Scenario.Tools)); got != want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestAFileThatFitsNoFormatWholeIsRefused(t *testing.T) {
	const pydantic = `{"kind":"request","parts":[{"part_kind":"user-prompt","content":"Go"}]}`
	for file, want := range map[string]string{
		lines(claudeLine("1", "", user("Go")), codexSays("user", "Go")):    "line 1 has the form of a Claude Code log, but line 2 does not",
		lines(codexSays("user", "Go"), chatBody(user("Go"))):               "but line 2 does not",
		lines(user("Go"), otlp(otlpSpan(1, "a", "b"))):                     "but line 1 does not",
		list(strings.Replace(pydantic, "request", "plea", 1)):              "message 1 is partly in the form of Pydantic AI messages",
		lines(user("Go"), `{"note":"x"}`):                                  "line 2 is not a message",
		list(pydantic, says("No")):                                         "Pydantic AI messages, but message 2 does not",
		list(user("Go"), `{"role":"critic","content":"Poor"}`):             "message 2 has the role “critic”",
		list(`{"role":"user","text":"Go"}`):                                "message 1 has no role and content",
		list(`{"parts":[{"words":"Go"}]}`):                                 "message 1 has no role and content",
		list(calls("c", "{}"), `{"role":"model","parts":[{"text":"No"}]}`): "message 2 is spelled for gemini",
	} {
		if _, err := transcript.Read(t.Context(), []byte(file), nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: want %q, got %v", file, want, err)
		}
	}
}

func TestALateResultReachesTheModelOnlyWhenItCame(t *testing.T) {
	run := read(t, samples()["a late result"].file).Runs[0].Run
	const late = `"tool_call_id":"c"`
	if step := run.Steps[5]; step.CallID != "c" || !step.Rebuilt {
		t.Errorf("step 6 is %+v", step)
	}
	testkit.Lacks(t, run.RequestAt(7), late)
	testkit.Holds(t, run.RequestAt(9), late)
}

func TestAbandonedBranchesAreNamedAndDoNotOutgrowTheLog(t *testing.T) {
	testkit.Slow(t)
	log := []string{claudeLine("0", "", user("Go "+strings.Repeat("x", 1<<20))), claudeLine("a", "0", says("Where?"))}
	for i := range 20 {
		log = append(log, claudeLine(fmt.Sprint("try", i), "a", user(fmt.Sprint("Way ", i))))
	}
	found := read(t, lines(log...))
	if len(found.Runs) != 8 || found.Runs[0].Steps[3].Text != "Way 19" {
		t.Fatalf("%d runs", len(found.Runs))
	}
	testkit.Lacks(t, found.Runs[0].Name, "abandoned")
	testkit.Holds(t, found.Runs[1].Name+found.Warnings[0], "(abandoned branch)", "12 abandoned attempts")
}
