package sim

import (
	"iter"
	"slices"

	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/sim/wire"
)

// Run is a scenario and the steps that came of it. Everything else about a
// run is worked out from those two, so it can be stored and taken up at any step.
type Run struct {
	ID       string
	Scenario Scenario
	Setup    Setup
	Steps    []Step
	Fork     *Fork // nil unless it began as part of another run
}

// Status says whether more steps may come.
type Status string

// A waiting run needs a person's decision.
const (
	Running Status = "running"
	Waiting Status = "waiting"
	Done    Status = "done"
	Stopped Status = "stopped"
)

// Ended reports whether the last step has been taken.
func (s Status) Ended() bool {
	return s == Done || s == Stopped
}

// Status follows from the latest step.
func (r *Run) Status() Status {
	return r.Last().Status()
}

// Last is the latest step, or the zero step before the first.
func (r *Run) Last() Step {
	if len(r.Steps) == 0 {
		return Step{}
	}
	return r.Steps[len(r.Steps)-1]
}

// Through is the run as it stood at a step.
func (r *Run) Through(seq int) *Run {
	earlier := r.AsAt(seq)
	earlier.Steps = slices.Clip(r.Steps[:max(0, min(seq, len(r.Steps)))])
	return earlier
}

// Turns counts the requests so far.
func (r *Run) Turns() int {
	return count(r.Steps, SchemaSent)
}

// each yields steps without copying them. They are large, and every turn walks them all.
func each(steps []Step) iter.Seq[*Step] {
	return func(yield func(*Step) bool) {
		for i := range steps {
			if !yield(&steps[i]) {
				return
			}
		}
	}
}

func count(steps []Step, kind Kind) (found int) {
	for step := range each(steps) {
		if step.Kind == kind {
			found++
		}
	}
	return found
}

// State is the world as the executions so far have left it.
func (r *Run) State() State {
	state := r.Scenario.World.State()
	for step := range each(r.Steps) {
		state.Apply(step.Changes...)
	}
	return state
}

func (r *Run) turnsOnTask() int {
	start := len(r.Steps)
	for start > 0 && r.Steps[start-1].Kind != Task && r.Steps[start-1].Kind != Prompted {
		start--
	}
	return count(r.Steps[start:], SchemaSent)
}

// Spent adds up the tokens that the provider has reported. A fork did not pay for the steps that it carried over.
func (r *Run) Spent() wire.Usage {
	var spent wire.Usage
	addUsage(&spent, r.Steps[r.Fork.kept():])
	return spent
}

func addUsage(spent *wire.Usage, steps []Step) {
	for step := range each(steps) {
		if step.Reply != nil {
			spent.Input, spent.Output = spent.Input+step.Reply.Usage.Input, spent.Output+step.Reply.Usage.Output
		} else if step.Nested != nil {
			addUsage(spent, step.Nested)
		}
	}
}

// ErrNotEnded means that it is not the user's turn.
var ErrNotEnded = refuse.Conflict("the run is still under way; wait for it to end, or cancel it")

// FollowUp is the step that takes an ended run up again with a new message.
func (r *Run) FollowUp(text string) (Step, error) {
	if !r.Status().Ended() {
		return Step{}, ErrNotEnded
	}
	return Step{Kind: Task, Text: text}, nil
}
