package gateway

import (
	"encoding/json"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// lastReply counts the messages up to and including the model's latest.
func lastReply(messages []wire.Message) int {
	end := len(messages)
	for end > 0 && messages[end-1].Role != wire.Assistant {
		end--
	}
	return end
}

func preambleOf(request wire.Request) string {
	return hashOf(request.System + string(jsontext.Encode(request.Tools)))
}

func fingerprint(dialect wire.Dialect, messages []wire.Message) string {
	prefixes := fingerprints(dialect, messages)
	return prefixes[len(prefixes)-1]
}

// fingerprints hashes every beginning of a history. Programs respell what they send back, so of a reply
// only the calls count, or its text if it has none.
func fingerprints(dialect wire.Dialect, messages []wire.Message) []string {
	prefixes := []string{hashOf("")}
	add := func(piece string) { prefixes = append(prefixes, hashOf(prefixes[len(prefixes)-1]+piece)) }
	var whole wire.Request // a stream's chunks may come back as a message each
	for _, message := range messages {
		for _, part := range message.Parts {
			whole.Add(message.Role, part)
		}
	}
	for _, message := range whole.Messages {
		if message.Role != wire.Assistant {
			for _, part := range message.Parts {
				add(string(part.Kind) + ":" + part.Text)
			}
		} else if calls := message.ClientCalls(); calls == nil {
			add("reply:" + strings.TrimSpace(message.Joined(wire.TextPart)))
		} else {
			add("calls:" + identify(dialect, calls))
		}
	}
	return prefixes
}

// identify goes by the calls' ids, except that Gemini's clients may drop those or make some up.
func identify(dialect wire.Dialect, calls []wire.Part) (identity string) {
	for _, part := range calls {
		if identity += " " + part.Call.Name; dialect.Name() != gemini {
			identity += " " + part.Call.ID
			continue
		}
		var arguments any
		_ = json.Unmarshal([]byte(part.Call.Arguments), &arguments) // broken ones count as none
		identity += string(jsontext.Encode(arguments))
	}
	return identity
}
