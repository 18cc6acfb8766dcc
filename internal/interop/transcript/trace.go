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

// readTrace makes an exchange of each model span. A tracer keeps messages and not bytes, so every request is rebuilt, as Chat.
func (r *reader) readTrace(ctx context.Context, records []document, source string) error {
	var spans []span
	for _, record := range records {
		if spans = appendSpans(spans, record.fields, spanDepth); record.fields.has("resourceLogs") {
			r.leftOut.note("record", "resourceLogs")
		}
	}
	slices.SortStableFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var turns []tracedTurn
	tools := toolSpans{}
	for i, s := range spans {
		if err := r.tell(ctx, "Reading spans", i, len(spans)); err != nil {
			return err
		}
		if s.isTool() {
			tools.add(s)
		} else if s.isModel() {
			turns = addTurn(turns, tracedTurn{span: s, asked: s.request(r.leftOut), said: s.reply(r.leftOut)})
			r.warnIfCut(s, i+1)
		}
	}
	if turns == nil {
		return errors.New("it holds " + words.Count(len(spans), "span") +
			", but none with a model's whole messages; turn on the tracer's capture of message content, and record again")
	}
	exchanges := make([]exchange, len(turns))
	for i, turn := range turns {
		exchanges[i] = rebuiltExchange(turn.asked, turn.said)
		exchanges[i].lastResults = func(run *sim.Run) []sim.Step { return tools.results(run, turn.span) }
		if turn.failure != "" {
			exchanges[i].failure = errors.New("the span ended in an error: " + words.Line(turn.failure, 500))
		}
	}
	return r.readExchanges(ctx, exchanges, source)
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

// toolSpans holds the spans of tools in the order of time, until a call has claimed them.
type toolSpans map[toolKey][]span

// toolKey has a call's id or, for a span without one, the tool's name.
type toolKey struct{ trace, id, name string }

func (t toolSpans) add(s span) {
	key := toolKey{trace: s.trace, id: s.callID()}
	if key.id == "" {
		key.name = s.attributes.text("gen_ai.tool.name", "tool.name", "traceloop.entity.name")
	}
	t[key] = append(t[key], s)
}

// results answers a run's last calls from the tools' own spans. They are marked as rebuilt, since no request shows what the model was told.
func (t toolSpans) results(run *sim.Run, after span) []sim.Step {
	var steps []sim.Step
	calls, named := run.Calls(), map[string]int{}
	for _, call := range calls {
		named[call.Name]++
	}
	for _, call := range calls {
		s, found := t.take(toolKey{trace: after.trace, id: call.ID}, after, func(span) bool { return true })
		if !found { // the name is enough where it leaves no doubt
			s, found = t.take(toolKey{trace: after.trace, name: call.Name}, after, func(s span) bool {
				return named[call.Name] == 1 || s.hasArgumentsOf(call)
			})
		}
		if output, known := s.toolOutput(); found && known {
			step := call.Reported(output, s.failure != "")
			step.Rebuilt = true
			steps = append(steps, step)
		}
	}
	return steps
}

// take claims the first fitting span that did not start before the model's.
func (t toolSpans) take(key toolKey, after span, fits func(span) bool) (span, bool) {
	spans := t[key]
	start, _ := slices.BinarySearchFunc(spans, after.start, func(s span, at float64) int { return cmp.Compare(s.start, at) })
	for i := start; i < min(len(spans), start+lookBack); i++ {
		if s := spans[i]; s.attributes != nil && fits(s) {
			spans[i].attributes = nil
			return s, true
		}
	}
	return span{}, false
}

func (s span) callID() string {
	return s.attributes.text("gen_ai.tool.call.id", "tool_call.id", "tool.id")
}

func (s span) hasArgumentsOf(call *sim.Call) bool {
	logged := wire.Call{Name: call.Name, Arguments: s.attributes.text("gen_ai.tool.call.arguments", "input.value")}
	return gistOfCall(logged) == gistOfCall(call.Call)
}
