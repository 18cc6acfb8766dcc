package transcript

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
)

// addLoose adds a message in one of the spellings that tracers and data sets use, none of which is an API's own.
// It gives the kinds of block that it had to pass over.
func addLoose(request *wire.Request, message object) (unread []string) {
	role, content := strings.ToLower(message.text("role")), message.first("parts", "content", "contents")
	var parts []wire.Part
	if blocks := blocksIn(content); blocks != nil {
		for _, block := range blocks {
			if part, known := loosePart(block); known {
				parts = append(parts, part)
			} else {
				unread = append(unread, words.Line(cmp.Or(block.text("type"), "untyped"), 40))
			}
		}
	} else if text := jsontext.Plain(content); text != "" && text != "null" {
		parts = append(parts, wire.Part{Kind: wire.TextPart, Text: text})
	}
	if (role == "tool" || role == "function") && len(wire.Message{Parts: parts}.Of(wire.ResultPart)) == 0 {
		parts, unread = []wire.Part{looseResult(message, content)}, nil
	}
	for _, call := range message.list("tool_calls") {
		parts = append(parts, looseCall(call))
	}
	if call := objectOf(unquoted(message["function_call"])); call != nil {
		parts = append(parts, looseCall(call))
	}
	for _, part := range parts {
		switch {
		case role == "system" || role == "developer":
			request.System += part.Text
		case part.Kind != wire.ResultPart && slices.Contains([]string{"assistant", "model", "ai"}, role):
			request.Add(wire.Assistant, part)
		default:
			request.Add(wire.User, part)
		}
	}
	return unread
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
	case kind == "tool_call", kind == "tool_use", kind == "function_call":
		return looseCall(block), true
	case kind == "server_tool_call":
		part = looseCall(block)
		part.Call.Server = true
		return part, true
	case kind == "tool_call_response", kind == "tool_result":
		return looseResult(block, block.first("response", "result", "content", "output")), true
	case slices.Contains([]string{"image", "image_url", "blob", "uri", "file"}, kind):
		return wire.Part{Kind: wire.TextPart, Text: "[image or file, not shown]"}, true
	default:
		return wire.Part{}, false
	}
}

func looseCall(call object) wire.Part {
	function := call
	if call.object("function") != nil {
		function = call.object("function")
	}
	arguments := cmp.Or(function.text("arguments", "input", "args", "parameters"), "{}")
	return wire.Part{Kind: wire.CallPart, Call: &wire.Call{ID: call.text("id"), Name: function.text("name"), Arguments: arguments}}
}

func looseResult(result object, content json.RawMessage) wire.Part {
	return wire.Part{
		Kind: wire.ResultPart, CallID: result.text("tool_call_id", "tool_use_id", "id"), Tool: result.text("name"),
		Text: textIn(content), IsError: result.text("is_error") == "true" || result.text("status") == "error",
	}
}

// textIn reads a string or a list of text blocks, and gives any other value as JSON.
func textIn(content json.RawMessage) string {
	if !isList(content) {
		return object{"": content}.text("")
	}
	var text strings.Builder
	for _, item := range jsontext.Items(content) {
		part, _ := loosePart(object{"type": objectOf(item)["type"], "text": objectOf(item).first("text", "content")})
		if part.Kind != wire.TextPart {
			return string(content)
		}
		text.WriteString(part.Text)
	}
	return cmp.Or(text.String(), string(content))
}
