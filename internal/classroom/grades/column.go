package grades

import (
	"slices"
	"time"

	"roundtrip/internal/classroom"
)

// PartKey stands for taking part, where a lesson's slug names an assignment. No slug has a full stop.
const PartKey = "taking.part"

// column is an assignment, or taking part. Its functions take a row's place in the book.
type column struct {
	key, title string
	possible   float64
	points     func(row int) float64
	// graded is false where a 0 would be unfair: the student has earned nothing yet, and still has time to.
	graded func(row int, now time.Time) bool
}

func (c column) shown(row int) string { return Points(c.points(row)) + " / " + Points(c.possible) }

func (b *Book) columns() (columns []column) {
	for i, work := range b.Work {
		columns = append(columns, column{
			key: work.Lesson, title: work.Outline.Title, possible: work.Possible(),
			points: func(row int) float64 { return b.Rows[row].Scores[i].Points },
			graded: func(row int, now time.Time) bool { return b.Rows[row].Scores[i].settled(now) },
		})
	}
	return append(columns, column{
		key: PartKey, title: "Taking part", possible: b.Rules.PartPoints,
		points: func(row int) float64 { return b.Rows[row].PartPoints },
		graded: func(row int, now time.Time) bool {
			return b.Rows[row].TookPart > 0 || b.missedAChance(b.Rows[row], now)
		},
	})
}

func (s Score) overdue(now time.Time) bool {
	return !s.Due.IsZero() && !now.Before(s.Due.Add(time.Minute))
}

func (s Score) settled(now time.Time) bool {
	return s.Points > 0 || s.overdue(now) || (s.Of > 0 && s.Tried == s.Of)
}

// missedAChance reports whether a vote or a prediction is over, for a student who has taken part in none.
func (b *Book) missedAChance(row Row, now time.Time) bool {
	for i, work := range b.Work {
		if work.Outline.Predictions != nil && row.Scores[i].overdue(now) {
			return true
		}
	}
	return slices.ContainsFunc(b.Topics, func(topic classroom.Topic) bool { return !topic.Hands })
}
