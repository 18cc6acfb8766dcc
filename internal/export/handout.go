package export

import (
	"context"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
	learnview "roundtrip/views/learn"
	questionview "roundtrip/views/question"
	stageview "roundtrip/views/stage"
)

// Player gives the run that a lesson shows for a scenario.
type Player func(*lesson.Scenario) (*sim.Run, error)

// Handout gathers a lesson's runs and keys. It leaves the answers off.
func Handout(ctx context.Context, sandbox sim.Sandbox, lesson *lesson.Lesson, play Player) (learnview.Handout, error) {
	handout, runs := learnview.Handout{Lesson: lesson, Stages: map[string]*stageview.Stage{}}, assess.Runs{}
	for _, scenario := range lesson.Scenarios() {
		if scenario.Lab != nil {
			continue
		}
		run, err := play(scenario)
		if err != nil {
			return handout, err
		}
		runs[scenario.Slug] = run
		if handout.Stages[scenario.Slug], err = Stage(ctx, sandbox, run, scenario); err != nil {
			return handout, err
		}
	}
	for _, question := range lesson.Questions {
		handout.Questions = append(handout.Questions, questionview.AskedOffline(lesson, assess.Pose(question, runs)))
	}
	return handout, nil
}
