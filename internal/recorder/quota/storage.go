package quota

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync"

	"roundtrip/internal/class"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/recorder"
)

const (
	megabyte = 1_000_000
	rowBytes = 100 // about what a row's keys and indexes take

	runBytes  = "octet_length(scenario) + octet_length(form) + octet_length(fork)"
	stepBytes = "octet_length(step)"
)

// stores are the tables that a visitor can fill, with the text in a row of each.
var stores = [...]struct{ table, from, bytes string }{
	{"runs", "runs", runBytes},
	{"steps", "steps JOIN runs ON runs.id = run_id", stepBytes},
	{"answers", "answers", "octet_length(chosen)"},
	{"attempts", "attempts", "octet_length(edits) + octet_length(grade)"},
	{"class_answers", "class_answers JOIN members USING (student)", "octet_length(chosen)"},
	{"class_attempts", "class_attempts JOIN members USING (student)", "octet_length(grade)"},
	{"gateways", "gateways", "octet_length(behind)"},
}

// marks holds the last row that was counted in each of the stores.
type marks [len(stores)]int64

// Storage knows how much each person has stored. It reads new rows after the fact, so that writing them costs nothing more.
type Storage struct {
	db     *db.DB
	limits Limits

	counting sync.Mutex
	counted  marks

	mutex sync.RWMutex
	usage usage
}

type usage struct {
	held      map[string]holding
	anonymous int64
	full      int // how many people are at their limit
}

type holding struct {
	owner   string
	bytes   int64
	student bool
}

// NewStorage has counted nothing yet.
func NewStorage(database *db.DB, limits Limits) *Storage {
	return &Storage{db: database, limits: limits, usage: usage{held: map[string]holding{}}}
}

// Tight reports whether any limit has been reached. Until then, nobody needs to be looked up.
func (s *Storage) Tight() bool {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return s.usage.full > 0 || s.usage.anonymous >= int64(s.limits.StorageMBTotal)*megabyte
}

// Excess says which limit a person would pass by storing more.
func (s *Storage) Excess(owner string) Excess {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	switch {
	case s.atLimit(s.usage.held[owner]):
		return OverOwn
	case s.usage.anonymous >= int64(s.limits.StorageMBTotal)*megabyte:
		return OverTotal
	default:
		return Within
	}
}

// Held gives the bytes that a person has stored, and their limit.
func (s *Storage) Held(owner string) (bytes, limit int) {
	s.mutex.RLock()
	defer s.mutex.RUnlock()
	return int(s.usage.held[owner].bytes), s.limits.StorageMBEach * megabyte
}

// OfRun gives the bytes that deleting a run would free.
func (s *Storage) OfRun(ctx context.Context, id string) (bytes int, err error) {
	err = s.db.Reader.QueryRowContext(ctx, `SELECT ?2 + `+runBytes+` + (SELECT coalesce(sum(?2 + `+stepBytes+`), 0) FROM steps WHERE run_id = ?1) FROM runs WHERE id = ?1`, id, rowBytes).Scan(&bytes)
	if errors.Is(err, sql.ErrNoRows) { // it has just gone
		return 0, nil
	}
	return bytes, err
}

func (s *Storage) atLimit(h holding) bool { return h.bytes >= int64(s.limits.StorageMBEach)*megabyte }

// CountNew adds the rows that have come since the last count.
func (s *Storage) CountNew(ctx context.Context) error { return s.countUp(ctx, false) }

// CountAll starts over, and so takes in expiry, merges and changes of class.
func (s *Storage) CountAll(ctx context.Context) error { return s.countUp(ctx, true) }

func (s *Storage) countUp(ctx context.Context, afresh bool) error {
	s.counting.Lock()
	defer s.counting.Unlock()
	from := s.counted
	if afresh {
		from = marks{}
	}
	to, err := s.lastRows(ctx)
	if err != nil {
		return err
	}
	found, err := s.measure(ctx, from, to, "")
	if err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.counted = to; afresh {
		s.usage = usage{held: map[string]holding{}}
	}
	s.add(found)
	return nil
}

// Recount measures one person again, who has deleted something. It does not wait for a count that is under way,
// unless the person is being refused, since the next full count mends the figure too.
func (s *Storage) Recount(ctx context.Context, owner string) error {
	if s.Excess(owner) != Within {
		s.counting.Lock()
	} else if !s.counting.TryLock() {
		return nil
	}
	defer s.counting.Unlock()
	last, err := s.lastRows(ctx)
	if err != nil {
		return err
	}
	for i := range last {
		s.counted[i] = min(s.counted[i], last[i]) // SQLite gives the numbers of deleted last rows out again
	}
	found, err := s.measure(ctx, marks{}, s.counted, owner)
	if err != nil {
		return err
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.set(holding{owner: owner})
	s.add(found)
	return nil
}

func (s *Storage) add(found []holding) {
	for _, more := range found {
		if more.owner != recorder.Everyone && !class.IsInstructor(more.owner) {
			more.bytes += s.usage.held[more.owner].bytes
			s.set(more)
		}
	}
}

func (s *Storage) set(now holding) {
	for sign, h := range map[int]holding{-1: s.usage.held[now.owner], 1: now} {
		if !h.student {
			s.usage.anonymous += int64(sign) * h.bytes
		}
		if s.atLimit(h) {
			s.usage.full += sign
		}
	}
	s.usage.held[now.owner] = now
}

func (s *Storage) lastRows(ctx context.Context) (last marks, err error) {
	for i := 0; i < len(stores) && err == nil; i++ {
		err = s.db.Reader.QueryRowContext(ctx, `SELECT coalesce(max(rowid), 0) FROM `+stores[i].table).Scan(&last[i])
	}
	return last, err
}

// measure sums up the rows between two marks, for one owner or, with none named, for each.
func (s *Storage) measure(ctx context.Context, from, to marks, owner string) (all []holding, _ error) {
	for i, store := range stores {
		if to[i] <= from[i] {
			continue
		}
		where := store.table + `.rowid BETWEEN ?1 AND ?2 AND ?3 = ''`
		if owner != "" {
			where = `+` + store.table + `.rowid BETWEEN ?1 AND ?2 AND owner = ?3` // the plus makes SQLite go by the owner
		}
		found, err := db.Query(ctx, s.db, func(rows *sql.Rows) (h holding, err error) {
			err = rows.Scan(&h.owner, &h.bytes, &h.student)
			return h, err
		}, fmt.Sprintf(`SELECT owner, bytes, EXISTS (SELECT 1 FROM members WHERE members.owner = held.owner)
			FROM (SELECT owner, sum(%d + %s) AS bytes FROM %s WHERE %s GROUP BY +owner) AS held`, rowBytes, store.bytes, store.from, where), from[i]+1, to[i], owner)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}
