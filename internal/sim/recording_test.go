package sim_test

import (
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

func TestARecordingHoldsTheSameRunAsItsJSON(t *testing.T) {
	run := testkit.Play(t, `{task: Go, script: [{call: {name: helper}}, {say: Done}], tools: [
  {name: helper, agent: {task: Help, tools: [{name: t, returns: é}], script: [{call: {name: t}}, {say: Helped}]}}]}`)
	var want strings.Builder
	testkit.Must(t, run.WriteJSON(&want, ""))
	for _, file := range []string{string(run.Recording("")), want.String()} {
		read, err := sim.ReadRecording(file)
		testkit.Must(t, err)
		var got strings.Builder
		if testkit.Must(t, read.WriteJSON(&got, "")); got.String() != want.String() {
			t.Errorf("got\n%s\nwant\n%s", &got, &want)
		}
	}
	for _, head := range []string{"-1", "5", "9223372036854775807"} {
		_, err := sim.ReadRecording(strings.Replace(string(run.Recording("")), `"head":0`, `"head":`+head, 1))
		testkit.Holds(t, fmt.Sprint(err), "step 2 does not follow")
	}
}

func TestChangingRequestsPieceByPieceIsTheSameAsChangingEachWhole(t *testing.T) {
	change := strings.NewReplacer("ab", "longer", "12", "é").Replace
	rapid.Check(t, func(t *rapid.T) {
		run, changed := &sim.Run{}, &sim.Run{}
		bodies := rapid.SliceOfN(rapid.StringMatching(`\{"ab":\[("(a|b|é|\\"){0,3}",|[12]{1,3},){0,4}\]\}`), 1, 6).Draw(t, "requests")
		for i, body := range bodies {
			run.Steps = append(run.Steps, run.RequestStep(body))
			run.Steps[i].Seq = i + 1
		}
		diffs := run.ChangeRequests(change)
		for i, body := range bodies {
			changed.Steps = append(changed.Steps, sim.Step{Seq: i + 1, Kind: sim.SchemaSent, Diff: diffs[i+1]})
			if got := changed.RequestAt(i + 1); got != change(body) {
				t.Fatalf("request %d is %s, and should be %s", i+1, got, change(body))
			}
		}
	})
}
