//go:build !linux || race

package sandbox

import (
	"fmt"
	"os"
	"time"
)

// limitMemory watches the heap where the kernel's limit cannot be used: off
// Linux, and under the race detector, whose own memory it would count. One
// large allocation can overshoot before the next look.
func limitMemory() error {
	go func() {
		for range time.Tick(5 * time.Millisecond) {
			if memoryHeld() > memoryAllowance {
				fmt.Fprintln(os.Stderr, "out of memory")
				os.Exit(1)
			}
		}
	}()
	return nil
}
