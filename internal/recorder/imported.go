package recorder

import (
	"context"
	"database/sql"
	"errors"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

// pieceBytes bounds what one commit of an import holds, since every other change waits behind it.
const pieceBytes = 256 << 10

// Import stores a run unless its owner has one under the same key, and sets its id. Added is false if it was all there already.
// A long run is stored in pieces and is unlisted until the last. If that is cut off, the next call goes on from there.
func (r *Recorder) Import(ctx context.Context, run *sim.Run, label Label, key string) (added bool, err error) {
	for stored := 0; stored < len(run.Steps) && err == nil; {
		from, piece := stored, firstPiece(run.Steps[stored:])
		var wrote bool
		err = r.db.Write(ctx, func(tx *sql.Tx) (err error) {
			if run.ID, stored, err = findOrBegin(tx, *run, label, key); err != nil {
				return err
			}
			if wrote = stored == from; !wrote { // an earlier try, or one beside this, has come further
				return nil
			}
			stored += len(piece)
			return addPiece(tx, run, piece)
		})
		added = added || wrote
	}
	return added, err
}

func firstPiece(steps []sim.Step) []sim.Step {
	count := 0
	for size := 0; count < len(steps) && size < pieceBytes; count++ {
		size += len(jsontext.Encode(steps[count]))
	}
	return steps[:count]
}

// findOrBegin gives the run that is stored under a key, and how many steps it has so far.
func findOrBegin(tx *sql.Tx, run sim.Run, label Label, key string) (id string, steps int, err error) {
	err = tx.QueryRow(`SELECT id, steps FROM runs WHERE owner = ? AND import_key = ?`, label.Owner, key).Scan(&id, &steps)
	if !errors.Is(err, sql.ErrNoRows) {
		return id, steps, err
	}
	run.ID, run.Steps, label.Unlisted = NewID(), nil, true
	if err := insertRun(tx, run, label); err != nil {
		return "", 0, err
	}
	_, err = tx.Exec(`UPDATE runs SET import_key = ? WHERE id = ?`, key, run.ID)
	return run.ID, 0, err
}

func addPiece(tx *sql.Tx, run *sim.Run, piece []sim.Step) error {
	if err := insertSteps(tx, run.ID, piece); err != nil {
		return err
	}
	_, err := tx.Exec(`UPDATE runs SET unlisted = 0 WHERE id = ? AND steps = ?`, run.ID, len(run.Steps))
	return err
}
