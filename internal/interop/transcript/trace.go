package transcript

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// tracedTurn is a model's span, read.
type tracedTurn struct {
	span
	asked      wire.Request
	said       *wire.Reply
	sent, came []string // the gists of those two
}

// readSpans makes an exchange of each model span. A tracer keeps messages and not bytes, so every request is rebuilt, as Chat.
func (r *reader) readSpans(ctx context.Context, spans []span) error {
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var turns []tracedTurn
	tools := toolSpans{}
	for i, s := range spans {
		if err := r.tell(ctx, "Reading spans", i, len(spans)); err != nil {
			return err
		}
		if s.isTool() {
			tools[s.trace] = append(tools[s.trace], s)
		} else if s.isModel() {
			turns = addTurn(turns, tracedTurn{span: s, asked: s.request(), said: s.reply()})
			r.warnIfCut(s, i+1)
		}
	}
	if turns == nil {
		return errors.New("it holds " + words.Count(len(spans), "span") +
			", but none with a model's whole messages; turn on the tracer's capture of message content, and record again")
	}
	exchanges := make([]exchange, len(turns))
	for i, turn := range turns {
		exchanges[i] = exchange{dialect: chat, body: asChat(turn.asked), rebuilt: true, reply: turn.said}
		exchanges[i].lateResults = func(run *sim.Run) []sim.Step { return tools.results(run, turn.span) }
		if turn.failure != "" {
			exchanges[i].failure = errors.New("the span ended in an error: " + words.Line(turn.failure, 500))
		}
	}
	return r.readExchanges(ctx, exchanges, "a trace")
}

// warnIfCut notices messages that a tracer has cut at its limit for one attribute.
func (r *reader) warnIfCut(s span, number int) {
	for _, name := range []string{"gen_ai.input.messages", "gen_ai.output.messages"} {
		if s.attributes.has(name) && !isList(unquoted(s.attributes[name])) {
			r.warn("In span %d by time, %s is not a JSON list, and was left out. The tracer may have cut it short.", number, name)
		}
	}
}

// addTurn counts a turn once when two tracers have recorded it, and keeps the record that has the calls' ids.
func addTurn(turns []tracedTurn, turn tracedTurn) []tracedTurn {
	if turn.asked.Messages == nil && turn.said == nil {
		return turns
	}
	if turn.sent = gist(partsOf(turn.asked.Messages)); turn.said != nil {
		turn.came = gist(turn.said.Parts)
	}
	for i := len(turns) - 1; i >= max(0, len(turns)-lookBack); i-- {
		other := &turns[i]
		sameRequest := slices.Equal(other.sent, turn.sent) || (turn.came != nil && turn.start < other.end)
		if other.trace == turn.trace && turn.start <= other.end && slices.Equal(other.came, turn.came) && sameRequest {
			if turn.hasIDs() && !other.hasIDs() {
				turns[i] = turn
			}
			return turns
		}
	}
	return append(turns, turn)
}

func (t tracedTurn) hasIDs() bool {
	return t.said != nil && slices.ContainsFunc(t.said.ClientCalls(), func(part wire.Part) bool { return part.Call.ID != "" })
}

// toolSpans holds each trace's spans of tools, until a call has claimed them.
type toolSpans map[string][]span

// results answers a run's last calls from the tools' own spans. They are marked as rebuilt, since no request shows what the model was told.
func (t toolSpans) results(run *sim.Run, after span) []sim.Step {
	var steps []sim.Step
	for _, call := range run.Calls() {
		spans := t[after.trace]
		i := slices.IndexFunc(spans, func(s span) bool { return s.callID() == call.ID })
		if i < 0 {
			i = slices.IndexFunc(spans, func(s span) bool {
				return s.callID() == "" && s.start >= after.start && s.mayBeOf(call, run.Calls())
			})
		}
		if i < 0 || call.Result != nil {
			continue
		}
		if output, known := spans[i].toolOutput(); known {
			step := call.Reported(output, spans[i].failure != "")
			step.Rebuilt = true
			steps = append(steps, step)
		}
		t[after.trace] = slices.Delete(spans, i, i+1)
	}
	return steps
}

func (s span) callID() string {
	return s.attributes.text("gen_ai.tool.call.id", "tool_call.id", "tool.id")
}

// mayBeOf goes by the tool's name where that leaves no doubt, and otherwise needs the same arguments.
func (s span) mayBeOf(call *sim.Call, all []*sim.Call) bool {
	name := s.attributes.text("gen_ai.tool.name", "tool.name", "traceloop.entity.name")
	logged := wire.Call{Name: name, Arguments: s.attributes.text("gen_ai.tool.call.arguments", "input.value")}
	alone := !slices.ContainsFunc(all, func(other *sim.Call) bool { return other.Name == name && other.ID != call.ID })
	return name == call.Name && (alone || slices.Equal(gist([]wire.Part{{Call: &logged}}), gist([]wire.Part{{Call: &call.Call}})))
}
