package transcript

import (
	"context"
	"slices"

	"roundtrip/internal/platform/words"
)

// An agent's user can go back and try again, so its log is a tree. Each way from a root to a leaf was once a conversation.

// entry is a message, or a few that belong together.
type entry struct {
	parent, root *entry
	records      []document
	carried      bool // it came over from before a compaction: the model reads it, but it does not happen again
	continued    bool
	sizeSoFar    int // in bytes, with all entries before it
}

// tree holds entries in the order of the log.
type tree []*entry

// grow adds an entry. With no parent it starts a conversation.
func (t *tree) grow(parent *entry, record document) *entry {
	e := &entry{parent: parent, records: []document{record}}
	if e.root = e; parent != nil {
		e.root, parent.continued = parent.root, true
	}
	*t = append(*t, e)
	return e
}

func (e *entry) path() []*entry {
	var path []*entry
	for ; e != nil; e = e.parent {
		path = append(path, e)
	}
	slices.Reverse(path)
	return path
}

// leaves gives the ends of each root's branches, the latest first.
func (t *tree) leaves() (byRoot [][]*entry) {
	ends := map[*entry][]*entry{}
	for _, e := range slices.Backward(*t) {
		if !e.continued && !e.carried {
			ends[e.root] = append(ends[e.root], e)
		}
	}
	for _, e := range *t {
		if ends[e] != nil {
			byRoot = append(byRoot, ends[e])
		}
	}
	return byRoot
}

func (t *tree) measure() (total int) {
	for _, e := range *t {
		for _, record := range e.records {
			e.sizeSoFar += len(record.raw)
		}
		if total += e.sizeSoFar; e.parent != nil {
			e.sizeSoFar += e.parent.sizeSoFar
		}
	}
	return total
}

// Each abandoned branch repeats all before it. Together they may be as large as the log, or this large if the log is smaller.
const minBranchBytes = 8 << 20

// readTree makes a run of each branch.
func (r *reader) readTree(ctx context.Context, t tree, conversationOf func(path []*entry) conversation) error {
	room, tooMany := max(t.measure(), minBranchBytes), 0
	for _, leaves := range t.leaves() {
		for i, leaf := range leaves {
			abandoned := i > 0
			if abandoned && leaf.sizeSoFar > room {
				tooMany++
				continue
			}
			c := conversationOf(leaf.path())
			if c.abandoned = abandoned; abandoned {
				room -= leaf.sizeSoFar
			}
			if err := r.rebuild(ctx, c); err != nil {
				return err
			}
		}
	}
	if tooMany > 0 {
		r.warn("The log goes back and tries again too often to keep every try. Left out: the oldest %s.",
			words.Count(tooMany, "abandoned attempt"))
	}
	return nil
}
