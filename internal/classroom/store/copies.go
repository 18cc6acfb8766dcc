package store

import (
	"database/sql"
	"strings"
	"time"

	"roundtrip/internal/classroom"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// These give a person's classes their own copies. ?1 is the person.
const (
	// What a class has already stays first, so no score falls by it. The time orders the tries of two students who are merged later.
	copyAnswers = `INSERT OR IGNORE INTO class_answers (student, lesson, question, original, received, run_id, chosen, correct, created_at)
		SELECT student, lesson, question, id,
			(SELECT max(coalesce(max(received) + 1, 0), cast(unixepoch('subsec') * 1000000 AS INTEGER)) FROM class_answers AS earlier
			WHERE (earlier.student, earlier.lesson, earlier.question) = (members.student, answers.lesson, answers.question)),
			run_id, chosen, correct, created_at
		FROM members JOIN answers USING (owner) WHERE owner = ?1 AND lesson != ''`
	copyAttempts = `INSERT OR IGNORE INTO class_attempts (student, original, lab, passed, created_at, variants)
		SELECT student, id, lab, passed, created_at,
			(SELECT json_group_array(json_remove(value, '$.goals')) FROM json_each(grade, '$.variants') WHERE type = 'object')
		FROM members JOIN attempts USING (owner) WHERE owner = ?1`
	copyRecord = copyAnswers + ` ORDER BY id; ` + copyAttempts
)

// Copies gives classes their copies of what their members do.
type Copies struct{}

// CopyAnswer leaves out the quiz on a run, which is no class's business.
func (Copies) CopyAnswer(tx *sql.Tx, owner string, id int64) error {
	_, err := tx.Exec(copyAnswers+` AND id = ?2`, owner, id)
	return err
}

// CopyAttempt copies the outcome and the ids of the runs, and not the student's edits.
func (Copies) CopyAttempt(tx *sql.Tx, owner string, id int64) error {
	_, err := tx.Exec(copyAttempts+` AND id = ?2`, owner, id)
	return err
}

// CopyVisit notes on which version of a lesson a person works. The first time, it also keeps the wording of its questions.
func (Copies) CopyVisit(tx *sql.Tx, owner string, lesson *lesson.Lesson) error {
	result, err := tx.Exec(`INSERT OR IGNORE INTO class_visits (student, lesson, outline, created_at)
		SELECT student, ?, ?, ? FROM members WHERE owner = ?`,
		lesson.Slug, string(jsontext.Encode(classroom.OutlineOf(lesson))), time.Now().Unix(), owner)
	if err != nil {
		return err
	}
	if added, err := result.RowsAffected(); err != nil || added == 0 {
		return err
	}
	_, err = tx.Exec(keepWordings+`(SELECT class FROM members WHERE owner = ?2)`, string(jsontext.Encode(classroom.WordingsOf(lesson))), owner)
	return err
}

// bringWork gives a class what a person did before they joined. The lessons are those that the class may open.
func bringWork(tx *sql.Tx, owner string, lessons *lesson.Course) error {
	var begun string
	err := tx.QueryRow(`SELECT coalesce(group_concat(lesson, ' '), '') FROM
		(SELECT lesson FROM answers WHERE owner = ?1 UNION SELECT lesson FROM places WHERE owner = ?1)`, owner).Scan(&begun)
	for slug := range strings.FieldsSeq(begun) {
		if lesson, found := lessons.Lesson(slug); found && err == nil {
			err = Copies{}.CopyVisit(tx, owner, lesson)
		}
	}
	if err == nil {
		_, err = tx.Exec(copyRecord, owner)
	}
	return err
}

// MergeMembers hands one person's classes to another, whose tries must have been merged already.
// The first one's return codes then open only their places.
func MergeMembers(tx *sql.Tx, from, into string) error {
	_, err := tx.Exec(`
		UPDATE OR IGNORE members SET owner = ?1 WHERE owner = ?2;
		UPDATE return_codes SET owner = '' WHERE owner = ?2;
		`+copyRecord, into, from)
	return err
}

// CopyHoldings describes the tables of copies. They count towards the storage of the students that they are about.
func CopyHoldings() []db.Holding {
	return []db.Holding{
		{Table: "class_answers", From: "class_answers JOIN members USING (student)", Bytes: "octet_length(chosen)", WithoutRowID: true},
		{Table: "class_attempts", From: "class_attempts JOIN members USING (student)", Bytes: "octet_length(variants)", WithoutRowID: true},
	}
}
