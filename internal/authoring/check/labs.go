package check

import (
	"context"
	"errors"
	"math/rand/v2"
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
	random := rand.New(rand.NewPCG(1, 1)) // fixed, so that a file passes always or never
	play := func(attempt lesson.Attempt) (assess.Grade, error) {
		return assess.PlayAttempt(ctx, attempt, sandbox, s, random)
	}
	expect(at.Near("solution"), "the solution", true)(play(s.Lab.Solution))
	expect(at, "the untouched start", false)(play(lesson.Attempt{}))
	expect(at, "refusing every call", false)(assess.RefuseEverything(ctx, s, sandbox, random))
	for i, right := range s.Lab.Right {
		expect(at.Near("right", i), "this right answer", true)(play(right))
	}
	for i, wrong := range s.Lab.Wrong {
		expect(at.Near("wrong", i), "this wrong answer", false)(play(wrong))
	}
	return failure
}

func firstMiss(g assess.Grade) string {
	variant := g.Variants[slices.IndexFunc(g.Variants, func(variant assess.GradedVariant) bool { return !variant.Passed })]
	goal := variant.Goals[slices.IndexFunc(variant.Goals, func(goal assess.GradedGoal) bool { return !goal.Met })]
	return "in “" + variant.Title + "” it misses “" + goal.Text + "”. " + goal.Note
}
