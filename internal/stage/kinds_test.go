package stage_test

import (
	"testing"

	"roundtrip/internal/sim"
	"roundtrip/internal/stage"
	"roundtrip/internal/testkit"
)

func TestAKindWithNoCasesOfItsOwnIsDrawnFromItsText(t *testing.T) {
	run := testkit.Play(t, testkit.SoundScenario).Through(1)
	run.Steps = append(run.Steps, sim.Step{Seq: 2, Kind: "pondered", Text: "Time is short."})
	frames, err := stage.Frames(t.Context(), run, nil)
	testkit.Must(t, err)
	frame := frames[1]
	if frame.Mark.Label != "Pondered" || frame.Caption.Title != "Pondered" || frame.Harness.Cards[0].Label != "Pondered" {
		t.Errorf("got %+v", frame)
	}
	testkit.Holds(t, frame.Arrows[0].Label, "Time is short.")
	if origins := traced(t, run, "Time is short")[0].Origins; len(origins) != 1 || origins[0].Step != 2 {
		t.Errorf("its text is traced to %+v", origins)
	}
}
