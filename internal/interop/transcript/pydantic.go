package transcript

import (
	"cmp"
	"encoding/json"
	"slices"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// Pydantic AI's all_messages_json() lists requests and responses. Each part names its kind.

func isPydantic(message object) bool {
	return slices.ContainsFunc(message.objects("parts"), func(part object) bool { return part.has("part_kind") })
}

func fitsPydantic(message object) bool {
	return (message.text("kind") == "request" || message.text("kind") == "response") && isList(message["parts"])
}

func (c *conversation) readPydantic(_ object, messages []object) {
	instructions := ""
	for _, message := range messages {
		if message.text("kind") == "response" {
			c.addPydanticResponse(message)
			continue
		}
		if now := message.text("instructions"); now != "" && now != instructions { // each request repeats them
			instructions = now
			c.say("system", textPart(now))
		}
		for _, part := range message.objects("parts") {
			c.addPydanticRequestPart(part)
		}
	}
}

func (c *conversation) addPydanticRequestPart(part object) {
	result := resultPart(part.text("tool_call_id"), part.text("tool_name"), valueText(part["content"]), false)
	switch kind := part.text("part_kind"); {
	case kind == "system-prompt":
		c.say("system", textPart(part.text("content")))
	case kind == "user-prompt":
		c.say("user", pydanticPrompt(part["content"])...)
	case kind == "tool-return":
		result.IsError = part.has("outcome") && part.text("outcome") != "success"
		c.say("user", result)
	case kind == "retry-prompt" && part.has("tool_name"):
		result.IsError = true
		c.say("user", result)
	case kind == "retry-prompt", kind == "retry-feedback":
		c.say("user", textPart(result.Text))
	default:
		c.leftOut.note("part", kind)
	}
}

func pydanticPrompt(content json.RawMessage) (parts []wire.Part) {
	if !isList(content) {
		return []wire.Part{textPart(jsontext.Plain(content))}
	}
	for _, item := range itemsIn(content) {
		switch fields := objectOf(item); {
		case fields == nil:
			parts = append(parts, textPart(jsontext.Plain(item)))
		case fields.text("kind") == "text-content":
			parts = append(parts, textPart(fields.text("content")))
		case fields.text("kind") != "cache-point":
			parts = append(parts, textPart(mediaWords))
		}
	}
	return parts
}

func (c *conversation) addPydanticResponse(message object) {
	var parts []wire.Part
	for _, part := range message.objects("parts") {
		switch kind := part.text("part_kind"); kind {
		case "text":
			parts = append(parts, textPart(part.text("content")))
		case "thinking":
			parts = append(parts, thinkingPart(part.text("content")))
		case "tool-call", "builtin-tool-call":
			parts = append(parts, callPart(part.text("tool_call_id"), part.text("tool_name"), part.text("args"), kind != "tool-call"))
		case "builtin-tool-return":
			parts = append(parts, providerPart(part["content"]))
		case "file":
			parts = append(parts, textPart(mediaWords))
		default:
			c.leftOut.note("part", kind)
		}
	}
	used := message.object("usage")
	c.model = cmp.Or(c.model, message.text("model_name"))
	c.say("assistant", parts...)
	c.ended(wire.Usage{Input: used.number("input_tokens", "request_tokens"), Output: used.number("output_tokens", "response_tokens")},
		finishOf(message.text("finish_reason")))
}
