package recorder

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"slices"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/sim"
)

const maxFamily = 200

// Relative is one run of a family of forks.
type Relative struct {
	ID      string     `json:"id"`
	Name    string     `json:"name"`
	Status  sim.Status `json:"status"`
	Parent  string     `json:"parent,omitempty"`
	At      int        `json:"at,omitempty"`
	Changes []string   `json:"changes,omitempty"`
	Depth   int        `json:"depth"` // below the oldest relative that the reader can see

	owner string
}

// Root is the id of the run that a family of forks began with.
func (r *Recording) Root() string {
	return cmp.Or(r.Family, r.ID)
}

// Family lists a run with its forks and forebears, each after its parent. Of other people's runs it has only this one, and the
// parent of the reader's own fork. A shared run's link is its only lock, so a list must not give those away.
func (r *Recorder) Family(ctx context.Context, run *Recording, reader string) ([]Relative, error) {
	parent := ""
	if run.Fork != nil {
		parent = run.Fork.Parent
	}
	all, err := db.Query(ctx, r.db, func(rows *sql.Rows) (one Relative, err error) {
		var changes []byte
		err = rows.Scan(&one.ID, &one.owner, &one.Name, &one.Status, &one.Parent, &one.At, &changes)
		return one, cmp.Or(err, json.Unmarshal(changes, &one.Changes))
	}, `SELECT id, owner, name, status, coalesce(fork ->> 'parent', ''), coalesce(fork ->> 'at', 0),
			coalesce(fork -> 'changes', 'null') FROM runs
		WHERE id IN (SELECT id FROM runs WHERE (id = ?1 OR (family = ?1 AND family != ''))
			AND (owner = ?2 OR id = ?3 OR (id = ?4 AND shared)) ORDER BY id IN (?1, ?3, ?4) DESC, rowid DESC LIMIT ?5)
		ORDER BY rowid`,
		run.Root(), reader, run.ID, parent, maxFamily)
	for i := 0; err == nil && i < len(all); i++ {
		if all[i].owner != reader && all[i].owner != Everyone {
			all[i], err = r.asOthersSee(ctx, all[i], all, reader)
		}
	}
	if err != nil {
		return nil, err
	}
	var family []Relative
	var descend func(from Relative, depth int)
	descend = func(from Relative, depth int) {
		from.Depth = depth
		family = append(family, from)
		for _, child := range all {
			if child.Parent == from.ID {
				descend(child, depth+1)
			}
		}
	}
	for _, one := range all {
		if !slices.ContainsFunc(all, func(other Relative) bool { return other.ID == one.Parent }) {
			descend(one, 0)
		}
	}
	return family, nil
}

// asOthersSee gives another person's run as Read does. It names a parent only if that is in the list anyway.
func (r *Recorder) asOthersSee(ctx context.Context, one Relative, listed []Relative, reader string) (Relative, error) {
	run, err := r.Read(ctx, one.ID, reader)
	if err != nil {
		return Relative{}, err
	}
	if one.Name = run.Name; run.Fork != nil {
		one.Changes = run.Fork.Changes
	}
	if !slices.ContainsFunc(listed, func(other Relative) bool { return other.ID == one.Parent }) {
		one.Parent = ""
	}
	return one, nil
}

// HasForked reports whether someone owns a fork in a run's family.
func (r *Recorder) HasForked(ctx context.Context, owner string, run *Recording) (forked bool, err error) {
	const ownFork = `SELECT EXISTS (SELECT 1 FROM runs WHERE family = ? AND family != '' AND owner = ?)`
	err = r.db.Reader.QueryRowContext(ctx, ownFork, run.Root(), owner).Scan(&forked)
	return forked, err
}
