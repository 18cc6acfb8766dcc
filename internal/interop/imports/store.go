// Package imports stores the runs that a transcript holds, and shares the server's memory among those who import at once.
package imports

import (
	"context"

	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/recorder"
)

// Store keeps the runs, private to their owner, and gives them their ids. It stores only those that the owner does not have
// from the same file, so an import that was cut off is finished by sending it again.
func Store(ctx context.Context, found *transcript.Import, store *recorder.Recorder, owner string, progress transcript.Progress) error {
	for position, run := range found.Runs {
		progress("Storing runs", position, len(found.Runs))
		if err := ctx.Err(); err != nil {
			return err
		}
		added, err := store.Import(ctx, run.Run, recorder.Label{Owner: owner, Name: run.Name}, found.KeyOf(position))
		if err != nil {
			return err
		}
		if !added {
			found.AlreadyStored++
		}
	}
	return nil
}
