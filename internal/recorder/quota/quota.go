// Package quota bounds what people other than instructors may use up: changes in a minute, bytes on disk, and time on it.
// It adds no write and no query to a request that is within its limits.
package quota

// Limits are the operator's. Cookies are free, so each limit for one person has a twin for all.
type Limits struct {
	ChangesEach    int `json:"changes_each"` // in a minute
	ChangesTotal   int `json:"changes_total"`
	StorageMBEach  int `json:"storage_mb_each"`
	StorageMBTotal int `json:"storage_mb_total"` // of those who are in no class
}

// DefaultLimits leave room for a script's thousands of runs, the largest imports, and a hall that acts once a second.
func DefaultLimits() Limits {
	return Limits{ChangesEach: 3000, ChangesTotal: 300_000, StorageMBEach: 500, StorageMBTotal: 10_000}
}

// Excess says which limit has been reached.
type Excess int

// One person's own limit is named before that of all.
const (
	Within Excess = iota
	OverOwn
	OverTotal
)
