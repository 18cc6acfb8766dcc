package sandbox

import (
	"context"
	"sync"
)

type personKey struct{}

// OnBehalfOf marks jobs as one person's, so that a hundred of theirs do not all queue ahead of someone else's one.
func OnBehalfOf(ctx context.Context, person string) context.Context {
	return context.WithValue(ctx, personKey{}, person)
}

// turns gives each person a line of their own, from which only a few jobs at a time join the line for the workers.
type turns struct {
	workers chan struct{}

	mutex sync.Mutex
	lines map[any]*line
}

type line struct {
	front chan struct{}
	jobs  int
}

func (t *turns) await(ctx context.Context) (done func(), err error) {
	person := ctx.Value(personKey{})
	own := t.count(person, 1)
	if err = enter(ctx, own.front); err == nil {
		if err = enter(ctx, t.workers); err == nil {
			return func() { <-t.workers; <-own.front; t.count(person, -1) }, nil
		}
		<-own.front
	}
	t.count(person, -1)
	return nil, err
}

func (t *turns) count(person any, change int) *line {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	own := t.lines[person]
	if own == nil {
		own = &line{front: make(chan struct{}, cap(t.workers))}
		t.lines[person] = own
	}
	if own.jobs += change; own.jobs == 0 {
		delete(t.lines, person)
	}
	return own
}

func enter(ctx context.Context, places chan struct{}) error {
	select {
	case places <- struct{}{}:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}
