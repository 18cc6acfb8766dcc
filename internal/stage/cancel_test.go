package stage_test

import (
	"context"
	"errors"
	"reflect"
	"testing"

	"roundtrip/internal/stage"
	"roundtrip/internal/testkit"
)

// leaving is the context of a client that leaves once the work has looked at it a few times.
type leaving struct {
	context.Context
	looksLeft int
}

func (l *leaving) Err() error {
	if l.looksLeft--; l.looksLeft < 0 {
		return context.Canceled
	}
	return nil
}

func TestDrawingStopsInMidRunWhenItsClientLeaves(t *testing.T) {
	run := testkit.Play(t, testkit.SoundScenario)
	for name, work := range map[string]func(context.Context) error{
		"frames":     func(ctx context.Context) error { _, err := stage.Frames(ctx, run, nil); return err },
		"diagram":    func(ctx context.Context) error { _, err := stage.DiagramOf(ctx, run); return err },
		"comparison": func(ctx context.Context) error { _, err := stage.SetSideBySide(ctx, run, run); return err },
		"trace":      func(ctx context.Context) error { _, err := stage.TraceText(ctx, run, "not in the run"); return err },
	} {
		if err := work(&leaving{t.Context(), 2}); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
		testkit.Must(t, work(t.Context()))
	}
}

func TestTheDiagramHasTheArrowsOfTheStage(t *testing.T) {
	run := testkit.Play(t, testkit.SoundScenario)
	frames, err := stage.Frames(t.Context(), run, nil)
	testkit.Must(t, err)
	diagram, err := stage.DiagramOf(t.Context(), run)
	testkit.Must(t, err)
	want := stage.Diagram{Model: run.Setup.Describe()}
	for _, frame := range frames {
		want.Steps = append(want.Steps, stage.DiagramStep{Seq: frame.Seq, Arrows: frame.Arrows})
	}
	if !reflect.DeepEqual(diagram, want) {
		t.Errorf("got %+v, want %+v", diagram, want)
	}
}
