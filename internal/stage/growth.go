package stage

import (
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/sim"
)

// Each request repeats the conversation, which may be many megabytes long. So where a request
// only adds messages, just those are read, which draws the same as reading it whole.

// addedMessages gives a request with nothing but the messages that a step adds, or "" if the whole must be read.
func (w wireLens) addedMessages(step sim.Step) string {
	const closing = len("]}")
	mayDiffer := (w.run.Setup.Outside && !step.Rebuilt) || step.Rewritten
	extends := w.sizeBefore == step.Diff.Head+closing && step.Diff.Tail == closing
	if mayDiffer || !extends || w.context.sent == nil || len(w.request) <= closingLines+1 {
		return ""
	}
	messages, follows := strings.CutPrefix(step.Diff.Text, ",")
	list := map[string]string{"gemini": "contents", "openai-responses": "input"}[w.run.Setup.Dialect]
	if list == "" {
		list = "messages"
	}
	endsWithList := w.onlyAdded || w.lastKey() == list // if the last request only added to it, it still does
	if added := `{"` + list + `":[` + messages + "]}"; follows && endsWithList && json.Valid([]byte(added)) {
		return added
	}
	return ""
}

// lastKey names the list that the latest request ends with.
func (w wireLens) lastKey() string {
	for _, line := range slices.Backward(w.request) {
		if key, outermost := strings.CutPrefix(line, `  "`); outermost {
			return strings.TrimSuffix(key, "\": [\n")
		}
	}
	return ""
}

// linesWith is the latest request's lines with more messages before its closing brackets. It writes over their end.
func (w wireLens) linesWith(added string) []string {
	const openingLines = 2
	joint := len(w.request) - closingLines - 1
	w.request[joint] = strings.TrimSuffix(w.request[joint], "\n") + ",\n"
	return append(w.request[:joint+1], requestLines(added)[openingLines:]...)
}
