// Package assess decides every key, verdict and grade. It stores nothing.
package assess

import (
	"slices"
	"strconv"

	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
)

// Posed is a question as it is put to a student: its options in the order shown, and its key worked out.
type Posed struct{ lesson.Question }

// Runs holds the runs that a question asks, by their scenarios' slugs.
type Runs map[string]*sim.Run

// Of gives a scenario's run, or an empty run if there is none.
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
	q.Options = graderOf(q).arrange(q, run)
	return Posed{q}
}

// PoseOn poses a question that asks only one run, as a prediction does.
func PoseOn(q lesson.Question, run *sim.Run) Posed { return Pose(q, Runs{q.Scenario: run}) }

func settle(o *lesson.Option, run *sim.Run, at int) {
	if o.TrueIf != nil {
		finding := o.TrueIf.Ask(run, at)
		o.Right, o.Step = finding.Holds, finding.Step
	}
	if !lesson.WrittenFor(run) && o.TrueIf != nil {
		o.Why = "With this model, " + o.TrueIf.Explain(run, at) + "."
	} else if o.See != nil {
		o.Step = o.See.Find(run)
	}
}

// JudgePrediction judges a prediction's chosen options, named by their text, against a run.
func JudgePrediction(q lesson.Question, run *sim.Run, chosen []string) Verdict {
	return verdictOn(pickedRows(PoseOn(q, run).Question, chosen))
}
