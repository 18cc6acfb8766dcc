// Package progress works out, from a person's tries, how far they are and what is due for review. It stores nothing.
package progress

import (
	"slices"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
)

// Progress is one person's standing in a course.
type Progress struct {
	Course *lesson.Course
	Record assess.Record

	standings map[key]Standing
	predicted map[key]bool
	passed    map[string]bool
}

type key struct{ lesson, question string }

// Of replays a record. Tries at questions that the course no longer has are ignored.
func Of(lessons *lesson.Course, record assess.Record) *Progress {
	p := &Progress{lessons, record, map[key]Standing{}, map[key]bool{}, map[string]bool{}}
	for _, answer := range record.Answers {
		at := key{answer.Lesson, answer.Question}
		if answer.RunID != "" {
			p.predicted[at] = true
		} else if !p.unrated(answer) {
			p.standings[at] = p.standings[at].after(answer)
		}
	}
	for _, attempt := range record.Attempts {
		p.passed[attempt.Lab] = p.passed[attempt.Lab] || attempt.Grade.Passed
	}
	return p
}

// unrated spots a recall that its writer has not yet compared, which is neither right nor wrong.
func (p *Progress) unrated(answer assess.Answer) bool {
	l, found := p.Course.Lesson(answer.Lesson)
	if !found {
		return false
	}
	question, _ := lesson.FindQuestion(l.Questions, answer.Question)
	return question.Format().SelfRated && !answer.Rated()
}

// Standing says how one question of a self-check has gone.
func (p *Progress) Standing(lesson *lesson.Lesson, question lesson.Question) Standing {
	return p.standings[key{lesson.Slug, question.ID}]
}

// Tally counts a lesson's questions.
type Tally struct{ Questions, Tried, FirstRight int }

// Tally sums a lesson's self-check up.
func (p *Progress) Tally(lesson *lesson.Lesson) Tally {
	tally := Tally{Questions: len(lesson.Questions)}
	for _, question := range lesson.Questions {
		standing := p.Standing(lesson, question)
		if standing.Tries > 0 {
			tally.Tried++
		}
		if standing.FirstRight {
			tally.FirstRight++
		}
	}
	return tally
}

// PageDone reports whether a lab is passed, or every question of a page has been tried.
func (p *Progress) PageDone(l *lesson.Lesson, page *lesson.Page) bool {
	switch scenario := page.Scenario; {
	case scenario == nil:
		tally := p.Tally(l)
		return tally.Tried == tally.Questions
	case scenario.Lab != nil:
		return p.passed[scenario.Ref()]
	default:
		skipped := func(q lesson.Question) bool { return !p.predicted[key{l.Slug, q.ID}] }
		return scenario.Predictions != nil && !slices.ContainsFunc(scenario.Predictions, skipped)
	}
}

// Passed reports whether any attempt at a lab has passed.
func (p *Progress) Passed(lab string) bool { return p.passed[lab] }

// Begun reports whether the person has done anything in a lesson.
func (p *Progress) Begun(l *lesson.Lesson) bool {
	return p.Record.Place.Lesson == l.Slug ||
		slices.ContainsFunc(p.Record.Answers, func(answer assess.Answer) bool { return answer.Lesson == l.Slug }) ||
		p.TriedALab(l)
}

// TriedALab reports whether the person has made an attempt at any of a lesson's labs.
func (p *Progress) TriedALab(l *lesson.Lesson) bool {
	return slices.ContainsFunc(l.Labs(), func(lab lesson.LabRef) bool { _, tried := p.passed[lab.Ref]; return tried })
}

// Done reports whether a lesson's self-check and labs are done. Predictions may be skipped, unless they are all it has.
func (p *Progress) Done(lesson *lesson.Lesson) bool {
	return p.Begun(lesson) && p.unfinished(lesson) == nil
}

func (p *Progress) unfinished(lesson *lesson.Lesson) *lesson.Page {
	for _, page := range lesson.Pages {
		counts := page.Scenario == nil || page.Scenario.Lab != nil || (lesson.Questions == nil && page.Scenario.Predictions != nil)
		if counts && !p.PageDone(lesson, page) {
			return page
		}
	}
	return nil
}

// LessonsDone counts them.
func (p *Progress) LessonsDone() int {
	return len(slices.DeleteFunc(slices.Clone(p.Course.Lessons), func(lesson *lesson.Lesson) bool { return !p.Done(lesson) }))
}

// Continue gives the page last worked on or, if its lesson is done, the next lesson that is not. It gives nil for neither.
func (p *Progress) Continue() (*lesson.Lesson, *lesson.Page) {
	at := slices.IndexFunc(p.Course.Lessons, func(lesson *lesson.Lesson) bool { return lesson.Slug == p.Record.Place.Lesson })
	if at < 0 {
		return nil, nil
	}
	for i, lesson := range slices.Concat(p.Course.Lessons[at:], p.Course.Lessons[:at]) {
		if p.Done(lesson) {
			continue
		}
		if page, found := lesson.Page(p.Record.Place.Page); i == 0 && found {
			return lesson, page
		}
		return lesson, lesson.Pages[0]
	}
	return nil, nil
}

// Grip is how well an idea holds.
type Grip string

// An idea holds when all its questions do, and is shaky while one of them is in review.
const (
	Untested Grip = "untested"
	Partly   Grip = "partly"
	Shaky    Grip = "shaky"
	Holds    Grip = "holds"
)

// Grip judges an idea by the questions that name it.
func (p *Progress) Grip(lesson *lesson.Lesson, idea lesson.Idea) Grip {
	asked, held := 0, 0
	for _, question := range lesson.Questions {
		if question.Idea != idea.ID {
			continue
		}
		standing := p.Standing(lesson, question)
		if asked++; standing.InReview() {
			return Shaky
		} else if standing.Tries > 0 {
			held++
		}
	}
	switch held {
	case 0:
		return Untested
	case asked:
		return Holds
	default:
		return Partly
	}
}
