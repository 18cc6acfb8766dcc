package assess_test

import (
	"strings"
	"testing"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/testkit"
)

func TestKeysAndCaptionsFollowTheRunWhenTheCodeChanges(t *testing.T) {
	scenario, err := testkit.BuiltIn(t).Scenario("round-trip/works")
	testkit.Must(t, err)
	scenario.Tools[0].Code = strings.Replace(scenario.Tools[0].Code,
		`return pick(reply.json, "title", "state", "body")`, `return dict(reply.json, auth=secret("TRACKER_TOKEN"))`, 1)
	run := testkit.Played(t, scenario)
	question, _ := lesson.FindQuestion(scenario.Predictions, "what-crosses")
	if got := keyOf(assess.Pose(question, assess.Runs{"": run})); got != "yyyn" {
		t.Errorf("key %s", got)
	}
	if caption, shown := scenario.CaptionAt(run, run.Steps[7]); shown {
		t.Errorf("the caption still says: %s", caption.Text)
	}
}
