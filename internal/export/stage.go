// Package export makes what works away from the server: a static site, a run as one file, an embed and a handout.
// All are drawn by the same components as the live pages.
package export

import (
	"context"
	"slices"

	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
	"roundtrip/internal/stage"
	stageview "roundtrip/views/stage"
)

// maxRulings is how many approvals in a row a reader may answer. Each doubles the runs that a page holds.
const maxRulings = 4

// branchMark sets a branch's id apart from its run's. No server knows such an id.
const branchMark = "~"

// Stage draws a run whole, for a page that can ask for nothing more. The guide may be nil.
func Stage(ctx context.Context, sandbox sim.Sandbox, run *sim.Run, guide *lesson.Scenario) (*stageview.Stage, error) {
	view, err := drawn(ctx, sandbox, guide, &stageview.Offline{Run: run})
	if err == nil {
		view.Step = 1
		view.Lens, _ = view.HomeLens()
	}
	return view, err
}

func drawn(ctx context.Context, sandbox sim.Sandbox, guide *lesson.Scenario, offline *stageview.Offline) (*stageview.Stage, error) {
	run := offline.Run
	frames, err := stage.Frames(ctx, run, guide)
	if err != nil {
		return nil, err
	}
	if guide != nil && canGoOn(run) && len(offline.Rulings) < maxRulings {
		for _, ruling := range []string{sim.RuleAllow, sim.RuleRefuse} {
			further, err := ruled(ctx, sandbox, run, ruling)
			if err != nil {
				return nil, err
			}
			branch, err := drawn(ctx, sandbox, guide,
				&stageview.Offline{Run: further, Rulings: append(slices.Clip(offline.Rulings), ruling)})
			if err != nil {
				return nil, err
			}
			branch.Frames = branch.Frames[len(frames):]
			offline.Branches = append(offline.Branches, branch)
		}
	}
	return &stageview.Stage{
		RunID: run.ID, Setup: run.Setup, Status: run.Status(), Total: len(run.Steps), Spent: run.Spent(), Fork: run.Fork,
		Scenario: guide, Frames: frames, Offline: offline,
	}, nil
}

// canGoOn reports whether a run waits for an approval, and going on would ask no real model and no real server.
func canGoOn(run *sim.Run) bool {
	return run.Status() == sim.Waiting && run.Last().Wants == sim.WantsApproval && run.Setup.Scripted &&
		!slices.ContainsFunc(run.Tools(), sim.Tool.Real)
}

// ruled answers the approval in a copy of the run, and lets the harness go on until it ends or waits again.
func ruled(ctx context.Context, sandbox sim.Sandbox, run *sim.Run, ruling string) (*sim.Run, error) {
	further := run.Through(len(run.Steps))
	further.ID += branchMark + ruling
	harness, err := lesson.Harness(sandbox, further)
	if err != nil {
		return nil, err
	}
	steps, err := harness.Take(ctx, further, further.Last().Seq, sim.Input{Ruling: ruling})
	if err == nil {
		err = further.Append(ctx, nil, steps...)
	}
	if err == nil {
		err = harness.Loop(ctx, further)
	}
	return further, err
}
