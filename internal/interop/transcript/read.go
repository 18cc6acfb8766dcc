package transcript

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

// MaxBytes is the size of the largest file that is read.
const MaxBytes = 64 << 20

const (
	maxWarnings = 10
	// A request is compared with this many earlier conversations, and a span with this many earlier turns.
	lookBack = 1000
)

// ErrTooLarge is for callers too, who can often tell before they have read anything.
var ErrTooLarge = errors.New("it is larger than 64 MB, the most that can be imported; split it, or keep only the conversations you need")

// Import is what a file held.
type Import struct {
	Runs     []NamedRun
	Masked   int // how many different likely keys were hidden
	Warnings []string

	AlreadyStored int               // how many of the runs Store found from an earlier import
	fingerprint   [sha256.Size]byte // of the file's text
}

// NamedRun is a run that has yet to be stored.
type NamedRun struct {
	*sim.Run
	Name string
}

// Progress hears how far some part of the work has come.
type Progress func(doing string, done, of int)

// reader holds what the formats share while one file is read.
type reader struct {
	Import
	progress Progress
	keys     keys
	leftOut  leftOut
	untold   int // warnings past the first few
	unpacked int // bytes that came out of compressed bodies
}

// Read finds a file's format and makes a run of each conversation in it. Progress may be nil.
func Read(ctx context.Context, data []byte, progress Progress) (*Import, error) {
	r := &reader{progress: progress, keys: keys{}, leftOut: leftOut{}}
	text, err := textOf(data)
	if err != nil {
		return nil, err
	}
	r.fingerprint = sha256.Sum256(bytes.TrimSpace(text))
	documents, err := r.split(ctx, text)
	if err == nil {
		documents, err = r.shallow(documents)
	}
	if err != nil {
		return nil, err
	}
	if err := r.readDocuments(ctx, documents); err != nil {
		return nil, err
	}
	if r.untold > 0 {
		r.Warnings = append(r.Warnings, "And "+words.Count(r.untold, "more warning")+".")
	}
	if len(r.leftOut) > 0 {
		r.Warnings = append(r.Warnings, r.leftOut.String())
	}
	if len(r.Runs) == 0 {
		return nil, errors.New(strings.Join(append([]string{"it holds no conversation."}, r.Warnings...), " "))
	}
	r.Masked = len(r.keys)
	return &r.Import, nil
}

// readDocuments tries the formats that spread one conversation over many lines, and then takes each document alone.
func (r *reader) readDocuments(ctx context.Context, documents []document) error {
	if slices.ContainsFunc(documents, func(d document) bool { return isOwnRun(d.fields) }) {
		return r.readEach(ctx, documents)
	}
	if err := r.keys.maskAll(ctx, documents); err != nil {
		return err
	}
	if len(documents) == 1 && isList(documents[0].raw) && !isMessageList(documents[0].raw) {
		var err error
		if documents, err = itemsOf(documents[0].raw, "item"); err != nil {
			return err
		}
	}
	for _, format := range logFormats() {
		if claimed, err := format.claims(ctx, documents); err != nil {
			return err
		} else if claimed {
			return format.read(r, ctx, documents, format.source)
		}
	}
	if slices.ContainsFunc(documents, func(d document) bool { return isMessage(d.fields) }) {
		return r.readMessages(ctx, document{}, documents, "a message list")
	}
	return r.readEach(ctx, documents)
}

// readEach lets a bad document cost only itself, unless there is no good one.
func (r *reader) readEach(ctx context.Context, documents []document) error {
	var first error
	whole := *r
	if len(documents) > 1 {
		r.progress = nil // the count of conversations says more than that of each one's messages
	}
	for i, d := range documents {
		if err := whole.tell(ctx, "Reading conversations", i, len(documents)); err != nil {
			return err
		}
		place := d.place
		documents[i] = document{} // so that a large file's text can be freed while its run is made
		if err := r.readOne(ctx, d, len(documents) > 1); err != nil {
			first = cmp.Or(first, err)
			r.warn("%s was left out: %v.", words.Capital(place), err)
		}
	}
	if len(r.Runs) == 0 {
		return first
	}
	return ctx.Err()
}

func (r *reader) readOne(ctx context.Context, d document, oneOfMany bool) error {
	if isOwnRun(d.fields) {
		return r.readOwnRun(d)
	}
	if !d.masked {
		one := []document{d}
		if err := r.keys.maskAll(ctx, one); err != nil {
			return err
		}
		d = one[0]
	}
	if log := d.fields.object("log"); log.has("entries") {
		return r.readHAR(ctx, log.list("entries"))
	}
	list := messagesOf(d)
	if !isMessageList(list) {
		return errUnknown("it is JSON, but holds no messages in a shape that is known here")
	}
	messages, err := itemsOf(list, "message")
	switch {
	case err != nil:
		return err
	case d.fields.has("model") || d.fields.has("contents") && !oneOfMany:
		return r.readMessages(ctx, d, messages, requestBody)
	case oneOfMany && d.fields != nil:
		return r.readMessages(ctx, d, messages, "fine-tuning JSONL")
	default:
		return r.readMessages(ctx, d, messages, "a message list")
	}
}

func (r *reader) warn(format string, arguments ...any) {
	if len(r.Warnings) < maxWarnings {
		r.Warnings = append(r.Warnings, fmt.Sprintf(format, arguments...))
	} else {
		r.untold++
	}
}

// tell reports progress, and ends the work if nobody waits for it any longer.
func (r *reader) tell(ctx context.Context, doing string, done, of int) error {
	if r.progress != nil {
		r.progress(doing, done, of)
	}
	return ctx.Err()
}

// keep closes a run that its file leaves open, since no more of it will come.
func (r *reader) keep(run *sim.Run, source, name string) {
	if len(run.Steps) == 0 {
		return
	}
	if !run.Status().Ended() {
		add(run, sim.Step{Kind: sim.Stop, Reason: sim.LogEnded, Text: whatIsMissing(run)})
	}
	run.Setup.Outside, run.Setup.Imported, run.Setup.Model = true, source, words.Line(run.Setup.Model, 100)
	r.Runs = append(r.Runs, NamedRun{run, name})
}

// Programs wrap the user's words in tags, which make a poor name.
var tag = regexp.MustCompile(`</?[a-z]+[-_][a-z_-]+>`)

func nameOf(run *sim.Run) string { return nameFrom(run.Scenario.Task) }

func nameFrom(task string) string {
	return cmp.Or(words.Line(tag.ReplaceAllString(words.Clip(task, 2000), " "), 80), "An imported run")
}

func whatIsMissing(run *sim.Run) string {
	switch call := run.OpenCall(); {
	case run.Last().Kind == sim.SchemaSent:
		return "The file holds no reply to this request."
	case call != nil:
		return "The file holds no result for the call of " + words.Clip(call.Name, 64) +
			" or for any after it, so what came of that is not known."
	default:
		return "The file holds no further reply, so what the model made of this is not known."
	}
}

// add numbers steps and appends them to a run that is not stored yet.
func add(run *sim.Run, steps ...sim.Step) {
	for _, step := range steps {
		step.Seq = len(run.Steps) + 1
		run.Steps = append(run.Steps, step)
	}
}
