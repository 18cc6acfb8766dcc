package transcript

import (
	"fmt"
	"time"
)

// Paced passes progress on at most once in each interval, so a short import says nothing.
func Paced(interval time.Duration, progress Progress) Progress {
	last := time.Now()
	return func(doing string, done, of int) {
		if time.Since(last) >= interval && of > 1 {
			last = time.Now()
			progress(doing, done, of)
		}
	}
}

// KeyOf names one run of one file. The count of steps tells runs apart where a later release reads the same file in another way.
func (i *Import) KeyOf(position int) string {
	return fmt.Sprintf("%x/%d/%d", i.fingerprint, position, len(i.Runs[position].Steps))
}
