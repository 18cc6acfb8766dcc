package wire

import (
	"fmt"
	"strings"

	"roundtrip/internal/platform/words"
)

// A run stores a reply three times: as it arrived, as it was read, and as steps. These limits keep that small.
const (
	// maxReplyBytes is about two million tokens, far more than a model writes. A stream may be larger, since each event repeats its frame.
	maxReplyBytes = 8_000_000
	keptOfLarge   = 1_000_000
)

// Bounded gives an error if a reply holds too much, and then only the start of its response.
func Bounded(dialect Dialect, response Response) (Response, error) {
	if len(response.Body) <= maxReplyBytes {
		return response, nil
	}
	if response.Streamed() {
		if reply, _ := DecodeResponse(dialect, response); reply.size() <= maxReplyBytes { // a broken stream is judged by its draft
			return response, nil
		}
	}
	response.Body = response.start()
	return response, fmt.Errorf("the reply is larger than %s, so only its start was recorded", words.Size(maxReplyBytes))
}

// Kept is the body as a step stores it, after it has been read. Of a very long stream, that is the first events and a note.
func (r Response) Kept() string {
	if len(r.Body) <= maxReplyBytes || !r.Streamed() {
		return r.Body
	}
	return r.start() + "\n\n: Roundtrip read all " + words.Size(len(r.Body)) + " of this stream, and stored only these first events.\n"
}

// start is a copy, so that the whole body can be freed.
func (r Response) start() string {
	start := r.Body[:keptOfLarge]
	if end := strings.LastIndex(start, "\n\n"); end > 0 {
		start = start[:end]
	}
	return strings.Clone(strings.ToValidUTF8(start, ""))
}

func (m Message) size() (bytes int) {
	for _, field := range m.Echo {
		bytes += len(field)
	}
	for _, part := range m.Parts {
		held := len(part.Text)
		if part.Call != nil {
			held += len(part.Call.ID) + len(part.Call.Name) + len(part.Call.Arguments)
		}
		bytes += max(held, len(part.Echo))
	}
	return bytes
}
