package grades

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"

	"roundtrip/internal/class"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
)

// Gradebook reads a class's grades. It is also the only way to change them: each change is planned first, and logged when it is made.
type Gradebook struct{ Class *class.Class }

// Book grades some students of a class, or with none named, all.
func (g Gradebook) Book(ctx context.Context, room class.Classroom, students ...class.Student) (*Book, error) {
	topics, err := g.Class.Topics(ctx, room.Code)
	if students == nil && err == nil {
		students, err = g.Class.Students(ctx, room.Code)
	}
	book := NewBook(room, topics)
	for i := 0; i < len(students) && err == nil; i++ {
		var record class.ClassRecord
		if students[i].Joined {
			record, err = g.Class.ClassRecord(ctx, students[i].ID)
		}
		book.Add(students[i], record)
	}
	return book, err
}

// Plan is a change that has not been made yet, with the scores that it would move.
type Plan struct {
	class.LogEntry
	code string
	act  class.Act // nil if nothing would change
}

// Digest names what a preview showed, so that confirming it cannot confirm something else.
func (p Plan) Digest() string {
	return fmt.Sprintf("%.8x", sha256.Sum256(jsontext.Encode([]any{p.What, p.Changes})))
}

// Carry makes a planned change, and logs it.
func (g Gradebook) Carry(ctx context.Context, plan Plan) error {
	if plan.act == nil {
		return nil
	}
	return g.Class.Do(ctx, plan.code, plan.LogEntry, plan.act)
}

// PlanHomework plans the change that a form describes. The lessons are those that the class may open.
func (g Gradebook) PlanHomework(ctx context.Context, room class.Classroom, typed map[string]string, lessons *lesson.Course) (Plan, error) {
	next := room
	var err error
	if next.Homework, err = editHomework(room, typed, lessons); err != nil {
		return Plan{}, err
	}
	what := describeHomework(room, next.Homework)
	if what == "" {
		return Plan{}, nil
	}
	before, err := g.Book(ctx, room)
	if err != nil {
		return Plan{}, err
	}
	plan := Plan{class.LogEntry{What: what}, room.Code, class.SetHomework(room, next.Homework)}
	after, repinned := NewBook(next, before.Topics), next.Repinned(room.Homework)
	for i, row := range before.Rows {
		row.Record.Visits = slices.DeleteFunc(slices.Clone(row.Record.Visits), func(visit class.Visit) bool {
			return slices.ContainsFunc(repinned, func(a class.Assignment) bool { return a.Lesson == visit.Lesson && !a.Outline.Equal(visit.Outline) })
		})
		after.Add(row.Student, row.Record)
		plan.Changes = append(plan.Changes, moved(before, i, after, i)...)
	}
	return plan, nil
}

// PlanExtension plans a student's own due date for a lesson. An empty date takes it back.
func (g Gradebook) PlanExtension(ctx context.Context, room class.Classroom, student class.Student, lesson, date string) (Plan, error) {
	work, assigned := room.Assignment(lesson)
	if !assigned {
		return Plan{}, refusal("%.60q is not assigned in this class", lesson)
	}
	due, err := dueDate(date, room)
	if err != nil || due.Equal(student.Extensions[lesson]) {
		return Plan{}, err
	}
	extended := student
	extended.Extensions = maps.Clone(student.Extensions)
	extended.Extensions[lesson] = due
	what := fmt.Sprintf("Their own due date for %s: %s.", titleOf(work), dateWords(due, room))
	return g.planFor(ctx, room, what, class.Extend(student, lesson, due), extended, student)
}

// PlanUnclaim plans to free a student's name.
func (g Gradebook) PlanUnclaim(ctx context.Context, room class.Classroom, student class.Student) (Plan, error) {
	if !student.Joined || student.Name == "" {
		return Plan{}, nil
	}
	what := fmt.Sprintf("The name “%s” is freed. The work stays with this student, so whoever takes the name starts afresh.", student.Name)
	return g.planFor(ctx, room, what, class.Unclaim(room.Code, student), student.Unclaimed(), student)
}

// GiveUpName frees the name of a student who says that they picked the wrong one. The log tells their instructor.
func (g Gradebook) GiveUpName(ctx context.Context, room class.Classroom, student class.Student) error {
	plan, err := g.PlanUnclaim(ctx, room, student)
	if err != nil {
		return err
	}
	plan.ByStudent = true
	return g.Carry(ctx, plan)
}

// PlanMerge plans to make two students one, under the second's name. Of their tries, the earlier count as the first.
func (g Gradebook) PlanMerge(ctx context.Context, room class.Classroom, student class.Student, intoID string) (Plan, error) {
	into, err := g.Class.Student(ctx, room.Code, intoID)
	switch {
	case err != nil:
		return Plan{}, err
	case student.ID == into.ID:
		return Plan{}, nil
	case student.Entry != nil && into.Entry != nil:
		return Plan{}, class.ErrTwoEntries
	}
	what := fmt.Sprintf("“%s” and “%s” become one student.", student.Called(), into.Called())
	student.Name = cmp.Or(into.Name, student.Name)
	if !into.Joined { // open pages hold the id of the one who has joined
		student, into = into, student
	}
	return g.planFor(ctx, room, what, class.Unite(into, student), into.With(student), into, student)
}

// PlanRemoval plans to delete what the class holds on a student. The log keeps nothing about them.
func PlanRemoval(room class.Classroom, student class.Student) Plan {
	return Plan{class.LogEntry{What: "A student is removed, with the class's records of them."}, room.Code, class.Remove(student)}
}

// planFor plans an act by which one or two students become another.
func (g Gradebook) planFor(ctx context.Context, room class.Classroom, what string, act class.Act, result class.Student, were ...class.Student) (Plan, error) {
	before, err := g.Book(ctx, room, were...)
	if err != nil {
		return Plan{}, err
	}
	record, err := g.Class.ClassRecord(ctx, were[0].ID, were[len(were)-1].ID)
	after := NewBook(room, before.Topics)
	after.Add(result, record)
	plan := Plan{class.LogEntry{What: what, Student: result.ID}, room.Code, act}
	for i := range were {
		for _, change := range moved(before, i, after, 0) {
			change.Student = result.ID
			plan.Changes = append(plan.Changes, change)
		}
	}
	return plan, err
}

// moved compares one row of a book with one of another. A score of 0 that stays 0 has not moved, whatever it is out of.
func moved(before *Book, was int, after *Book, now int) (changes []class.ScoreChange) {
	student, later := before.Rows[was].Student, after.columns()
	for _, old := range before.columns() {
		change := class.ScoreChange{Student: student.ID, Name: student.Called(), Work: old.title, Was: old.shown(was), Now: "not counted"}
		points := 0.0
		if at := slices.IndexFunc(later, func(c column) bool { return c.key == old.key }); at >= 0 {
			change.Now, points = later[at].shown(now), later[at].points(now)
		}
		if student.Joined && change.Was != change.Now && old.points(was)+points > 0 {
			changes = append(changes, change)
		}
	}
	return changes
}
