package assess

import (
	"context"
	"slices"

	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
)

// pointing is a choice among the steps of a run.
type pointing struct{ choice }

// arrange makes an option of every step. The file's own options only supply feedback for the tempting ones.
func (pointing) arrange(q lesson.Question, run *sim.Run) []lesson.Option {
	options := make([]lesson.Option, len(run.Steps))
	for i, step := range run.Steps {
		option := lesson.Option{Text: lesson.StepLine(step), Right: step.Seq == q.Step, Why: q.Why, Scenario: q.Scenario, Step: step.Seq}
		if foreseen := slices.IndexFunc(q.Options, func(o lesson.Option) bool { return o.Step == step.Seq }); foreseen >= 0 {
			option.Why = q.Options[foreseen].Why
		} else if step.Seq < q.Step {
			option.Why = "It has not happened yet at this step. Look later."
		} else if step.Seq > q.Step {
			option.Why = "By this step it has already happened. Look earlier."
		}
		options[i] = option
	}
	return options
}

func (pointing) judge(_ context.Context, _ sim.Sandbox, q lesson.Question, answer []string) (Verdict, error) {
	return explainingOnlyThePick(verdictOn(pickedRows(q, answer))), nil
}

func (p pointing) key(q lesson.Question) Key {
	key := p.choice.key(q)
	key.Right = explainingOnlyThePick(key.Right)
	return key
}

// explainingOnlyThePick spares the student "look later" on every other step.
func explainingOnlyThePick(verdict Verdict) Verdict {
	for i, row := range verdict.Options {
		verdict.Options[i].Explained = row.Chosen
	}
	return verdict
}
