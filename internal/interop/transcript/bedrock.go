package transcript

import (
	"cmp"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// A block of Bedrock's Converse API has no type. The name of its one field says what it is.

func isBedrock(message object) bool {
	return fitsBedrock(message) && slices.ContainsFunc(message.objects("content"), func(block object) bool {
		return len(block) == 1 && block.has("text", "toolUse", "toolResult", "reasoningContent", "guardContent", "image", "document")
	})
}

func fitsBedrock(message object) bool {
	return hasCommonRole(message) && message.has("content") && !message.has("tool_calls", "function_call") &&
		!slices.ContainsFunc(message.objects("content"), func(block object) bool { return block.has("type") })
}

func (c *conversation) readBedrock(body object, messages []object) {
	c.begin(c.leftOut.bedrockSettings(body))
	for _, message := range messages {
		c.say(message.text("role"), c.leftOut.bedrockParts(message)...)
	}
}

// bedrockSettings is a request without its messages.
func (l leftOut) bedrockSettings(body object) wire.Request {
	system := wire.Message{Parts: l.bedrockParts(object{"content": body["system"]})}
	request := wire.Request{
		Model: body.text("modelId", "model"), System: wordsIn(system.Parts), MaxTokens: body.object("inferenceConfig").number("maxTokens"),
	}
	for _, tool := range body.object("toolConfig").objects("tools") {
		if spec := tool.object("toolSpec"); spec != nil {
			request.Tools = append(request.Tools, wire.Tool{
				Name: spec.text("name"), Description: spec.text("description"), Schema: unquoted(spec.object("inputSchema")["json"]),
			})
		} else if tool.has("systemTool") {
			request.Tools = append(request.Tools, wire.Tool{Name: tool.object("systemTool").text("name")})
		}
	}
	return request
}

func (l leftOut) bedrockParts(message object) (parts []wire.Part) {
	if !isList(message["content"]) {
		return []wire.Part{textPart(message.text("content"))}
	}
	for _, block := range message.objects("content") {
		switch call, result := block.object("toolUse"), block.object("toolResult"); {
		case call != nil:
			parts = append(parts, callPart(call.text("toolUseId"), call.text("name"), call.text("input"), call.text("type") == "server_tool_use"))
		case result != nil && message.text("role") == "assistant":
			parts = append(parts, providerPart(block["toolResult"]))
		case result != nil:
			parts = append(parts, resultPart(result.text("toolUseId"), "", l.bedrockText(result), result.text("status") == "error"))
		case block.has("reasoningContent"):
			parts = append(parts, thinkingPart(block.object("reasoningContent").object("reasoningText").text("text")))
		default:
			parts = append(parts, textPart(l.bedrockBlockText(block)))
		}
	}
	return parts
}

func (l leftOut) bedrockText(holder object) string {
	if !isList(holder["content"]) {
		return holder.text("content")
	}
	var texts []string
	for _, block := range holder.objects("content") {
		texts = append(texts, l.bedrockBlockText(block))
	}
	return strings.Join(texts, "\n")
}

func (l leftOut) bedrockBlockText(block object) string {
	switch {
	case block.has("text"):
		return block.text("text")
	case block.has("json"):
		return string(jsontext.Encode(block["json"]))
	case block.has("image", "document", "video", "audio"):
		return mediaWords
	case block.has("guardContent"):
		return cmp.Or(block.object("guardContent").object("text").text("text"), mediaWords)
	case block.has("citationsContent", "searchResult"):
		return l.bedrockText(block.object("citationsContent", "searchResult"))
	case !block.has("cachePoint"):
		for name := range block {
			l.note("block", name)
		}
	}
	return ""
}

// bedrockExchange reads a request and its response from a capture. A streamed response is binary, and reads as none.
func (l leftOut) bedrockExchange(body, response object) (wire.Request, *wire.Reply) {
	request := l.bedrockSettings(body)
	for _, message := range body.objects("messages") {
		addParts(&request, message.text("role"), l.bedrockParts(message))
	}
	message, used := response.object("output").object("message"), response.object("usage")
	if message == nil {
		return request, nil
	}
	return request, &wire.Reply{
		Message: wire.Message{Role: wire.Assistant, Parts: l.bedrockParts(message)}, Finish: finishOf(response.text("stopReason")),
		Usage: wire.Usage{
			Input:  used.number("inputTokens") + used.number("cacheReadInputTokens") + used.number("cacheWriteInputTokens"),
			Output: used.number("outputTokens"),
		},
	}
}
