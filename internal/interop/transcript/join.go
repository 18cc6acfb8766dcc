package transcript

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// exchange is one request in a capture or a trace, and what came of it.
type exchange struct {
	dialect, model, body string
	place                string // in the file
	rebuilt              bool

	response wire.Response
	reply    *wire.Reply // where the file has the message, but not the bytes
	failure  error

	// lateResults gives what is known of the reply's calls if no later request tells.
	lateResults func(run *sim.Run) []sim.Step
}

// thread is a run that later exchanges may join.
type thread struct {
	run   *sim.Run
	last  exchange
	sent  []string // the gist of its latest request
	reply []string // and of the reply to that; nil if there was none
}

// An id this long was drawn at random, and so names one call in the whole file.
const uniqueID = 12

// readExchanges joins exchanges into runs by their history, since conversations may interleave.
func (r *reader) readExchanges(ctx context.Context, exchanges []exchange, source string) error {
	var threads []*thread
	for i, e := range exchanges {
		if err := r.tell(ctx, "Joining requests", i, len(exchanges)); err != nil {
			return err
		}
		run := &sim.Run{Setup: sim.Setup{Dialect: e.dialect}}
		request, err := decodeRequest(run, e.body)
		if err != nil {
			r.warn("%s was left out: %v.", cmp.Or(e.place, "A request"), err)
			continue
		}
		sent := gist(partsOf(request.Messages))
		joined := threadFor(threads[max(0, len(threads)-lookBack):], e, request, sent)
		if joined == nil {
			run.Scenario, run.Setup.Model = scenarioOf(request), cmp.Or(e.model, request.Model)
			joined = &thread{run: run}
			threads = append(threads, joined)
		}
		if err := joined.extend(e, sent, r.keys); err != nil {
			return err
		}
	}
	for _, t := range threads {
		if t.last.lateResults != nil {
			add(t.run, t.last.lateResults(t.run)...)
		}
		r.keep(t.run, source)
	}
	return nil
}

// threadFor prefers the evidence that is hardest to share by chance: a response's id, a call's id, then the words.
func threadFor(threads []*thread, e exchange, request wire.Request, sent []string) *thread {
	previous, news := "", sinceLastReply(request)
	if chained(e.body) {
		previous = string(jsontext.Encode(wire.PreviousID(e.body)))
	}
	tests := []func(*thread) bool{
		func(t *thread) bool {
			return previous != "" && (t.answeredWith(previous) || t.reply == nil && t.last.body == e.body)
		},
		func(t *thread) bool { return t.awaits(news) },
		func(t *thread) bool { return previous == "" && t.leadsTo(sent) },
	}
	for _, test := range tests {
		for _, t := range slices.Backward(threads) {
			if t.last.dialect == e.dialect && test(t) {
				return t
			}
		}
	}
	return nil
}

func (t *thread) answeredWith(quotedID string) bool {
	body := t.last.response.Body
	return strings.Contains(body, `"id":`+quotedID) || strings.Contains(body, `"id": `+quotedID)
}

func (t *thread) awaits(news []wire.Part) bool {
	return slices.ContainsFunc(news, func(part wire.Part) bool {
		call := t.run.OpenCall()
		return len(part.CallID) >= uniqueID && call != nil && call.ID == part.CallID
	})
}

// leadsTo reports whether a request repeats the thread so far, with some of its reply, or tries an unanswered request again.
func (t *thread) leadsTo(sent []string) bool {
	if len(sent) < len(t.sent) || !slices.Equal(sent[:len(t.sent)], t.sent) {
		return false
	}
	rest := sent[len(t.sent):]
	return t.reply == nil || slices.ContainsFunc(t.reply, func(part string) bool { return slices.Contains(rest, part) })
}

func (t *thread) extend(e exchange, sent []string, found keys) error {
	steps, err := Request(t.run, e.body)
	if err != nil {
		return err
	}
	steps[len(steps)-1].Rebuilt = e.rebuilt
	add(t.run, steps...)
	switch t.last, t.sent, t.reply = e, sent, nil; {
	case e.reply != nil:
		steps = t.run.OutsideReply(*e.reply)
	case e.failure != nil || e.response.Body != "":
		steps = maskJoined(Reply(t.run, e.response, e.failure), found)
	default:
		return nil
	}
	if add(t.run, steps...); steps[0].Reply != nil {
		t.reply = gist(steps[0].Reply.Parts)
	}
	return nil
}

// maskJoined hides a key that a stream had cut into pieces. The pieces cannot be masked, so the stream's bytes go.
func maskJoined(steps []sim.Step, found keys) []sim.Step {
	text := string(jsontext.Encode(steps))
	masked := found.mask(text)
	if masked == text {
		return steps
	}
	var safe []sim.Step
	if json.Unmarshal([]byte(masked), &safe) != nil {
		return []sim.Step{
			{Kind: sim.Stop, Reason: sim.LogEnded, Text: "The reply held a likely key that could not be masked, so it was left out."},
		}
	}
	safe[0].Response = ""
	return safe
}

// gist spells parts without what loggers drop or respell: ids, thinking, spaces and the order of keys.
func gist(parts []wire.Part) []string {
	var gists []string
	for _, part := range parts {
		switch text := strings.TrimSpace(part.Text); {
		case part.Call != nil && !part.Call.Server:
			var arguments any = part.Call.Arguments
			_ = json.Unmarshal([]byte(part.Call.Arguments), &arguments) // broken ones stay text
			gists = append(gists, "call "+part.Call.Name+string(jsontext.Encode(arguments)))
		case part.Kind == wire.ResultPart, part.Kind == wire.TextPart && text != "":
			gists = append(gists, string(part.Kind)+" "+text)
		}
	}
	return gists
}
