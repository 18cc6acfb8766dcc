package store

import (
	"context"
	"database/sql"

	"roundtrip/internal/classroom"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// keepWordings takes a JSON list of wordings as ?1. A list of class codes must follow it.
const keepWordings = `INSERT OR REPLACE INTO class_questions (class, lesson, question, prediction, type, ask)
	SELECT code, value ->> 'lesson', value ->> 'id', value ->> 'prediction', value ->> 'type', value ->> 'ask'
	FROM classes, json_each(?1) WHERE code IN `

// Wordings lists the questions of every lesson that a class has worked on, each as it was last seen.
func (c *Classes) Wordings(ctx context.Context, code string) ([]classroom.Wording, error) {
	return db.Query(ctx, c.db, func(rows *sql.Rows) (w classroom.Wording, err error) {
		err = rows.Scan(&w.Lesson, &w.ID, &w.Prediction, &w.Type, &w.Ask)
		return w, err
	}, `SELECT lesson, question, prediction, type, ask FROM class_questions WHERE class = ? ORDER BY lesson, rowid`, code)
}

// KeepMissingWordings gives the wordings to each class that has answers from before wordings were kept.
// It finishes a migration that SQL cannot do, since lessons may be in files.
func (c *Classes) KeepMissingWordings(ctx context.Context, lessonsOf func(instructor string) *lesson.Course) error {
	rooms, err := c.classesWhere(ctx, `NOT EXISTS (SELECT 1 FROM class_questions WHERE class = code)
		AND EXISTS (SELECT 1 FROM students JOIN class_answers ON student = id WHERE class = code)`)
	for i := 0; i < len(rooms) && err == nil; i++ {
		wordings := []classroom.Wording{}
		for _, l := range lessonsOf(rooms[i].Owner).Lessons {
			wordings = append(wordings, classroom.WordingsOf(l)...)
		}
		err = c.db.Exec(ctx, keepWordings+`(?2)`, string(jsontext.Encode(wordings)), rooms[i].Code)
	}
	return err
}
