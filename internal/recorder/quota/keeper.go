package quota

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"roundtrip/internal/platform/db"
)

// Quota is the limits of one server, and what has been used of them.
type Quota struct {
	Limits   Limits
	Lifetime Lifetime
	Rate     *Rate
	Storage  *Storage

	db *db.DB
}

// New makes a quota. It follows the database only while Keep runs.
func New(database *db.DB, limits Limits, lifetime Lifetime) *Quota {
	return &Quota{limits, lifetime, NewRate(limits), NewStorage(database, limits), database}
}

// Keep counts what is stored each second, and expires runs each hour, until its context ends.
func (q *Quota) Keep(ctx context.Context, log *slog.Logger) {
	interval := time.Hour
	if q.Lifetime != Forever {
		interval = min(interval, time.Duration(q.Lifetime)/4)
	}
	ticker := time.NewTicker(time.Second)
	defer ticker.Stop()
	for nextSweep := time.Now(); ; {
		var err error
		select {
		case <-ctx.Done():
			return
		case now := <-ticker.C:
			if now.Before(nextSweep) {
				err = q.Storage.CountNew(ctx)
			} else {
				nextSweep, err = now.Add(interval), errors.Join(Expire(ctx, q.db, q.Lifetime, now), q.Storage.CountAll(ctx))
			}
		}
		if err != nil && ctx.Err() == nil {
			log.Warn("stored runs could not be counted or expired; this will be tried again", "error", err)
		}
	}
}
