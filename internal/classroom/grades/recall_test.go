package grades_test

import (
	"testing"

	"roundtrip/internal/assess"
	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/grades"
	"roundtrip/internal/lesson"
)

func TestARecallEarnsItsPointsUnratedButIsRightOnlyByItsRating(t *testing.T) {
	l := &lesson.Lesson{Slug: "l", Questions: []lesson.Question{{ID: "a", Type: lesson.Recall}}}
	written := assess.Answer{Lesson: "l", Question: "a", Chosen: []string{"Mine"}}
	rated := assess.Answer{Lesson: "l", Question: "a", Chosen: []string{"Mine", "knew"}, Correct: true}
	for firstRight, record := range []classroom.Record{answered(written), answered(written, rated)} {
		book := grades.NewBook(classroom.Class{Homework: classroom.Homework{
			Assignments: []classroom.Assignment{{Lesson: "l", Points: 10, Outline: classroom.OutlineOf(l)}},
			Rules:       classroom.Rules{Counting: classroom.FirstTry},
		}}, nil)
		book.Add(classroom.Student{}, record)
		if score := book.Unassigned(l, book.Rows[0]); score.FirstRight != firstRight || book.Rows[0].Total != 10 {
			t.Errorf("%+v and %v points; want %d right at the first try", score, book.Rows[0].Total, firstRight)
		}
	}
}
