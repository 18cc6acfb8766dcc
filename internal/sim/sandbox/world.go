package sandbox

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

const maxExchanges = 200

// world is the simulated world during one execution. It notes all that the code does to it.
type world struct {
	sim.Job
	sim.Outcome
	traffic int
	idsMade int
	setUp   time.Duration // spent on rebuilding the database, which a real tool would not have to do
}

func (w *world) secret(name string) (string, error) {
	value, ok := w.Secrets[name]
	if !ok {
		return "", fmt.Errorf("there is no secret %q; %s", name, words.Suggest(name, slices.Sorted(maps.Keys(w.Secrets))))
	}
	if !slices.Contains(w.KeysUsed, name) {
		w.KeysUsed = append(w.KeysUsed, name)
	}
	return value, nil
}

// note records an exchange and makes its changes, unless the execution has had its share.
func (w *world) note(exchange sim.Exchange, changes ...sim.Change) error {
	w.traffic += len(exchange.Path) + len(exchange.Token) + len(exchange.Body) + len(exchange.Reply)
	for i := range changes {
		changes[i].Before = w.State[changes[i].Place]
		w.traffic += len(changes[i].Before) + len(changes[i].After)
	}
	if len(w.Exchanges) >= maxExchanges || w.traffic > maxOutcomeBytes {
		return fmt.Errorf("one call may make %d requests of the world and move %s at most", maxExchanges, words.Size(maxOutcomeBytes))
	}
	w.Exchanges, w.Changes = append(w.Exchanges, exchange), append(w.Changes, changes...)
	w.State.Apply(changes...)
	return nil
}
