package stage

import (
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

// WireView is a step's bytes, indented for reading.
//
// A request is the one before with more messages before its closing brackets.
// So each frame adds only Joint and New to what is drawn, and End is replaced each turn.
type WireView struct {
	Size     string
	Grown    string // since the request before
	Skipped  int    // lines before the page's window
	Joint    []Span // the previous last message's closing line, now with a comma
	New      []Span
	NewEnd   []Span // the last message's closing line
	End      []Span
	Response []Span
}

const (
	closingLines = 2
	maxWireBytes = 60_000
)

func requestLines(request string) []string {
	return strings.SplitAfter(jsontext.Indent(request), "\n")
}

func (w wireLens) wireView(step sim.Step, request string) WireView {
	paint := func(lines ...string) []Span { return w.painter().json(shown(strings.Join(lines, ""), maxWireBytes)) }
	if step.Reason == sim.Rejected {
		return WireView{Response: paint(jsontext.Indent(step.Response)), New: paint(jsontext.Indent(step.Request))}
	}
	if step.Response != "" {
		return WireView{Size: words.Size(len(step.Response)), Response: paint(jsontext.Indent(step.Response))}
	}
	lines := requestLines(request)
	if request != "" && w.onlyAdded {
		lines = w.linesWith(request)
	}
	lastMessageEnd := len(lines) - closingLines - 1
	if lastMessageEnd < 0 {
		return WireView{}
	}
	view := WireView{Size: words.Size(w.size), NewEnd: paint(lines[lastMessageEnd]), End: paint(lines[lastMessageEnd+1:]...)}
	view.Grown = words.Size(len(step.Diff.Text))
	fresh := 0
	switch joint := len(w.request) - closingLines - 1; {
	case joint < 0:
	case joint < lastMessageEnd && (w.onlyAdded || slices.Equal(w.request[:joint], lines[:joint])):
		view.Joint, fresh = paint(lines[joint]), joint+1
		if step.Seq == w.opening {
			view.Skipped = joint
		}
	default: // a follow-up has joined the last message, so the drawing starts over
		for fresh < min(joint, lastMessageEnd) && w.request[fresh] == lines[fresh] {
			fresh++
		}
		w.scopes.Wire, view.Joint = fmt.Sprint("wire-", step.Seq), paint(lines[:fresh]...)
	}
	view.New, w.request = paint(lines[fresh:lastMessageEnd]...), lines
	return view
}
