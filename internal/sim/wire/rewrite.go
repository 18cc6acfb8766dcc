package wire

import (
	"slices"

	"roundtrip/internal/platform/jsontext"
)

// WithArguments gives a message in which one call has other arguments, in the provider's own form of it too.
func (m Message) WithArguments(callID, arguments string) Message {
	m.Parts = slices.Clone(m.Parts)
	for i, part := range m.Parts {
		if part.Call == nil || part.Call.ID != callID {
			continue
		}
		m.Parts[i].Call = &Call{callID, part.Call.Name, arguments, part.Call.Server}
		if jsontext.At(part.Echo, "arguments") != nil {
			m.Parts[i].Echo = jsontext.With(part.Echo, "arguments", jsontext.Encode(arguments))
		}
		if call := jsontext.At(part.Echo, "functionCall"); call != nil {
			m.Parts[i].Echo = jsontext.With(part.Echo, "functionCall", jsontext.With(call, "args", asObject(arguments, wrapAsObject)))
		}
	}
	return m
}

// Foreign makes another model's message fit for this one. Providers refuse thinking that
// they did not sign, and Gemini refuses a call without a signature unless it has this stand-in.
func (m Message) Foreign(dialect string) Message {
	foreign := m.Portable()
	foreign.Parts = slices.DeleteFunc(foreign.Parts, func(part Part) bool { return part.Kind == ThinkingPart })
	if first := slices.IndexFunc(foreign.Parts, func(part Part) bool { return part.Call != nil }); first >= 0 && dialect == (gemini{}).Name() {
		call := jsontext.With(nil, "functionCall", jsontext.Encode(geminiCall{ID: foreign.Parts[first].Call.ID}))
		foreign.Parts[first].Echo = jsontext.With(call, "thoughtSignature", jsontext.Encode("skip_thought_signature_validator"))
	}
	return foreign
}
