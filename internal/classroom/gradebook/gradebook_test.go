package gradebook_test

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"testing"

	"roundtrip/internal/assess"
	"roundtrip/internal/assess/history"
	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/gradebook"
	"roundtrip/internal/classroom/store"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/recorder/quota"
	"roundtrip/internal/testkit"
)

// class has one lesson, with an ordering question and a recall.
type class struct {
	gradebook.Gradebook
	t       *testing.T
	db      *db.DB
	room    classroom.Class
	history *history.History
	lessons *lesson.Course
}

func open(t *testing.T) class {
	t.Parallel()
	database := testkit.Database(t)
	ours := &lesson.Lesson{Slug: "ours", Questions: []lesson.Question{
		{ID: "order", Type: lesson.Order, Ask: "In which order?"}, {ID: "recall", Type: lesson.Recall, Ask: "Why?"},
	}}
	ours.Pages = []*lesson.Page{{Scenario: &lesson.Scenario{Lesson: ours, Slug: "lab", Lab: &lesson.Lab{}}}}
	c := class{
		Gradebook: gradebook.Gradebook{Classes: store.New(database, nil)}, t: t, db: database,
		history: &history.History{DB: database, Classes: store.Copies{}}, lessons: &lesson.Course{Lessons: []*lesson.Lesson{ours}},
	}
	var err error
	c.room, err = c.Classes.Open(t.Context(), classroom.Class{}, nil)
	testkit.Must(t, err)
	return c
}

func (c class) join(name string) classroom.Student {
	student, err := c.Classes.Enrol(c.t.Context(), c.room, store.Applicant{Owner: name, Name: name}, c.lessons)
	testkit.Must(c.t, err)
	return student
}

func (c class) answer(who, question string, chosen ...string) {
	testkit.Must(c.t, c.history.Save(c.t.Context(), assess.Answer{Owner: who, Lesson: "ours", Question: question, Chosen: chosen}))
	testkit.Must(c.t, c.history.Visit(c.t.Context(), who, c.lessons.Lessons[0], lesson.SelfCheck))
}

func (c class) questions(lessons *lesson.Course) string {
	sheet, err := c.File(c.t.Context(), c.room, "questions", "", lessons)
	testkit.Must(c.t, err)
	var out strings.Builder
	testkit.Must(c.t, sheet.Write(&out))
	return out.String()
}

func TestTheQuestionsFileIsTheSameOnceItsLessonIsDeleted(t *testing.T) {
	c := open(t)
	c.answer("Sam", "order", "z", "a")
	c.join("Sam")
	c.answer("Sam", "order", "a", "z")
	c.answer("Sam", "recall", "Because.", "knew")
	before := c.questions(c.lessons)
	testkit.Holds(t, before, "Sam,,ours,order,In which order?,2,z → a,no", "Sam,,ours,recall,Why?,1,Because.,self-rated")
	if after := c.questions(&lesson.Course{}); after != before {
		t.Errorf("the file was\n%s\nand is\n%s", before, after)
	}

	testkit.Must(t, c.db.Exec(t.Context(), `DELETE FROM class_questions`)) // as in a database of the first release
	testkit.Must(t, c.Classes.KeepMissingWordings(t.Context(), func(string) *lesson.Course { return c.lessons }))
	if after := c.questions(&lesson.Course{}); after != before {
		t.Errorf("after an upgrade, the file is\n%s", after)
	}
}

func TestALessonsBookHasTheRunsOfLabAttempts(t *testing.T) {
	c := open(t)
	c.join("Sam")
	grade := assess.Grade{Passed: true, Variants: []assess.GradedVariant{{Title: "First", Run: "r1", Passed: true}, {Run: "r2"}}}
	testkit.Must(t, c.history.SaveAttempt(t.Context(), "Sam", assess.Attempt{Lab: "ours/lab", Grade: grade}))
	book, err := c.LessonBook(t.Context(), c.room, c.lessons.Lessons[0])
	testkit.Must(t, err)
	if got := book.Rows[0].Attempts("ours/lab"); len(got) != 1 || !reflect.DeepEqual(got[0].Grade, grade) {
		t.Errorf("the attempts are %+v", got)
	}
}

func TestNoStudentIsGradedOnceTheClientHasLeft(t *testing.T) {
	c := open(t)
	sam := c.join("Sam")
	ctx, leave := context.WithCancel(t.Context())
	leave()
	_, bookErr := c.Book(ctx, c.room)
	if _, err := c.Classes.Record(ctx, sam.ID); !errors.Is(err, context.Canceled) || !errors.Is(bookErr, context.Canceled) {
		t.Errorf("reading a record ended with %v, and the book with %v", err, bookErr)
	}
}

func TestTheCopiesOfErasedAnswersStillCountAsStored(t *testing.T) {
	c := open(t)
	c.join("Sam")
	standings := func(context.Context, []string) (map[string]quota.Standing, error) {
		return map[string]quota.Standing{}, nil
	}
	storage := quota.NewStorage(c.db, quota.Limits{StorageMBEach: 1, StorageMBTotal: 1}, store.CopyHoldings(), standings)
	testkit.Must(t, storage.CountAll(t.Context()))
	c.answer("Sam", "recall", strings.Repeat("a", 5000))
	testkit.Must(t, c.db.Exec(t.Context(), `DELETE FROM answers`))
	testkit.Must(t, storage.Recount(t.Context(), "Sam"))
	recounted, _ := storage.Held("Sam")
	testkit.Must(t, errors.Join(storage.CountAll(t.Context()), storage.CountNew(t.Context())))
	if held, _ := storage.Held("Sam"); held != recounted || held < 5000 || held > 6000 {
		t.Errorf("Sam holds %d bytes, and %d after a full count", recounted, held)
	}
}

func TestTheEarlierTryOfTwoMergedStudentsIsTheFirst(t *testing.T) {
	c := open(t)
	sam, twin := c.join("Sam"), c.join("Twin")
	c.answer("Twin", "recall", "Earlier.")
	c.answer("Sam", "recall", "Later.")
	plan, err := c.PlanMerge(t.Context(), c.room, twin, sam.ID)
	testkit.Must(t, errors.Join(err, c.Carry(t.Context(), plan)))
	testkit.Holds(t, c.questions(c.lessons), "Sam,,ours,recall,Why?,2,Earlier.,")
}
