package quota

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"roundtrip/internal/recorder"
)

// Quota is the limits of one server, and what has been used of them. It follows the database only while Keep runs.
type Quota struct {
	Limits    Limits
	Lifetime  Lifetime
	Rate      *Rate
	Storage   *Storage
	Runs      recorder.Expiry
	Standings Standings
}

// Binds reports whether a limit that has been passed stops this person.
func (q *Quota) Binds(ctx context.Context, person string, excess Excess) (bool, error) {
	if excess == Within {
		return false, nil
	}
	standing, err := q.Standings(ctx, []string{person})
	return standing[person] == Anonymous || (standing[person] == Student && excess == OverOwn), err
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
				nextSweep, err = now.Add(interval), errors.Join(Expire(ctx, q.Runs, q.Standings, q.Lifetime, now), q.Storage.CountAll(ctx))
			}
		}
		if err != nil && ctx.Err() == nil {
			log.Warn("stored runs could not be counted or expired; this will be tried again", "error", err)
		}
	}
}
