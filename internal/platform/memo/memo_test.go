package memo_test

import (
	"testing"

	"roundtrip/internal/platform/memo"
)

func TestWhatIsAskedForSurvivesWithinTheBound(t *testing.T) {
	m := memo.Memo[int, string]{MaxBytes: 100}
	m.Put(0, "often", 10)
	for key := 1; key <= 100; key++ {
		m.Put(key, "once", 10)
		if value, _ := m.Get(0); value != "often" {
			t.Fatalf("forgotten after %d others", key)
		}
	}
	if _, known := m.Get(90); known {
		t.Error("it holds more than 100 bytes")
	}
	m.Put(0, "huge", 51)
	if value, known := m.Get(0); known {
		t.Errorf("a value too large to keep left %q behind", value)
	}
}
