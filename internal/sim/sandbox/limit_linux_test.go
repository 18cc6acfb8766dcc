//go:build !race

package sandbox_test

import (
	"syscall"
	"testing"

	"roundtrip/internal/testkit"
)

func TestGreedyCodeStaysUnder256MB(t *testing.T) {
	testkit.Holds(t, execute(t, testkit.Sandbox(t), `return len("x" * 1000000000)`).Failure, "more memory")
	outcome := execute(t, testkit.Sandbox(t), "x = []\nwhile True: x.append('y' * 1000000)")
	testkit.Holds(t, outcome.Failure, "was stopped")
	var usage syscall.Rusage
	testkit.Must(t, syscall.Getrusage(syscall.RUSAGE_CHILDREN, &usage))
	peak := usage.Maxrss * 1024
	t.Logf("largest worker: %d MB", peak/1e6)
	if peak > 256e6 {
		t.Errorf("a worker reached %d MB", peak/1e6)
	}
}
