package run_test

import (
	"errors"
	"log/slog"
	"testing"
	"time"

	"roundtrip/internal/account"
	"roundtrip/internal/llm"
	"roundtrip/internal/llm/access"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/mcp"
	"roundtrip/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const asksFirst = "task: Pay\ntools: [{name: pay, policy: ask, returns: paid}]\nscript: [{call: {name: pay}}, {say: Done}]\n"

var ann = account.Principal{ID: "ann"}

// waitingRun starts a run, and gives it once it asks for an approval.
func waitingRun(t *testing.T) (*run.Runner, *recorder.Recording) {
	database := testkit.Database(t)
	noVariables := func(string) string { return "" }
	models, err := llm.New(nil, access.Budget{}, database, noVariables)
	testkit.Must(t, err)
	runner := run.New(run.Parts{
		Recorder: recorder.New(database), Sandbox: testkit.Sandbox(t), Servers: mcp.New(nil, noVariables), Models: models,
		Log: slog.New(slog.DiscardHandler),
	})
	t.Cleanup(runner.Close)
	id, err := runner.Start(t.Context(), testkit.Scenario(t, asksFirst), run.Choice{}, ann, "")
	testkit.Must(t, err)
	return runner, settled(t, runner, id, sim.Waiting)
}

func settled(t *testing.T, runner *run.Runner, id string, want sim.Status) *recorder.Recording {
	t.Helper()
	stored, err := runner.Recorder.Read(t.Context(), id, ann.ID)
	testkit.Must(t, err)
	testkit.Must(t, runner.Settle(t.Context(), stored, ann.ID, time.Minute))
	if stored.Status() != want {
		t.Fatalf("the run is %s, and not %s: %s", stored.Status(), want, testkit.Kinds(stored.Steps))
	}
	return stored
}

func TestOfTwoAnswersAtOnceOneCounts(t *testing.T) {
	runner, waiting := waitingRun(t)
	outcomes := make(chan error)
	for _, tab := range []*recorder.Recording{waiting, settled(t, runner, waiting.ID, sim.Waiting)} {
		go func() { outcomes <- runner.Answer(t.Context(), ann, tab, len(tab.Steps), sim.Input{Ruling: "allow"}) }()
	}
	if first, second := <-outcomes, <-outcomes; (first == nil) == (second == nil) {
		t.Errorf("the answers got %v and %v", first, second)
	}
	const want = "task schema_sent call_emitted validation asked decision execution result schema_sent answer"
	if got := testkit.Kinds(settled(t, runner, waiting.ID, sim.Done).Steps); got != want {
		t.Errorf("the steps are %s", got)
	}
}

func TestCancellingGivesAnOpenCallItsResult(t *testing.T) {
	runner, waiting := waitingRun(t)
	testkit.Must(t, runner.Cancel(t.Context(), waiting))
	kinds := testkit.Kinds(settled(t, runner, waiting.ID, sim.Stopped).Steps)
	testkit.Holds(t, kinds, "result stop")
	testkit.Lacks(t, kinds, "execution")
}

func TestADeletedRunIsGone(t *testing.T) {
	runner, waiting := waitingRun(t)
	testkit.Must(t, runner.Delete(t.Context(), waiting, ann.ID))
	if _, err := runner.Recorder.Read(t.Context(), waiting.ID, ann.ID); !errors.Is(err, recorder.ErrNotFound) {
		t.Errorf("reading it gives %v", err)
	}
}
