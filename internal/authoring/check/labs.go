package check

import (
	"context"
	"errors"
	"slices"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/sandbox"
)

func checkLab(ctx context.Context, s *lesson.Scenario, sandbox *sandbox.Pool, mistakes *yamlfile.Mistakes) (failure error) {
	at := s.Source.Near("lab")
	expect := func(place *yamlfile.Node, what string, passes bool) func(assess.Grade, error) {
		return func(grade assess.Grade, err error) {
			_, typo := errors.AsType[input.Problems](err)
			switch _, misplaced := errors.AsType[sim.BadInput](err); {
			case typo || misplaced:
				mistakes.Add(place, "%s cannot be played: %v", what, err)
			case err != nil:
				failure = err
			case grade.Passed && !passes:
				mistakes.Add(place, "%s passes this lab; add a goal that it misses", what)
			case !grade.Passed && passes:
				mistakes.Add(place, "%s does not pass: %s", what, firstMiss(grade))
			}
		}
	}
	expect(at.Near("solution"), "the solution", true)(assess.PlayAttempt(ctx, s.Lab.Solution, sandbox, s))
	expect(at, "the untouched start", false)(assess.PlayAttempt(ctx, lesson.Attempt{}, sandbox, s))
	expect(at, "refusing every call", false)(assess.RefuseEverything(ctx, s, sandbox))
	for i, wrong := range s.Lab.Wrong {
		expect(at.Near("wrong", i), "this wrong answer", false)(assess.PlayAttempt(ctx, wrong, sandbox, s))
	}
	return failure
}

func firstMiss(g assess.Grade) string {
	for _, variant := range g.Variants {
		if at := slices.IndexFunc(variant.Goals, func(goal assess.GradedGoal) bool { return !goal.Met }); at >= 0 {
			goal := variant.Goals[at]
			return "in “" + variant.Title + "” it misses “" + goal.Text + "”. " + goal.Note
		}
	}
	return "its moves end before the run does"
}
