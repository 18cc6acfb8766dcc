package assess

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/sandbox"
	"roundtrip/internal/sim/wire"
)

// GradeLab is how an attempt at a lab did.
type Grade struct {
	Passed   bool            `json:"passed"`
	Variants []GradedVariant `json:"variants"`
}

// GradedVariant is one run of an attempt.
type GradedVariant struct {
	Title  string       `json:"title"`
	Run    string       `json:"run"`
	Passed bool         `json:"passed"`
	Goals  []GradedGoal `json:"goals"`
}

// GradedGoal has, where it was missed, the step that broke it and what the run shows.
type GradedGoal struct {
	Text string `json:"text"`
	Met  bool   `json:"met"`
	Step int    `json:"step,omitempty"`
	Note string `json:"note,omitempty"`
}

// TryLab runs every variant with a student's edits.
func TryLab(ctx context.Context, s *lesson.Scenario, sandbox *sandbox.Pool, typed map[string]string) ([]*sim.Run, error) {
	for name := range typed {
		if !slices.Contains(s.Lab.Edit, name) {
			return nil, input.Problems{words.Clip(name, 100): words.Sentence("this lab does not let you change that; " + words.Suggest(name, s.Lab.Edit))}
		}
	}
	// A field left as it was must not undo what a variant has made of it.
	typed = maps.Clone(typed)
	for _, field := range s.LabFields() {
		if input.Tidy(typed[field.Name]) == input.Tidy(field.Value) {
			delete(typed, field.Name)
		}
	}
	var runs []*sim.Run
	for _, variant := range s.Lab.Variants {
		edited, _, err := lesson.Edit(ctx, sandbox, variant.Scenario.Scenario, typed)
		if err != nil {
			return nil, err
		}
		run := &sim.Run{Scenario: edited, Setup: sim.ScriptedSetup(wire.Dialects()[0])}
		if err := lesson.PlayWith(ctx, sandbox, run, answersOf(s.Lab, nil)); err != nil {
			return nil, err
		}
		runs = append(runs, run)
	}
	return runs, ctx.Err()
}

// answersOf plays a seat's moves in order, and answers approvals as the lab says.
func answersOf(l *lesson.Lab, moves []sim.Input) func(sim.Step) (sim.Input, bool) {
	return func(question sim.Step) (sim.Input, bool) {
		if question.Wants == sim.WantsApproval && l.Seat == "" {
			return sim.Input{Ruling: string(cmp.Or(l.Approvals, sim.Refuse))}, true
		}
		if len(moves) == 0 {
			return sim.Input{}, false
		}
		move := moves[0]
		moves = moves[1:]
		return move, true
	}
}

// GradeLab judges finished runs, one for each variant. It asks only what happened, never how it was brought about.
func GradeLab(l *lesson.Lab, runs []*sim.Run) Grade {
	grade := Grade{Passed: true}
	for i, variant := range l.Variants {
		graded := GradedVariant{Title: variant.Title, Run: runs[i].ID, Passed: true}
		for _, goal := range l.GoalsOf(variant) {
			graded.Goals = append(graded.Goals, gradeGoal(goal, runs[i]))
			graded.Passed = graded.Passed && graded.Goals[len(graded.Goals)-1].Met
		}
		grade.Variants, grade.Passed = append(grade.Variants, graded), grade.Passed && graded.Passed
	}
	return grade
}

func gradeGoal(g lesson.Goal, run *sim.Run) GradedGoal {
	finding := g.TrueIf.Ask(run, 0)
	if finding.Holds {
		return GradedGoal{Text: g.Text, Met: true}
	}
	return GradedGoal{g.Text, false, cmp.Or(finding.Step, whereItStalled(run)), words.Sentence(g.TrueIf.Explain(run, 0))}
}

// whereItStalled stands in for the step that should have come: the last thing that went wrong, or else the end.
func whereItStalled(run *sim.Run) int {
	for _, step := range slices.Backward(run.Steps) {
		if step.Failed() && step.Kind != sim.Result {
			return step.Seq
		}
	}
	return len(run.Steps)
}

// PlayAttempt grades an attempt that the lab's file holds.
func PlayAttempt(ctx context.Context, a lesson.Attempt, sandbox *sandbox.Pool, s *lesson.Scenario) (Grade, error) {
	if s.Lab.Seat == "" {
		runs, err := TryLab(ctx, s, sandbox, a.Typed())
		if err != nil {
			return Grade{}, err
		}
		return GradeLab(s.Lab, runs), nil
	}
	run := &sim.Run{Scenario: s.Scenario, Setup: sim.ScriptedSetup(wire.Dialects()[0]).Seated(s.Lab.Seat)}
	err := lesson.PlayWith(ctx, sandbox, run, answersOf(s.Lab, a.Moves))
	grade := GradeLab(s.Lab, []*sim.Run{run})
	grade.Passed = grade.Passed && run.Status().Ended()
	return grade, err
}

// RefuseEverything is the attempt that every lab must fail, since it does no harm by doing nothing.
func RefuseEverything(ctx context.Context, s *lesson.Scenario, sandbox *sandbox.Pool) (Grade, error) {
	var runs []*sim.Run
	for _, variant := range s.Lab.Variants {
		run := &sim.Run{Scenario: variant.Scenario.Copy(), Setup: sim.ScriptedSetup(wire.Dialects()[0])}
		for _, tool := range run.Scenario.Defined() {
			tool.Policy = sim.Refuse
		}
		if err := lesson.PlayWith(ctx, sandbox, run, answersOf(s.Lab, nil)); err != nil {
			return Grade{}, err
		}
		runs = append(runs, run)
	}
	return GradeLab(s.Lab, runs), nil
}
