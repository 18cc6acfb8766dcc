// Package throttle slows down guessing.
package throttle

import (
	"maps"
	"sync"
	"time"
)

// Throttle allows so many tries within a window: for each key, and for all keys together, since keys are free to invent.
type Throttle struct {
	Each, Total int
	Window      time.Duration

	mutex sync.Mutex
	tries map[string][]time.Time
}

// Try counts a try, unless there have been too many. Then it says how long to wait.
// Counting comes first, so that a burst of guesses cannot all slip in before any has failed.
func (t *Throttle) Try(key string, now time.Time) (wait time.Duration) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.tries == nil {
		t.tries = map[string][]time.Time{}
	}
	total, oldest := 0, now
	for name, times := range t.tries {
		for len(times) > 0 && now.Sub(times[0]) >= t.Window {
			times = times[1:]
		}
		if t.tries[name], total = times, total+len(times); len(times) > 0 && times[0].Before(oldest) {
			oldest = times[0]
		}
	}
	maps.DeleteFunc(t.tries, func(_ string, times []time.Time) bool { return len(times) == 0 })
	switch own := t.tries[key]; {
	case len(own) >= t.Each:
		return t.Window - now.Sub(own[0])
	case total >= t.Total:
		return t.Window - now.Sub(oldest)
	}
	t.tries[key] = append(t.tries[key], now)
	return 0
}

// Forgive takes back a key's latest try, because it was right.
func (t *Throttle) Forgive(key string) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if own := t.tries[key]; len(own) > 0 {
		t.tries[key] = own[:len(own)-1]
	}
}
