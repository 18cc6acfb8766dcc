package class

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// These give a person's classes their own copies. ?1 is the person. What a class has already stays first, so no score falls by it.
const (
	copyAnswers = `INSERT OR IGNORE INTO class_answers (student, original, lesson, question, run_id, chosen, correct, created_at)
		SELECT student, id, lesson, question, run_id, chosen, correct, created_at FROM members JOIN answers USING (owner)
		WHERE owner = ?1 AND lesson != ''`
	copyAttempts = `INSERT OR IGNORE INTO class_attempts (student, original, lab, grade, created_at)
		SELECT student, id, lab, grade, created_at FROM members JOIN attempts USING (owner) WHERE owner = ?1`
	copyRecord = copyAnswers + ` ORDER BY id; ` + copyAttempts + ` ORDER BY id`
)

// ClassRecord is what a class holds on a student. Only the instructor can delete it.
type ClassRecord struct {
	Answers  []Answer
	Attempts []Attempt
	Visits   []Visit
	Voted    []string // the topics of the lectures' questions
}

// Visit is a student's first work on one version of a lesson.
type Visit struct {
	Lesson  string
	Outline *Outline
	Created time.Time
}

// ClassRecord reads one student's, or the one that several would have once merged.
func (c *Class) ClassRecord(ctx context.Context, students ...string) (record ClassRecord, _ error) {
	const theirs = ` WHERE student IN (SELECT value FROM json_each(?))`
	ids := string(jsontext.Encode(students))
	var errs [4]error
	record.Answers, errs[0] = c.answersIn(ctx, `class_answers`+theirs, ids)
	record.Attempts, errs[1] = db.Query(ctx, c.db, scanAttempt,
		`SELECT lab, 'null', grade, created_at FROM class_attempts`+theirs+` ORDER BY id`, ids)
	record.Visits, errs[2] = db.Query(ctx, c.db, scanVisit,
		`SELECT lesson, outline, created_at FROM class_visits`+theirs+` ORDER BY created_at`, ids)
	record.Voted, errs[3] = db.Query(ctx, c.db, scanText, `SELECT DISTINCT topic FROM votes JOIN rounds ON id = round`+theirs, ids)
	return record, errors.Join(errs[:]...)
}

func scanVisit(rows *sql.Rows) (visit Visit, err error) {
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

func noteVersion(tx *sql.Tx, owner string, lesson *lesson.Lesson) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO class_visits (student, lesson, outline, created_at) SELECT student, ?, ?, ? FROM members WHERE owner = ?`,
		lesson.Slug, string(jsontext.Encode(OutlineOf(lesson))), time.Now().Unix(), owner)
	return err
}

// bringWork gives a class what a person did before they joined. The lessons are those that the class may open.
func bringWork(tx *sql.Tx, owner string, lessons *lesson.Course) error {
	var begun string
	err := tx.QueryRow(`SELECT coalesce(group_concat(lesson, ' '), '') FROM
		(SELECT lesson FROM answers WHERE owner = ?1 UNION SELECT lesson FROM places WHERE owner = ?1)`, owner).Scan(&begun)
	for slug := range strings.FieldsSeq(begun) {
		if lesson, found := lessons.Lesson(slug); found && err == nil {
			err = noteVersion(tx, owner, lesson)
		}
	}
	if err == nil {
		_, err = tx.Exec(copyRecord, owner)
	}
	return err
}

// Topic is a question that a class has voted on.
type Topic struct {
	Name  string
	Hands bool // some answered by a show of hands
}

// Topics lists the questions that phones have answered.
func (c *Class) Topics(ctx context.Context, code string) ([]Topic, error) {
	return db.Query(ctx, c.db, func(rows *sql.Rows) (topic Topic, err error) {
		err = rows.Scan(&topic.Name, &topic.Hands)
		return topic, err
	}, `SELECT topic, max(hands != 'null') FROM rounds WHERE class = ? GROUP BY topic
		HAVING NOT max(void) AND max(answered OR EXISTS (SELECT 1 FROM votes WHERE round = rounds.id))`, code)
}
