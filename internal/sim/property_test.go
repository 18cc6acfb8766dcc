package sim_test

import (
	"context"
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

const propSecret = "prop-3f9a-secret"

func anyScenario(t *rapid.T) sim.Scenario {
	policy := rapid.SampledFrom([]sim.Policy{"", sim.Allow, sim.Refuse, sim.Ask})
	scenario := sim.Scenario{
		Task:    "Task " + rapid.String().Draw(t, "task"),
		System:  rapid.String().Draw(t, "system"),
		Secrets: map[string]string{"KEY": propSecret},
		World: sim.World{
			Services: map[string]sim.Service{
				"shop": {
					Token:   "KEY",
					Records: map[string]json.RawMessage{"items/1": json.RawMessage(`{"note":"` + propSecret + `","n":1}`)},
				},
			},
		},
		Limits: sim.Limits{Turns: rapid.IntRange(1, 5).Draw(t, "turns")},
		Tools: []sim.Tool{
			{
				Name: "fixed", Returns: jsontext.Encode(rapid.String().Draw(t, "returns")),
				InputSchema: json.RawMessage(`{"required":["n"]}`),
			},
			{Name: "fetch", Code: "def run(args): return pick(http.get('shop/items/1', token=secret('KEY')).json, 'n')"},
			{Name: "write", Code: "def run(args): return http.post('shop/items', json=args, token=secret('KEY')).json"},
			{Name: "crash", Code: "def run(args): return len(secret('KEY')) // 0"},
			{Name: "leak", Code: "def run(args): return {'key': secret('KEY')}"},
		},
	}
	for i := range scenario.Tools {
		scenario.Tools[i].Policy = policy.Draw(t, "policy")
	}
	call := rapid.Custom(func(t *rapid.T) sim.ScriptedCall {
		arguments := rapid.SampledFrom([]any{
			map[string]any{}, map[string]any{"n": 1}, map[string]any{"n": rapid.String().Draw(t, "text")}, `{"n": `, `"n"`, "[]",
		})
		return sim.ScriptedCall{
			Name:      rapid.SampledFrom(append(sim.ToolNames(scenario.Tools), "unknown")).Draw(t, "name"),
			Arguments: jsontext.Encode(arguments.Draw(t, "arguments")),
		}
	})
	for range rapid.IntRange(0, 4).Draw(t, "entries") {
		scenario.Script = append(scenario.Script, sim.Entry{
			Say: rapid.String().Draw(t, "say"), Call: rapid.SliceOfN(call, 1, 3).Draw(t, "calls"),
		})
	}
	scenario.Script = append(scenario.Script, sim.Entry{Say: "Done."})
	return scenario
}

// listeningModel keeps the bytes that the model was really given.
type listeningModel struct {
	sim.Model
	heard *[]string
}

func (m listeningModel) Reply(ctx context.Context, request string, sofar func(wire.Response)) (wire.Response, error) {
	*m.heard = append(*m.heard, request)
	return m.Model.Reply(ctx, request, sofar)
}

type bothRecorders [2]sim.Recorder

func (b bothRecorders) Record(ctx context.Context, id string, steps []sim.Step) error {
	if err := b[0].Record(ctx, id, steps); err != nil {
		return err
	}
	return b[1].Record(ctx, id, steps)
}

// forAnyRun plays random scenarios to their end, with a person who decides at random and may cancel at any step.
func forAnyRun(t *testing.T, check func(t *rapid.T, live, stored *sim.Run, heard []string)) {
	database, err := db.Open(t.Context(), t.TempDir())
	testkit.Must(t, err)
	defer func() { testkit.Must(t, database.Close()) }()
	store, sandbox := recorder.New(database), testkit.Sandbox(t)

	rapid.Check(t, func(t *rapid.T) {
		dialect := rapid.SampledFrom(wire.Dialects()).Draw(t, "dialect")
		setup := sim.ScriptedSetup(dialect)
		setup.Stream = rapid.Bool().Draw(t, "stream")
		live, err := store.Create(t.Context(), sim.Run{Scenario: anyScenario(t), Setup: setup}, recorder.Label{Owner: "owner"})
		testkit.Must(t, err)

		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		cancelAt := 60 - rapid.IntRange(0, 60).Draw(t, "cancel")
		var heard []string
		harness := sim.Harness{
			Dialect: dialect, Sandbox: sandbox,
			Model: listeningModel{sim.ScriptedModel{Script: live.Scenario.Script, Dialect: dialect}, &heard},
			Recorder: bothRecorders{store, watcher(func(step sim.Step) {
				if step.Seq == cancelAt {
					cancel()
				}
			})},
		}
		for testkit.Must(t, harness.Loop(ctx, &live.Run)); live.Status() == sim.Waiting; testkit.Must(t, harness.Loop(ctx, &live.Run)) {
			steps, err := harness.Take(t.Context(), &live.Run, live.Last().Seq, ruling(rapid.Bool().Draw(t, "allowed")))
			testkit.Must(t, err)
			testkit.Must(t, live.Append(ctx, harness.Recorder, steps...))
		}
		stored, err := store.Read(t.Context(), live.ID, "owner")
		testkit.Must(t, err)
		check(t, &live.Run, &stored.Run, heard)
	})
}

func TestReplayEqualsLive(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	forAnyRun(t, func(t *rapid.T, live, stored *sim.Run, heard []string) {
		if difference := cmp.Diff(live, stored); difference != "" {
			t.Fatal(difference)
		}
		for _, step := range stored.Steps {
			if step.Kind == sim.SchemaSent && len(heard) > 0 {
				if got := stored.Public(step).Request; got != heard[0] {
					t.Fatalf("step %d replays as\n%s\nbut the model got\n%s", step.Seq, got, heard[0])
				}
				heard = heard[1:]
			}
		}
		if len(heard) > 0 {
			t.Fatalf("the model got %d requests that no step shows", len(heard))
		}
	})
}

func TestEveryCallHasOneResult(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	forAnyRun(t, func(t *rapid.T, _, run *sim.Run, _ []string) {
		open := map[string]bool{}
		for _, step := range run.Steps {
			switch {
			case step.Kind == sim.CallEmitted:
				open[step.Call.ID] = true
			case step.CallID != "" && !open[step.CallID]:
				t.Fatalf("step %d is about a call that is not open", step.Seq)
			case step.Kind == sim.Result:
				delete(open, step.CallID)
			case step.Kind == sim.SchemaSent && len(open) > 0:
				t.Fatalf("step %d asks the model while %v are open", step.Seq, open)
			}
		}
		if len(open) > 0 || !run.Status().Ended() {
			t.Fatalf("the run is %s with %v open", run.Status(), open)
		}
	})
}

func TestASecretCrossesOnlyIfAToolReturnsIt(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	usedButKept, leaked := 0, 0
	forAnyRun(t, func(t *rapid.T, _, run *sim.Run, heard []string) {
		returned, used := false, false
		for _, step := range run.Steps {
			returned = returned || (step.Kind == sim.Execution && step.Tool == "leak")
			used = used || step.KeysUsed != nil
			if step.Kind != sim.SchemaSent || len(heard) == 0 {
				continue
			}
			if crossed := strings.Contains(heard[0], propSecret); crossed != returned ||
				crossed != (run.Through(step.Seq).FirstCrossing(propSecret) > 0) {
				t.Fatalf("returned %v, yet at step %d the model got %s", returned, step.Seq, heard[0])
			}
			if heard = heard[1:]; returned {
				leaked++
			} else if used {
				usedButKept++
			}
		}
	})
	if usedButKept == 0 || leaked == 0 {
		t.Errorf("the scenarios must try both: %d requests after a secret was only used, %d after it was returned", usedButKept, leaked)
	}
}
