package sim_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

// Its steps: 1 task; 2 request, 3 call, 4 validation, 5 decision, 6 execution, 7 result; the same from 8 to 13; 14 request, 15 answer.
const shopping = `
task: Order two things
system: Be brief.
secrets: {KEY: key-of-the-shop}
world: {services: {shop: {keys: {KEY: ["*"]}}}}
hooks: "def before(call): pass\ndef after(call, result): pass"
tools:
  - name: order
    description: Order one thing.
    input_schema: {type: object, properties: {item: {type: string}}}
    code: "def run(args): return http.post('shop/orders', json=args, token=secret('KEY')).json"
  - {name: spare, returns: unused}
script:
  - call: {name: order, arguments: {item: tea}}
  - call: {name: order, arguments: {item: jam}}
  - {when: {error: true, turn: 3}, say: "Failed. {{result}}"}
  - say: "Last: {{result}}"
`

// countingSandbox counts the tool code that really runs.
type countingSandbox struct {
	sim.Sandbox
	ran *int
}

func (s countingSandbox) Execute(ctx context.Context, job sim.Job) (sim.Outcome, error) {
	if job.Hook == "" {
		*s.ran++
	}
	return s.Sandbox.Execute(ctx, job)
}

// playOn takes a run to its end, with a person who allows the calls at even steps.
func playOn(ctx context.Context, sandbox sim.Sandbox, run *sim.Run) error {
	harness, err := lesson.Harness(sandbox, run)
	for err == nil {
		if err = harness.Loop(ctx, run); err != nil || run.Status() != sim.Waiting {
			break
		}
		steps, refused := harness.Take(ctx, run, run.Last().Seq, ruling(run.Last().Seq%2 == 0))
		err = errors.Join(refused, run.Append(ctx, nil, steps...))
	}
	return err
}

type typed = map[string]string

func TestEachKindOfEdit(t *testing.T) {
	t.Parallel()
	sandbox, original := testkit.Sandbox(t), testkit.Play(t, shopping)
	before := string(jsontext.Encode(original))
	const asBefore = `Last: {"item":"jam","id":2}`
	for _, test := range []struct {
		at                int
		fields            typed
		step              sim.StepEdit
		starts, ran       int
		why, sent, answer string
	}{
		{at: 12, starts: 12, ran: 1, answer: asBefore},
		{at: 12, fields: typed{"task": "Order more"}, starts: 1, ran: 2, why: "The task is where", sent: "Order more", answer: asBefore},
		{
			at: 12, fields: typed{"system": "Be kind."}, starts: 2, ran: 2,
			why: "already in request 1, so the fork starts there, at step 2", sent: "Be kind.", answer: asBefore,
		},
		{at: 2, fields: typed{"system": "Be kind."}, starts: 2, ran: 2, sent: "Be kind.", answer: asBefore},
		{
			at: 12, fields: typed{"tools.order.offered": "false"}, starts: 2, why: "The tool list",
			answer: "it calls order, which the request does not offer",
		},
		{
			at: 12, fields: typed{"tools.+.name": "extra", "tools.+.code": "def run(args): pass"}, starts: 2, ran: 2,
			why: "The tool list", sent: `"extra"`, answer: asBefore,
		},
		{
			at: 12, fields: typed{"tools.order.description": "Costs money."}, starts: 2, ran: 2, why: "The tool list",
			sent: "Costs money.", answer: asBefore,
		},
		{
			at: 12, fields: typed{"tools.order.input_schema": `{"required": ["size"]}`}, starts: 2, why: "The tool list",
			answer: "invalid call. size",
		},
		{
			at: 8, fields: typed{"tools.order.code": "def run(args): return http.get('shop/orders', token=secret('KEY')).json"},
			starts: 8, ran: 1, answer: `Last: [{"item":"tea","id":1}]`,
		},
		{
			at: 15, fields: typed{"tools.order.code": "def run(args): return 'new'"}, starts: 12, ran: 1,
			why: "is not used after step 12", answer: "Last: new",
		},
		{at: 8, fields: typed{"tools.order.policy": "refuse"}, starts: 8, answer: "policy refused"},
		{at: 13, fields: typed{"tools.order.policy": "refuse"}, starts: 11, why: "The policy for order", answer: "policy refused"},
		{
			at: 13, fields: typed{"hooks": "def before(call): pass\ndef after(call, result): return 'hidden'"}, starts: 13,
			answer: "Last: hidden",
		},
		{
			at: 13, fields: typed{"hooks": "def before(call): return refuse('no')\ndef after(call, result): pass"}, starts: 11,
			why: "The hook", answer: "refused: no",
		},
		{at: 8, fields: typed{"keys.shop.KEY.scopes": "GET orders"}, starts: 8, ran: 1, answer: "this key may not POST"},
		{at: 8, fields: typed{"turns": "1"}, starts: 8, answer: "this run's limit"},
		{
			at: 9, step: sim.StepEdit{Arguments: new(`{"item":"oil"}`)}, starts: 9, ran: 1, sent: `"input":{"item":"oil"}`,
			answer: `Last: {"item":"oil","id":2}`,
		},
		{at: 9, step: sim.StepEdit{Arguments: new(`{"item":`)}, starts: 9, answer: "not valid JSON"},
		{at: 11, step: sim.StepEdit{Allowed: new(false)}, starts: 11, answer: "the user refused"},
		{at: 13, step: sim.StepEdit{Content: new("Sold out")}, starts: 13, answer: "Last: Sold out"},
		{at: 13, step: sim.StepEdit{Content: new("Sold out"), IsError: new(true)}, starts: 13, answer: "Failed. Error: Sold out"},
		{at: 1, step: sim.StepEdit{Text: new("Order more")}, starts: 1, ran: 2, sent: "Order more", answer: asBefore},
	} {
		t.Run(fmt.Sprint(test.at, test.fields), func(t *testing.T) {
			scenario, _, err := lesson.Edit(t.Context(), sandbox, original.Scenario, test.fields)
			testkit.Must(t, err)
			fork, err := original.ForkAt(test.at, scenario, original.Setup, test.step)
			testkit.Must(t, err)
			ran := 0
			testkit.Must(t, playOn(t.Context(), countingSandbox{sandbox, &ran}, fork))
			if fork.FirstOwnStep() != test.starts || ran != test.ran || (fork.Fork.Why == "") != (test.why == "") ||
				fork.Scenario.Task != fork.Steps[0].Text {
				t.Errorf("it starts at %d (%q), runs code %d times, and has the task %q", fork.FirstOwnStep(), fork.Fork.Why, ran,
					fork.Scenario.Task)
			}
			testkit.Holds(t, fork.Fork.Why, test.why)
			testkit.Holds(t, lastRequest(fork), test.sent)
			testkit.Holds(t, fork.Last().Text, test.answer)
			if !cmp.Equal(fork.Steps[:test.starts-1], original.Steps[:test.starts-1]) || string(jsontext.Encode(original)) != before {
				t.Error("the carried steps or the original changed")
			}
		})
	}
}

func TestAnEditThatCannotBeMadeNamesItsField(t *testing.T) {
	t.Parallel()
	original := testkit.Play(t, shopping)
	reworded := original.Scenario
	reworded.System = "Be kind."
	for _, test := range []struct {
		at       int
		scenario sim.Scenario
		step     sim.StepEdit
		field    string
	}{
		{0, original.Scenario, sim.StepEdit{}, "at"},
		{16, original.Scenario, sim.StepEdit{}, "at"},
		{2, original.Scenario, sim.StepEdit{Arguments: new("{}")}, "arguments"},
		{3, original.Scenario, sim.StepEdit{Content: new("")}, "content"},
		{4, original.Scenario, sim.StepEdit{Allowed: new(true)}, "allowed"},
		{15, original.Scenario, sim.StepEdit{Text: new("Hi")}, "text"},
		{1, original.Scenario, sim.StepEdit{Text: new(" ")}, "text"},
		{7, reworded, sim.StepEdit{Content: new("")}, "content"},
	} {
		_, err := original.ForkAt(test.at, test.scenario, original.Setup, test.step)
		if bad, _ := errors.AsType[sim.BadInput](err); bad.Field != test.field {
			t.Errorf("at %d: got %v, want a problem with %s", test.at, err, test.field)
		}
	}
}

func TestAForkGoesOnInAnyDialect(t *testing.T) {
	t.Parallel()
	sandbox := testkit.Sandbox(t)
	inEveryDialect(t, shopping, func(t *testing.T, original *sim.Run) {
		for _, dialect := range wire.Dialects() {
			fork, err := original.ForkAt(3, original.Scenario, sim.ScriptedSetup(dialect), sim.StepEdit{Arguments: new(`{"item":"oil"}`)})
			testkit.Must(t, err)
			testkit.Must(t, playOn(t.Context(), sandbox, fork))
			request, err := dialect.DecodeRequest(lastRequest(fork))
			testkit.Must(t, err)
			testkit.Holds(t, request.Messages[1].ClientCalls()[0].Call.Arguments, "oil")
			testkit.Lacks(t, lastRequest(fork), "tea")
			if fork.AsAt(2).Setup.Dialect != original.Setup.Dialect || fork.Status() != sim.Done {
				t.Errorf("into %s: %s, with step 2 in %s", dialect.Name(), fork.Status(), fork.AsAt(2).Setup.Dialect)
			}
		}
	})
}

func TestAForkTakesUpWholeRepliesAndRulings(t *testing.T) {
	t.Parallel()
	original := testkit.Play(t, shopping)
	for _, test := range []struct {
		seat       sim.Seat
		at, starts int
		why        string
	}{
		{sim.ModelSeat, 9, 8, "A reply needs its request, so the fork starts there, at step 8."},
		{sim.ModelSeat, 8, 8, ""},
		{sim.HarnessSeat, 9, 10, ""},
		{sim.HarnessSeat, 11, 10, "One ruling covers the check and the decision, so the fork starts at step 10."},
	} {
		fork, err := original.ForkAt(test.at, original.Scenario, original.Setup.Seated(test.seat), sim.StepEdit{})
		if testkit.Must(t, err); fork.FirstOwnStep() != test.starts || fork.Fork.Why != test.why {
			t.Errorf("%+v: starts at %d: %q", test, fork.FirstOwnStep(), fork.Fork.Why)
		}
	}
}

// untimed leaves out the one thing that two executions of the same code do not share.
func untimed(steps []sim.Step) []sim.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		steps[i].Micros, steps[i].Nested = 0, untimed(steps[i].Nested)
	}
	return steps
}

func TestAForkThatChangesNothingEqualsItsOriginal(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	sandbox := testkit.Sandbox(t)
	retrying := fmt.Sprintf("task: Pay\nworld: {services: {bank: {faults: [down, reply_lost]}}}\ntools: ["+payTool+
		"]\nscript: [{call: {name: pay}}, {say: Done.}]", 2, "new_id()")
	var shapes []sim.Scenario
	for _, source := range []string{
		shopping, remembering, fixedSteps, delegating, searching, served, retrying, strings.Replace(retrying, "down, ", "", 1),
	} {
		shapes = append(shapes, testkit.Scenario(t, source).Scenario)
	}
	rapid.Check(t, func(t *rapid.T) {
		scenario := rapid.OneOf(rapid.SampledFrom(shapes), rapid.Custom(anyScenario)).Draw(t, "scenario")
		original := &sim.Run{Scenario: scenario, Setup: sim.ScriptedSetup(rapid.SampledFrom(wire.Dialects()).Draw(t, "dialect"))}
		testkit.Must(t, playOn(t.Context(), sandbox, original))
		for parent, generation := original, 0; generation < 3; generation++ {
			fork, err := parent.ForkAt(rapid.IntRange(1, len(parent.Steps)).Draw(t, "at"), parent.Scenario.Copy(), parent.Setup,
				sim.StepEdit{})
			testkit.Must(t, err)
			testkit.Must(t, playOn(t.Context(), sandbox, fork))
			if difference := cmp.Diff(untimed(original.Steps), untimed(fork.Steps)); difference != "" || fork.Fork.Why != "" {
				t.Fatal(fork.Fork.Why, difference)
			}
			parent = fork
		}
	})
}
