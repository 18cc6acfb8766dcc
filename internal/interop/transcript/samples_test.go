package transcript_test

import (
	"fmt"
	"maps"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

func quoted(text string) string          { return string(jsontext.Encode(text)) }
func list(items ...string) string        { return "[" + strings.Join(items, ",") + "]" }
func lines(items ...string) string       { return strings.Join(items, "\n") + "\n" }
func user(text string) string            { return `{"role":"user","content":` + quoted(text) + `}` }
func says(text string) string            { return `{"role":"assistant","content":` + quoted(text) + `}` }
func chatBody(messages ...string) string { return `{"model":"m","messages":` + list(messages...) + `}` }
func chatReply(message string) string    { return `{"choices":[{"message":` + message + `}]}` }
func har(entries ...string) string       { return `{"log":{"entries":` + list(entries...) + `}}` }

func calls(id, arguments string) string {
	return `{"role":"assistant","tool_calls":[{"id":"` + id + `","type":"function","function":{"name":"f","arguments":` +
		quoted(arguments) + `}}]}`
}

func result(id, text string) string {
	return `{"role":"tool","tool_call_id":"` + id + `","content":` + quoted(text) + `}`
}

func entry(path, request string, status int, response string) string {
	return fmt.Sprintf(
		`{"request":{"url":"https://api.example%s","postData":{"text":%s}},"response":{"status":%d,"content":{"text":%s}}}`, path,
		quoted(request), status, quoted(response))
}

func logLine(kind, more, message string) string {
	return `{"type":"` + kind + `","sessionId":"s",` + more + `"message":` + message + `}`
}

// otlpSpan takes its attributes as names and values in turn.
func otlpSpan(start int, attributes ...string) string {
	var pairs []string
	for i := 0; i < len(attributes); i += 2 {
		pairs = append(pairs, `{"key":"`+attributes[i]+`","value":{"stringValue":`+quoted(attributes[i+1])+`}}`)
	}
	return fmt.Sprintf(`{"traceId":"t","spanId":"s","startTimeUnixNano":"%d","endTimeUnixNano":"%d","attributes":%s}`, start, start+5,
		list(pairs...))
}

func otlp(spans ...string) string {
	return `{"resourceSpans":[{"scopeSpans":[{"spans":` + list(spans...) + `}]}]}`
}

type sample struct{ file, story, warning string }

// samples are written for these tests. They seed the fuzzers too.
func samples() map[string]sample {
	all := dialectSamples()
	for _, more := range []map[string]sample{agentSamples(), frameworkSamples(), pairingSamples(), mixedSamples()} {
		maps.Copy(all, more)
	}
	return all
}

func dialectSamples() map[string]sample {
	const image = `[{"type":"image","source":{"type":"base64","data":"AAAA"}}]`
	const asked, called = `{"role":"user","parts":[{"type":"text","content":"Go"}]}`, `{"role":"assistant",` +
		`"parts":[{"type":"tool_call","id":"c","name":"f","arguments":{"a":1}}]}`
	inference := []string{
		"openinference.span.kind", "LLM", "llm.input_messages.0.message.role", "user",
		"llm.input_messages.0.message.contents.0.message_content.text", "Go",
		"llm.output_messages.0.message.tool_calls.0.tool_call.function.name", "f",
		"llm.tools.0.tool.json_schema", `{"type":"function","function":{"name":"f","parameters":{"type":"object"}}}`,
	}
	const chatPath = "/v1/chat/completions"
	return map[string]sample{
		"a Chat body": {
			file:  chatBody(user("Gö"), calls("c", `{"a":1}`), result("c", "ok")),
			story: `openai-chat: task<Gö> (request) f{"a":1} f=ok request log_ended`,
		},
		"arguments that are no object": {
			file:  list(user("Go"), calls("c", `[1]`), result("c", "a"), calls("d", `{"a":`), result("d", "b"), says("Done")),
			story: `openai-chat: task<Go> (request) f[1] f=a (request) f{"a": f=b (request) answer<Done>`,
		},
		"the old function_call": {
			file: list(user("Go"), `{"role":"assistant","function_call":{"name":"f","arguments":"{}"}}`,
				`{"role":"function","name":"f","content":"ok"}`),
			story: "openai-chat: task<Go> (request) f{} f=ok log_ended",
		},
		"a message on each line": {file: lines(user("Go"), says("No")), story: "openai-chat: task<Go> (request) answer<No>"},
		"a fenced paste": {
			file: "```json\n" + list(user("Go"), says("No")) + "\n```", story: "openai-chat: task<Go> (request) answer<No>",
		},
		"an image in a result": {
			file:  `{"model":"m","system":"Be brief","messages":` + list(user("Go"), toolUse("a"), toolResult("a", image)) + `}`,
			story: "anthropic: task<Go> (request) a{} a=[image, 57 bytes as sent, not shown] request log_ended",
		},
		"Responses items": {
			file: list(user("Go"), `{"type":"reasoning","summary":[{"text":"Hm"}]}`,
				`{"type":"function_call","call_id":"c","name":"f","arguments":"{}"}`,
				`{"type":"function_call_output","call_id":"c","output":"ok"}`),
			story: "openai-responses: task<Go> (request) said<Hm> f{} f=ok log_ended",
		},
		"a custom tool": {
			file: list(user("Go"), `{"type":"custom_tool_call","call_id":"c","name":"f","input":"x = 1"}`,
				`{"type":"custom_tool_call_output","call_id":"c","output":"ok"}`),
			story: "openai-responses: task<Go> (request) fx = 1 f=ok log_ended",
		},
		"a span whose reply is cut short": {
			file:  otlp(otlpSpan(1, "gen_ai.input.messages", list(asked), "gen_ai.output.messages", `[{"role":"assi`)),
			story: "openai-chat: task<Go> (request) log_ended", warning: "cut it short",
		},
		"a Responses body with plain input": {file: `{"model":"m","input":"Go"}`, story: "openai-responses: task<Go> request log_ended"},
		"Gemini without ids": {
			file: `{"contents":[{"parts":[{"text":"Go"}]},{"role":"model","parts":[{"functionCall":{"name":"f"}},{"function_call":{"name":"g"}}]},
				{"role":"user","parts":[{"functionResponse":{"name":"g","response":{"output":"2"}}},
					{"functionResponse":{"name":"f","response":{"output":"1"}}}]},
				{"role":"model","parts":[{"text":"Done"}]},{"role":"user","parts":[{"text":"More"}]}]}`,
			story: "gemini: task<Go> (request) f{} g{} g=2 f=1 (request) answer<Done> task<More> request log_ended",
		},
		"a stray result": {
			file: list(user("Go"), calls("c", "{}"), result("d", "ok")), story: "openai-chat: task<Go> (request) f{} log_ended",
			warning: "1 result answered no call",
		},
		"unknown blocks": {
			file:  list(user("Go"), `{"role":"assistant","content":[{"type":"hologram"},{"type":"text","text":"No"}]}`),
			story: "openai-chat: task<Go> (request) answer<No>", warning: "hologram",
		},
		"fine-tuning, with a bad row": {
			file: lines(`{"messages":`+list(user("A"), says("1"))+`}`, `{"prompt":"x"}`,
				`{"messages":`+list(user("B"), calls("c", "{}"))+`}`),
			story:   "openai-chat: task<A> (request) answer<1> | openai-chat: task<B> (request) f{} log_ended",
			warning: "Line 2 was left out",
		},
		"a list that is cut off": {
			file:  "[\n" + user("Go") + ",\n" + says("No") + ",\n" + `{"role":"user","content":[{"type":"text"},{"te`,
			story: "openai-chat: task<Go> (request) answer<No>", warning: "cut off in line 4",
		},
		"Claude Code with a subagent, cut off": {
			file: lines(`{"type":"summary"}`, logLine("user", "", user("Gö")), logLine("assistant", "", toolUse("a")),
				logLine("user", `"isSidechain":true,"uuid":"1",`, user("Help")),
				logLine("assistant", `"isSidechain":true,"uuid":"2","parentUuid":"1",`, says("Here")),
				logLine("user", "", toolResult("a", `"1"`)), logLine("assistant", "", toolUse("b")), logLine("user", "", toolResult("b", `"2"`)),
				`{"type":"assis`),
			story:   "anthropic: task<Gö> (request) a{} b{} a=1 b=2 log_ended | anthropic: task<Help> (request) answer<Here>",
			warning: "last line, 9, is cut off",
		},
		"a HAR with two conversations and a retry": {
			file: har(entry(chatPath, chatBody(user("A")), 200, chatReply(calls("c", `{"n":1}`))), entry("/logo.png", "", 200, ""),
				entry(chatPath, chatBody(user("A")), 429, `{"error":"slow"}`),
				entry(chatPath, chatBody(user("A")), 200, chatReply(calls("c", `{"n":2}`))),
				zipped(chatBody(user("A"), calls("c", `{"n": 1}`), result("c", "ok")), chatReply(says("Done")))),
			story: `openai-chat: task<A> request f{"n":1} f=ok request answer<Done> |` +
				` openai-chat: task<A> request provider_error request f{"n":2} log_ended`,
		},
		"a HAR with previous_response_id": {
			file: har(entry("/v1/responses", `{"input":"Go"}`, 200,
				`{"id":"resp_1","output":[{"type":"function_call","call_id":"c","name":"f"}]}`),
				entry("/v1/responses",
					`{"previous_response_id":"resp_1","input":[{"type":"function_call_output","call_id":"c","output":"ok"}]}`, 200, "")),
			story: "openai-responses: task<Go> request f{} f=ok request log_ended",
		},
		"GenAI spans, out of order": {
			file: otlp(otlpSpan(20, "gen_ai.input.messages",
				list(asked, called, `{"role":"tool","parts":[{"type":"tool_call_response","id":"c","response":"ok"}]}`),
				"gen_ai.output.messages", list(says("Done"))),
				otlpSpan(1, "gen_ai.operation.name", "invoke_agent", "gen_ai.input.messages", list(asked), "gen_ai.output.messages",
					list(says("Done"))),
				otlpSpan(10, "gen_ai.input.messages", list(asked), "gen_ai.output.messages", list(called))),
			story: `openai-chat: task<Go> (request) f{"a":1} f=ok (request) answer<Done>`,
		},
		"OpenInference, recorded twice": {
			file: otlp(otlpSpan(1, inference...), otlpSpan(2, inference...),
				otlpSpan(10, "openinference.span.kind", "TOOL", "tool.name", "f", "output.value", "ok")),
			story: "openai-chat: task<Go> (request) f{} f=ok log_ended",
		},
		"a span as the console prints it": {
			file: jsontext.Indent(`{"context":{"trace_id":"t"},"attributes":{"gen_ai":{"operation":{"name":"chat"}}},
				"events":[{"name":"gen_ai.client.inference.operation.details",
				"attributes":{"gen_ai.input.messages":` + list(asked) + `,"gen_ai.output.messages":` + list(says("No")) + `}}]}`),
			story: "openai-chat: task<Go> (request) answer<No>",
		},
		"numbered GenAI attributes, in batches": {
			file: `{"batches":[{"instrumentationLibrarySpans":[{"spans":` + list(otlpSpan(1,
				"gen_ai.prompt.0.role", "user", "gen_ai.prompt.0.content", "Go",
				"llm.request.functions.0.name", "f", "llm.request.functions.0.parameters", `{"type":"object"}`,
				"gen_ai.completion.0.tool_calls.0.name", "f", "gen_ai.completion.0.tool_calls.0.arguments", `{"a":1}`,
			)) + `}]}]}`,
			story: `openai-chat: task<Go> (request) f{"a":1} log_ended`,
		},
		"flat spans with dates": {
			file: list(`{"span_id":"s","start_time":"2025-01-01T10:00:00Z","attributes":{
				"gen_ai.tool.definitions":[{"type":"function","name":"f"}],
				"gen_ai.input.messages":` + list(asked) + `,"gen_ai.output.messages":` + list(says("No")) + `}}`),
			story: "openai-chat: task<Go> (request) answer<No>",
		},
		"mini-swe-agent": {
			file: `{"trajectory_format":"mini-swe-agent-1","messages":` +
				list(user("Go"), says("```bash\nls\n```"), user("a.py"), `{"role":"exit","content":"Submitted"}`) + `}`,
			story: "openai-chat: task<Go> (request) said<```bash\nls\n```> bash{\"command\":\"ls\"} bash=a.py log_ended",
		},
		"a chat that only shows a command": {
			file:  list(user("How?"), says("```bash\nls\n```"), user("Thanks")),
			story: "openai-chat: task<How?> (request) answer<```bash\nls\n```> task<Thanks> log_ended",
		},
	}
}
