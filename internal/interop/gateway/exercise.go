package gateway

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/assess/exercise"
	"roundtrip/internal/interop"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim/wire"
)

// examine answers for the exercise. Each new conversation gets the next trial.
func (e *exchange) examine(ctx context.Context) error {
	if len(e.run.Steps) == 0 {
		if rejection := cmp.Or(e.fault, e.unfitForTrial()); rejection != nil {
			return e.reject(ctx, rejection)
		}
		if err := e.beginTrial(ctx); err != nil {
			return err
		}
	}
	if e.tip.try != e.gate.Try || e.gate.Report != "" {
		return &wire.Rejection{Message: "This conversation belongs to a try that is over. Begin a new one."}
	}
	t := exercise.Trials()[e.tip.trial-1]
	defer func() { // by then a new run has its id
		if e.desk.pace.note(e.run.ID); e.tip.trial == len(exercise.Trials()) {
			e.gradeWhenQuiet(e.desk, e.gate.ID)
		}
	}()
	if e.fault != nil {
		return e.reject(ctx, e.fault)
	}
	if e.run.Turns() >= exercise.MaxLoop {
		return e.reject(ctx, &wire.Rejection{
			Message: fmt.Sprintf("Your program was still asking after %d requests. "+
				"A real model would go on, and bill for each. Count the turns, and stop at a limit.", exercise.MaxLoop),
		})
	}
	if err := e.recordRequest(ctx); err != nil {
		return err
	}
	reply := wire.Reply{Message: wire.Message{Role: wire.Assistant}}
	for _, call := range t.CallsAt(e.run.Turns()) {
		call.ID = e.dialect.CallIDPrefix() + recorder.NewID()[:8]
		reply.Parts = append(reply.Parts, wire.Part{Kind: wire.CallPart, Call: &call})
	}
	if reply.Parts == nil {
		judged := t.Judge(&e.run.Run, true)
		text := fmt.Sprintf("Trial %d of %d (%s) %s. %s", e.tip.trial, len(exercise.Trials()), t.Name, judged.State, judged.Note)
		reply.Parts = []wire.Part{{Kind: wire.TextPart, Text: strings.TrimSpace(text)}}
	}
	return e.say(ctx, wire.EncodeResponse(e.dialect, wire.Request{Model: e.request.Model}, reply))
}

// unfitForTrial refuses a first request without using a trial up.
func (e *exchange) unfitForTrial() *wire.Rejection {
	if !slices.ContainsFunc(e.request.Tools, func(offered wire.Tool) bool { return offered.Name == exercise.Tool().Name }) {
		return &wire.Rejection{
			Param: "tools", Message: "This exercise needs your program to offer a tool named add, with the integer parameters a and b.",
		}
	}
	if lastReply(e.request.Messages) > 0 {
		return &wire.Rejection{
			Message: "The history holds a reply that this gateway did not write, or that was changed. " +
				"Begin each trial with just the task, and send replies back as they came.",
		}
	}
	return nil
}

// beginTrial gives the new run the next trial, of a new try if the last is complete.
func (e *exchange) beginTrial(ctx context.Context) error {
	begun, err := e.begun(ctx, e.gate)
	if err != nil {
		return err
	}
	if e.gate.Report == "" && begun[len(begun)-1] != "" {
		if err := e.grade(ctx, e.desk, &e.gate); err != nil {
			return err
		}
	}
	if e.gate.Report != "" {
		if err := e.nextTry(ctx, e.desk, &e.gate); err != nil {
			return err
		}
		clear(begun)
	}
	next := slices.Index(begun, "")
	e.tip.try, e.tip.trial = e.gate.Try, next+1
	e.run.Name, e.run.Lab, e.run.Unlisted = e.gate.Name+": "+exercise.Trials()[next].Title, exercise.Lab, true
	return nil
}

// begun gives the run of each trial in the present try, or "" where there is none.
func (g *Gateways) begun(ctx context.Context, gate interop.Gateway) ([]string, error) {
	runs := make([]string, len(exercise.Trials()))
	tips, err := g.tips(ctx, gate)
	for _, t := range tips {
		if t.try == gate.Try {
			runs[t.trial-1] = t.run
		}
	}
	return runs, err
}

func (g *Gateways) nextTry(ctx context.Context, d *desk, gate *interop.Gateway) error {
	gate.Try, gate.Report, d.pace = gate.Try+1, "", pace{}
	return g.DB.Exec(ctx, `UPDATE gateways SET try = ?, report = '' WHERE id = ?`, gate.Try, gate.ID)
}

// Restart gives up a try that is half done, so that the next conversation is the first trial.
func (g *Gateways) Restart(ctx context.Context, id string) error {
	return g.atDesk(ctx, id, func(d *desk, gate interop.Gateway) error {
		if !gate.Exercise {
			return refuse.Invalid("only the exercise has tries to start over")
		}
		begun, err := g.begun(ctx, gate)
		if err != nil || slices.Max(begun) == "" {
			return err
		}
		if gate.Report == "" && begun[len(begun)-1] != "" {
			err = g.grade(ctx, d, &gate)
		}
		return cmp.Or(err, g.endRuns(ctx, d, gate, "The try was started over."), g.nextTry(ctx, d, &gate))
	})
}
