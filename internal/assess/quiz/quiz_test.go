package quiz_test

import (
	"slices"
	"strings"
	"testing"

	"roundtrip/internal/assess"
	"roundtrip/internal/assess/quiz"
	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
	"roundtrip/lessons"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func keyOf(posed assess.Posed) string {
	right := slices.Clone(posed.Accept)
	for _, option := range posed.Options {
		if option.Right {
			right = append(right, option.Text)
		}
	}
	return posed.ID + ": " + strings.Join(right, " + ")
}

func TestKeysFollowWhatReallyHappenedInEveryBuiltInRun(t *testing.T) {
	want := map[string][]string{
		"round-trip/works": {"seen-7: The task + The description of `get_issue`\n", "gate-3: None", "executions-9: 1",
			"author-7: From a tool", "author-3: From the model", "requests-9: 2", "changes-9: 0"},
		"when-calls-fail/three-mistakes": {"seen-9: The task + The result from step 5 + The description", "gate-3: Validation",
			"executions-21: 1", "author-5: From the harness", "requests-21: 5"},
		"runs-twice/double-payment": {"gate-3: None", "executions-10: 2", "changes-10: 2"},
		"read-or-write/hook":        {"gate-10: The decision", "executions-15: 0", "author-13: From the harness"},
		"whose-keys/key-in-error":   {"seen-7: The task + The description of `get_issue`\n", "gate-3: Execution"},
		"who-decides/workflow":      {"seen-11: \n", "requests-14: 1"},
	}
	loaded, err := lesson.Load(lessons.Files, "lessons")
	testkit.Must(t, err)
	sandbox := testkit.Sandbox(t)
	for _, lesson := range loaded.Lessons {
		for _, scenario := range lesson.Scenarios() {
			run, err := scenario.Play(t.Context(), sandbox, wire.Dialects()[3])
			testkit.Must(t, err)
			var keys strings.Builder
			for _, posed := range quiz.On(run) {
				keys.WriteString(keyOf(posed) + "\n")
			}
			testkit.Holds(t, keys.String(), want[scenario.Ref()]...)
			delete(want, scenario.Ref())
			for cut := range run.Steps { // a run may have been cancelled, or be waiting, at any step
				wellFormed(t, scenario.Ref(), run.Through(cut+1))
			}
		}
	}
	if len(want) > 0 {
		t.Errorf("never run: %v", want)
	}
}

func wellFormed(t *testing.T, name string, run *sim.Run) {
	for _, posed := range quiz.On(run) {
		right := slices.DeleteFunc(slices.Clone(posed.Options), func(option lesson.Option) bool { return !option.Right })
		if !posed.Many && len(right)+len(posed.Accept) != 1 {
			t.Errorf("%s: %s", name, keyOf(posed))
		}
		for _, option := range posed.Options {
			if step := max(option.Step, posed.Step); option.Why == "" || step < 1 || step > len(run.Steps) {
				t.Errorf("%s, %s: %+v", name, posed.ID, option)
			}
		}
	}
}

func TestAModelsOwnWordsNeverBecomeMarkdown(t *testing.T) {
	run := testkit.Play(t, "task: Go\nscript: [{call: {name: '` [x](https://evil.example) `'}}, {say: Done}]")
	for _, posed := range quiz.On(run) {
		testkit.Lacks(t, posed.Ask, "](")
	}
	if len(quiz.On(run)) < 4 {
		t.Error("too few questions to tell")
	}
}
