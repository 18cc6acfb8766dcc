package quota

import (
	"hash/maphash"
	"sync"
	"time"
)

// Rate counts changes, and starts over each minute.
type Rate struct {
	limits Limits
	seed   maphash.Seed

	mutex sync.Mutex
	ends  time.Time
	each  map[uint64]int // by a hash, since a key is as long as its sender likes
	total int
}

// NewRate has counted nothing yet.
func NewRate(limits Limits) *Rate {
	return &Rate{limits: limits, seed: maphash.MakeSeed()}
}

// Count counts a change, or says which limit forbids it and for how long. An empty key is a newcomer's, and counts only towards the total.
func (r *Rate) Count(key string, now time.Time) (_ Excess, wait time.Duration) {
	hash := maphash.String(r.seed, key)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if !now.Before(r.ends) {
		r.ends, r.each, r.total = now.Add(time.Minute), map[uint64]int{}, 0
	}
	if key != "" && r.each[hash] >= r.limits.ChangesEach {
		return OverOwn, r.ends.Sub(now)
	}
	// A class goes on past the total, and its members keep their own limit. The map's size is bounded all the same.
	if _, known := r.each[hash]; known || len(r.each) < max(r.limits.ChangesTotal, 100_000) {
		r.each[hash]++
	}
	if r.total >= r.limits.ChangesTotal {
		return OverTotal, r.ends.Sub(now)
	}
	r.total++
	return Within, 0
}
