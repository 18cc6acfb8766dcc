package sim

import (
	"context"
	"errors"
	"fmt"

	"roundtrip/internal/platform/words"
)

// ErrInterrupted is the cause of a cancelled context when the program
// is going down and nobody chose to end the run.
var ErrInterrupted = errors.New("interrupted")

// Ending gives the steps that close a run early: a result for every call that lacks one, then the stop.
func (r *Run) Ending(reason Reason, text string) []Step {
	var steps []Step
	for _, call := range r.Calls() {
		switch {
		case call.Result != nil, r.Setup.Watched(): // what another program did with a call is not ours to say
		case call.Execution != nil && r.Scenario.HasHook(After):
			step := call.failure(
				fmt.Sprintf("the run stopped (%s) after this call had run, but before a hook had seen its result.", reason))
			step.Reason = reason
			steps = append(steps, step)
		case call.Execution != nil:
			steps = append(steps, call.outcome())
		default:
			step := call.failure(fmt.Sprintf("the run stopped (%s) before this call was carried out.", reason))
			if tool, _ := r.Tool(call.Name); tool.Real() && call.allowed() {
				step = call.failure(
					fmt.Sprintf("the run stopped (%s) while this call was with its server. It may have taken effect.", reason))
			}
			step.Reason = reason
			steps = append(steps, step)
		}
	}
	return append(steps, Step{Kind: Stop, Reason: reason, Text: text})
}

// Cancellation is the reason and the sentence for a run that a person ended.
func Cancellation() (Reason, string) {
	return Cancelled, "The run was cancelled."
}

// Interruption is the reason and the sentence for a run whose program went down.
func Interruption() (Reason, string) {
	return Interrupted, "The run was interrupted: the program stopped while it was under way. Every step up to that moment was kept."
}

func cutShort(ctx context.Context) (Reason, string) {
	if errors.Is(context.Cause(ctx), ErrInterrupted) {
		return Interruption()
	}
	return Cancellation()
}

func outOfTurns(run *Run) (Reason, string) {
	return TurnLimit, fmt.Sprintf("The model had not answered after %s, which is this run's limit.",
		words.Count(run.turnsOnTask(), "request"))
}

func (r *Run) harnessFailed(ctx context.Context, err error) []Step {
	if ctx.Err() != nil {
		return r.Ending(cutShort(ctx))
	}
	return r.Ending(HarnessError, words.Sentence(err.Error()))
}
