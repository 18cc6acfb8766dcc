package class

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"slices"
	"time"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
)

// Homework is what earns points in a class, and by which rules.
type Homework struct {
	Assignments []Assignment `json:"assignments"`
	Rules       Rules        `json:"rules"`
}

// Assignment is a lesson that earns points.
type Assignment struct {
	Lesson    string    `json:"lesson"`
	Due       time.Time `json:"due,omitzero"`
	Points    float64   `json:"points"`
	LabPoints float64   `json:"lab_points"`
	Outline   *Outline  `json:"outline,omitempty"` // of the version that was assigned; nil if the lesson was already gone when outlines began
}

// DefaultPoints is what a lesson, its labs and taking part each earn at first.
const DefaultPoints = 10

// Counting says what a self-check's points go for.
type Counting string

// Self-checks are open book, so completing one is the default.
const (
	Completing Counting = "completing"
	FirstTry   Counting = "first"
	BestTry    Counting = "best"
)

// Rules hold for all of a class's assignments.
type Rules struct {
	Counting    Counting `json:"counting"`
	LatePercent float64  `json:"late_percent"`
	PartPoints  float64  `json:"part_points"`
}

// Assignment finds a lesson among the class's work, or else gives what it would start as.
func (h Homework) Assignment(lesson string) (work Assignment, assigned bool) {
	if at := slices.IndexFunc(h.Assignments, func(a Assignment) bool { return a.Lesson == lesson }); at >= 0 {
		return h.Assignments[at], true
	}
	return Assignment{Lesson: lesson, Points: DefaultPoints, LabPoints: DefaultPoints}, false
}

// ErrStale means that the homework changed between reading it and saving it.
var ErrStale = errors.New("the homework has just been changed in another tab; look at it again before you save")

// SetHomework replaces a class's homework. Where an assignment gets another version, work on all others stops counting.
func SetHomework(room Classroom, next Homework) Act {
	return func(tx *sql.Tx) error {
		err := change(tx, room.Code, func(stored *Classroom) error {
			if !bytes.Equal(jsontext.Encode(stored.Homework), jsontext.Encode(room.Homework)) {
				return ErrStale
			}
			stored.Homework = next
			return nil
		})
		for _, work := range next.Repinned(room.Homework) {
			if err == nil {
				_, err = tx.Exec(`DELETE FROM class_visits WHERE lesson = ? AND outline != ? AND student IN (SELECT id FROM students WHERE class = ?)`,
					work.Lesson, string(jsontext.Encode(work.Outline)), room.Code)
			}
		}
		return err
	}
}

// Repinned lists the assignments that are new, or are for another version than before.
func (h Homework) Repinned(before Homework) []Assignment {
	return slices.DeleteFunc(slices.Clone(h.Assignments), func(work Assignment) bool {
		old, _ := before.Assignment(work.Lesson)
		return work.Outline.Equal(old.Outline)
	})
}

// PinAssignments gives an outline to each assignment that was stored without one, so that its scores stay as they are.
// It finishes a migration that SQL cannot do, since lessons may be in files.
func (c *Class) PinAssignments(ctx context.Context, lessonsOf func(instructor string) *lesson.Course) error {
	rooms, err := c.classroomsWhere(ctx, `EXISTS (SELECT 1 FROM json_each(settings, '$.assignments') WHERE type = 'object' AND value -> 'outline' IS NULL)`)
	for i := 0; i < len(rooms) && err == nil; i++ {
		lessons := lessonsOf(rooms[i].Owner)
		err = c.Change(ctx, rooms[i].Code, func(room *Classroom) {
			for at, work := range room.Assignments {
				if lesson, found := lessons.Lesson(work.Lesson); found && work.Outline == nil {
					outline := OutlineOf(lesson)
					outline.Free = outline.Scored() == nil
					room.Assignments[at].Outline = outline
				}
			}
		})
	}
	return err
}
