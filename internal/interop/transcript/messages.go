package transcript

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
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
		strings.HasSuffix(kind, "_call_output") || item.has("call_id")
}

func isMessageList(list json.RawMessage) bool {
	return slices.ContainsFunc(itemsIn(list), func(item json.RawMessage) bool { return isMessage(objectOf(item)) })
}

// messagesOf finds the conversation in a bare list or a request body.
func messagesOf(d document) json.RawMessage {
	if d.fields == nil {
		return d.raw
	}
	switch list := unquoted(d.fields.first("messages", "contents", "input")); {
	case isList(list):
		return list
	case objectOf(list) != nil && d.fields.has("contents"):
		return jsontext.Encode([]json.RawMessage{list})
	case d.fields.has("input") && d.fields.has("model") && !d.fields.has("messages"):
		return jsontext.Encode([]json.RawMessage{textMessage("user", d.fields.text("input"))})
	default:
		return nil
	}
}

const requestBody = "a request body"

// readMessages reads a request body, a message list, a row of a fine-tuning set or a trajectory. A bare list has an empty body.
func (r *reader) readMessages(ctx context.Context, body document, messages []document, source string) error {
	for _, name := range replyFields {
		if body.fields.has(name) {
			r.leftOut.note("field", name)
		}
	}
	for _, format := range listFormats() {
		if claimed, err := format.claims(ctx, messages); err != nil {
			return err
		} else if claimed {
			c := r.conversation(chat, format.source)
			format.read(&c, body.fields, fieldsOf(messages))
			return r.rebuild(ctx, c)
		}
	}
	c := r.conversation("", source)
	if isMiniSWE(body.fields, fieldsOf(messages)) {
		body, messages = document{}, c.readMiniSWE(body.fields, messages)
	} else if c.model, c.settings = body.fields.text("model"), settingsOf(body); source == requestBody {
		c.exact = body.raw
	}
	var err error
	if c.dialect, err = wholeDialect(body.fields, messages); err != nil {
		return err
	}
	if body.fields.has("previous_response_id") {
		return r.readExchanges(ctx, []exchange{{dialect: responses, model: c.model, body: string(body.raw)}}, source)
	}
	for i, message := range messages {
		if err := r.tell(ctx, "Checking messages", i, len(messages)); err != nil {
			return err
		}
		c.add(message.raw)
	}
	return r.rebuild(ctx, c)
}

// Some logs keep the reply beside the request, under one of these names. No request has them.
var replyFields = []string{"choices", "candidates", "completion", "output", "response"}

func fieldsOf(documents []document) []object {
	objects := make([]object, len(documents))
	for i, d := range documents {
		objects[i] = d.fields
	}
	return objects
}

// settingsOf is all of a request but its conversation, with the tools in today's spelling.
func settingsOf(d document) json.RawMessage {
	// The conversation is cut out first, since reading fields in their order copies them.
	rest := d.raw
	if list := d.fields.first("messages", "contents", "input"); isList(list) && bytes.Count(rest, list) == 1 {
		rest = bytes.Replace(rest, list, []byte("[]"), 1)
	}
	settings := without(rest, append([]string{"messages", "contents", "input", "functions"}, replyFields...)...)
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
