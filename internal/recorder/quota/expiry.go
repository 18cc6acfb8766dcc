package quota

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"roundtrip/internal/recorder"
)

// Standing says which limits bind a person.
type Standing int

// A student is spared the limits for all together, so that strangers cannot stop a class. An instructor is spared every limit.
const (
	Anonymous Standing = iota
	Student
	Instructor
)

// Standings looks people up. Whoever it leaves out is anonymous.
type Standings func(ctx context.Context, people []string) (map[string]Standing, error)

// Expire deletes anonymous people's private runs that have been idle for a lifetime.
func Expire(ctx context.Context, runs recorder.Expiry, standings Standings, lifetime Lifetime, now time.Time) error {
	clocks, err := runs.Clocks(ctx)
	if err != nil {
		return err
	}
	owners := map[string]bool{}
	for _, clock := range clocks {
		owners[clock.Owner] = true
	}
	standing, err := standings(ctx, slices.Collect(maps.Keys(owners)))
	if err != nil {
		return err
	}
	var stop, start, due []string
	for _, clock := range clocks {
		protected := lifetime == Forever || clock.Shared || standing[clock.Owner] != Anonymous
		running := !clock.Since.IsZero()
		switch {
		case protected && running:
			stop = append(stop, clock.Run)
		case protected:
		case !running || clock.Grown:
			start = append(start, clock.Run)
		case clock.Since.Unix() < now.Add(-time.Duration(lifetime)).Unix():
			due = append(due, clock.Run)
		}
	}
	return errors.Join(runs.StopClocks(ctx, stop), runs.StartClocks(ctx, start, now), runs.Expire(ctx, due))
}
