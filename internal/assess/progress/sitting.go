package progress

import (
	"time"

	"roundtrip/internal/assess"
)

const (
	mostInSitting  = 10 // the rest come on the next visit
	longestSitting = 6 * time.Hour
)

// Sitting is one visit to the review. An answered question is no longer due, but it stays in its sitting,
// so that a student can follow a link in the feedback and come back.
type Sitting struct {
	Began     int // how many answers the record had then, which is all that is needed to deal it again
	Questions []Dealt
	Early     bool // nothing was due, and the person asked to review anyway
}

// Dealt is a question in a sitting.
type Dealt struct {
	Missed
	Latest *assess.Answer // nil until it has been tried in this sitting
}

// NewSitting stands for the beginning of a sitting that has none yet.
const NewSitting = -1

// Sitting deals the questions that were due when a sitting began. If that was long ago, it begins a new one.
func (p *Progress) Sitting(began int, early bool, now time.Time) Sitting {
	answers := p.Record.Answers
	if began < 0 || began >= len(answers) || now.Sub(answers[began].Created) > longestSitting {
		began = len(answers)
	} else {
		now = answers[began].Created
	}
	due, later := Of(p.Course, assess.Record{Answers: answers[:began]}).Review(now)
	sitting := Sitting{Began: began, Early: early && due == nil}
	if sitting.Early {
		due = mixed(later)
	}
	for _, missed := range due[:min(len(due), mostInSitting)] {
		dealt := Dealt{Missed: missed}
		for _, try := range answers[began:] {
			if try.Lesson == missed.Lesson.Slug && try.Question == missed.Question.ID && try.RunID == "" {
				dealt.Latest = &try
			}
		}
		sitting.Questions = append(sitting.Questions, dealt)
	}
	return sitting
}
