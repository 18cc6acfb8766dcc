package check

import (
	"cmp"
	"context"
	"slices"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/sandbox"
)

// checkKey holds a question's key and its links against the runs.
func checkKey(
	ctx context.Context, sandbox *sandbox.Pool, mistakes *yamlfile.Mistakes, at *yamlfile.Node, question lesson.Question, runs assess.Runs,
) error {
	if question.After != nil && question.After.Find(runs.Of(question.Scenario)) == 0 {
		mistakes.Add(at.Near("after"), "the run has no such step before it ends or waits; choose another")
		return nil
	}
	posed, format, shown := assess.Pose(question, runs), question.Format(), 0
	if question.See != nil && posed.Step == 0 {
		mistakes.Add(at.Near("see"), "the run has no such step to link to; choose another")
	}
	for i, option := range question.Options {
		place, run := at.Near("options", i), runs.Of(cmp.Or(option.Scenario, question.Scenario))
		// A misspelt text never crosses, and so would pass for a lesson about secrecy.
		if fact := option.TrueIf; fact != nil && !sim.Contains(string(jsontext.Encode([]any{run.Scenario, run.Steps})), fact.Crosses) {
			mistakes.Add(place.Near("true_if"), "%q occurs nowhere in the scenario or its run; check its spelling", fact.Crosses)
		}
		if format.Options == lesson.WrongAnswers && posed.Accepts(option.Text) {
			mistakes.Add(place, "this is listed as a wrong answer, but it is the right one")
		}
		if option.See == nil {
			continue
		}
		switch step := option.See.Find(run); {
		case step == 0:
			mistakes.Add(place.Near("see"), "the run has no such step to link to; choose another")
		case format.Options == lesson.WrongSteps && step == posed.Step:
			mistakes.Add(place, "this is listed as a wrong step, but it is the right one")
		case format.Options == lesson.InOrder && option.Scenario == "" && step < shown:
			mistakes.Add(place, "in the run this comes before the option above it; list the options in the right order")
		case option.Scenario == "":
			shown = step
		}
	}
	right := len(slices.DeleteFunc(slices.Clone(posed.Options), func(option lesson.Option) bool { return !option.Right }))
	if format.Options == lesson.Candidates && !question.Many && right != 1 {
		mistakes.Add(at, "%d options are right; make it exactly one, or add many: true", right)
	}
	if format.Arguments {
		return checkCall(ctx, sandbox, mistakes, at, posed)
	}
	return nil
}

func checkCall(ctx context.Context, sandbox *sandbox.Pool, mistakes *yamlfile.Mistakes, at *yamlfile.Node, posed assess.Posed) error {
	flaws, err := sandbox.CheckSchema(ctx, string(posed.Schema))
	if err != nil || flaws != nil {
		for _, flaw := range flaws {
			mistakes.Add(at.Near("schema"), "%s", flaw.Message)
		}
		return err
	}
	verdict, err := posed.Judge(ctx, sandbox, []string{string(posed.Answer)})
	if err == nil && !verdict.Correct {
		mistakes.Add(at.Near("answer"), "the question's own answer fails. %s", verdict.Why)
	}
	return err
}
