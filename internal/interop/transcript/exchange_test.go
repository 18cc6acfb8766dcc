package transcript_test

import (
	"bytes"
	"errors"
	"testing"

	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func text(words string) wire.Part { return wire.Part{Kind: wire.TextPart, Text: words} }

func call(id, name, arguments string) wire.Part {
	return wire.Part{Kind: wire.CallPart, Call: &wire.Call{ID: id, Name: name, Arguments: arguments}}
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestAnotherProgramsLoopBecomesSteps(t *testing.T) {
	for _, dialect := range wire.Dialects() {
		t.Run(dialect.Name(), func(t *testing.T) {
			request := wire.Request{Model: "m", Tools: []wire.Tool{{Name: "stock", Schema: []byte(`{"type":"object"}`)}}}
			request.Add(wire.User, text("Tea or oil?"))
			run, err := transcript.Begin(sim.ScriptedSetup(dialect), dialect.EncodeRequest(request))
			must(t, err)
			exchange := func(parts ...wire.Part) {
				reply := wire.Reply{Message: wire.Message{Role: wire.Assistant, Parts: parts}}
				steps, err := transcript.Request(run, dialect.EncodeRequest(request))
				must(t, errors.Join(err, run.Append(t.Context(), nil, steps...)))
				must(t, run.Append(t.Context(), nil, transcript.Reply(run, wire.EncodeResponse(dialect, request, reply), nil)...))
				request.Messages = append(request.Messages, reply.Message)
			}
			exchange(text("Looking."), call("a", "stock", `{"item":"tea"}`), call("b", "stock", `{"item":"oil"}`))
			must(t, run.Append(t.Context(), nil, transcript.Reject(run, "{}", `{"error":"no"}`, "A call was left unanswered.")...))
			request.Add(wire.User, wire.Part{Kind: wire.ResultPart, CallID: "b", Tool: "stock", Text: "none"})
			request.Add(wire.User, wire.Part{Kind: wire.ResultPart, CallID: "a", Tool: "stock", Text: "plenty"})
			steps, err := transcript.Request(run, dialect.EncodeRequest(request))
			must(t, errors.Join(err, run.Append(t.Context(), nil, steps...)))
			must(t, run.Append(t.Context(), nil, transcript.Reply(run, wire.Response{}, errors.New("overloaded"))...))
			exchange(text("Tea."))
			request.System = "Be brief."
			request.Add(wire.User, text("Sure?"))
			exchange(text("Yes."))

			const want = "task schema_sent said call_emitted call_emitted stop result result schema_sent stop schema_sent answer task " +
				"schema_sent answer"
			if got := testkit.Kinds(run.Steps); got != want {
				t.Fatalf("got %s", got)
			}
			if first := run.Steps[6]; first.CallID != "b" || *first.Content != "none" {
				t.Errorf("results were not paired by id: %+v", first)
			}
			if run.Steps[10].Rewritten || !run.Steps[13].Rewritten {
				t.Error("only the request with a new system prompt is rewritten")
			}
			var saved bytes.Buffer
			must(t, run.WriteJSON(&saved, ""))
			_, err = sim.ReadJSON(saved.String())
			must(t, err)
			if ending := run.Through(5).Ending(sim.Cancellation()); len(ending) != 1 {
				t.Errorf("results were made up: %s", testkit.Kinds(ending))
			}
		})
	}
}
