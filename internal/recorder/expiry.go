package recorder

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// A private run that has an owner may expire. Its clock starts when a sweep first finds it at its present length, and unprotected.
const mayExpire = `NOT shared AND owner != ''`

// Expiry keeps the clocks of runs, and deletes the runs whose time is up.
type Expiry struct{ db *db.DB }

// Clock is the state of one run's expiry.
type Clock struct {
	Run, Owner    string
	Since         time.Time // zero if it is not running
	Grown, Shared bool      // since it started
}

// Clocks lists each run that may expire, and each whose clock is running.
func (e Expiry) Clocks(ctx context.Context) ([]Clock, error) {
	return db.Query(ctx, e.db, func(rows *sql.Rows) (clock Clock, err error) {
		var since sql.NullInt64
		if err = rows.Scan(&clock.Run, &clock.Owner, &since, &clock.Grown, &clock.Shared); since.Valid {
			clock.Since = time.Unix(since.Int64, 0)
		}
		return clock, err
	}, `SELECT id, owner, since, since NOT NULL AND idle_runs.steps != runs.steps, shared
		FROM runs LEFT JOIN idle_runs ON run_id = id WHERE since NOT NULL OR `+mayExpire)
}

const inBatch = ` IN (SELECT value FROM json_each(?1))`

// StopClocks protects some runs.
func (e Expiry) StopClocks(ctx context.Context, ids []string) error {
	return e.inBatches(ctx, ids, 200, `DELETE FROM idle_runs WHERE run_id`+inBatch)
}

// StartClocks starts some runs' time anew.
func (e Expiry) StartClocks(ctx context.Context, ids []string, now time.Time) error {
	return e.inBatches(ctx, ids, 200, `INSERT OR REPLACE INTO idle_runs SELECT id, steps, ?2 FROM runs WHERE id`+inBatch, now.Unix())
}

// Expire deletes runs, and remembers that they expired. It spares one that has grown or been shared since it was found.
func (e Expiry) Expire(ctx context.Context, ids []string) error {
	return e.inBatches(ctx, ids, 10, `
		INSERT INTO expired_runs SELECT id FROM runs JOIN idle_runs ON run_id = id
		WHERE idle_runs.steps = runs.steps AND `+mayExpire+` AND id`+inBatch+`;
		DELETE FROM runs WHERE id IN (SELECT id FROM expired_runs WHERE id`+inBatch+`)`)
}

// inBatches keeps each write small, so that nobody's vote waits behind it.
func (e Expiry) inBatches(ctx context.Context, ids []string, size int, statement string, more ...any) error {
	for batch := range slices.Chunk(ids, size) {
		if err := e.db.Exec(ctx, statement, append([]any{string(jsontext.Encode(batch))}, more...)...); err != nil {
			return err
		}
	}
	return nil
}

// Expired reports whether there was a run of this id, and it expired.
func (e Expiry) Expired(ctx context.Context, id string) (expired bool, err error) {
	err = e.db.Reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM expired_runs WHERE id = ?)`, id).Scan(&expired)
	return expired, err
}
