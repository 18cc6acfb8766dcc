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
	place                string        // in the file
	asked                *wire.Request // where the file has the messages, but not the bytes of a dialect

	response wire.Response
	reply    *wire.Reply // where the file has the message, but not the bytes
	failure  error

	// lastResults gives what is known of the reply's calls if no later request tells.
	lastResults func(run *sim.Run) []sim.Step
}

// rebuiltExchange spells its request as Chat.
func rebuiltExchange(asked wire.Request, reply *wire.Reply) exchange {
	return exchange{dialect: chat, body: asChat(asked), asked: &asked, reply: reply}
}

// thread is a run that later exchanges may join.
type thread struct {
	run    *sim.Run
	last   exchange
	asked  int // the step of its latest request
	strays []stray
	sent   []string // the gist of its latest request
	reply  []string // and of the reply to that; nil if there was none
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
		if e.asked != nil {
			completeResults(request, wire.Message{Parts: partsOf(e.asked.Messages)}.Of(wire.ResultPart))
		}
		sent := gist(partsOf(request.Messages))
		joined := threadFor(threads[max(0, len(threads)-lookBack):], e, request, sent)
		if joined == nil {
			run.Scenario, run.Setup.Model = scenarioOf(request), cmp.Or(e.model, request.Model)
			joined = &thread{run: run}
			threads = append(threads, joined)
		}
		joined.extend(e, request, sent, r.keys)
		exchanges[i] = exchange{} // the run has what it needs of it
	}
	for _, t := range threads {
		if t.last.lastResults != nil {
			add(t.run, t.last.lastResults(t.run)...)
		}
		r.placeStrays(t.run, t.strays)
		r.keep(t.run, source, nameOf(t.run))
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
	call := t.run.OpenCall()
	return call != nil && len(call.ID) >= uniqueID && slices.ContainsFunc(news, func(part wire.Part) bool { return part.CallID == call.ID })
}

// leadsTo reports whether a request repeats the thread so far, with some of its reply, or tries an unanswered request again.
func (t *thread) leadsTo(sent []string) bool {
	if len(sent) < len(t.sent) || !slices.Equal(sent[:len(t.sent)], t.sent) {
		return false
	}
	rest := sent[len(t.sent):]
	return t.reply == nil || slices.ContainsFunc(t.reply, func(part string) bool { return slices.Contains(rest, part) })
}

// latestTurn is the run from its latest request on. Reading a request against that does not cost more as the run grows.
func (t *thread) latestTurn() *sim.Run {
	turn := &sim.Run{Setup: t.run.Setup}
	if t.asked > 0 {
		add(turn, sim.Step{Kind: sim.SchemaSent, Diff: &sim.Diff{Text: t.last.body}})
		add(turn, t.run.Steps[t.asked:]...)
	}
	return turn
}

func (t *thread) extend(e exchange, request wire.Request, sent []string, found keys) {
	steps, strays := requestSteps(t.latestTurn(), e.body, request)
	for _, result := range strays {
		t.strays = append(t.strays, stray{result.Part, len(t.run.Steps)})
	}
	steps[len(steps)-1].Rebuilt = e.asked != nil
	add(t.run, steps...)
	t.asked = len(t.run.Steps)
	switch t.last, t.sent, t.reply = e, sent, nil; {
	case e.reply != nil:
		steps = t.run.OutsideReply(*e.reply)
	case e.failure != nil || e.response.Body != "":
		steps = maskJoined(Reply(t.run, e.response, e.failure), found)
	default:
		return
	}
	if add(t.run, steps...); steps[0].Reply != nil {
		t.reply = gist(steps[0].Reply.Parts)
	}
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
			gists = append(gists, gistOfCall(*part.Call))
		case part.Kind == wire.ResultPart, part.Kind == wire.TextPart && text != "":
			gists = append(gists, string(part.Kind)+" "+text)
		}
	}
	return gists
}

func gistOfCall(call wire.Call) string {
	var arguments any = call.Arguments
	_ = json.Unmarshal([]byte(call.Arguments), &arguments) // broken ones stay text
	return "call " + call.Name + string(jsontext.Encode(arguments))
}
