package sim

import "roundtrip/internal/sim/wire"

// LeavesCallInText reports whether a real model wrote a call in a step's text, which its server did not parse.
// To the harness that is only text, so it never runs.
func (r *Run) LeavesCallInText(step Step) bool {
	if (step.Kind != Answer && step.Kind != Said) || step.Thinking || !r.Setup.Real() {
		return false
	}
	return wire.HoldsCall(step.Text, ToolNames(r.Tools()))
}

// UnparsedCall says what such a step means, and why it happens.
const UnparsedCall = "The model wrote a call, but its server did not parse it and passed it on as plain text. " +
	"A server finds calls by the markers in the model's chat template. It misses one when it has the wrong template, " +
	"when its tool parser is off, or when the model strays from the format."
