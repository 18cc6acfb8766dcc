package transcript

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// turn is what the program added to the conversation, and the model's reply to that.
type turn struct {
	added   []byte      // the text that is new in its request, with the previous reply
	news    []wire.Part // what the program's own say
	reply   wire.Reply
	replied bool
}

// rebuild makes a run in which each of the model's messages follows a request that holds all before it.
func (r *reader) rebuild(ctx context.Context, c conversation) error {
	if c.messages == nil {
		return nil
	}
	run := &sim.Run{Setup: sim.Setup{Dialect: c.dialect, Model: c.model}}
	turns, err := r.turnsOf(ctx, run, c)
	if err != nil {
		return err
	}
	first := c.head() + string(turns[0].added) + "]}"
	opener, err := decodeRequest(run, first)
	if err != nil {
		return err
	}
	run.Scenario = scenarioOf(opener)
	run.Scenario.Task = cmp.Or(wordsIn(turns[0].news), run.Scenario.Task)
	add(run, sim.Step{Kind: sim.Task, Text: run.Scenario.Task})
	r.placeStrays(run, c.play(run, turns, &sim.Diff{Text: first}))
	name := nameFrom(cmp.Or(c.title, run.Scenario.Task))
	if c.abandoned {
		name += " (abandoned branch)"
	}
	r.keep(run, c.source, name)
	return nil
}

// play adds the steps of each turn.
func (c conversation) play(run *sim.Run, turns []turn, sent *sim.Diff) []stray {
	_, strays := userSteps(run, turns[0].news)
	run.Steps = slices.Grow(run.Steps, stepsIn(turns))
	for i, turn := range turns {
		if i > 0 {
			sent = extended(sent, turn.added)
			turns[i].added, turns[i].news = nil, nil // a long conversation is not to be held twice
			steps, unpaired := userSteps(run, c.readResults(run, turn.news))
			add(run, steps...)
			strays = append(strays, unpaired...)
		}
		switch {
		case turn.replied:
			add(run, sim.Step{Kind: sim.SchemaSent, Diff: sent, Rebuilt: true})
			add(run, c.replySteps(run, turn.reply)...)
		case c.exact != nil && turn.news != nil:
			add(run, run.RequestStep(string(c.exact)))
		}
	}
	return strays
}

// stepsIn is a close guess. Steps are large, and a list that grows by itself would hold them all twice for a moment.
func stepsIn(turns []turn) (count int) {
	for _, turn := range turns {
		count += len(turn.news) + 1 + len(turn.reply.Parts)
	}
	return count + 1
}

// turnsOf gives at least one turn. Messages of the model's that follow each other are one reply.
func (r *reader) turnsOf(ctx context.Context, run *sim.Run, c conversation) ([]turn, error) {
	turns := []turn{{}}
	var since []byte
	for i, m := range c.messages {
		if err := r.tell(ctx, "Reading messages", i, len(c.messages)); err != nil {
			return nil, err
		}
		text := jsontext.Encode(m.raw) // without the file's indentation, which is not the model's
		m.raw = text
		decoded, err := m.read(run)
		if err != nil {
			return nil, fmt.Errorf("message %d cannot be read, as %w", i+1, err)
		}
		if m.said == nil {
			c.leftOut.noteOpaque(partsOf(decoded.Messages))
		}
		if c.messages[i].raw = nil; i > 0 {
			text = append([]byte(","), text...)
		}
		fromModel, last := len(decoded.Messages) > 0 && decoded.Messages[0].Role == wire.Assistant, &turns[len(turns)-1]
		if decoded.System != "" && turns[0].replied {
			c.leftOut["a system message after the first reply, which only the requests hold"]++
		}
		if !fromModel && last.replied {
			turns, since = append(turns, turn{added: since}), nil
			last = &turns[len(turns)-1]
		}
		if !fromModel {
			last.added, last.news = append(last.added, text...), append(last.news, partsOf(decoded.Messages)...)
			continue
		}
		last.reply.Role, last.reply.Finish, last.reply.Usage = wire.Assistant, cmp.Or(m.finish, wire.Finished), cmp.Or(m.usage, last.reply.Usage)
		last.reply.Parts, last.replied, since = append(last.reply.Parts, partsOf(decoded.Messages)...), true, append(since, text...)
	}
	return turns, nil
}

func (m message) read(run *sim.Run) (wire.Request, error) {
	if m.said != nil {
		return wire.Request{Messages: []wire.Message{*m.said}}, nil
	}
	return decodeRequest(run, `{"`+listName(run.Setup.Dialect)+`":[`+string(m.raw)+"]}")
}

// head is a request up to its first message. With the messages last, each request is the one before with a longer end.
func (c conversation) head() string {
	settings := c.settings
	if c.model != "" && c.dialect != gemini {
		settings = jsontext.With(settings, "model", jsontext.Encode(c.model))
	}
	return strings.TrimSuffix(string(jsontext.Encode(jsontext.With(settings, listName(c.dialect), []byte("[]")))), "]}")
}

// extended is the next request as a difference, so that no request but the first is ever spelled out.
func extended(before *sim.Diff, added []byte) *sim.Diff {
	const closing = len("]}")
	return &sim.Diff{Head: before.Size() - closing, Text: string(added), Tail: closing}
}
