package transcript

import (
	"context"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
)

// The dialects' names, as wire has them.
const (
	anthropic = "anthropic"
	chat      = "openai-chat"
	responses = "openai-responses"
	gemini    = "gemini"
)

// listName is the field in which a dialect's request holds the conversation.
func listName(dialect string) string {
	return map[string]string{anthropic: "messages", chat: "messages", responses: "input", gemini: "contents"}[dialect]
}

func isMessage(item object) bool {
	kind := item.text("type")
	return item.has("role") || item.has("parts") || kind == "reasoning" || strings.HasSuffix(kind, "_call") ||
		strings.HasSuffix(kind, "_call_output")
}

func isMessageList(items []json.RawMessage) bool {
	return slices.ContainsFunc(items, func(item json.RawMessage) bool { return isMessage(objectOf(item)) })
}

// messagesOf finds the conversation in a bare list or a request body.
func messagesOf(d document) []json.RawMessage {
	if d.fields == nil {
		return jsontext.Items(d.raw)
	}
	list := unquoted(d.fields.first("messages", "contents", "input"))
	switch {
	case isList(list):
		return jsontext.Items(list)
	case objectOf(list) != nil && d.fields.has("contents"):
		return []json.RawMessage{list}
	case d.fields.has("input") && d.fields.has("model") && !d.fields.has("messages"):
		return []json.RawMessage{jsontext.Encode(object{"role": jsontext.Encode("user"), "content": list})}
	default:
		return nil
	}
}

// readMessages reads a request body, a message list, a row of a fine-tuning set or a trajectory.
func (r *reader) readMessages(ctx context.Context, d document, source string) error {
	items := messagesOf(d)
	if !isMessageList(items) {
		return errUnknown("it is JSON, but holds no messages in a shape that is known here")
	}
	messages := make([]object, len(items))
	for i, item := range items {
		messages[i] = objectOf(item)
	}
	c := conversation{dialect: dialectOf(d.fields, messages), source: source, model: d.fields.text("model"), settings: settingsOf(d)}
	if source == "a request body" && !d.fields.has("previous_response_id") {
		c.exact = string(d.raw)
	}
	if isMiniSWE(d.fields, messages) {
		c, items = miniSWE(d.fields, items)
	}
	if d.fields.has("previous_response_id") {
		return r.readExchanges(ctx, []exchange{{dialect: responses, model: c.model, body: string(d.raw)}}, source)
	}
	for _, item := range items {
		c.add(item)
	}
	if c.unread != nil {
		r.warn("Blocks of a kind that is not read here were passed over: %s.", words.Clip(words.List(c.unread, "and"), 200))
	}
	return r.rebuild(ctx, c)
}

// settingsOf is all of a request but its conversation, with the tools in today's spelling.
func settingsOf(d document) json.RawMessage {
	settings := without(d.raw, "messages", "contents", "input", "functions")
	if tools := unquoted(d.fields["tools"]); isList(tools) {
		return jsontext.With(settings, "tools", tools)
	}
	var tools []object
	for _, function := range jsontext.Items(unquoted(d.fields["functions"])) {
		tools = append(tools, object{"type": jsontext.Encode("function"), "function": function})
	}
	if tools != nil {
		return jsontext.With(settings, "tools", jsontext.Encode(tools))
	}
	return settings
}

// dialectOf goes by the first thing that only one dialect has. Plain text is the same in two of them, and counts as Chat.
func dialectOf(body object, messages []object) string {
	switch {
	case body.has("contents"):
		return gemini
	case body.has("input") && !body.has("messages"):
		return responses
	}
	for _, message := range messages {
		if dialect := dialectOfMessage(message); dialect != "" {
			return dialect
		}
	}
	tools := body.list("tools")
	if slices.ContainsFunc(tools, func(tool object) bool { return tool.has("function") }) {
		return chat
	}
	if body.has("system", "anthropic_version") || slices.ContainsFunc(tools, func(tool object) bool { return tool.has("input_schema") }) ||
		(strings.HasPrefix(body.text("model"), "claude") && body.has("max_tokens")) {
		return anthropic
	}
	return chat
}

func dialectOfMessage(message object) string {
	switch role := message.text("role"); {
	case message.has("tool_calls", "function_call") || role == "tool" || role == "function":
		return chat
	case message.has("parts"):
		if slices.ContainsFunc(message.list("parts"), func(part object) bool { return part.has("type") }) {
			return chat // OpenTelemetry's shape, which add respells
		}
		return gemini
	case role == "" && isMessage(message):
		return responses
	case !isList(message["content"]):
		return ""
	}
	for _, block := range message.list("content") {
		switch kind := block.text("type"); {
		case kind == "input_text", kind == "output_text", kind == "input_image":
			return responses
		case strings.HasSuffix(kind, "tool_use"), strings.HasSuffix(kind, "tool_result"), strings.HasSuffix(kind, "thinking"),
			block.has("source"):
			return anthropic
		}
	}
	return ""
}

// add takes a message as a log has it, and makes it one that the dialect's API would take.
func (c *conversation) add(raw json.RawMessage) {
	raw = wire.DescribeMediaIn(raw)
	switch fields := objectOf(raw); {
	case c.dialect == anthropic && fields.text("role") == "system":
		c.settings = jsontext.With(c.settings, "system", jsontext.Encode(fields["content"]))
	case c.dialect == responses && strings.HasPrefix(fields.text("type"), "custom_tool_call"): // a function whose arguments are free text
		fields["type"] = jsontext.Encode(strings.Replace(fields.text("type"), "custom_tool", "function", 1))
		if fields.has("input") {
			fields["arguments"] = fields["input"]
			delete(fields, "input")
		}
		c.messages = append(c.messages, message{raw: jsontext.Encode(fields)})
	case c.dialect == chat && !isPlainChat(fields):
		for _, respelled := range c.respell(fields) {
			c.messages = append(c.messages, message{raw: respelled})
		}
	default:
		c.messages = append(c.messages, message{raw: raw})
	}
}

// isPlainChat is false for the older and looser spellings that data sets and frameworks use.
func isPlainChat(message object) bool {
	_, listed := message["tool_calls"]
	return !message.has("function_call", "parts") && message.text("role") != "function" &&
		(!listed || jsontext.IsNull(message["tool_calls"]) || isList(message["tool_calls"])) &&
		!slices.ContainsFunc(message.list("tool_calls"), func(call object) bool { return !call.has("function") }) &&
		(!isList(message["content"]) || !slices.ContainsFunc(message.list("content"), func(block object) bool {
			return block.text("type") != "text"
		}))
}

func (c *conversation) respell(fields object) []json.RawMessage {
	var request wire.Request
	for _, kind := range addLoose(&request, fields) {
		if !slices.Contains(c.unread, kind) && len(c.unread) < maxWarnings {
			c.unread = append(c.unread, kind)
		}
	}
	return jsontext.Items(jsontext.At([]byte(asChat(request)), "messages"))
}

func asChat(request wire.Request) string {
	dialect, _ := wire.DialectNamed(chat) // the name is ours
	return dialect.EncodeRequest(request)
}
