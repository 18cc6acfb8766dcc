package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

// printer shows steps in a terminal as they happen, once they are stored.
type printer struct {
	out   io.Writer
	store sim.Recorder // may be nil
}

func (p printer) Record(ctx context.Context, runID string, steps []sim.Step) error {
	if p.store != nil {
		if err := p.store.Record(ctx, runID, steps); err != nil {
			return err
		}
	}
	for _, step := range steps {
		head := fmt.Sprintf("%3d  %-15s  %-12s  ", step.Seq, route(step), step.Kind)
		text := strings.ReplaceAll(printable(lesson.Summary(step)), "\n", "\n"+strings.Repeat(" ", len([]rune(head))))
		if _, err := fmt.Fprintln(p.out, head+text); err != nil {
			return err
		}
	}
	return nil
}

func route(step sim.Step) string {
	switch step.Kind {
	case sim.SchemaSent:
		return "model ← harness"
	case sim.Said, sim.CallEmitted, sim.Answer:
		return "model → harness"
	default:
		return "        harness"
	}
}

// printable is for all that came from a file, a model or a tool.
func printable(text string) string { return words.Printable(text) }
