// Package assess decides every key, verdict and grade. It stores nothing.
package assess

import (
	"crypto/sha256"
	"slices"
	"strconv"

	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
)

// Posed is a question as it is put to a student: its options in the order shown, and its key worked out.
type Posed struct{ lesson.Question }

// Runs holds the runs that a question asks, by their scenarios' slugs.
type Runs map[string]*sim.Run

func (r Runs) Of(slug string) *sim.Run {
	if run := r[slug]; run != nil {
		return run
	}
	return &sim.Run{Setup: sim.Setup{Scripted: true}}
}

// Pose works a question's key out from its runs.
func Pose(q lesson.Question, runs Runs) Posed {
	run, at := runs.Of(q.Scenario), 0
	if q.After != nil {
		at = q.After.Find(run)
	}
	if q.Count != nil {
		counting := *q.Count
		counting.AtLeast = new(0)
		finding := counting.Ask(run, at)
		q.Accept, q.Step = []string{strconv.Itoa(finding.Count)}, finding.Step
	}
	if q.See != nil {
		q.Step = q.See.Find(run)
	}
	q.Options = slices.Clone(q.Options)
	for i := range q.Options {
		option := &q.Options[i]
		if option.Rank = i; option.Scenario == "" {
			option.Scenario = q.Scenario
		}
		settle(option, runs.Of(option.Scenario), at)
	}
	switch q.Type {
	case lesson.Order:
		q.Options = shuffled(q.Options)
	case lesson.Point:
		q.Options = stepOptions(q, run)
	}
	return Posed{q}
}

func settle(o *lesson.Option, run *sim.Run, at int) {
	if o.TrueIf != nil {
		finding := o.TrueIf.Ask(run, at)
		o.Right, o.Step = finding.Holds, finding.Step
	}
	if o.Side != "" {
		o.Right = o.Side == sim.ModelSeat
	}
	if !lesson.WrittenFor(run) && o.TrueIf != nil {
		o.Why = "With this model, " + o.TrueIf.Explain(run, at) + "."
	} else if o.See != nil {
		o.Step = o.See.Find(run)
	}
}

// shuffled always gives the same order for the same texts, and never the right one.
func shuffled(options []lesson.Option) []lesson.Option {
	slices.SortFunc(options, func(a, b lesson.Option) int {
		hashA, hashB := sha256.Sum256([]byte(a.Text)), sha256.Sum256([]byte(b.Text))
		return slices.Compare(hashA[:], hashB[:])
	})
	if slices.IsSortedFunc(options, func(a, b lesson.Option) int { return a.Rank - b.Rank }) {
		return slices.Concat(options[1:], options[:1])
	}
	return options
}

// stepOptions makes an option of every step. The file's own options only supply feedback for the tempting ones.
func stepOptions(q lesson.Question, run *sim.Run) []lesson.Option {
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

// JudgePrediction judges a prediction's chosen options, named by their text, against a run.
func JudgePrediction(q lesson.Question, run *sim.Run, chosen []string) Verdict {
	return Pose(q, Runs{q.Scenario: run}).judgePicks(chosen)
}
