package gateway

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"roundtrip/internal/assess"
	"roundtrip/internal/class"
	"roundtrip/internal/platform/jsontext"
)

// Report is how a program has done in the latest try.
type Report struct {
	Passed   bool    `json:"passed"`
	Finished bool    `json:"finished"`
	Try      int     `json:"try"`
	Trials   []Trial `json:"trials"`
}

// Trial is one line of a report.
type Trial struct {
	Name   string `json:"name"`
	Title  string `json:"title"`
	Goal   string `json:"goal"`
	State  State  `json:"state"`
	Passed bool   `json:"passed"`
	Run    string `json:"run,omitempty"`
	Step   int    `json:"step,omitempty"`
	Note   string `json:"note,omitempty"`
}

// Blank is the report before any trial.
func Blank() Report {
	report := Report{Try: 1}
	for _, t := range trials() {
		report.Trials = append(report.Trials, Trial{Name: t.name, Title: t.title, Goal: t.goal, State: Waiting})
	}
	return report
}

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
func (g *Gateways) Report(ctx context.Context, id string, wait bool) (Report, error) {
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
func (g *Gateways) reportNow(ctx context.Context, id string) (report Report, pending time.Duration, err error) {
	err = g.atDesk(ctx, id, func(d *desk, gate Gateway) (err error) {
		if gate.report == "" {
			if report, err = g.judge(ctx, gate, false); err != nil || report.Trials[len(report.Trials)-1].Run == "" {
				return err
			}
			undecided := slices.ContainsFunc(report.Trials, func(t Trial) bool { return t.State == Running })
			if pending = d.pace.untilQuiet(); pending > 0 && undecided {
				return nil
			}
			pending, err = 0, g.grade(ctx, d, &gate)
		}
		report = Report{}
		return errors.Join(err, json.Unmarshal([]byte(gate.report), &report))
	})
	return report, pending, err
}

func (g *Gateways) judge(ctx context.Context, gate Gateway, finished bool) (Report, error) {
	report := Blank()
	report.Try, report.Finished, report.Passed = gate.try, finished, finished
	begun, err := g.begun(ctx, gate)
	if err != nil {
		return report, err
	}
	for i, t := range trials() {
		line := &report.Trials[i]
		if line.Run = begun[i]; line.Run != "" {
			run, err := g.Recorder.Read(ctx, line.Run, gate.Owner)
			if err != nil {
				return report, err
			}
			judged := t.judge(&run.Run, finished || (i+1 < len(begun) && begun[i+1] != ""))
			line.State, line.Passed, line.Step, line.Note = judged.state, judged.state == Passed, judged.step, judged.note
		}
		report.Passed = report.Passed && line.Passed
	}
	return report, nil
}

// grade ends a try, and keeps it as an attempt at the lab.
func (g *Gateways) grade(ctx context.Context, d *desk, gate *Gateway) error {
	ctx = context.WithoutCancel(ctx)
	report, err := g.judge(ctx, *gate, true)
	if err != nil {
		return err
	}
	attempt := class.Attempt{Lab: Lab, Grade: assess.Grade{Passed: report.Passed}}
	for _, t := range report.Trials {
		goal := assess.GradedGoal{Text: t.Goal, Met: t.Passed, Step: t.Step, Note: t.Note}
		attempt.Grade.Variants = append(attempt.Grade.Variants, assess.GradedVariant{Title: t.Title, Run: t.Run, Passed: t.Passed, Goals: []assess.GradedGoal{goal}})
	}
	if err := g.Class.SaveAttempt(ctx, gate.Owner, attempt); err != nil {
		return err
	}
	gate.report = string(jsontext.Encode(report))
	if err := g.DB.Exec(ctx, `UPDATE gateways SET report = ? WHERE id = ?`, gate.report, gate.ID); err != nil {
		return err
	}
	return g.endRuns(ctx, d, *gate, "The program sent no further request, so the try was graded as it stood.")
}
