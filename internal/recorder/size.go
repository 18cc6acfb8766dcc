package recorder

import (
	"context"
	"database/sql"
	"errors"

	"roundtrip/internal/platform/db"
)

const (
	runBytes  = "octet_length(scenario) + octet_length(form) + octet_length(fork)"
	stepBytes = "octet_length(step)"
)

// Holdings describes the tables of runs.
func Holdings() []db.Holding {
	return []db.Holding{
		{Table: "runs", From: "runs", Bytes: runBytes},
		{Table: "steps", From: "steps JOIN runs ON runs.id = run_id", Bytes: stepBytes},
	}
}

// Size gives the bytes that deleting a run would free.
func (r *Recorder) Size(ctx context.Context, id string) (bytes int, err error) {
	err = r.db.Reader.QueryRowContext(ctx, `SELECT ?2 + `+runBytes+` +
		(SELECT coalesce(sum(?2 + `+stepBytes+`), 0) FROM steps WHERE run_id = ?1) FROM runs WHERE id = ?1`, id, db.RowBytes).Scan(&bytes)
	if errors.Is(err, sql.ErrNoRows) { // it has just gone
		return 0, nil
	}
	return bytes, err
}
