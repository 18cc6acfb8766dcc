package wire

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

const chatDone = "[DONE]"

func (openAIChat) encodeStream(reply Reply, model string) string {
	var stream strings.Builder
	for _, choice := range []chatChoice{
		{Delta: chatAssistant(withReasoning(reply.Message), inStream)},
		{Delta: json.RawMessage("{}"), FinishReason: chatFinishReason(reply)},
	} {
		writeEvent(&stream, "", chatReply{Object: "chat.completion.chunk", Model: model, Choices: []chatChoice{choice}})
	}
	return stream.String() + "data: " + chatDone + "\n\n"
}

func (d openAIChat) decodeStream(events []event) (Reply, error) {
	message := growingMessage{texts: map[string][]string{}}
	var finishReason string
	var usage *chatUsage
	for position, e := range events {
		if e.data == chatDone {
			finishReason = cmp.Or(finishReason, "stop")
			break
		}
		if e.name == "error" || reportedError(e.data) != nil {
			return Reply{}, errReported(e.data)
		}
		var chunk chatReply
		if json.Unmarshal([]byte(e.data), &chunk) != nil {
			return message.draft(), errBadEvent(d, events, position)
		}
		usage = cmp.Or(chunk.Usage, usage)
		if len(chunk.Choices) == 0 {
			continue
		}
		finishReason = cmp.Or(chunk.Choices[0].FinishReason, finishReason)
		if message.add(chunk.Choices[0].Delta) != nil {
			return Reply{}, errNotAReply(d, e.data)
		}
	}
	if finishReason == "" {
		return message.draft(), ErrCut
	}
	return d.replyOf(message.whole(), finishReason, usage)
}

// growingMessage gathers deltas into the message that a plain reply would have held.
type growingMessage struct {
	texts    map[string][]string
	extras   json.RawMessage
	details  []*growingDetail
	calls    []*growingCall
	executed []chatExecuted
}

type growingCall struct {
	chatCall
	arguments strings.Builder
}

// growingDetail is a piece of reasoning: its first fragment, and the text of the later ones.
type growingDetail struct {
	fields        json.RawMessage
	text, summary strings.Builder
}

func (m *growingMessage) add(raw json.RawMessage) error {
	var delta chatMessage
	if err := json.Unmarshal(raw, &delta); err != nil && !jsontext.IsNull(raw) {
		return err
	}
	for _, field := range jsontext.Fields(raw) {
		switch name := field.Name; {
		case jsontext.IsNull(field.Value):
		case name == "content" || name == "refusal" || name == "reasoning" || name == "reasoning_content":
			m.texts[name] = append(m.texts[name], contentText(field.Value))
		case name == "reasoning_details":
			for _, detail := range jsontext.Items(field.Value) {
				m.addDetail(detail)
			}
		case isChatEcho(name):
			m.extras = jsontext.With(m.extras, name, field.Value)
		}
	}
	for _, fragment := range delta.ToolCalls {
		m.addCall(fragment)
	}
	for _, tool := range delta.ExecutedTools { // each is announced, then sent again with its output
		if !slices.ContainsFunc(m.executed, func(known chatExecuted) bool { return known.Index == tool.Index }) {
			m.executed = append(m.executed, tool)
		}
	}
	return nil
}

// addDetail joins the fragments of one signed piece of reasoning.
func (m *growingMessage) addDetail(fragment json.RawMessage) {
	last := len(m.details) - 1
	same := func(name string) bool {
		return string(jsontext.At(m.details[last].fields, name)) == string(jsontext.At(fragment, name))
	}
	if last < 0 || !same("type") || !same("index") || jsontext.At(fragment, "data") != nil {
		m.details = append(m.details, &growingDetail{fields: fragment})
		return
	}
	for _, field := range jsontext.Fields(fragment) {
		switch detail, value := m.details[last], contentText(field.Value); {
		case field.Name == "text":
			detail.text.WriteString(value)
		case field.Name == "summary":
			detail.summary.WriteString(value)
		case value != "":
			detail.fields = jsontext.With(detail.fields, field.Name, field.Value)
		}
	}
}

func (m *growingMessage) addCall(fragment chatCall) {
	call := m.callFor(fragment)
	if call == nil {
		call = &growingCall{chatCall: fragment}
		m.calls = append(m.calls, call)
	}
	call.ID = cmp.Or(call.ID, fragment.ID)
	call.Function.Name = cmp.Or(call.Function.Name, fragment.Function.Name)
	if !jsontext.IsNull(fragment.Extra) {
		call.Extra = fragment.Extra
	}
	if !jsontext.IsNull(fragment.Function.Arguments) {
		call.arguments.WriteString(jsontext.Plain(fragment.Function.Arguments))
	}
}

// callFor finds the call that a fragment continues, or gives nil for a new one. Neither the index nor the id can decide that alone:
// some servers put every call at index 0, and some give every fragment a new id.
func (m *growingMessage) callFor(fragment chatCall) *growingCall {
	var latest *growingCall
	for _, call := range slices.Backward(m.calls) {
		if fragment.Index != nil && call.Index != nil && *fragment.Index != *call.Index {
			continue
		}
		if fragment.ID != "" && fragment.ID == call.ID {
			return call
		}
		latest = cmp.Or(latest, call)
	}
	if latest == nil || !latest.goesOnWith(fragment) {
		return nil
	}
	return latest
}

func (c *growingCall) goesOnWith(fragment chatCall) bool {
	name, piece := fragment.Function.Name, contentText(fragment.Function.Arguments)
	newID := fragment.ID != "" && c.ID != "" && fragment.ID != c.ID
	switch {
	case name != "" && c.Function.Name != "" && name != c.Function.Name:
		return false
	case newID && name != "":
		return piece != "" && !jsontext.IsObject([]byte(piece)) && !c.complete()
	case newID, name != "" && piece != "":
		return !c.complete()
	default:
		return true
	}
}

func (c *growingCall) complete() bool {
	arguments := strings.TrimSpace(c.arguments.String())
	return strings.HasSuffix(arguments, "}") && json.Valid([]byte(arguments))
}

func (m *growingMessage) whole() json.RawMessage {
	var calls []chatCall
	for _, call := range m.calls {
		if call.Function.Name == "" && blank(call.arguments.String()) { // a closing fragment that had only a new id
			continue
		}
		call.Function.Arguments = jsontext.Encode(call.arguments.String())
		calls = append(calls, call.chatCall)
	}
	message := map[string]any{"tool_calls": calls, "executed_tools": m.executed}
	for name, fragments := range m.texts {
		message[name] = strings.Join(fragments, "")
	}
	for _, field := range jsontext.Fields(m.extras) {
		message[field.Name] = field.Value
	}
	var details []json.RawMessage
	for _, detail := range m.details {
		details = append(details, appendText(appendText(detail.fields, "text", detail.text.String()), "summary", detail.summary.String()))
	}
	if details != nil {
		message["reasoning_details"] = details
	}
	return jsontext.Encode(message)
}

func (m *growingMessage) draft() Reply {
	reply, _ := openAIChat{}.replyOf(m.whole(), "", nil) // a draft may be empty
	return reply
}
