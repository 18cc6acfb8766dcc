package gateway

import (
	"context"
	"database/sql"
	"slices"
	"sync"
	"time"

	"roundtrip/internal/interop"
	"roundtrip/internal/platform/db"
)

// desk is what a gateway keeps in memory. Its requests take turns at it, except while a real model is writing.
type desk struct {
	sync.Mutex
	secret  string
	passing map[string]context.CancelCauseFunc // by run: the replies on their way from a real model
	passed  chan struct{}                      // closed and replaced when one of those has been recorded
	pace    pace
}

func (g *Gateways) deskOf(id string) *desk {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.desks[id] == nil {
		g.desks[id] = &desk{passing: map[string]context.CancelCauseFunc{}, passed: make(chan struct{})}
	}
	return g.desks[id]
}

// atDesk does some work in its turn, on the gateway as it then stands.
func (g *Gateways) atDesk(ctx context.Context, id string, work func(*desk, interop.Gateway) error) error {
	d := g.deskOf(id)
	d.Lock()
	defer d.Unlock()
	gate, err := g.find(ctx, `id = ?`, id)
	if err != nil {
		return err
	}
	return work(d, gate)
}

// away lets others use the desk during something slow.
func (d *desk) away(slow func()) {
	d.Unlock()
	defer d.Lock()
	slow()
}

// awaitReply waits for the next reply to be recorded, and reports whether one was in time.
func (d *desk) awaitReply(deadline time.Time) (recorded bool) {
	if passed := d.passed; len(d.passing) > 0 {
		d.away(func() {
			select {
			case <-passed:
				recorded = true
			case <-time.After(time.Until(deadline)):
			}
		})
	}
	return recorded
}

// admit counts a request as under way, unless too many are.
func (g *Gateways) admit(owner string) (leave func(), admitted bool) {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	all := 0
	for _, count := range g.underWay {
		all += count
	}
	if all >= maxUnderWay || g.underWay[owner] >= maxUnderWayPerOwner {
		return nil, false
	}
	g.underWay[owner]++
	return func() {
		g.mutex.Lock()
		defer g.mutex.Unlock()
		if g.underWay[owner]--; g.underWay[owner] == 0 {
			delete(g.underWay, owner)
		}
	}, true
}

// Runs lists a gateway's runs, oldest first.
func (g *Gateways) Runs(ctx context.Context, gate interop.Gateway) ([]interop.Run, error) {
	var ids []string
	runs, err := db.Query(ctx, g.DB, func(rows *sql.Rows) (run interop.Run, err error) {
		err = rows.Scan(&run.ID, &run.Dialect, &run.Trial)
		ids = append(ids, run.ID)
		return run, err
	}, `SELECT run_id, dialect, trial FROM gateway_runs WHERE gateway_id = ? ORDER BY rowid`, gate.ID)
	if err != nil {
		return nil, err
	}
	standings, err := g.Recorder.Standings(ctx, ids)
	for i, run := range runs {
		s := standings[run.ID]
		runs[i].Task, runs[i].Status, runs[i].Steps, runs[i].Reason, runs[i].Why = s.Task, s.Status, s.Steps, s.Reason, s.Why
	}
	return slices.DeleteFunc(runs, func(run interop.Run) bool { return run.Status == "" }), err // one may just have been deleted
}
