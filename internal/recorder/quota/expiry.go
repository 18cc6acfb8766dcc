package quota

import (
	"context"
	"database/sql"
	"slices"
	"time"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// mayExpire holds for a private run of someone who is no instructor and is in no class. A lesson's recording has no owner.
const mayExpire = `(NOT shared AND owner != '' AND owner NOT GLOB 'instructor*' AND NOT EXISTS (SELECT 1 FROM members WHERE members.owner = runs.owner))`

// A chore changes the runs that its query finds. In its SQL, ?1 is the chore's argument and ?2 a batch of those runs.
type chore struct {
	find   string
	change []string
	batch  int
}

const (
	clocks = `SELECT id FROM idle_runs JOIN runs ON id = run_id WHERE `
	chosen = ` IN (SELECT value FROM json_each(?2))`
)

var (
	stopClocks = chore{
		find:   clocks + `(?1 OR idle_runs.steps != runs.steps OR NOT ` + mayExpire + `)`,
		change: []string{`DELETE FROM idle_runs WHERE run_id` + chosen},
		batch:  200,
	}
	startClocks = chore{
		find:   `SELECT id FROM runs WHERE ?1 AND id NOT IN (SELECT run_id FROM idle_runs) AND ` + mayExpire,
		change: []string{`INSERT INTO idle_runs SELECT id, steps, ?1 FROM runs WHERE id` + chosen},
		batch:  200,
	}
	// The rule is applied again within the write, since a run may have been shared since it was found.
	due        = clocks + `since < ?1 AND idle_runs.steps = runs.steps AND ` + mayExpire
	deleteRuns = chore{
		find: due,
		change: []string{
			`INSERT INTO expired_runs ` + due + ` AND id` + chosen,
			`DELETE FROM runs WHERE id IN (SELECT id FROM expired_runs WHERE id` + chosen + `)`,
		},
		batch: 10,
	}
)

// Expire deletes the anonymous runs that have been idle for a lifetime, and keeps the answers given on them.
func Expire(ctx context.Context, database *db.DB, lifetime Lifetime, now time.Time) error {
	if err := stopClocks.do(ctx, database, lifetime == Forever); err != nil || lifetime == Forever {
		return err
	}
	if err := startClocks.do(ctx, database, now.Unix()); err != nil {
		return err
	}
	return deleteRuns.do(ctx, database, now.Add(-time.Duration(lifetime)).Unix())
}

// do searches on a reader and writes in small batches, so that nobody's vote waits behind it.
func (c chore) do(ctx context.Context, database *db.DB, argument any) error {
	ids, err := db.Query(ctx, database, func(rows *sql.Rows) (id string, err error) {
		err = rows.Scan(&id)
		return id, err
	}, c.find, argument)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, c.batch) {
		err := database.Write(ctx, func(tx *sql.Tx) (err error) {
			for i := 0; i < len(c.change) && err == nil; i++ {
				_, err = tx.Exec(c.change[i], argument, string(jsontext.Encode(batch)))
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// Expired reports whether there was a run of this id, and it expired.
func Expired(ctx context.Context, database *db.DB, id string) (expired bool, err error) {
	err = database.Reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM expired_runs WHERE id = ?)`, id).Scan(&expired)
	return expired, err
}
