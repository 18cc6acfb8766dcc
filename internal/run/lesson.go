package run

import (
	"context"
	"errors"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Recorded gives the run of a lesson's scenario that everyone sees. It is run
// and stored on first use, once for each version of the scenario and each dialect.
func (r *Runner) Recorded(ctx context.Context, scenario *lesson.Scenario, dialect wire.Dialect) (*recorder.Recording, error) {
	find := func() (*recorder.Recording, error) {
		return r.Recorder.Latest(ctx, recorder.Everyone, originOf(scenario, scenario.Setup(dialect)))
	}
	if run, err := find(); !errors.Is(err, recorder.ErrNotFound) {
		return run, err
	}
	r.recording.Lock()
	defer r.recording.Unlock()
	if run, err := find(); !errors.Is(err, recorder.ErrNotFound) {
		return run, err
	}
	// An accident of this moment, such as a worker's death, must not become what every student sees.
	lost := r.Sandbox.WorkersLost()
	run, err := scenario.Play(ctx, r.Sandbox, dialect)
	if err == nil && r.Sandbox.WorkersLost() > lost {
		run, err = scenario.Play(ctx, r.Sandbox, dialect)
	}
	if err != nil {
		return nil, err
	}
	if last := run.Last(); last.Reason == sim.Cancelled || last.Reason == sim.HarnessError {
		return nil, errors.New(last.Text)
	}
	return r.Recorder.Create(ctx, *run, LabelFor(scenario, run.Setup, recorder.Everyone))
}

// Shown gives the run that a lesson shows to one person: their own, if they have one.
func (r *Runner) Shown(ctx context.Context, scenario *lesson.Scenario, dialect wire.Dialect, owner string) (*recorder.Recording, error) {
	run, err := r.Recorder.Latest(ctx, owner, originOf(scenario, scenario.Setup(dialect)))
	if errors.Is(err, recorder.ErrNotFound) {
		return r.Recorded(ctx, scenario, dialect)
	}
	return run, err
}

// Own gives the run that a person's action applies to. For a lesson's
// recording that is their copy of it, which their first action makes.
func (r *Runner) Own(ctx context.Context, run *recorder.Recording, owner string) (*recorder.Recording, error) {
	if run.Within != "" {
		return nil, ErrNested
	}
	if run.Owner == owner {
		return run, nil
	}
	if run.Owner != recorder.Everyone {
		return nil, ErrNotYours
	}
	own, err := r.Recorder.Latest(ctx, owner, run.Origin)
	if errors.Is(err, recorder.ErrNotFound) {
		return r.Recorder.Copy(ctx, run, owner)
	}
	return own, err
}

// Again starts a lesson's scenario over in a new run, and leaves the old one as it is.
func (r *Runner) Again(ctx context.Context, run *recorder.Recording, lessons *lesson.Course, owner string) (*recorder.Recording, error) {
	guide := GuideOf(run, lessons)
	if guide == nil {
		return nil, ErrNoGuide
	}
	recording, err := r.Recorded(ctx, guide, DialectOr(run.Setup.Dialect))
	if err != nil {
		return nil, err
	}
	recording.Name += " (again)"
	return r.Recorder.Copy(ctx, recording, owner)
}

// DialectOr falls back on the default for a name that is no dialect's.
func DialectOr(name string) wire.Dialect {
	if dialect, err := wire.DialectNamed(name); err == nil {
		return dialect
	}
	return wire.Dialects()[0]
}

// ErrNoGuide means that a run is not of a lesson's scenario as that is now.
var ErrNoGuide = refuse.Conflict("only a run of a lesson's present scenario can be started over")

// ErrNotYours means that a run was shared for looking at, not for changing.
var ErrNotYours = refuse.Forbidden("this run is someone else's; only they can change it")

// ErrNested means that a run exists only as part of another.
var ErrNested = refuse.Conflict("this run is nested in another; change that one, or fork this one")
