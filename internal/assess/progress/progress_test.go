package progress_test

import (
	"strings"
	"testing"
	"time"

	"roundtrip/internal/assess"
	"roundtrip/internal/assess/progress"
	"roundtrip/internal/lesson"
	"roundtrip/internal/testkit"
	"roundtrip/lessons"
)

var start = time.Date(2027, 3, 1, 18, 0, 0, 0, time.UTC)

func day(n float64) time.Time { return start.Add(time.Duration(n * 24 * float64(time.Hour))) }

func try(lesson, question string, on float64, correct bool) assess.Answer {
	return assess.Answer{Lesson: lesson, Question: question, Chosen: []string{"x"}, Correct: correct, Created: day(on)}
}

func of(t *testing.T, record assess.Record) *progress.Progress {
	loaded, err := lesson.Load(lessons.Files, "lessons")
	testkit.Must(t, err)
	return progress.Of(loaded, record)
}

func TestAMissedQuestionReturnsUntilItHasBeenWonBackOnThreeLaterDays(t *testing.T) {
	testkit.Slow(t)
	var record assess.Record
	for _, step := range []struct {
		on      float64
		correct bool
		dueOn   float64 // the first whole day on which it is due, or 0 for never
	}{
		{0, false, 1},
		{0.01, true, 1}, // with the feedback still in view
		{1, true, 4},
		{2, false, 4}, // practice before its day
		{4, false, 5},
		{5, true, 8},
		{8, true, 15},
		{20, true, 0},
	} {
		record.Answers = append(record.Answers, try("round-trip", "returned-key", step.on, step.correct))
		p := of(t, record)
		lesson := p.Course.Lessons[0]
		dueThen, _ := p.Review(day(step.dueOn))
		dueBefore, later := p.Review(day(step.dueOn - 0.5))
		if want := min(1, int(step.dueOn)); len(dueThen) != want || len(later) != want || dueBefore != nil {
			t.Fatalf("after day %v: %d due on day %v, %d before it", step.on, len(dueThen), step.dueOn, len(dueBefore))
		}
		if grip := p.Grip(lesson, lesson.Ideas[2]); (grip == progress.Holds) != (step.dueOn == 0) || p.Tally(lesson).FirstRight != 0 {
			t.Errorf("after day %v the idea is %s", step.on, grip)
		}
	}
}

func TestReviewMixesLessonsAndLeavesOutWhatWasNeverMissed(t *testing.T) {
	prediction := try("round-trip", "first-move", 0, false)
	prediction.RunID = "r"
	due, _ := of(t, assess.Record{Answers: []assess.Answer{
		try("round-trip", "who-sends", 0, false), try("round-trip", "returned-key", 0, false), try("round-trip", "what-it-gets", 0, true),
		try("runs-twice", "mail-timeout", 0, false), try("runs-twice", "pick-the-key", 0, false),
		try("who-decides", "own-layers", 0, false), // a recall that is not yet rated
		try("round-trip", "since-removed", 0, false), try("gone", "q", 0, false), prediction,
	}}).Review(day(1))
	var got []string
	for _, missed := range due {
		got = append(got, missed.Question.ID)
	}
	if strings.Join(got, " ") != "who-sends mail-timeout returned-key pick-the-key" {
		t.Errorf("due: %v", got)
	}
}

func TestContinueStaysInALessonUntilItsSelfCheckAndLabAreDone(t *testing.T) {
	record := assess.Record{Place: assess.Place{Lesson: "runs-twice", Page: "idempotency-key"}}
	leadsTo := func(want string) {
		t.Helper()
		if lesson, page := of(t, record).Continue(); lesson.Slug+"/"+page.Slug != want {
			t.Errorf("continue leads to %s/%s, want %s", lesson.Slug, page.Slug, want)
		}
	}
	lesson, _ := of(t, record).Course.Lesson("runs-twice")
	for _, question := range lesson.Questions {
		record.Answers = append(record.Answers, try("runs-twice", question.ID, 0, true))
	}
	record.Attempts = []assess.Attempt{{Lab: "runs-twice/exactly-once"}}
	leadsTo("runs-twice/idempotency-key")
	record.Attempts = append([]assess.Attempt{{Lab: "runs-twice/exactly-once", Grade: assess.Grade{Passed: true}}}, record.Attempts...)
	leadsTo("whose-keys/key-in-shell")
}

func TestASittingKeepsItsAnsweredQuestionsForSomeHours(t *testing.T) {
	testkit.Slow(t)
	missed := []assess.Answer{try("round-trip", "returned-key", 0, false), try("round-trip", "who-sends", 0, false)}
	began := of(t, assess.Record{Answers: missed}).Sitting(progress.NewSitting, false, day(1)).Began
	p := of(t, assess.Record{Answers: append(missed, try("round-trip", "returned-key", 1, false))})
	for _, c := range []struct {
		began        int
		on           float64
		dealt, tried int
	}{{began, 1.01, 2, 1}, {progress.NewSitting, 1.01, 1, 0}, {began, 1.5, 1, 0}, {99, 1.01, 1, 0}} {
		dealt, tried := p.Sitting(c.began, false, day(c.on)).Questions, 0
		for _, one := range dealt {
			if one.Latest != nil {
				tried++
			}
		}
		if len(dealt) != c.dealt || tried != c.tried {
			t.Errorf("%+v: %d dealt, %d tried", c, len(dealt), tried)
		}
	}
}
