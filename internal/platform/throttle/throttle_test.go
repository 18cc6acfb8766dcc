package throttle_test

import (
	"testing"
	"time"

	"roundtrip/internal/platform/throttle"
)

func TestTriesAreLimitedForEachKeyAndInAllUntilTheWindowPasses(t *testing.T) {
	limit, start := &throttle.Throttle{Each: 2, Total: 3, Window: 10 * time.Minute}, time.Now()
	for _, try := range []struct {
		key          string
		minute, wait time.Duration
	}{{"a", 0, 0}, {"a", 1, 0}, {"a", 2, 8}, {"right", 2, 0}, {"right", 2, 0}, {"b", 3, 0}, {"c", 4, 6}, {"a", 10, 0}} {
		if wait := limit.Try(try.key, start.Add(try.minute*time.Minute)); wait != try.wait*time.Minute {
			t.Errorf("%s at minute %d must wait %s", try.key, try.minute, wait)
		}
		if try.key == "right" {
			limit.Forgive(try.key)
		}
	}
}
