package provider

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"time"

	"roundtrip/internal/sim/wire"
)

const (
	// A model may think for long, and meanwhile its provider sends nothing, or only pings.
	patienceForReply = 10 * time.Minute
	// Once a reply has begun, a connection without even pings is dead.
	patienceForBytes = 2 * time.Minute
)

// silence is why a request was given up.
type silence struct {
	length time.Duration
	pinged bool
}

func (s silence) Error() string {
	if s.pinged {
		return fmt.Sprint("only pings arrived for ", s.length)
	}
	return fmt.Sprint("nothing arrived for ", s.length)
}

// watch cancels a request whose reply does not come, or stops coming.
type watch struct {
	forReply, forBytes time.Duration
	cancel             context.CancelCauseFunc

	timer *time.Timer
	begun bool
	grew  time.Time // when the reply last did
	idle  int       // lines since then
	line  []byte    // the start of the line that is arriving
}

func startWatch(patience time.Duration, cancel context.CancelCauseFunc) *watch {
	w := &watch{forReply: cmp.Or(patience, patienceForReply), forBytes: cmp.Or(patience, patienceForBytes), cancel: cancel, grew: time.Now()}
	w.giveUpIn(w.forReply, silence{length: w.forReply})
	return w
}

func (w *watch) giveUpIn(wait time.Duration, why silence) {
	w.stop()
	w.timer = time.AfterFunc(wait, func() { w.cancel(why) })
}

func (w *watch) stop() {
	if w.timer != nil {
		w.timer.Stop()
	}
}

func (w *watch) heard(chunk []byte) {
	grows := w.holdsReply(chunk)
	if grows {
		w.begun, w.grew, w.idle = true, time.Now(), 0
	}
	if left := w.forReply - time.Since(w.grew); grows || (w.begun && w.forBytes < left) {
		w.giveUpIn(w.forBytes, silence{length: w.forBytes})
	} else {
		w.giveUpIn(left, silence{length: w.forReply, pinged: w.idle > 2}) // one or two may be the frame of a real event
	}
}

// holdsReply judges a line once it is whole, or too long for a ping.
func (w *watch) holdsReply(chunk []byte) (holds bool) {
	for piece := range bytes.Lines(chunk) {
		w.line = append(w.line, piece[:min(len(piece), wire.LongestPing-len(w.line))]...)
		whole := bytes.HasSuffix(piece, []byte("\n"))
		if judged := whole || len(w.line) == wire.LongestPing; judged && wire.KeepsAlive(string(w.line)) {
			w.idle++
		} else if judged {
			holds = true
		}
		if whole {
			w.line = w.line[:0]
		}
	}
	return holds
}
