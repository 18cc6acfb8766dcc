package history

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

// Save keeps a try, beside any earlier ones.
func (h *History) Save(ctx context.Context, answer assess.Answer) error {
	return h.DB.Write(ctx, func(tx *sql.Tx) error {
		var id int64
		err := tx.QueryRow(`INSERT INTO answers (owner, lesson, question, run_id, chosen, correct, created_at)
			VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id`, answer.Owner, answer.Lesson, answer.Question, answer.RunID,
			string(jsontext.Encode(answer.Chosen)), answer.Correct, time.Now().Unix()).Scan(&id)
		if err != nil {
			return err
		}
		return h.Classes.CopyAnswer(tx, answer.Owner, id)
	})
}

// Answers lists all of a person's tries, oldest first.
func (h *History) Answers(ctx context.Context, owner string) ([]assess.Answer, error) {
	return h.answersWhere(ctx, `owner = ?`, owner)
}

// Chosen gives, by question, a person's latest choice: on one run, or with no run, in the self-check.
func (h *History) Chosen(ctx context.Context, owner, lesson, runID string) (map[string][]string, error) {
	answers, err := h.answersWhere(ctx, `owner = ? AND lesson = ? AND run_id = ?`, owner, lesson, runID)
	latest := map[string][]string{}
	for _, answer := range answers {
		latest[answer.Question] = answer.Chosen
	}
	return latest, err
}

func (h *History) answersWhere(ctx context.Context, condition string, arguments ...any) ([]assess.Answer, error) {
	return db.Query(ctx, h.DB, ScanAnswer, `SELECT `+AnswerColumns+` FROM answers WHERE `+condition+` ORDER BY id`, arguments...)
}

// AnswerColumns is what ScanAnswer reads.
const AnswerColumns = `lesson, question, run_id, chosen, correct, created_at`

// ScanAnswer reads an answer, or a class's copy of one.
func ScanAnswer(rows *sql.Rows) (answer assess.Answer, err error) {
	var chosen []byte
	var created int64
	err = rows.Scan(&answer.Lesson, &answer.Question, &answer.RunID, &chosen, &answer.Correct, &created)
	answer.Created = time.Unix(created, 0).UTC()
	return answer, errors.Join(err, json.Unmarshal(chosen, &answer.Chosen))
}
