package wire

import (
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

type responsesEvent struct {
	Type     string          `json:"type"`
	Index    int             `json:"output_index"`
	Item     json.RawMessage `json:"item,omitempty"`
	Delta    json.RawMessage `json:"delta,omitempty"`
	Response *responsesReply `json:"response,omitempty"`
}

func (openAIResponses) encodeStream(reply Reply, model string) string {
	var stream strings.Builder
	send := func(e responsesEvent) { writeEvent(&stream, e.Type, e) }
	whole := responsesReplyOf(reply, model)
	send(responsesEvent{
		Type:     "response.created",
		Response: &responsesReply{Object: whole.Object, Model: model, Status: "in_progress", Output: []json.RawMessage{}},
	})
	for index, item := range whole.Output {
		send(responsesEvent{Type: "response.output_item.added", Index: index, Item: item})
		send(responsesEvent{Type: "response.output_item.done", Index: index, Item: item})
	}
	send(responsesEvent{Type: "response.completed", Response: &whole})
	return stream.String()
}

// growingItem is an output item on its way. Its deltas matter only until it is done.
type growingItem struct {
	item   json.RawMessage
	done   bool
	deltas strings.Builder
}

func (d openAIResponses) decodeStream(events []event) (Reply, error) {
	items := map[int]*growingItem{}
	for position, raw := range events {
		var e responsesEvent
		if json.Unmarshal([]byte(raw.data), &e) != nil {
			return draftOf(items), errBadEvent(d, events, position)
		}
		switch {
		case e.Type == "error" || reportedError(raw.data) != nil:
			return Reply{}, errReported(raw.data)
		case e.Item != nil:
			items[e.Index] = &growingItem{item: e.Item, done: strings.HasSuffix(e.Type, ".done")}
		case e.Delta != nil && items[e.Index] != nil:
			items[e.Index].deltas.WriteString(jsontext.Plain(e.Delta))
		case e.Response != nil && slices.Contains([]string{"response.completed", "response.incomplete", "response.failed"}, e.Type):
			return withDoneItems(*e.Response, items).reply()
		}
	}
	return draftOf(items), ErrCut
}

// withDoneItems prefers each item as it was when done, which is the form that the API wants back.
func withDoneItems(whole responsesReply, items map[int]*growingItem) responsesReply {
	for _, index := range slices.Sorted(maps.Keys(items)) {
		switch {
		case !items[index].done || index < 0:
		case index < len(whole.Output):
			whole.Output[index] = items[index].item
		default:
			whole.Output = append(whole.Output, items[index].item)
		}
	}
	return whole
}

func draftOf(items map[int]*growingItem) Reply {
	var draft Reply
	for _, index := range slices.Sorted(maps.Keys(items)) {
		part, _ := responsesPart(items[index].item)
		if sofar := items[index].deltas.String(); !items[index].done && part.Call != nil {
			part.Call.Arguments = sofar
		} else if !items[index].done {
			part.Text = sofar
		}
		draft.Parts = append(draft.Parts, part)
	}
	return draft
}
