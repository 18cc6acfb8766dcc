package transcript

import (
	"cmp"
	"slices"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// continues reports whether a request only adds messages to an earlier one.
func continues(before, after wire.Request) bool {
	return before.System == after.System && string(jsontext.Encode(before.Tools)) == string(jsontext.Encode(after.Tools)) &&
		hasPrefix(partsOf(after.Messages), partsOf(before.Messages))
}

// newsIn is what the program has added since its request before: results, and the user's words.
func newsIn(run *sim.Run, before, request wire.Request) []wire.Part {
	news := sinceLastReply(request)
	if earlier := sinceLastReply(before); !replied(run) && hasPrefix(news, earlier) { // a second try at the same request
		return news[len(earlier):]
	}
	old, all := partsOf(before.Messages), partsOf(request.Messages)
	between := all[:len(all)-len(news)]
	if !hasPrefix(between, old) {
		return news
	}
	// Here is the reply as the program sends it back. The program may have written more calls and results after it.
	echo := wire.Message{Parts: between[len(old):]}
	news = append(echo.Of(wire.ResultPart), news...)
	renamed := renamedCalls(run.Calls(), echo.Of(wire.CallPart))
	for i := range news {
		news[i].CallID = cmp.Or(renamed[news[i].CallID], news[i].CallID)
	}
	return news
}

// sinceLastReply is what a request holds after the model's latest message.
func sinceLastReply(request wire.Request) []wire.Part {
	start := len(request.Messages)
	for start > 0 && request.Messages[start-1].Role != wire.Assistant {
		start--
	}
	return partsOf(request.Messages[start:])
}

func partsOf(messages []wire.Message) []wire.Part {
	var parts []wire.Part
	for _, message := range messages {
		parts = append(parts, message.Parts...)
	}
	return parts
}

func hasPrefix(parts, prefix []wire.Part) bool {
	return len(parts) >= len(prefix) && slices.EqualFunc(parts[:len(prefix)], prefix, samePart)
}

// samePart goes by meaning, since programs respell what they send back and move their cache marks.
func samePart(a, b wire.Part) bool {
	if a.Call != nil && b.Call != nil {
		return a.Call.Name == b.Call.Name && jsontext.Spaced(a.Call.Arguments) == jsontext.Spaced(b.Call.Arguments)
	}
	return a.Kind == b.Kind && a.Text == b.Text && a.CallID == b.CallID
}
