package lesson

import (
	"slices"

	"roundtrip/internal/sim"
)

// CallText names a call by its tool and its arguments, such as: room_status {"room":12}.
func CallText(call *sim.Step) string { return call.Tool + " " + call.Call.Arguments }

// CallsOfSteps gives, for each step in turn, the calls that it belongs to. A remark belongs to the call
// that follows it in the same reply, and a request to the calls whose results are new in it.
func CallsOfSteps(run *sim.Run) [][]*sim.Step {
	calls, byID := make([][]*sim.Step, len(run.Steps)), map[string]*sim.Step{}
	var unreported []*sim.Step
	for i := range run.Steps {
		switch step := &run.Steps[i]; {
		case step.Call != nil:
			byID[step.Call.ID], calls[i], unreported = step, []*sim.Step{step}, append(unreported, step)
			for remark := i - 1; remark >= 0 && run.Steps[remark].Kind == sim.Said; remark-- {
				calls[remark] = calls[i]
			}
		case step.Kind == sim.SchemaSent:
			calls[i], unreported = unreported, nil
		case byID[step.CallID] != nil:
			calls[i] = []*sim.Step{byID[step.CallID]}
		}
	}
	return calls
}

// callFilter tells by a step's number whether it belongs to the call that the match names.
func (m Match) callFilter(run *sim.Run) func(seq int) bool {
	if m.Call == "" {
		return func(int) bool { return true }
	}
	calls := CallsOfSteps(run)
	return func(seq int) bool {
		return slices.ContainsFunc(calls[seq-1], func(call *sim.Step) bool { return CallText(call) == m.Call })
	}
}
