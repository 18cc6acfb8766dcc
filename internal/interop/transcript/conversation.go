package transcript

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// conversation is a list of messages in one dialect. The requests that carried them have to be rebuilt.
type conversation struct {
	dialect, model, source string
	title                  string          // the user's first words, where the program puts its own before them
	settings               json.RawMessage // all of a request but its messages
	messages               []message
	exact                  json.RawMessage // the last request, if the file is that
	callsInText            bool            // the program finds commands in the model's plain text
	abandoned              bool            // the user went back, and tried again
	leftOut                leftOut
}

type message struct {
	raw    json.RawMessage // as a request holds it
	said   *wire.Message   // what it says, where that is not to be read from raw
	usage  wire.Usage
	finish wire.Finish
}

func (r *reader) conversation(dialect, source string) conversation {
	return conversation{dialect: dialect, source: source, leftOut: r.leftOut}
}

// begin takes the model, the system prompt and the tools of a conversation that is spelled as Chat.
func (c *conversation) begin(request wire.Request) {
	c.model, c.settings = request.Model, without([]byte(asChat(request)), "model", "messages")
	c.say("system", textPart(request.System))
}

// say adds a message that is spelled as Chat. The steps come from its parts, which say more than that dialect can.
func (c *conversation) say(role string, parts ...wire.Part) {
	var request wire.Request
	addParts(&request, role, parts)
	if request.System != "" {
		c.messages = append(c.messages, message{raw: textMessage("system", request.System)})
	}
	for _, said := range request.Messages {
		for _, raw := range itemsIn(objectOf([]byte(asChat(wire.Request{Messages: []wire.Message{said}})))["messages"]) {
			c.messages = append(c.messages, message{raw: raw, said: &wire.Message{Role: said.Role, Parts: said.Parts}})
			said.Parts = nil // Chat has a message for each result, and the first stands for them all
		}
	}
}

// ended tells how the reply that was just added came to its end.
func (c *conversation) ended(usage wire.Usage, finish wire.Finish) {
	if last := len(c.messages) - 1; last >= 0 {
		c.messages[last].usage, c.messages[last].finish = usage, finish
	}
}

// carry makes the message that was just added part of the requests only, with no step.
func (c *conversation) carry() {
	c.messages[len(c.messages)-1].said = &wire.Message{Role: wire.User}
}

// add takes a message as a log has it, and makes it one that the dialect's API would take.
func (c *conversation) add(raw json.RawMessage) {
	if numberedID.Match(raw) {
		quoted := withQuotedIDs(raw)
		if !slices.Equal(jsontext.Encode(quoted), jsontext.Encode(raw)) {
			raw, c.exact = quoted, nil
		}
	}
	raw = wire.DescribeMediaIn(raw)
	fields := objectOf(raw)
	c.leftOut.noteUnread(fields)
	switch {
	case c.dialect == anthropic && fields.text("role") == "system" && c.messages == nil:
		system := []wire.Part{textPart(textIn(objectOf(c.settings)["system"])), textPart(textIn(fields["content"]))}
		c.settings = jsontext.With(c.settings, "system", jsontext.Encode(wordsIn(system)))
	case c.dialect == responses:
		c.leftOut.noteTextless(fields)
		c.messages = append(c.messages, message{raw: asFunctionItem(raw, fields)})
		if strings.HasPrefix(fields.text("type"), "compaction") {
			c.carry()
		}
	case c.dialect == chat && !isPlainChat(fields):
		c.say(fields.text("role"), c.leftOut.looseParts(fields)...)
	default:
		c.messages = append(c.messages, message{raw: raw})
	}
}

var (
	idFields   = []string{"id", "call_id", "tool_call_id", "tool_use_id"}
	idHolders  = []string{"tool_calls", "content", "parts", "functionCall", "function_call", "functionResponse", "function_response"}
	numberedID = regexp.MustCompile(`id"\s*:\s*-?\d`)
)

// withQuotedIDs spells the ids of calls as the APIs do, where a program has numbered them. It stays out of arguments and results.
func withQuotedIDs(value json.RawMessage) json.RawMessage {
	if items := itemsIn(value); items != nil {
		for i := range items {
			items[i] = withQuotedIDs(items[i])
		}
		return jsontext.Encode(items)
	}
	fields, isResult := jsontext.Fields(value), objectOf(value).has("tool_call_id", "tool_use_id") || objectOf(value).text("role") == "tool"
	if fields == nil {
		return value
	}
	for i, field := range fields {
		if slices.Contains(idFields, field.Name) && strings.ContainsAny(string(field.Value[:1]), "-"+digits) {
			fields[i].Value = jsontext.Encode(string(field.Value))
		} else if slices.Contains(idHolders, field.Name) && !isResult {
			fields[i].Value = withQuotedIDs(field.Value)
		}
	}
	return jsontext.Object(fields)
}

// asFunctionItem spells the other tools that a program runs, such as a custom tool or a shell, as functions.
// The provider's own have no call_id.
func asFunctionItem(raw json.RawMessage, item object) json.RawMessage {
	kind := item.text("type")
	tool, isCall := strings.CutSuffix(kind, "_call")
	switch {
	case !item.has("call_id") || strings.HasPrefix(kind, "function_call"):
		return raw
	case isCall:
		name, arguments := item.text("name"), valueText(item.first("input", "arguments", "action", "actions", "operation"))
		if name == "" {
			name = tool
		}
		return jsontext.Encode(object{
			"type": []byte(`"function_call"`), "call_id": item["call_id"], "name": jsontext.Encode(name), "arguments": jsontext.Encode(arguments),
		})
	case strings.HasSuffix(kind, "_output"):
		output := jsontext.Encode(textIn(item.first("output", "tools")))
		return jsontext.Encode(object{"type": []byte(`"function_call_output"`), "call_id": item["call_id"], "output": output})
	default:
		return raw
	}
}

// isPlainChat is false for the older and looser spellings that data sets and frameworks use.
func isPlainChat(message object) bool {
	role := message.text("role")
	return (role == sideOf(role) || role == "developer") && !message.has("function_call", "parts", "contents", "thinking") &&
		(!message.has("tool_calls") || isList(message["tool_calls"])) && (role == "tool" || !message.has("tool_call_id")) &&
		!slices.ContainsFunc(message.objects("tool_calls"), func(call object) bool { return !call.has("function") }) &&
		!slices.ContainsFunc(message.objects("content"), func(block object) bool { return block.text("type") != "text" })
}
