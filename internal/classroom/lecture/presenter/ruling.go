package presenter

import (
	"context"
	"errors"
	"time"

	"roundtrip/internal/run"
	"roundtrip/internal/sim"
)

// carryOut gives the real harness the class's ruling. It does so in a copy of the run, so that Undo finds the first still waiting.
func (p *Presenter) carryOut(ctx context.Context) error {
	ruling := sim.RuleRefuse
	if p.Round().Allowed() {
		ruling = sim.RuleAllow
	}
	copied, err := p.Runner.Recorder.Create(ctx, p.Run.Run, p.Run.Label)
	if err != nil {
		return err
	}
	if err := p.Runner.Answer(ctx, p.Instructor, copied, p.Step, sim.Input{Ruling: ruling}); err != nil {
		return errors.Join(err, p.Runner.Recorder.Delete(ctx, copied.ID))
	}
	p.Step, p.Revealed = p.Step+1, true
	scene := p.Scenes[p.Item]
	scene.Run, scene.Decided, scene.Other, scene.Forked = copied.ID, p.Step, "", false
	return p.settle(ctx)
}

// showOther forks at the ruling, the first time, and from then on changes between the two runs.
func (p *Presenter) showOther(ctx context.Context) (err error) {
	scene := p.Scenes[p.Item]
	if scene.Other == "" {
		opposite := p.Run.Steps[scene.Decided-1].Failed()
		forking := run.Forking{At: scene.Decided, Step: sim.StepEdit{Allowed: &opposite}}
		if scene.Other, err = p.Runner.Fork(ctx, p.Run, forking, p.Instructor); err != nil {
			return err
		}
	}
	scene.Run, scene.Other, scene.Forked = scene.Other, scene.Run, !scene.Forked
	p.leavePoll()
	p.Step = scene.Decided
	return p.settle(ctx)
}

// settle waits for the run, so that the clicker knows how many steps it has.
func (p *Presenter) settle(ctx context.Context) error {
	if err := p.loadRun(ctx); err != nil || p.Run == nil {
		return err
	}
	if err := p.Runner.Settle(ctx, p.Run, p.Instructor.ID, 20*time.Second); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil // the move stands, and the later steps appear as they come
}
