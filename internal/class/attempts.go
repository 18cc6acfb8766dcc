package class

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"roundtrip/internal/assess"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// Attempt is one go at a lab, with the grade that it earned then.
type Attempt struct {
	Lab     string            `json:"lab"`
	Edits   map[string]string `json:"edits,omitempty"`
	Grade   assess.Grade      `json:"grade"`
	Created time.Time         `json:"time"`
}

// SaveAttempt keeps an attempt, and gives each of the person's classes a copy.
// One whose first run has been graded before is not kept twice.
func (c *Class) SaveAttempt(ctx context.Context, owner string, attempt Attempt) error {
	return c.db.Exec(ctx, `
		INSERT INTO attempts (owner, lab, edits, grade, passed, created_at) SELECT ?1, ?2, ?3, ?4, ?5, ?6
		WHERE NOT EXISTS (SELECT 1 FROM attempts WHERE owner = ?1 AND lab = ?2 AND grade ->> '$.variants[0].run' = ?7);
		`+copyAttempts+` AND id = (SELECT max(id) FROM attempts)`,
		owner, attempt.Lab, string(jsontext.Encode(attempt.Edits)), string(jsontext.Encode(attempt.Grade)), attempt.Grade.Passed,
		time.Now().Unix(), attempt.Grade.Variants[0].Run)
}

// Attempts lists a person's attempts, oldest first: at one lab, or with none named, at all.
func (c *Class) Attempts(ctx context.Context, owner, lab string) ([]Attempt, error) {
	return db.Query(ctx, c.db, scanAttempt,
		`SELECT lab, edits, grade, created_at FROM attempts WHERE owner = ? AND ? IN ('', lab) ORDER BY id`, owner, lab)
}

func scanAttempt(rows *sql.Rows) (attempt Attempt, err error) {
	var edits, grade []byte
	var created int64
	err = rows.Scan(&attempt.Lab, &edits, &grade, &created)
	attempt.Created = time.Unix(created, 0).UTC()
	return attempt, errors.Join(err, json.Unmarshal(edits, &attempt.Edits), json.Unmarshal(grade, &attempt.Grade))
}
