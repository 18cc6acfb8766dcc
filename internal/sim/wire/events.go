package wire

import (
	"encoding/json"
	"regexp"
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
	end := func() {
		if text := strings.TrimSpace(strings.Join(data, "\n")); text != "" {
			events = append(events, event{name, text})
		}
		name, data = "", data[:0]
	}
	stream = strings.ReplaceAll(strings.ReplaceAll(strings.TrimPrefix(stream, "\ufeff"), "\r\n", "\n"), "\r", "\n")
	for line := range strings.SplitSeq(stream, "\n") {
		switch field, value, _ := strings.Cut(line, ":"); {
		case field == "event":
			name = strings.TrimSpace(value)
		case field == "data":
			data = append(data, value)
		case line == "":
			end()
		}
	}
	end()
	return events
}

var (
	notData   = regexp.MustCompile(`^\s*(?:$|:|event:|id:|retry:)`)
	emptyData = regexp.MustCompile(`^data:\s*(?:\{\s*\}|ping)?\s*$|"type":\s*"(?:ping|keepalive)"|"choices":\s*\[\]|` +
		`"delta":\s*\{(?:\s*(?:"role":\s*"assistant"|"\w+":\s*(?:""|null)),?)*\s*\}`)
)

// LongestPing is how much of a line KeepsAlive needs.
const LongestPing = 1000

// KeepsAlive reports whether a line of a response holds nothing of the reply, as those that only keep a connection open.
func KeepsAlive(line string) bool {
	return notData.MatchString(line) || (len(line) < LongestPing && emptyData.MatchString(line))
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
