package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"roundtrip/internal/assess/exercise"
	"roundtrip/internal/interop"
	"roundtrip/internal/platform/jsontext"
)

// A program that has stopped shows it only by silence. A slow one gets three times its longest pause.
const (
	shortestSilence = 3 * time.Second
	longestSilence  = 30 * time.Second
)

// pace is how quickly a program has come back within its conversations.
type pace struct {
	run     string
	last    time.Time
	longest time.Duration
}

func (p *pace) note(run string) {
	if run != "" && p.run == run {
		p.longest = max(p.longest, time.Since(p.last))
	}
	p.run, p.last = run, time.Now()
}

func (p *pace) untilQuiet() time.Duration {
	return time.Until(p.last.Add(min(max(shortestSilence, 3*p.longest), longestSilence)))
}

// gradeWhenQuiet sees to it that a try is counted even if nobody asks for its report.
func (g *Gateways) gradeWhenQuiet(d *desk, id string) {
	time.AfterFunc(d.pace.untilQuiet(), func() {
		if _, _, err := g.reportNow(context.Background(), id); err != nil && !errors.Is(err, ErrNotFound) {
			g.Log.Warn("a try was not graded, and will be when its report is opened", "gateway", id, "error", err)
		}
	})
}

// Report gives the latest try as it stands. With wait, it first sits out the last trial.
func (g *Gateways) Report(ctx context.Context, id string, wait bool) (exercise.Report, error) {
	for {
		report, pending, err := g.reportNow(ctx, id)
		if err != nil || !wait || pending <= 0 {
			return report, err
		}
		select {
		case <-time.After(pending):
		case <-ctx.Done():
			return report, ctx.Err()
		}
	}
}

// reportNow grades a try whose program has fallen silent in the last trial, or says how long until it would have.
func (g *Gateways) reportNow(ctx context.Context, id string) (report exercise.Report, pending time.Duration, err error) {
	err = g.atDesk(ctx, id, func(d *desk, gate interop.Gateway) (err error) {
		if gate.Report == "" {
			if report, err = g.Judge(ctx, gate, false); err != nil || report.Trials[len(report.Trials)-1].Run == "" {
				return err
			}
			undecided := slices.ContainsFunc(report.Trials, func(t exercise.Trial) bool { return t.State == exercise.Running })
			if pending = d.pace.untilQuiet(); pending > 0 && undecided {
				return nil
			}
			pending, err = 0, g.grade(ctx, d, &gate)
		}
		report = exercise.Report{}
		return errors.Join(err, json.Unmarshal([]byte(gate.Report), &report))
	})
	return report, pending, err
}

// Judge gives the report on a try as it stands. With finished, no trial is still waiting for the program.
func (g *Gateways) Judge(ctx context.Context, gate interop.Gateway, finished bool) (exercise.Report, error) {
	report := exercise.Blank()
	report.Try, report.Finished, report.Passed = gate.Try, finished, finished
	begun, err := g.begun(ctx, gate)
	if err != nil {
		return report, err
	}
	for i, t := range exercise.Trials() {
		line := &report.Trials[i]
		if line.Run = begun[i]; line.Run != "" {
			run, err := g.Recorder.Read(ctx, line.Run, gate.Owner)
			if err != nil {
				return report, err
			}
			judged := t.Judge(&run.Run, finished || (i+1 < len(begun) && begun[i+1] != ""))
			line.State, line.Passed, line.Step, line.Note = judged.State, judged.State == exercise.Passed, judged.Step, judged.Note
		}
		report.Passed = report.Passed && line.Passed
	}
	return report, nil
}

// grade ends a try, and keeps it as an attempt at the lab.
func (g *Gateways) grade(ctx context.Context, d *desk, gate *interop.Gateway) error {
	ctx = context.WithoutCancel(ctx)
	report, err := g.Judge(ctx, *gate, true)
	if err != nil {
		return err
	}
	if err := g.History.SaveAttempt(ctx, gate.Owner, report.Attempt()); err != nil {
		return err
	}
	gate.Report = string(jsontext.Encode(report))
	if err := g.DB.Exec(ctx, `UPDATE gateways SET report = ? WHERE id = ?`, gate.Report, gate.ID); err != nil {
		return err
	}
	return g.endRuns(ctx, d, *gate, "The program sent no further request, so the try was graded as it stood.")
}
