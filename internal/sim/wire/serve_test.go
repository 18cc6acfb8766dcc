package wire_test

import (
	"encoding/json"
	"strings"
	"testing"

	"roundtrip/internal/sim/wire"
)

func TestEachVendorHasItsOwnRulesForWhereResultsGo(t *testing.T) {
	asks := func(id string) wire.Part {
		return wire.Part{Kind: wire.CallPart, Call: &wire.Call{ID: id, Name: "f"}}
	}
	answers := func(id string) wire.Part { return wire.Part{Kind: wire.ResultPart, CallID: id, Tool: "f"} }
	user := func(parts ...wire.Part) wire.Message { return wire.Message{Role: wire.User, Parts: parts} }
	words := wire.Part{Kind: wire.TextPart, Text: "Here."}
	for name, c := range map[string]struct {
		after     []wire.Message
		refusedBy string
	}{
		"in another order": {[]wire.Message{user(answers("b"), answers("a"), words)}, ""},
		"after text":       {[]wire.Message{user(words, answers("a"), answers("b"))}, "anthropic openai-chat"},
		"in two messages":  {[]wire.Message{user(answers("a")), user(answers("b"))}, "gemini"},
		"a turn late": {
			[]wire.Message{user(answers("a")), {Role: wire.Assistant, Parts: []wire.Part{words}}, user(answers("b"))},
			"anthropic openai-chat gemini",
		},
	} {
		history := append([]wire.Message{user(words), {Role: wire.Assistant, Parts: []wire.Part{asks("a"), asks("b")}}}, c.after...)
		var refusedBy []string
		for _, dialect := range wire.Dialects() {
			if wire.CheckPairs(dialect, wire.Request{Messages: history}) != nil {
				refusedBy = append(refusedBy, dialect.Name())
			}
		}
		if got := strings.Join(refusedBy, " "); got != c.refusedBy {
			t.Errorf("results %s are refused by %q", name, got)
		}
	}
}

func TestAServedSearchSurvivesInEveryForm(t *testing.T) {
	for _, dialect := range wire.Dialects() {
		parts := append(wire.SearchParts(dialect, "s1", "tides in Brest", nil), wire.Part{
			Kind: wire.TextPart, Text: "High water is at noon.",
		})
		plain := wire.EncodeResponse(dialect, wire.Request{}, wire.Reply{Message: wire.Message{Role: wire.Assistant, Parts: parts}})
		for _, stream := range []bool{false, true} {
			reply, err := wire.DecodeResponse(dialect, wire.Serve(dialect, plain.Body, wire.Serving{ID: "1", Stream: stream}))
			calls := reply.Of(wire.CallPart)
			if err != nil || len(calls) != 1 || !calls[0].Call.Server || !strings.Contains(calls[0].Call.Arguments, "tides in Brest") ||
				reply.Joined(wire.TextPart) != "High water is at noon." {
				t.Errorf("%s, streamed %v: %+v (%v)", dialect.Name(), stream, reply, err)
			}
		}
	}
}

func FuzzAnyRequestIsTakenOrRefusedInShape(f *testing.F) {
	for _, dialect := range wire.Dialects() {
		request := wire.Request{Model: "m", Tools: []wire.Tool{{Name: "f", Schema: []byte(`{"type":"object"}`)}}}
		request.Add(wire.Assistant, wire.Part{Kind: wire.CallPart, Call: &wire.Call{ID: "a", Name: "f", Arguments: "{}"}})
		request.Add(wire.User, wire.Part{Kind: wire.ResultPart, CallID: "b", Tool: "f", Text: "1"})
		f.Add(dialect.EncodeRequest(request))
	}
	f.Fuzz(func(t *testing.T, body string) {
		for _, dialect := range wire.Dialects() {
			request, _ := dialect.DecodeRequest(body)
			for _, rejection := range []*wire.Rejection{wire.CheckShape(dialect, body), wire.CheckPairs(dialect, request)} {
				if rejection != nil && (rejection.Why == "" || !json.Valid([]byte(rejection.Response(dialect).Body))) {
					t.Errorf("%s: %+v", dialect.Name(), rejection)
				}
			}
		}
	})
}
