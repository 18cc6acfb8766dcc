package sim

import (
	"bytes"
	"regexp"
)

// RecordingFormat is a run's JSON with each request as its change to the one before, so that its size grows only as the run does.
const RecordingFormat = "roundtrip.recording/1"

// Recording writes the run in that format.
func (r *Run) Recording(name string) []byte {
	var out bytes.Buffer
	_ = r.write(&out, RecordingFormat, name, func(step Step) Step { return step }) // a buffer takes everything
	return out.Bytes()
}

// ReadRecording reads a run in either format. It may still be under way.
func ReadRecording(text string) (*Run, error) { return read(text, Format, RecordingFormat) }

// fits reports whether the change, applied to a request of some size, gives a request.
func (d *Diff) fits(size int) bool {
	return d.Head >= 0 && d.Tail >= 0 && d.Head <= size && d.Tail <= size-d.Head && d.Size() > 0
}

var stringOrOther = regexp.MustCompile(`(?s)"(?:[^"\\]|\\.)*"|[^"]+|".*`)

// ChangeRequests passes every request through change, and gives the new requests by their steps' numbers.
// change gets one JSON string at a time, with its quotes, or the text between two strings.
// It is not asked again about the start that a request shares with the one before.
func (r *Run) ChangeRequests(change func(piece string) string) map[int]*Diff {
	type place struct{ old, changed int }
	pieceEnds, diffs := []place{{}}, map[int]*Diff{}
	var changed []byte
	for step, body := range r.requests() {
		// A piece that ends just where the request starts to differ may now be longer.
		for len(pieceEnds) > 1 && pieceEnds[len(pieceEnds)-1].old >= step.Diff.Head {
			pieceEnds = pieceEnds[:len(pieceEnds)-1]
		}
		from := pieceEnds[len(pieceEnds)-1]
		before, at := string(changed[from.changed:]), from.old
		changed = changed[:from.changed]
		for _, piece := range stringOrOther.FindAll(body[at:], -1) {
			at, changed = at+len(piece), append(changed, change(string(piece))...)
			pieceEnds = append(pieceEnds, place{at, len(changed)})
		}
		diffs[step.Seq] = diff(before, string(changed[from.changed:]))
		diffs[step.Seq].Head += from.changed
	}
	return diffs
}
