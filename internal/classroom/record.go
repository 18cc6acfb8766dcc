package classroom

import (
	"time"

	"roundtrip/internal/assess"
)

// Record is what a class holds on a student. Only the instructor can delete it.
type Record struct {
	Answers  []assess.Answer
	Attempts []assess.Attempt
	Visits   []Visit
	Voted    []string // the topics of the lectures' questions
}

// Visit is a student's first work on one version of a lesson.
type Visit struct {
	Lesson  string
	Outline *Outline
	Created time.Time
}

// Topic is a question that a class has voted on.
type Topic struct {
	Name  string
	Hands bool // some answered by a show of hands
}

// LogEntry is one act, with the scores that it moved.
type LogEntry struct {
	What      string
	Student   string // the id of the one whom it was about, if any
	Name      string // of that student
	ByStudent bool   // and not by the instructor
	Changes   []ScoreChange
	Created   time.Time
}

// ScoreChange is one cell of the grades, before and after.
type ScoreChange struct {
	Student string `json:"student"`
	Name    string `json:"name"`
	Work    string `json:"work"`
	Was     string `json:"was"`
	Now     string `json:"now"`
}
