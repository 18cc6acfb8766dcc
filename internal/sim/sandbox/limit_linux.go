//go:build !race

package sandbox

import (
	"fmt"
	"os"
	"syscall"
)

// limitMemory has the kernel refuse address space beyond the allowance. Go
// reserves much that it never uses, so the limit counts from the present size.
func limitMemory() error {
	status, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		return err
	}
	var pages uint64
	if _, err := fmt.Sscan(string(status), &pages); err != nil {
		return err
	}
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil {
		return err
	}
	limit.Cur = min(limit.Cur, pages*uint64(os.Getpagesize())+memoryAllowance)
	return syscall.Setrlimit(syscall.RLIMIT_AS, &limit)
}
