package grades

import (
	"slices"
	"strings"

	"roundtrip/internal/assess"
	"roundtrip/internal/classroom"
	"roundtrip/internal/lesson"
)

// Share is one first answer, and how many gave it.
type Share struct {
	Answer string
	Count  int
	Right  bool
	Why    string // the lesson's feedback on it, if it has any
}

// Written is a student's own words.
type Written struct{ Name, Text string }

// Spread is how a class first answered a question.
type Spread struct {
	lesson.Question
	Answered, Right int
	Shares          []Share // the commonest first
	Written         []Written
}

// CommonestWrong gives nil where nobody was wrong.
func (s Spread) CommonestWrong() *Share {
	if at := slices.IndexFunc(s.Shares, func(share Share) bool { return !share.Right }); at >= 0 {
		return &s.Shares[at]
	}
	return nil
}

// Spreads goes through a lesson's predictions and its self-check.
func (b *Book) Spreads(lesson *lesson.Lesson) (spreads []Spread) {
	for _, question := range slices.Concat(lesson.Predictions(), lesson.Questions) {
		spread := Spread{Question: question}
		for _, row := range b.Rows {
			if tries := row.triesAt(lesson, question); tries != nil {
				spread.add(row.Called(), tries[0])
			}
		}
		slices.SortStableFunc(spread.Shares, func(a, b Share) int { return b.Count - a.Count })
		spreads = append(spreads, spread)
	}
	return spreads
}

func (s *Spread) add(name string, try assess.Answer) {
	answer := assess.Describe(s.Question, try.Chosen)
	if s.Answered++; s.Format().SelfRated {
		s.Written = append(s.Written, Written{name, answer})
		return
	}
	if try.Correct {
		s.Right++
	}
	at := slices.IndexFunc(s.Shares, func(share Share) bool { return strings.EqualFold(share.Answer, answer) && share.Right == try.Correct })
	if at < 0 {
		at, s.Shares = len(s.Shares), append(s.Shares, Share{Answer: answer, Right: try.Correct})
		if option := slices.IndexFunc(s.Options, func(option lesson.Option) bool { return option.Text == answer }); option >= 0 && !s.Many {
			s.Shares[at].Why = s.Options[option].Why
		}
	}
	s.Shares[at].Count++
}

// Attempts lists a student's attempts at a lab.
func (r Row) Attempts(lab string) []assess.Attempt {
	return slices.DeleteFunc(slices.Clone(r.Record.Attempts), func(attempt assess.Attempt) bool { return attempt.Lab != lab })
}

// Touched lists the lessons that are assigned, or that someone has worked on.
func (b *Book) Touched(lessons *lesson.Course) (touched []*lesson.Lesson) {
	slugs := map[string]bool{}
	for _, assignment := range b.Assignments {
		slugs[assignment.Lesson] = true
	}
	for _, row := range b.Rows {
		for _, answer := range row.Record.Answers {
			slugs[answer.Lesson] = true
		}
		for _, attempt := range row.Record.Attempts {
			slug, _, _ := strings.Cut(attempt.Lab, "/")
			slugs[slug] = true
		}
	}
	for _, lesson := range lessons.Lessons {
		if slugs[lesson.Slug] {
			touched = append(touched, lesson)
		}
	}
	return touched
}

// Unassigned counts a student's work in any lesson, for no points.
func (b *Book) Unassigned(lesson *lesson.Lesson, row Row) Score {
	return row.scoreOn(classroom.OutlineOf(lesson), Work{classroom.Assignment{Lesson: lesson.Slug, Outline: &classroom.Outline{}}}, b.Rules)
}
