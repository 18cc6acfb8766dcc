package exercise

import "roundtrip/internal/assess"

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
	for _, t := range Trials() {
		report.Trials = append(report.Trials, Trial{Name: t.Name, Title: t.Title, Goal: t.goal, State: Waiting})
	}
	return report
}

// Attempt gives a finished try as an attempt at the lab.
func (report Report) Attempt() assess.Attempt {
	attempt := assess.Attempt{Lab: Lab, Grade: assess.Grade{Passed: report.Passed}}
	for _, t := range report.Trials {
		goal := assess.GradedGoal{Text: t.Goal, Met: t.Passed, Step: t.Step, Note: t.Note}
		variant := assess.GradedVariant{Title: t.Title, Run: t.Run, Passed: t.Passed, Goals: []assess.GradedGoal{goal}}
		attempt.Grade.Variants = append(attempt.Grade.Variants, variant)
	}
	return attempt
}
