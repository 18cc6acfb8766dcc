package store

import (
	"bytes"
	"context"
	"database/sql"

	"roundtrip/internal/classroom"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
)

// ErrStale means that the homework changed between reading it and saving it.
var ErrStale = refuse.Conflict("the homework has just been changed in another tab; look at it again before you save")

// SetHomework replaces a class's homework. Where an assignment gets another version, work on all others stops counting.
func SetHomework(room classroom.Class, next classroom.Homework) Act {
	return func(tx *sql.Tx) error {
		err := change(tx, room.Code, func(stored *classroom.Class) error {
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

// PinAssignments gives an outline to each assignment that was stored without one, so that its scores stay as they are.
// It finishes a migration that SQL cannot do, since lessons may be in files.
func (c *Classes) PinAssignments(ctx context.Context, lessonsOf func(instructor string) *lesson.Course) error {
	rooms, err := c.classesWhere(ctx, `EXISTS (SELECT 1 FROM json_each(settings, '$.assignments') WHERE type = 'object' AND value -> 'outline' IS NULL)`)
	for i := 0; i < len(rooms) && err == nil; i++ {
		lessons := lessonsOf(rooms[i].Owner)
		err = c.Change(ctx, rooms[i].Code, func(room *classroom.Class) error {
			for at, work := range room.Assignments {
				if lesson, found := lessons.Lesson(work.Lesson); found && work.Outline == nil {
					outline := classroom.OutlineOf(lesson)
					outline.Free = outline.Scored() == nil
					room.Assignments[at].Outline = outline
				}
			}
			return nil
		})
	}
	return err
}
