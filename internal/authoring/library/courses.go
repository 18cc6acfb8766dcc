package library

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"

	"roundtrip/internal/authoring"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

func (l *Library) arrangementsWhere(ctx context.Context, condition string, value string) ([]authoring.Arrangement, error) {
	return db.Query(ctx, l.db, func(rows *sql.Rows) (one authoring.Arrangement, err error) {
		var lessons []byte
		err = rows.Scan(&one.ID, &one.Owner, &one.Title, &lessons)
		return one, errors.Join(err, json.Unmarshal(lessons, &one.Lessons))
	}, `SELECT id, owner, title, lessons FROM courses WHERE `+condition+` ORDER BY title`, value)
}

// Arrangements lists an instructor's courses.
func (l *Library) Arrangements(ctx context.Context, owner string) ([]authoring.Arrangement, error) {
	return l.arrangementsWhere(ctx, `owner = ?`, owner)
}

// Arrangement is open to anyone who has its id. It shows each of them only the lessons that they may open.
func (l *Library) Arrangement(ctx context.Context, id string) (authoring.Arrangement, error) {
	found, err := l.arrangementsWhere(ctx, `id = ?`, id)
	if err != nil || found == nil {
		return authoring.Arrangement{}, errors.Join(err, ErrNotFound)
	}
	return found[0], nil
}

// Arrange stores a course, under a new id if it has none.
func (l *Library) Arrange(ctx context.Context, course authoring.Arrangement) (id string, err error) {
	if course.ID == "" {
		course.ID = strings.ToLower(rand.Text()[:12])
	}
	return course.ID, l.db.Exec(ctx, `INSERT OR REPLACE INTO courses (id, owner, title, lessons) VALUES (?, ?, ?, ?)`,
		course.ID, course.Owner, course.Title, string(jsontext.Encode(course.Lessons)))
}

// DeleteArrangement leaves its lessons as they are.
func (l *Library) DeleteArrangement(ctx context.Context, id string) error {
	return l.db.Exec(ctx, `DELETE FROM courses WHERE id = ?`, id)
}
