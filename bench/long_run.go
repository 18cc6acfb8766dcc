package main

import (
	"fmt"
	"slices"
	"time"
)

func (b *bench) longRun() result {
	s := b.roundtrip(b.folder())
	owner := s.visitor()
	short, shortSteps := owner.runOf(20)
	long, longSteps := owner.runOf(200)
	s.kill()
	stored := func(id string) float64 {
		return float64(
			s.count(
				`SELECT octet_length(scenario) + octet_length(setup) + (SELECT sum(octet_length(step)) FROM steps WHERE run_id = id)
				FROM runs WHERE id = ?`,
				id,
			),
		) / 1000
	}
	longBytes, shortBytes := stored(long), stored(short)

	// Each start forgets what the server had read and counted.
	restart := func() {
		s.kill()
		s = b.roundtrip(s.data)
		owner.url = s.url
		owner.get(firstLesson)
	}
	open := func(id string, step int) func() time.Duration {
		return func() time.Duration { return timed(func() { owner.get(fmt.Sprintf("/runs/%s?step=%d", id, step)) }) }
	}
	cold := func(opening func() time.Duration) func() time.Duration {
		return func() time.Duration { restart(); return opening() }
	}
	coldLong, coldShort := inTurns(b.many(7), cold(open(long, longSteps)), cold(open(short, shortSteps)))

	var longTimes, shortTimes times
	places := b.many(10)
	for place := range places + 1 {
		a, b := inTurns(b.many(9), open(long, max(1, longSteps*place/places)), open(short, max(1, shortSteps*place/places)))
		longTimes, shortTimes = append(longTimes, a), append(shortTimes, b)
	}
	return result{What: fmt.Sprintf("a run of 200 turns (%d steps) against one of 20 (%d)", longSteps, shortSteps), Figures: []figure{
		amount("stored", longBytes, "KB").beside(shortBytes).atMost(12),
		milliseconds(fmt.Sprintf("opening at the slowest of %d steps", places+1), slices.Max(longTimes)).besideTime(slices.Max(shortTimes)).
			atMost(2),
		milliseconds("opening at the last step, after a restart", coldLong).besideTime(coldShort).atMost(2),
	}}
}
