package transcript

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// looseParts reads a message in one of the spellings that tracers and data sets use, none of which is an API's own.
func (l leftOut) looseParts(message object) (parts []wire.Part) {
	content := message.first("parts", "content", "contents")
	blocks := blocksIn(content)
	isResult := sideOf(message.text("role")) == "tool" || message.text("tool_call_id") != ""
	if isResult && !slices.ContainsFunc(blocks, isLooseResult) {
		return []wire.Part{looseResult(message, content)}
	}
	if message.has("thinking") {
		parts = append(parts, thinkingPart(message.text("thinking")))
	}
	if blocks == nil {
		parts = append(parts, textPart(jsontext.Plain(content)))
	}
	for _, block := range blocks {
		if part, known := loosePart(block); known {
			parts = append(parts, part)
		} else {
			l.note("block", block.text("type"))
		}
	}
	return append(parts, callsBeside(message, parts)...)
}

// callsBeside reads the calls that a message lists beside its content. Some programs write each call in both places.
func callsBeside(message object, content []wire.Part) (calls []wire.Part) {
	written := map[string]bool{}
	for _, part := range (wire.Message{Parts: content}).Of(wire.CallPart) {
		written[part.Call.ID] = true
	}
	for _, call := range append(message.list("tool_calls"), objectOf(unquoted(message["function_call"]))) {
		if call != nil && !written[call.text("id")] {
			calls = append(calls, looseCall(call))
		}
	}
	return calls
}

func isLooseResult(block object) bool {
	return slices.Contains([]string{"tool_call_response", "tool_result", "tool-result"}, block.text("type"))
}

// blocksIn is nil for text, also for text that happens to be a JSON list of something else.
func blocksIn(content json.RawMessage) []object {
	blocks := object{"": content}.list("")
	known := func(block object) bool { _, is := loosePart(block); return is }
	if isList(content) {
		return append([]object{}, blocks...)
	}
	if !slices.ContainsFunc(blocks, known) {
		return nil
	}
	return blocks
}

func loosePart(block object) (part wire.Part, known bool) {
	switch kind := block.text("type"); {
	case kind == "text", kind == "input_text", kind == "output_text", kind == "" && block.has("text"):
		return wire.Part{Kind: wire.TextPart, Text: block.text("text", "content")}, true
	case kind == "reasoning", kind == "thinking":
		return wire.Part{Kind: wire.ThinkingPart, Text: block.text("thinking", "content", "text")}, true
	case kind == "tool_call", kind == "tool-call", kind == "tool_use", kind == "function_call":
		return looseCall(block), true
	case kind == "server_tool_call", kind == "server_tool_use":
		return callPart(block.text("id"), block.text("name"), block.text("server_tool_call", "arguments", "input"), true), true
	case kind == "server_tool_call_response", strings.HasSuffix(kind, "_tool_result"):
		return providerPart(unquoted(block.first("server_tool_call_response", "content", "text"))), true
	case isLooseResult(block):
		return looseResult(block, block.first("response", "result", "content", "output")), true
	case slices.Contains([]string{"image", "image_url", "blob", "uri", "file"}, kind):
		return textPart(mediaWords), true
	default:
		return wire.Part{}, false
	}
}

func looseCall(call object) wire.Part {
	function := call
	if call.object("function") != nil {
		function = call.object("function")
	}
	// Only the id tells of a call that Anthropic ran itself, once a tracer has listed it with the others.
	id := call.text("id", "toolCallId")
	byProvider := strings.HasPrefix(id, "srvtoolu_") || strings.HasPrefix(id, "mcptoolu_") || call.text("providerExecuted") == "true"
	return callPart(id, function.text("name", "toolName"), function.text("arguments", "input", "args", "parameters"), byProvider)
}

func looseResult(result object, content json.RawMessage) wire.Part {
	failed := result.text("is_error", "isError") == "true" || result.text("status") == "error"
	if typed := objectOf(content); result.has("toolCallId") && typed.has("type") && typed.has("value") { // as the Vercel AI SDK wraps it
		content, failed = typed["value"], strings.HasPrefix(typed.text("type"), "error")
	}
	id := result.text("tool_call_id", "tool_use_id", "toolCallId", "id")
	return resultPart(id, result.text("tool_name", "toolName", "name"), textIn(content), failed)
}

// textIn reads a string or a list of text blocks, and gives any other value as JSON.
func textIn(content json.RawMessage) string {
	if !isList(content) {
		return object{"": content}.text("")
	}
	var text strings.Builder
	for _, block := range (object{"": content}).objects("") {
		part, _ := loosePart(object{"type": block["type"], "text": block.first("text", "content")})
		if part.Kind != wire.TextPart {
			return valueText(content)
		}
		text.WriteString(part.Text)
	}
	return cmp.Or(text.String(), string(content))
}
