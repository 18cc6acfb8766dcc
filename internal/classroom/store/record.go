package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"roundtrip/internal/assess/history"
	"roundtrip/internal/classroom"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// Record reads one student's, or the one that several would have once merged.
func (c *Classes) Record(ctx context.Context, students ...string) (record classroom.Record, _ error) {
	const theirs = ` WHERE student IN (SELECT value FROM json_each(?))`
	ids := string(jsontext.Encode(students))
	var errs [4]error
	record.Answers, errs[0] = db.Query(ctx, c.db, history.ScanAnswer, `SELECT `+history.AnswerColumns+` FROM class_answers`+theirs+` ORDER BY id`, ids)
	record.Attempts, errs[1] = db.Query(ctx, c.db, history.ScanAttempt,
		`SELECT lab, 'null', grade, created_at FROM class_attempts`+theirs+` ORDER BY id`, ids)
	record.Visits, errs[2] = db.Query(ctx, c.db, scanVisit,
		`SELECT lesson, outline, created_at FROM class_visits`+theirs+` ORDER BY created_at`, ids)
	record.Voted, errs[3] = db.Query(ctx, c.db, scanText, `SELECT DISTINCT topic FROM votes JOIN rounds ON id = round`+theirs, ids)
	return record, errors.Join(errs[:]...)
}

func scanVisit(rows *sql.Rows) (visit classroom.Visit, err error) {
	var outline []byte
	var created int64
	err = rows.Scan(&visit.Lesson, &outline, &created)
	visit.Created = time.Unix(created, 0).UTC()
	return visit, errors.Join(err, json.Unmarshal(outline, &visit.Outline))
}

func scanText(rows *sql.Rows) (text string, err error) {
	err = rows.Scan(&text)
	return text, err
}

// Topics lists the questions that phones have answered.
func (c *Classes) Topics(ctx context.Context, code string) ([]classroom.Topic, error) {
	return db.Query(ctx, c.db, func(rows *sql.Rows) (topic classroom.Topic, err error) {
		err = rows.Scan(&topic.Name, &topic.Hands)
		return topic, err
	}, `SELECT topic, max(hands != 'null') FROM rounds WHERE class = ? GROUP BY topic
		HAVING NOT max(void) AND max(answered OR EXISTS (SELECT 1 FROM votes WHERE round = rounds.id))`, code)
}
