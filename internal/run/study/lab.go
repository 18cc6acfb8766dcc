package study

import (
	"context"
	"errors"
	"slices"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
)

// LabWork is what a person has done in a lab.
type LabWork struct {
	Attempts []assess.Attempt
	Open     string // the id of a run in the lab's seat that has not been handed in
	Ended    bool   // that run has
}

// Lab gives a person's work on a lab.
func (s Study) Lab(ctx context.Context, owner string, lab *lesson.Scenario) (work LabWork, err error) {
	if work.Attempts, err = s.History.Attempts(ctx, owner, lab.Ref()); err != nil || lab.Lab.Seat == "" {
		return work, err
	}
	seated, err := s.Runner.Recorder.LatestForLab(ctx, owner, lab.Ref())
	if errors.Is(err, recorder.ErrNotFound) {
		return work, nil
	}
	if err == nil && !handedIn(work.Attempts, seated.ID) {
		work.Open, work.Ended = seated.ID, seated.Status().Ended()
	}
	return work, err
}

func handedIn(attempts []assess.Attempt, runID string) bool {
	return slices.ContainsFunc(attempts, func(a assess.Attempt) bool { return a.Grade.Variants[0].Run == runID })
}

// TryLab runs a lab with a person's edits, and keeps the grade.
func (s Study) TryLab(ctx context.Context, owner string, lab *lesson.Scenario, edits map[string]string) (assess.Grade, error) {
	grade, err := s.Runner.Try(ctx, lab, edits, owner)
	if err != nil {
		return grade, err
	}
	return grade, s.keepAttempt(ctx, owner, lab, assess.Attempt{Lab: lab.Ref(), Edits: edits, Grade: grade})
}

// HandIn grades the run that a person has played in a lab's seat. A run is one attempt, however often it is handed in.
func (s Study) HandIn(ctx context.Context, owner string, lab *lesson.Scenario, runID string) (grade assess.Grade, err error) {
	played, err := s.Runner.Recorder.Read(ctx, runID, owner)
	switch {
	case err != nil:
		return grade, err
	case played.Owner != owner || played.Lab != lab.Ref():
		return grade, refuse.Invalid("only a run that you began in this lab can be handed in")
	case !played.Status().Ended():
		return grade, sim.ErrNotEnded
	}
	grade = assess.GradeSeat(lab.Lab, &played.Run)
	if attempts, err := s.History.Attempts(ctx, owner, lab.Ref()); err != nil || handedIn(attempts, runID) {
		return grade, err
	}
	return grade, s.keepAttempt(ctx, owner, lab, assess.Attempt{Lab: lab.Ref(), Grade: grade})
}

func (s Study) keepAttempt(ctx context.Context, owner string, lab *lesson.Scenario, attempt assess.Attempt) error {
	return errors.Join(s.History.SaveAttempt(ctx, owner, attempt), s.History.Visit(ctx, owner, lab.Lesson, lab.Slug))
}
