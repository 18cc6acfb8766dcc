package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"roundtrip/internal/assess"
	"roundtrip/internal/classroom"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// Scope says how much of a record to read. The zero value reads just what scores are made from.
type Scope struct {
	Lesson string // read only the answers in this lesson, and also the runs of the lab attempts
	Chosen bool   // also read what each answer was
}

// Records reads the records of many students. Most have the same outlines and answers, so it decodes each text only once.
type Records struct {
	db       *db.DB
	scope    Scope
	chosen   decoder[[]string]
	outlines decoder[*classroom.Outline]
}

// Records makes a reader for one request.
func (c *Classes) Records(scope Scope) *Records {
	return &Records{c.db, scope, decoder[[]string]{}, decoder[*classroom.Outline]{}}
}

// Record reads what the scores of one student are made from, or of several once they are merged.
func (c *Classes) Record(ctx context.Context, students ...string) (classroom.Record, error) {
	return c.Records(Scope{}).Of(ctx, students...)
}

const ofStudents = ` WHERE student IN (SELECT value FROM json_each(?1))`

// Of reads one student's record, or the one that several would have once merged.
func (r *Records) Of(ctx context.Context, students ...string) (record classroom.Record, _ error) {
	ids := string(jsontext.Encode(students))
	var errs [4]error
	record.Answers, errs[0] = r.answers(ctx, ids)
	record.Attempts, errs[1] = db.Query(ctx, r.db, scanAttempt,
		`SELECT lab, passed, created_at, iif(?2, variants, NULL) FROM class_attempts`+ofStudents+` ORDER BY original`, ids, r.scope.Lesson != "")
	record.Visits, errs[2] = db.Query(ctx, r.db, r.scanVisit,
		`SELECT lesson, outline, created_at FROM class_visits`+ofStudents+` ORDER BY created_at`, ids)
	record.Voted, errs[3] = db.Query(ctx, r.db, scanText, `SELECT topic FROM votes JOIN rounds ON id = round`+ofStudents, ids)
	return record, errors.Join(errs[:]...)
}

type receivedAnswer struct {
	assess.Answer
	received, original int64
}

// answers lists the tries at each question in the order in which the class got them.
func (r *Records) answers(ctx context.Context, ids string) ([]assess.Answer, error) {
	query, arguments := `SELECT lesson, question, run_id, iif(?2, chosen, 'null'), correct, created_at, received, original
		FROM class_answers`+ofStudents, []any{ids, r.scope.Chosen}
	if r.scope.Lesson != "" {
		query, arguments = query+` AND lesson = ?3`, append(arguments, r.scope.Lesson)
	}
	tries, err := db.Query(ctx, r.db, func(rows *sql.Rows) (try receivedAnswer, err error) {
		var chosen string
		var created int64
		if err := rows.Scan(&try.Lesson, &try.Question, &try.RunID, &chosen, &try.Correct, &created, &try.received, &try.original); err != nil {
			return try, err
		}
		try.Created = time.Unix(created, 0).UTC()
		try.Chosen, err = r.chosen.decode(chosen)
		return try, err
	}, query, arguments...)
	// The rows come almost in this order, so sorting them here is much faster than in SQL.
	slices.SortFunc(tries, func(a, b receivedAnswer) int {
		return cmp.Or(cmp.Compare(a.Lesson, b.Lesson), cmp.Compare(a.Question, b.Question),
			cmp.Compare(a.received, b.received), cmp.Compare(a.original, b.original))
	})
	answers := make([]assess.Answer, len(tries))
	for i, try := range tries {
		answers[i] = try.Answer
	}
	return answers, err
}

func scanAttempt(rows *sql.Rows) (attempt assess.Attempt, err error) {
	var variants []byte
	var created int64
	if err = rows.Scan(&attempt.Lab, &attempt.Grade.Passed, &created, &variants); err == nil && variants != nil {
		err = json.Unmarshal(variants, &attempt.Grade.Variants)
	}
	attempt.Created = time.Unix(created, 0).UTC()
	return attempt, err
}

func (r *Records) scanVisit(rows *sql.Rows) (visit classroom.Visit, err error) {
	var outline string
	var created int64
	if err := rows.Scan(&visit.Lesson, &outline, &created); err != nil {
		return visit, err
	}
	visit.Created = time.Unix(created, 0).UTC()
	visit.Outline, err = r.outlines.decode(outline)
	return visit, err
}

// decoder remembers the value of each JSON text that it has read. Its callers share those values, and must not change them.
type decoder[T any] map[string]T

func (d decoder[T]) decode(text string) (T, error) {
	if value, known := d[text]; known {
		return value, nil
	}
	var value T
	err := json.Unmarshal([]byte(text), &value)
	d[text] = value
	return value, err
}

func scanText(rows *sql.Rows) (text string, err error) {
	err = rows.Scan(&text)
	return text, err
}

// Topics lists the questions that phones have answered.
func (c *Classes) Topics(ctx context.Context, code string) ([]classroom.Topic, error) {
	return db.Query(ctx, c.db, func(rows *sql.Rows) (topic classroom.Topic, err error) {
		err = rows.Scan(&topic.Name, &topic.Open, &topic.Optional)
		return topic, err
	}, `SELECT topic, max(open), max(hands != 'null' AND NOT cancelled) OR NOT max(voted AND NOT cancelled)
		FROM (SELECT *, answered OR EXISTS (SELECT 1 FROM votes WHERE round = rounds.id) AS voted FROM rounds WHERE class = ?)
		GROUP BY topic HAVING NOT max(void) AND max(voted)`, code)
}
