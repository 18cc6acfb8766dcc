package check_test

import (
	"cmp"
	"testing"

	"roundtrip/internal/authoring/check"
	"roundtrip/internal/lesson"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func TestTheBuiltInCoursePassesItsCheck(t *testing.T) {
	testkit.Slow(t)
	testkit.Must(t, check.Lessons(t.Context(), testkit.BuiltIn(t), testkit.Sandbox(t), nil))
}

func TestTheForksThatLessonsSuggestTurnOutAsPromised(t *testing.T) {
	sandbox, lessons := testkit.Sandbox(t), testkit.BuiltIn(t)
	for ref, fork := range map[string]struct {
		edits  map[string]string
		answer string
	}{
		"who-owns-tools/confident-guess": {map[string]string{"tools.+.name": "read_file",
			"tools.+.code": `def run(args): return files.read(args["path"])`}, "charges the card twice"},
		"function-to-tool/vague-description": {map[string]string{"tools.get_status.description": "Find where a parcel is now."},
			"Leeds depot"},
		"three-layers/stale-year":    {map[string]string{"tools.web_search.description": "Search the web. Add no year unless the user gave one."}, "5.0"},
		"designing-tools/fat-result": {map[string]string{"tools.get_customer.code": "def run(args):\n  reply = http.get('crm/customers/5821')\n  return pick(reply.json, 'plan')"}, "Team"},
	} {
		for _, dialect := range wire.Dialects() {
			original, err := lessons.Scenario(ref)
			testkit.Must(t, err)
			edited, _, err := lesson.Edit(t.Context(), sandbox, original.Scenario, fork.edits)
			testkit.Must(t, err)
			run, err := (&lesson.Scenario{Scenario: edited}).Play(t.Context(), sandbox, dialect)
			testkit.Must(t, err)
			if run.Status() != sim.Done || (lesson.Match{Kind: sim.Answer, Contains: fork.answer}).Find(run) == 0 {
				t.Errorf("%s in %s ends with: %s", ref, dialect.Name(), run.Last().Text)
			}
		}
	}
}

// An answer that is the same whatever a tool returned would teach that results do not matter.
func TestEveryScriptedAnswerChangesWithTheResults(t *testing.T) {
	testkit.Slow(t)
	sandbox := testkit.Sandbox(t)
	answers := func(run *sim.Run) (all string) {
		for _, step := range run.Steps {
			if step.Status().Ended() || step.Continues {
				all += step.Text
			}
		}
		return all
	}
	for _, l := range testkit.BuiltIn(t).Lessons {
		for _, scenario := range l.Scenarios() {
			run, err := scenario.Play(t.Context(), sandbox, wire.Dialects()[0])
			testkit.Must(t, err)
			results, follows := 0, false
			for _, step := range run.Steps {
				if step.Kind != sim.Result || scenario.Recorded != nil || scenario.Lab != nil || run.Status() != sim.Done {
					continue
				}
				fork, err := run.ForkAt(step.Seq, run.Scenario, run.Setup,
					sim.StepEdit{Content: new("Something else."), IsError: new(!step.Failed())})
				testkit.Must(t, err)
				harness, err := lesson.Harness(sandbox, fork)
				testkit.Must(t, cmp.Or(err, harness.Loop(t.Context(), fork)))
				results, follows = results+1, follows || answers(fork) != answers(run)
			}
			if results > 0 && !follows {
				t.Errorf("whatever its results, %s says: %s", scenario.Ref(), answers(run))
			}
		}
	}
}
