package sim

import (
	"slices"
	"strings"
)

// Annotations are what a tool says of itself, under MCP's names. Nothing enforces them.
type Annotations struct {
	ReadOnly    *bool `json:"readOnlyHint,omitempty"`
	Destructive *bool `json:"destructiveHint,omitempty"`
	Idempotent  *bool `json:"idempotentHint,omitempty"`
	OpenWorld   *bool `json:"openWorldHint,omitempty"`
}

func is(flag *bool, value bool) bool { return flag != nil && *flag == value }

// Claims puts annotations into words. The middle two matter only for a tool that writes.
func (a Annotations) Claims() []string {
	var claims []string
	claim := func(made bool, words string) {
		if made {
			claims = append(claims, words)
		}
	}
	writes := !is(a.ReadOnly, true)
	claim(!writes, "only reads")
	claim(writes && is(a.Destructive, true), "may destroy")
	claim(writes && is(a.Destructive, false), "only adds")
	claim(writes && is(a.Idempotent, true), "safe to repeat")
	claim(is(a.OpenWorld, true), "reaches outside")
	claim(is(a.OpenWorld, false), "stays local")
	return claims
}

// BrokenBy names the claim that a call's latest attempt disproves, or gives "".
// Repeat says that an earlier one had changed the world already.
func (a Annotations) BrokenBy(outcome Outcome, repeat bool) string {
	switch destroys := slices.ContainsFunc(outcome.Changes, func(change Change) bool { return change.Before != nil }); {
	case outcome.Changes == nil:
		return ""
	case is(a.ReadOnly, true):
		return "only reads"
	case destroys && is(a.Destructive, false):
		return "only adds"
	case repeat && is(a.Idempotent, true) && slices.ContainsFunc(outcome.Changes, func(c Change) bool {
		return string(c.Before) != string(c.After)
	}):
		return "safe to repeat"
	default:
		return ""
	}
}

// Effect is what an execution was seen to do. It belongs to the call, not to the tool.
type Effect string

// The effects, from the mildest.
const (
	Computes Effect = "computes"
	Reads    Effect = "reads"
	Writes   Effect = "writes"
)

// Effect goes by the simulated world. What a real server does cannot be seen.
func (o Outcome) Effect() Effect {
	looks := func(e Exchange) bool {
		return !strings.HasPrefix(e.Area, ServerArea) && !slices.Equal(e.Plan, []string{"SCAN CONSTANT ROW"})
	}
	switch {
	case o.Changes != nil:
		return Writes
	case slices.ContainsFunc(o.Exchanges, looks):
		return Reads
	default:
		return Computes
	}
}
