package class

import (
	"context"
	"database/sql"
	"errors"

	"roundtrip/internal/lesson"
)

// Place is a page of a lesson.
type Place struct {
	Lesson string `json:"lesson"`
	Page   string `json:"page"`
}

// Record is all that is kept of a person's learning.
type Record struct {
	Place    Place     `json:"place,omitzero"`
	Answers  []Answer  `json:"answers"`
	Attempts []Attempt `json:"attempts"`
}

// Empty reports whether the person has done nothing yet.
func (r Record) Empty() bool {
	return r.Place == Place{} && len(r.Answers)+len(r.Attempts) == 0
}

// Visit notes where a person is working, and for their classes, on which version of the lesson.
func (c *Class) Visit(ctx context.Context, owner string, lesson *lesson.Lesson, page string) error {
	return c.db.Write(ctx, func(tx *sql.Tx) error {
		if _, err := tx.Exec(`INSERT OR REPLACE INTO places (owner, lesson, page) VALUES (?, ?, ?)`, owner, lesson.Slug, page); err != nil {
			return err
		}
		return noteVersion(tx, owner, lesson)
	})
}

// Record reads a person's record.
func (c *Class) Record(ctx context.Context, owner string) (Record, error) {
	answers, answersErr := c.Answers(ctx, owner)
	attempts, attemptsErr := c.Attempts(ctx, owner, "")
	record := Record{Answers: append([]Answer{}, answers...), Attempts: append([]Attempt{}, attempts...)}
	err := c.db.Reader.QueryRowContext(ctx, `SELECT lesson, page FROM places WHERE owner = ?`, owner).Scan(&record.Place.Lesson, &record.Place.Page)
	if errors.Is(err, sql.ErrNoRows) {
		err = nil
	}
	return record, errors.Join(err, answersErr, attemptsErr)
}

// Erase deletes a person's record, and closes their personal link and their gateways.
// A class that holds work of theirs keeps it, and them. They leave the others.
func (c *Class) Erase(ctx context.Context, owner string) error {
	return c.db.Write(ctx, func(tx *sql.Tx) error {
		_, err := tx.Exec(`
			DELETE FROM answers WHERE owner = ?1;
			DELETE FROM attempts WHERE owner = ?1;
			DELETE FROM gateways WHERE owner = ?1;
			DELETE FROM places WHERE owner = ?1;
			DELETE FROM personal_links WHERE owner = ?1`, owner)
		if err != nil {
			return err
		}
		return leaveIdleClasses(tx, owner)
	})
}
