package gateway

import (
	"testing"
	"time"
)

func TestOnlyPausesWithinAConversationLengthenTheSilence(t *testing.T) {
	var p pace
	for _, step := range []struct {
		pause  time.Duration
		run    string
		silent time.Duration
	}{
		{0, "a", 3 * time.Second}, {time.Hour, "b", 3 * time.Second}, {2 * time.Second, "b", 6 * time.Second},
		{0, "c", 6 * time.Second}, {time.Hour, "c", 30 * time.Second},
	} {
		p.last = p.last.Add(-step.pause)
		if p.note(step.run); (p.untilQuiet() - step.silent).Abs() > time.Second {
			t.Errorf("after %+v the silence is %v", step, p.untilQuiet())
		}
	}
}
