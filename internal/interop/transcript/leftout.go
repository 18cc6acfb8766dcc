package transcript

import (
	"fmt"
	"maps"
	"regexp"
	"slices"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
)

// leftOut counts what a file holds and its runs do not show, by a few words for each kind of thing.
type leftOut map[string]int

// note takes such words as "block" and "hologram".
func (l leftOut) note(thing, kind string) {
	if kind == "" {
		l[thing+" without a type"]++
	} else {
		l[thing+" “"+words.Line(kind, 40)+"”"]++
	}
}

func (l leftOut) String() string {
	var named []string
	for _, what := range slices.Sorted(maps.Keys(l))[:min(len(l), maxWarnings)] {
		named = append(named, fmt.Sprintf("%s (%s)", what, words.Count(l[what], "time")))
	}
	if more := len(l) - len(named); more > 0 {
		named = append(named, words.Count(more, "other kind"))
	}
	return "The file holds more than the steps show. Left out: " + words.List(named, "and") + "."
}

var (
	tellingField = regexp.MustCompile(`(?i)tool|call|function|image|attachment`)
	readFields   = []string{"tool_calls", "tool_call_id", "tool_name", "function_call", "call_id", "executed_tools"}
)

// noteUnread finds what the dialects would pass over in silence: fields that seem to hold calls or files, and results that are no text.
func (l leftOut) noteUnread(message object) {
	for name, value := range message {
		if len(value) > len("null") && !slices.Contains(readFields, name) && tellingField.MatchString(name) {
			l.note("field", name)
		}
	}
	for _, block := range message.objects("content") {
		if block.text("type") != "tool_result" {
			continue
		}
		for _, inner := range block.objects("content") {
			if !inner.has("text") {
				l.note("block in a result", inner.text("type"))
			}
		}
	}
}

// noteOpaque finds the blocks of one message that its dialect does not know. Those after a provider's own call are drawn beside it.
func (l leftOut) noteOpaque(parts []wire.Part) {
	for _, part := range parts {
		if part.Call != nil && part.Call.Server {
			return
		}
		if part.Kind != wire.OpaquePart {
			continue
		}
		kind := objectOf(part.Echo).text("type")
		if fields := jsontext.Fields(part.Echo); kind == "" && len(fields) > 0 { // Gemini's parts have no type
			kind = fields[0].Name
		}
		if kind != "redacted_thinking" && kind != "thoughtSignature" { // these hold nothing that anyone can read
			l.note("block", kind)
		}
	}
}

// noteTextless finds what an item of the Responses API holds beside text, which is all that the dialect reads of it.
func (l leftOut) noteTextless(item object) {
	for _, block := range append(item.objects("content"), item.objects("output")...) {
		if !block.has("text", "refusal") {
			l.note("block", block.text("type"))
		}
	}
}
