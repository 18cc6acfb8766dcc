package wire

import (
	"encoding/json"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// event is one server-sent event.
type event struct {
	name string
	data string
}

// readEvents splits a stream into its events. Lines may have any length and any ending.
func readEvents(stream string) []event {
	var events []event
	var name string
	var data []string
	stream = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(stream, "\ufeff"))
	for line := range strings.SplitSeq(stream+"\n\n", "\n") {
		field, value, _ := strings.Cut(line, ":")
		switch {
		case field == "event":
			name = strings.TrimSpace(value)
		case field == "data":
			data = append(data, value)
		case line == "":
			if text := strings.TrimSpace(strings.Join(data, "\n")); text != "" {
				events = append(events, event{name, text})
			}
			name, data = "", nil
		}
	}
	return events
}

func writeEvent(stream *strings.Builder, name string, data any) {
	if name != "" {
		stream.WriteString("event: " + name + "\n")
	}
	stream.WriteString("data: " + string(jsontext.Encode(data)) + "\n\n")
}

// errBadEvent explains an event that is not JSON. As the last one, it was cut short.
func errBadEvent(dialect Dialect, events []event, position int) error {
	if position == len(events)-1 {
		return ErrCut
	}
	return errNotAReply(dialect, events[position].data)
}

// appendText adds streamed text to one string field of an object.
func appendText(object json.RawMessage, name, more string) json.RawMessage {
	if more == "" {
		return object
	}
	return jsontext.With(object, name, jsontext.Encode(contentText(jsontext.At(object, name))+more))
}
