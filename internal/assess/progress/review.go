package progress

import (
	"slices"
	"time"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
)

// A missed question returns after about 1, 3 and 7 days. Each wait is a few hours short,
// so that someone who studies at roughly the same time every day finds it waiting.
var waits = []time.Duration{20 * time.Hour, (3*24 - 4) * time.Hour, (7*24 - 4) * time.Hour}

// Standing is how one question has gone so far.
type Standing struct {
	Tries      int
	FirstRight bool
	Due        time.Time // zero unless it is in review
	Streak     int       // of reviews passed since it was last missed
}

// InReview reports whether the question is to come back.
func (s Standing) InReview() bool { return !s.Due.IsZero() }

// after counts a first try, and then only tries that were due. Getting it right with the feedback still in view proves little.
func (s Standing) after(try assess.Answer) Standing {
	if s.Tries++; s.Tries == 1 {
		s.FirstRight = try.Correct
	}
	switch {
	case s.InReview() && try.Created.Before(s.Due):
	case !try.Correct:
		s.Streak, s.Due = 0, try.Created.Add(waits[0])
	case s.InReview() && s.Streak+1 < len(waits):
		s.Streak++
		s.Due = try.Created.Add(waits[s.Streak])
	default:
		s.Due = time.Time{}
	}
	return s
}

// Missed is a question in review.
type Missed struct {
	Lesson   *lesson.Lesson
	Question lesson.Question
	Standing
}

// Review lists what is due now, taking from each lesson in turn, and what is due later, soonest first.
func (p *Progress) Review(now time.Time) (due, later []Missed) {
	for _, lesson := range p.Course.Lessons {
		for _, question := range lesson.Questions {
			if missed := (Missed{lesson, question, p.Standing(lesson, question)}); missed.InReview() && missed.Due.After(now) {
				later = append(later, missed)
			} else if missed.InReview() {
				due = append(due, missed)
			}
		}
	}
	slices.SortStableFunc(later, func(a, b Missed) int { return a.Due.Compare(b.Due) })
	return mixed(due), later
}

// mixed deals questions out so that neighbours come from different lessons wherever they can.
func mixed(all []Missed) []Missed {
	var rounds [][]Missed
	dealt := map[*lesson.Lesson]int{}
	for _, missed := range all {
		round := dealt[missed.Lesson]
		if dealt[missed.Lesson]++; round == len(rounds) {
			rounds = append(rounds, nil)
		}
		rounds[round] = append(rounds[round], missed)
	}
	return slices.Concat(rounds...)
}
