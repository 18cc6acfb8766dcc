package wire

import (
	"cmp"
	"encoding/json"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

type anthropicEvent struct {
	Type    string          `json:"type"`
	Message *anthropicReply `json:"message,omitempty"`
	Index   *int            `json:"index,omitempty"`
	Block   json.RawMessage `json:"content_block,omitempty"`
	Delta   anthropicDelta  `json:"delta,omitzero"`
	Usage   *anthropicUsage `json:"usage,omitempty"`
}

type anthropicDelta struct {
	Type        string          `json:"type,omitempty"`
	Text        string          `json:"text,omitempty"`
	Thinking    string          `json:"thinking,omitempty"`
	Signature   string          `json:"signature,omitempty"`
	PartialJSON string          `json:"partial_json,omitempty"`
	Citation    json.RawMessage `json:"citation,omitempty"`
	StopReason  string          `json:"stop_reason,omitempty"`
}

func (anthropic) encodeStream(reply Reply, model string) string {
	var stream strings.Builder
	send := func(e anthropicEvent) { writeEvent(&stream, e.Type, e) }
	send(anthropicEvent{
		Type: "message_start", Message: &anthropicReply{Type: "message", Role: Assistant, Model: model, Content: []json.RawMessage{}},
	})
	for index, part := range reply.Parts {
		start, delta := anthropicOpening(part)
		send(anthropicEvent{Type: "content_block_start", Index: &index, Block: start})
		if delta.Type != "" {
			send(anthropicEvent{Type: "content_block_delta", Index: &index, Delta: delta})
		}
		send(anthropicEvent{Type: "content_block_stop", Index: &index})
	}
	send(anthropicEvent{Type: "message_delta", Delta: anthropicDelta{StopReason: anthropicReplyOf(reply, model).StopReason}})
	send(anthropicEvent{Type: "message_stop"})
	return stream.String()
}

// anthropicOpening splits a part into an empty block and the delta that fills it.
func anthropicOpening(part Part) (json.RawMessage, anthropicDelta) {
	if part.Echo != nil {
		return part.Echo, anthropicDelta{}
	}
	switch part.Kind {
	case CallPart:
		block := anthropicBlock{Type: "tool_use", ID: part.Call.ID, Name: part.Call.Name, Input: json.RawMessage("{}")}
		return jsontext.Encode(block), anthropicDelta{Type: "input_json_delta", PartialJSON: part.Call.Arguments}
	case ThinkingPart:
		return json.RawMessage(`{"type":"thinking","thinking":""}`), anthropicDelta{Type: "thinking_delta", Thinking: part.Text}
	default:
		return json.RawMessage(`{"type":"text","text":""}`), anthropicDelta{Type: "text_delta", Text: part.Text}
	}
}

func (d anthropic) decodeStream(events []event) (Reply, error) {
	var body anthropicReply
	var blocks []*growingBlock
	byIndex := map[int]*growingBlock{}
	unfinished := ErrCut
	for position, raw := range events {
		if err := reportedError(raw.data); err != nil {
			return Reply{}, err
		}
		// Usage is decoded in place, so later counts replace only what they name.
		e := anthropicEvent{Message: &body, Usage: &body.Usage, Index: new(0)}
		if json.Unmarshal([]byte(raw.data), &e) != nil || e.Index == nil {
			unfinished = errBadEvent(d, events, position)
			break
		}
		switch e.Type {
		case "content_block_start":
			byIndex[*e.Index] = &growingBlock{start: e.Block}
			blocks = append(blocks, byIndex[*e.Index])
		case "content_block_delta":
			if block := byIndex[*e.Index]; block != nil {
				block.deltas = append(block.deltas, e.Delta)
			}
		case "message_delta":
			body.StopReason, unfinished = e.Delta.StopReason, nil
		case "message_stop":
			unfinished = nil
		}
	}
	for _, block := range blocks {
		body.Content = append(body.Content, block.whole())
	}
	return body.reply(), cmp.Or(unfinished, errDiscarded(body.StopReason))
}

// growingBlock is a content block on its way: an empty shell, then deltas.
type growingBlock struct {
	start  json.RawMessage
	deltas []anthropicDelta
}

// whole gives the block as a plain reply would have held it.
func (b *growingBlock) whole() json.RawMessage {
	var text, thinking, signature, input strings.Builder
	var citations []json.RawMessage
	for _, delta := range b.deltas {
		text.WriteString(delta.Text)
		thinking.WriteString(delta.Thinking)
		signature.WriteString(delta.Signature)
		input.WriteString(delta.PartialJSON)
		if delta.Citation != nil {
			citations = append(citations, delta.Citation)
		}
	}
	block := appendText(b.start, "text", text.String())
	block = appendText(block, "thinking", thinking.String())
	block = appendText(block, "signature", signature.String())
	if arguments := json.RawMessage(input.String()); jsontext.IsObject(arguments) && !jsontext.TooDeep(arguments) {
		block = jsontext.With(block, "input", arguments)
	} else if len(arguments) > 0 {
		block = jsontext.With(block, "input", jsontext.Encode(input.String()))
	}
	if citations != nil {
		block = jsontext.With(block, "citations", jsontext.Encode(citations))
	}
	return block
}
