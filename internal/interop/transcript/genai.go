package transcript

import (
	"cmp"
	"encoding/json"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// This file knows the names under which OpenTelemetry's GenAI conventions, old and new, and OpenInference record a model's turn.

func (s span) kind() string {
	return strings.ToLower(s.attributes.text("openinference.span.kind", "gen_ai.operation.name", "traceloop.span.kind"))
}

func (s span) isTool() bool { return s.kind() == "tool" || s.kind() == "execute_tool" }

// isModel leaves out agents and chains, which repeat the messages of the spans within them.
func (s span) isModel() bool {
	switch s.kind() {
	case "llm", "chat", "generate_content", "text_completion", "":
		return true
	default:
		return false
	}
}

func (s span) request(l leftOut) wire.Request {
	request := wire.Request{Model: s.attributes.text("gen_ai.request.model", "llm.model_name", "gen_ai.response.model"), Tools: s.tools()}
	for _, message := range s.messages("gen_ai.input.messages", "llm.input_messages", "gen_ai.prompt") {
		if role := cmp.Or(message.text("role"), "user"); sideOf(role) == "" {
			l.note("message with the role", role)
		} else {
			addParts(&request, role, l.looseParts(message))
		}
	}
	request.System = cmp.Or(request.System, textIn(unquoted(s.attributes["gen_ai.system_instructions"])))
	return request
}

// reply is nil if the span records none.
func (s span) reply(l leftOut) *wire.Reply {
	messages := s.messages("gen_ai.output.messages", "llm.output_messages", "gen_ai.completion")
	var read wire.Request
	reason := s.finishReason()
	for i, message := range messages {
		// Several messages are the items of one reply, unless several choices were asked for.
		if i > 0 && s.attributes.number("gen_ai.request.choice.count") > 1 {
			l["a further choice of reply"]++
			continue
		}
		addParts(&read, "assistant", l.looseParts(message))
		reason = cmp.Or(message.text("finish_reason"), reason)
	}
	if messages == nil || (read.Messages == nil && finishOf(reason) == wire.Finished) {
		return nil
	}
	reply := &wire.Reply{Message: wire.Message{Role: wire.Assistant, Parts: partsOf(read.Messages)}, Finish: finishOf(reason)}
	reply.Usage.Input = s.attributes.number("gen_ai.usage.input_tokens", "gen_ai.usage.prompt_tokens", "llm.token_count.prompt")
	reply.Usage.Output = s.attributes.number("gen_ai.usage.output_tokens", "gen_ai.usage.completion_tokens", "llm.token_count.completion")
	return reply
}

// finishReason is that of the first choice.
func (s span) finishReason() string {
	reasons := unquoted(s.attributes.first("gen_ai.response.finish_reasons", "llm.finish_reason"))
	if listed := jsontext.Strings(reasons); listed != nil {
		return listed[0]
	}
	return jsontext.Plain(reasons)
}

// messages takes them from one attribute that holds a list, or else from numbered ones.
func (s span) messages(whole string, numbered ...string) []object {
	if messages := s.attributes.list(whole); messages != nil {
		return messages
	}
	for _, prefix := range numbered {
		if messages := s.attributes.numbered(prefix, "message."); messages != nil {
			for _, message := range messages {
				regroup(message)
			}
			return messages
		}
	}
	return s.attributes.list(numbered...)
}

// regroup puts a message's numbered calls and blocks back into lists.
func regroup(message object) {
	var calls []object
	for _, call := range message.numbered("tool_calls", "tool_call.") {
		calls = append(calls, object{
			"id": call["id"], "name": call.first("function.name", "name"), "arguments": call.first("function.arguments", "arguments"),
		})
	}
	if calls != nil {
		message["tool_calls"] = jsontext.Encode(calls)
	}
	if name := message.first("function_call_name", "function_call.name"); name != nil {
		message["function_call"] = jsontext.Encode(object{
			"name": name, "arguments": message.first("function_call_arguments_json", "function_call.arguments"),
		})
	}
	var blocks []object
	for _, block := range message.numbered("contents", "message_content.") {
		if name := block["tool_call.function.name"]; name != nil {
			blocks = append(blocks, object{
				"type": block["type"], "id": block["tool_call.id"], "name": name, "arguments": block["tool_call.function.arguments"],
			})
		} else if block.text("type") != "tool_use" { // with no name it only marks the place of a call that is listed beside
			blocks = append(blocks, object{"type": block["type"], "text": block["text"]})
		}
	}
	if blocks != nil && message.text("content") == "" {
		message["content"] = jsontext.Encode(blocks)
	}
}

func (s span) tools() []wire.Tool {
	tools := wire.ReadTools(unquoted(s.attributes["gen_ai.tool.definitions"]))
	for _, tool := range s.attributes.numbered("llm.tools", "tool.") {
		tools = append(tools, wire.ReadTools(unquoted(tool["json_schema"]))...)
	}
	if tools == nil {
		for _, tool := range s.attributes.numbered("llm.request.functions", "") {
			tools = append(tools, wire.Tool{
				Name: tool.text("name"), Description: tool.text("description"),
				Schema: unquoted(tool.first("parameters", "input_schema")),
			})
		}
	}
	for i := range tools {
		if !jsontext.IsObject(tools[i].Schema) { // with none, it would be drawn as the provider's own
			tools[i].Schema = json.RawMessage(`{}`)
		}
	}
	return tools
}

// toolOutput is what a tool's span says came of a call.
func (s span) toolOutput() (output string, known bool) {
	value := s.attributes.first("gen_ai.tool.call.result", "output.value", "gcp.vertex.agent.tool_response", "traceloop.entity.output",
		"tool_response")
	return cmp.Or(jsontext.Plain(value), s.failure), value != nil || s.failure != ""
}
