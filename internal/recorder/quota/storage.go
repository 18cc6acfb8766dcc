package quota

import (
	"context"
	"database/sql"
	"fmt"
	"sync"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/recorder"
)

const megabyte = 1_000_000

// marks holds the last row that was counted in each table.
type marks map[string]int64

// Storage knows how much each person has stored. It reads new rows after the fact, so that writing them costs nothing more.
type Storage struct {
	db        *db.DB
	limits    Limits
	tables    []db.Holding
	standings Standings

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
	owner    string
	bytes    int64
	standing Standing
}

// NewStorage has counted nothing yet.
func NewStorage(database *db.DB, limits Limits, tables []db.Holding, standings Standings) *Storage {
	return &Storage{
		db:        database,
		limits:    limits,
		tables:    tables,
		standings: standings,
		counted:   marks{},
		usage:     usage{held: map[string]holding{}},
	}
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
	for table, row := range last {
		s.counted[table] = min(s.counted[table], row) // SQLite gives the numbers of deleted last rows out again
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
		if more.owner != recorder.Everyone && more.standing != Instructor {
			more.bytes += s.usage.held[more.owner].bytes
			s.set(more)
		}
	}
}

func (s *Storage) set(now holding) {
	for sign, h := range map[int]holding{-1: s.usage.held[now.owner], 1: now} {
		if h.standing == Anonymous {
			s.usage.anonymous += int64(sign) * h.bytes
		}
		if s.atLimit(h) {
			s.usage.full += sign
		}
	}
	s.usage.held[now.owner] = now
}

func (s *Storage) lastRows(ctx context.Context) (marks, error) {
	last := marks{}
	for _, held := range s.tables {
		var row int64
		query := `SELECT coalesce(max(rowid), 0) FROM ` + held.Table
		if held.WithoutRowID {
			query = `SELECT ` + held.RowNumber()
		}
		if err := s.db.Reader.QueryRowContext(ctx, query).Scan(&row); err != nil {
			return nil, err
		}
		last[held.Table] = row
	}
	return last, nil
}

// measure sums up the rows between two marks, for one owner or, with none named, for each.
func (s *Storage) measure(ctx context.Context, from, to marks, owner string) (all []holding, _ error) {
	for _, held := range s.tables {
		if to[held.Table] <= from[held.Table] {
			continue
		}
		where := held.RowNumber() + ` BETWEEN ?1 AND ?2 AND ?3 = ''`
		if owner != "" {
			where = `+` + held.RowNumber() + ` BETWEEN ?1 AND ?2 AND owner = ?3` // the plus makes SQLite go by the owner
		}
		query := fmt.Sprintf(`SELECT owner, sum(%d + %s) FROM %s WHERE %s GROUP BY +owner`, db.RowBytes, held.Bytes, held.From, where)
		found, err := db.Query(ctx, s.db, func(rows *sql.Rows) (h holding, err error) {
			err = rows.Scan(&h.owner, &h.bytes)
			return h, err
		}, query, from[held.Table]+1, to[held.Table], owner)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, s.addStandings(ctx, all)
}

func (s *Storage) addStandings(ctx context.Context, all []holding) error {
	if all == nil {
		return nil
	}
	owners := make([]string, len(all))
	for i, h := range all {
		owners[i] = h.owner
	}
	standing, err := s.standings(ctx, owners)
	for i := range all {
		all[i].standing = standing[all[i].owner]
	}
	return err
}
