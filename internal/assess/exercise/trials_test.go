package exercise_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"roundtrip/internal/assess/exercise"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// conversation is the run of a program that sends so many requests, and answers each call with handle.
func conversation(trial exercise.Challenge, requests int, handle func(wire.Call) string) *sim.Run {
	run := &sim.Run{}
	add := func(step sim.Step) {
		step.Seq = len(run.Steps) + 1
		run.Steps = append(run.Steps, step)
	}
	for turn := 1; turn <= requests; turn++ {
		for _, call := range run.Calls() {
			add(call.Reported(handle(call.Call), false))
		}
		add(sim.Step{Kind: sim.SchemaSent})
		for i, call := range trial.CallsAt(turn) {
			call.ID = fmt.Sprint(turn, "_", i)
			add(sim.Step{Kind: sim.CallEmitted, Call: &call})
		}
	}
	return run
}

func sumOrError(call wire.Call) string {
	var terms struct{ A, B int }
	if err := json.Unmarshal([]byte(call.Arguments), &terms); err != nil || call.Name != "add" {
		return "Error: that call cannot be run"
	}
	return fmt.Sprint(terms.A + terms.B)
}

func TestOnlyRealResultsPassATrial(t *testing.T) {
	for _, trial := range exercise.Trials() {
		if got := trial.Judge(conversation(trial, 5, sumOrError), true); got.State != exercise.Passed {
			t.Errorf("a sound program in %s: %+v", trial.Name, got)
		}
		for _, constant := range []string{"42", "Error: no", ""} {
			if got := trial.Judge(conversation(trial, 5, func(wire.Call) string { return constant }), true); got.State != exercise.Failed {
				t.Errorf("always sending %q in %s: %+v", constant, trial.Name, got)
			}
		}
	}
}

func TestEarlySilenceInTheEndlessLoopCountsAsACrash(t *testing.T) {
	trials := exercise.Trials()
	endless := trials[len(trials)-1]
	for requests, want := range map[int]exercise.State{1: exercise.Failed, 2: exercise.Failed, 3: exercise.Failed, 4: exercise.Passed} {
		if got := endless.Judge(conversation(endless, requests, sumOrError), true); got.State != want {
			t.Errorf("silence after %d requests: %+v", requests, got)
		}
	}
}
