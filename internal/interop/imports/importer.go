package imports

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"time"

	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/throttle"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
)

// Reading a file takes many times its size in memory, so files take turns. Small ones do not wait behind a large one.
const (
	smallBytes   = 2_000_000
	smallAtOnce  = 4
	largeAtOnce  = 1
	largeWaiting = 8
	mostRuns     = 1000
)

// Go lets garbage grow as large as the data in use, which doubles the memory that a large import needs.
// While one runs, garbage may grow by only this percentage.
const largeGCPercent = 25

// Importer takes visitors' files, which cost more memory and disk than anything else that they may do.
type Importer struct {
	runs         *recorder.Recorder
	small, large places
	queue        places // for a large one
	megabytes    *throttle.Throttle
}

// New makes the one importer of a server.
func New(runs *recorder.Recorder) *Importer {
	return &Importer{
		runs: runs, small: make(places, smallAtOnce), large: make(places, largeAtOnce), queue: make(places, largeAtOnce+largeWaiting),
		megabytes: &throttle.Throttle{Each: 300, Total: 4000, Window: time.Hour},
	}
}

// places has room for so many at once.
type places chan struct{}

func (p places) await(ctx context.Context) error {
	select {
	case p <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (p places) leave() { <-p }

// Import reads a file and stores its runs. It takes in a small file before it takes a place, so that a slow sender holds none.
// A large file waits unread. The size is what the sender announced, or -1.
func (i *Importer) Import(
	ctx context.Context, owner string, file io.Reader, size int64, progress transcript.Progress,
) (*transcript.Import, error) {
	var data bytes.Buffer
	if size <= smallBytes {
		if _, err := data.ReadFrom(io.LimitReader(file, smallBytes+1)); err != nil {
			return nil, err
		}
	}
	leave, err := i.awaitTurn(ctx, max(int(size), data.Len()))
	if err != nil {
		return nil, err
	}
	defer leave()
	if _, err := data.ReadFrom(file); err != nil {
		return nil, err
	}
	refund, err := i.charge(owner, data.Len())
	if err != nil {
		return nil, err
	}
	found, err := read(ctx, data.Bytes(), progress)
	if err != nil {
		refund()
		return nil, Refusal(err)
	}
	return found, Store(ctx, found, i.runs, owner, progress)
}

func read(ctx context.Context, data []byte, progress transcript.Progress) (*transcript.Import, error) {
	found, err := transcript.Read(ctx, data, progress)
	if err == nil && len(found.Runs) > mostRuns {
		return nil, fmt.Errorf("it holds %s, and the server takes %s from one file; split it, or use the command `roundtrip import --data`",
			words.Count(len(found.Runs), "conversation"), words.Number(mostRuns))
	}
	return found, err
}

// Refusal says that a file cannot be imported, and why.
func Refusal(cause error) error {
	message := "this cannot be imported: " + cause.Error()
	if errors.Is(cause, transcript.ErrTooLarge) {
		return refuse.TooLarge(message)
	}
	return refuse.Invalid(message)
}

func (i *Importer) awaitTurn(ctx context.Context, size int) (leave func(), err error) {
	if size <= smallBytes {
		return i.small.leave, i.small.await(ctx)
	}
	select {
	case i.queue <- struct{}{}:
	default:
		const busy = "files over %s are imported one at a time, and %d are waiting already; try again in a minute"
		return nil, refuse.TooMany(fmt.Sprintf(busy, words.Size(smallBytes), largeWaiting))
	}
	if err := i.large.await(ctx); err != nil {
		i.queue.leave()
		return nil, err
	}
	usual := debug.SetGCPercent(largeGCPercent) // one large file is read at a time, so nothing else sets this meanwhile
	return func() { debug.SetGCPercent(usual); i.large.leave(); i.queue.leave() }, nil
}

// charge counts each megabyte begun, or none if they do not all fit.
func (i *Importer) charge(owner string, size int) (refund func(), _ error) {
	counted := 0
	refund = func() {
		for range counted {
			i.megabytes.Forgive(owner)
		}
	}
	for ; counted <= size>>20; counted++ {
		if wait := i.megabytes.Try(owner, time.Now()); wait > 0 {
			refund()
			return nil, refuse.TooMany(fmt.Sprintf(
				"an hour's imports are limited to %d MB for one person and %s MB for the server, each file counting at least 1 MB; try again in %s",
				i.megabytes.Each, words.Number(i.megabytes.Total), words.Count(int(wait.Minutes())+1, "minute")))
		}
	}
	return refund, nil
}
