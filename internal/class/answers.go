package class

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// Answer is one try at a question.
type Answer struct {
	Owner    string    `json:"-"`
	Lesson   string    `json:"lesson,omitempty"` // none for the quiz on a run
	Question string    `json:"question"`
	RunID    string    `json:"run,omitempty"` // for a prediction, and the quiz on a run, which may be gone
	Chosen   []string  `json:"chosen"`        // the options' texts, which outlast a change of their order, or what was typed
	Correct  bool      `json:"correct"`
	Created  time.Time `json:"time"`
}

// Save keeps a try, beside any earlier ones. Each of the person's classes gets a copy.
func (c *Class) Save(ctx context.Context, answer Answer) error {
	return c.db.Exec(ctx, `
		INSERT INTO answers (owner, lesson, question, run_id, chosen, correct, created_at) VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7);
		`+copyAnswers+` AND id = (SELECT max(id) FROM answers)`,
		answer.Owner, answer.Lesson, answer.Question, answer.RunID, string(jsontext.Encode(answer.Chosen)), answer.Correct, time.Now().Unix())
}

// Answers lists all of a person's tries, oldest first.
func (c *Class) Answers(ctx context.Context, owner string) ([]Answer, error) {
	return c.answersIn(ctx, `answers WHERE owner = ?`, owner)
}

// Chosen gives, by question, a person's latest choice: on one run, or with no run, in the self-check.
func (c *Class) Chosen(ctx context.Context, owner, lesson, runID string) (map[string][]string, error) {
	answers, err := c.answersIn(ctx, `answers WHERE owner = ? AND lesson = ? AND run_id = ?`, owner, lesson, runID)
	latest := map[string][]string{}
	for _, answer := range answers {
		latest[answer.Question] = answer.Chosen
	}
	return latest, err
}

func (c *Class) answersIn(ctx context.Context, source string, arguments ...any) ([]Answer, error) {
	return db.Query(ctx, c.db, func(rows *sql.Rows) (answer Answer, err error) {
		var chosen []byte
		var created int64
		err = rows.Scan(&answer.Lesson, &answer.Question, &answer.RunID, &chosen, &answer.Correct, &created)
		answer.Created = time.Unix(created, 0).UTC()
		return answer, errors.Join(err, json.Unmarshal(chosen, &answer.Chosen))
	}, `SELECT lesson, question, run_id, chosen, correct, created_at FROM `+source+` ORDER BY id`, arguments...)
}
