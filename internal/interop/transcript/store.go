package transcript

import (
	"context"
	"fmt"
	"time"

	"roundtrip/internal/recorder"
)

// Store keeps the runs, private to their owner, and gives them their ids. It stores only those that the owner does not have
// from the same file, so an import that was cut off is finished by sending it again.
func (i *Import) Store(ctx context.Context, store *recorder.Recorder, owner string, progress Progress) error {
	for position, run := range i.Runs {
		progress("Storing runs", position, len(i.Runs))
		if err := ctx.Err(); err != nil {
			return err
		}
		// The count of steps tells runs apart where a later release reads the same file in another way.
		key := fmt.Sprintf("%x/%d/%d", i.fingerprint, position, len(run.Steps))
		added, err := store.Import(ctx, run.Run, recorder.Label{Owner: owner, Name: run.Name}, key)
		if err != nil {
			return err
		}
		if !added {
			i.AlreadyStored++
		}
	}
	return nil
}

// Paced passes progress on at most once in each interval, so a short import says nothing.
func Paced(interval time.Duration, progress Progress) Progress {
	last := time.Now()
	return func(doing string, done, of int) {
		if time.Since(last) >= interval && of > 1 {
			last = time.Now()
			progress(doing, done, of)
		}
	}
}
