package gateway

import (
	"context"
	"database/sql"
	"sync"
	"time"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/sim"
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
func (g *Gateways) atDesk(ctx context.Context, id string, work func(*desk, Gateway) error) error {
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

// Run is one conversation that came through a gateway.
type Run struct {
	ID      string     `json:"id"`
	Task    string     `json:"task"`
	Dialect string     `json:"dialect"`
	Status  sim.Status `json:"status"`
	Reason  sim.Reason `json:"reason,omitempty"`
	Why     string     `json:"why,omitempty"` // it stopped
	Steps   int        `json:"steps"`
	Trial   int        `json:"trial,omitempty"` // of the exercise, from 1
}

// Runs lists a gateway's runs, oldest first.
func (g *Gateways) Runs(ctx context.Context, gate Gateway) ([]Run, error) {
	return db.Query(ctx, g.DB, func(rows *sql.Rows) (run Run, err error) {
		err = rows.Scan(&run.ID, &run.Task, &run.Dialect, &run.Status, &run.Steps, &run.Trial, &run.Reason, &run.Why)
		return run, err
	}, `SELECT runs.id, substr(scenario ->> 'task', 1, 200), dialect, status, runs.steps, trial, coalesce(step ->> 'reason', ''), coalesce(step ->> 'text', '')
		FROM gateway_runs JOIN runs ON runs.id = gateway_runs.run_id
		LEFT JOIN steps ON steps.run_id = runs.id AND seq = runs.steps AND status = 'stopped'
		WHERE gateway_id = ? ORDER BY runs.rowid`, gate.ID)
}
