package presenter

import (
	"context"
	"errors"
	"time"

	"roundtrip/internal/run"
	"roundtrip/internal/sim"
)

// carryOut gives the real harness the class's ruling.
func (p *Presenter) carryOut(ctx context.Context) error {
	ruling := sim.RuleRefuse
	if p.Round().Allowed() {
		ruling = sim.RuleAllow
	}
	if err := p.Runner.Answer(ctx, p.Instructor, p.Run, p.Step, sim.Input{Ruling: ruling}); err != nil {
		return err
	}
	p.Step, p.Revealed = p.Step+1, true
	scene := p.Scenes[p.Item]
	// The other choice is now that of this ruling.
	if err := p.Runner.Recorder.Delete(ctx, scene.Other); err != nil {
		return err
	}
	scene.Decided, scene.Other, scene.Forked = p.Step, "", false
	return errors.Join(p.settle(ctx), p.save(ctx, nil))
}

// showOther forks at the ruling, the first time, and from then on changes between the two runs.
func (p *Presenter) showOther(ctx context.Context) (err error) {
	scene := p.Scenes[p.Item]
	if scene.Other == "" {
		opposite := p.Run.Steps[scene.Decided-1].Failed()
		if scene.Other, err = p.Runner.Fork(ctx, p.Run, run.Forking{At: scene.Decided, Step: sim.StepEdit{Allowed: &opposite}}, p.Instructor); err != nil {
			return err
		}
	}
	scene.Run, scene.Other, scene.Forked = scene.Other, scene.Run, !scene.Forked
	p.Step, p.Topic = scene.Decided, ""
	return errors.Join(p.settle(ctx), p.save(ctx, p.closeRounds))
}

// settle waits for the run, so that the clicker knows how many steps it has.
func (p *Presenter) settle(ctx context.Context) error {
	if err := p.loadRun(ctx); err != nil || p.Run == nil {
		return err
	}
	return p.Runner.Settle(ctx, p.Run, p.Instructor.ID, 20*time.Second)
}
