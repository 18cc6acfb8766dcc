package editor

import (
	"context"
	"encoding/json"
	"slices"
	"strconv"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/sim"
	"roundtrip/internal/stage"
)

// teachAt starts a caption at a step, or a prediction just before it. Where there is one already, it only points there.
func (e *Editor) teachAt(ctx context.Context, edit Edit, whole json.RawMessage) ([]string, error) {
	run := e.runOf(ctx, SlugOfFile(edit.File))
	seq, _ := strconv.Atoi(edit.Value)
	if seq < 1 || seq > len(run.Steps) {
		return nil, refuse.Invalid("pick a step that comes before the run ends or waits for the student")
	}
	list, key, at, item := "captions", "at", seq, captionAt(run, seq)
	if edit.Do == "predict" {
		if list, key, at = "predictions", "after", predictionPlace(run, seq); at == 0 {
			return nil, refuse.Invalid("nothing comes before the first step; pick a later one")
		}
		item = e.filled(string(predictionOf(run, seq)), whole)
	}
	items := jsontext.Items(jsontext.At(whole, list))
	place := slices.IndexFunc(items, func(other json.RawMessage) bool { return stepFor(run, jsontext.At(other, key)) == at })
	if place < 0 {
		place = len(slices.DeleteFunc(slices.Clone(items), func(other json.RawMessage) bool { return stepFor(run, jsontext.At(other, key)) > at }))
		write(e.Files, edit.File, jsontext.With(whole, list, jsontext.Encode(slices.Insert(items, place, item))))
	}
	return []string{list, strconv.Itoa(place)}, nil
}

func object(pairs ...any) (value json.RawMessage) {
	for pair := range slices.Chunk(pairs, 2) {
		value = jsontext.With(value, pair[0].(string), jsontext.Encode(pair[1]))
	}
	return value
}

// captionAt starts from the words that the stage would show anyway.
func captionAt(run *sim.Run, seq int) json.RawMessage {
	text := "What happens here."
	if builder, err := stage.NewBuilder(run, nil, stage.WindowStart(run, seq)); err == nil {
		for frame := range builder.Through(seq) {
			text = frame.Caption.Text
		}
	}
	return object("at", MatchFor(run, run.Steps[seq-1]), "text", asText(text))
}

// predictionPlace is the step before, leaving out the remarks and retries that "next" passes over.
func predictionPlace(run *sim.Run, seq int) int {
	for seq--; seq > 1 && (run.Steps[seq-1].Kind == sim.Said || run.Steps[seq-1].Kind == sim.Retry); {
		seq--
	}
	return seq
}

// move is something that may come next, with feedback for when it does and for when it does not.
type move struct {
	kind          sim.Kind
	failed        *bool
	text, yes, no string
}

func moves() []move {
	yes, no := new(true), new(false)
	return []move{
		{sim.Execution, nil, "The tool's code runs.", "The call has passed both gates, so now the harness runs it.", "Code runs only once a call has been written, checked and allowed, and then only on the harness's side."},
		{sim.CallEmitted, nil, "The model writes a call.", "Writing is all that it can do. The harness must act on it.", "Not here. A model writes only in reply to a request, and need not call anything."},
		{sim.Answer, nil, "The model answers.", "It replies without a call, which ends the loop.", "Not yet. A model can answer only in reply to a request, once it has what it needs."},
		{sim.Validation, no, "The call passes its check.", "It names a tool on the list, and fits the schema.", "That is not what the validator finds here."},
		{sim.Validation, yes, "The call fails its check.", "It does not fit, so nothing runs.", "The validator has nothing against this call."},
		{sim.Decision, no, "The call is allowed.", "Nothing in the policy forbids it.", "Valid does not mean allowed."},
		{sim.Decision, yes, "The call is refused.", "The harness has the last word, whatever the model wants.", "Nothing refuses it here."},
		{sim.Asked, nil, "A person is asked.", "The policy for this tool is to ask.", "The policy does not ask anyone here."},
		{sim.Result, nil, "The harness files a result.", "Every call gets one, under its id.", "It is not time for a result."},
		{sim.SchemaSent, nil, "The model gets a request.", "It learns nothing in any other way.", "The harness has something else to do first."},
	}
}

// predictionOf asks what comes next, with the truth between two likely mistakes.
func predictionOf(run *sim.Run, seq int) json.RawMessage {
	step, all := run.Steps[seq-1], moves()
	for ; seq < len(run.Steps) && (step.Kind == sim.Said || step.Kind == sim.Retry); seq++ {
		step = run.Steps[seq]
	}
	truth := slices.IndexFunc(all, func(m move) bool { return m.kind == step.Kind && (m.failed == nil || *m.failed == step.Failed()) })
	if truth < 0 {
		truth, all = len(all), append(all, move{kind: step.Kind, text: "Neither of these.", yes: "Step on to see what does."})
	}
	rivals := map[int][]int{0: {8, 2}, 1: {0, 2}, 2: {0, 1}, 3: {0, 4}, 4: {0, 3}, 5: {6, 7}, 6: {5, 7}, 7: {5, 6}, 8: {2, 9}, 9: {2, 0}}[truth]
	if rivals == nil {
		rivals = []int{0, 1}
	}
	var options []json.RawMessage
	for _, i := range slices.Insert(rivals, map[bool]int{true: 2, false: seq % 3}[truth == 10], truth) {
		next := object("kind", all[i].kind)
		if all[i].failed != nil {
			next = jsontext.With(next, "failed", jsontext.Encode(all[i].failed))
		}
		options = append(options, object("text", all[i].text, "true_if", object("next", next), "why", map[bool]string{true: all[i].yes, false: all[i].no}[i == truth]))
	}
	return object("id", "p-{{id}}", "after", MatchFor(run, run.Steps[predictionPlace(run, seq)-1]), "ask", "What happens next?", "options", options)
}
