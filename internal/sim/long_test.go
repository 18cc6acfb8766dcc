package sim_test

import (
	"cmp"
	"context"
	"fmt"
	"testing"

	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

const counting = `
task: Count.
limits: {turns: %d}
tools: [{name: add, code: "def run(args): return args['n'] + 1"}]
script:
  - call: {name: add, arguments: {n: 0}}
  - {when: {result_of: add}, call: {name: add, arguments: {n: "{{result}}"}}}
`

// Each request repeats the conversation, so the bytes that cross grow with the square of the turns. Little else should.
func BenchmarkAScriptedRun(b *testing.B) {
	sandbox := testkit.Sandbox(b)
	for _, dialect := range wire.Dialects() {
		for _, turns := range []int{100, 1000} {
			scenario := testkit.Scenario(b, fmt.Sprintf(counting, turns))
			b.Run(fmt.Sprint(dialect.Name(), "/", turns), func(b *testing.B) {
				b.ReportAllocs()
				var run *sim.Run
				for b.Loop() {
					var err error
					run, err = scenario.Play(b.Context(), sandbox, dialect)
					testkit.Must(b, err)
				}
				if run.Turns() != turns {
					b.Fatalf("it ended after %d turns: %s", run.Turns(), run.Last().Text)
				}
				b.ReportMetric(float64(bytesSent(run))/1e6, "MB-sent/op")
			})
		}
	}
}

func bytesSent(run *sim.Run) (bytes int) {
	for _, step := range run.Steps {
		if step.Diff != nil {
			bytes += step.Diff.Size()
		}
	}
	return bytes
}

// wholeReader stands beside a model that remembers, and reads each request from its first byte.
type wholeReader struct {
	t          *testing.T
	remembers  sim.Model
	readsWhole sim.Model
}

func (w wholeReader) Reply(ctx context.Context, request string, sofar func(wire.Response)) (wire.Response, error) {
	got, err := w.remembers.Reply(ctx, request, sofar)
	if want, _ := w.readsWhole.Reply(ctx, request, sofar); got.Body != want.Body {
		w.t.Errorf("got the reply %s, want %s", got.Body, want.Body)
	}
	return got, err
}

func TestWorkingOnWhatIsNewGivesTheSameRequestsAndReplies(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	sandbox, scenarios := testkit.Sandbox(t), []*lesson.Scenario{testkit.Scenario(t, fmt.Sprintf(counting, 9))}
	for _, l := range testkit.BuiltIn(t).Lessons {
		scenarios = append(scenarios, l.Scenarios()...)
	}
	for _, scenario := range scenarios {
		for i, dialect := range wire.Dialects() {
			run := &sim.Run{Scenario: scenario.Scenario, Setup: sim.ScriptedSetup(dialect)}
			if i%2 == 0 {
				run.Setup.Extra = []byte(`{"temperature": 0}`)
			}
			harness, err := lesson.Harness(sandbox, run)
			testkit.Must(t, err)
			harness.Model = wholeReader{t, harness.Model, sim.ScriptedModel{Script: scenario.Script, Dialect: dialect}}
			testkit.Must(t, harness.Loop(t.Context(), run))
			if followUp, err := run.FollowUp("Thanks."); err == nil {
				testkit.Must(t, cmp.Or(run.Append(t.Context(), nil, followUp), harness.Loop(t.Context(), run)))
			}
			for _, step := range run.Steps {
				whole := wire.WithExtra(dialect.EncodeRequest(run.Through(step.Seq-1).Conversation()), run.Setup.Extra)
				if step.Kind == sim.SchemaSent && run.RequestAt(step.Seq) != whole {
					t.Errorf("%s sends\n%s\nwant\n%s", scenario.Ref(), run.RequestAt(step.Seq), whole)
				}
			}
		}
	}
}
