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

// These give a person's classes their own copies. ?1 is the person. What a class has already stays first, so no score falls by it.
const (
	copyAnswers = `INSERT OR IGNORE INTO class_answers (student, original, lesson, question, run_id, chosen, correct, created_at)
		SELECT student, id, lesson, question, run_id, chosen, correct, created_at FROM members JOIN answers USING (owner)
		WHERE owner = ?1 AND lesson != ''`
	copyAttempts = `INSERT OR IGNORE INTO class_attempts (student, original, lab, grade, created_at)
		SELECT student, id, lab, grade, created_at FROM members JOIN attempts USING (owner) WHERE owner = ?1`
	copyRecord = copyAnswers + ` ORDER BY id; ` + copyAttempts + ` ORDER BY id`
)

// Copies gives classes their copies of what their members do.
type Copies struct{}

// CopyAnswer leaves out the quiz on a run, which is no class's business.
func (Copies) CopyAnswer(tx *sql.Tx, owner string, id int64) error {
	_, err := tx.Exec(copyAnswers+` AND id = ?2`, owner, id)
	return err
}

// CopyAttempt copies the grade, and not the student's edits.
func (Copies) CopyAttempt(tx *sql.Tx, owner string, id int64) error {
	_, err := tx.Exec(copyAttempts+` AND id = ?2`, owner, id)
	return err
}

// CopyVisit notes on which version of a lesson a person works.
func (Copies) CopyVisit(tx *sql.Tx, owner string, lesson *lesson.Lesson) error {
	_, err := tx.Exec(`INSERT OR IGNORE INTO class_visits (student, lesson, outline, created_at) SELECT student, ?, ?, ? FROM members WHERE owner = ?`,
		lesson.Slug, string(jsontext.Encode(classroom.OutlineOf(lesson))), time.Now().Unix(), owner)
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
		{Table: "class_answers", From: "class_answers JOIN members USING (student)", Bytes: "octet_length(chosen)"},
		{Table: "class_attempts", From: "class_attempts JOIN members USING (student)", Bytes: "octet_length(grade)"},
	}
}
