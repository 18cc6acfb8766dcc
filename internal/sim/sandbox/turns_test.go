package sandbox

import (
	"testing"
	"testing/synctest"
)

func TestOnePersonsManyJobsDoNotAllGoAheadOfAnothersOne(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		queue, served := &turns{workers: make(chan struct{}, 1), lines: map[any]*line{}}, make(chan string)
		for _, person := range []string{"greedy", "greedy", "greedy", "modest"} {
			go func() {
				done, _ := queue.await(OnBehalfOf(t.Context(), person))
				served <- person
				done()
			}()
			synctest.Wait()
		}
		order := <-served + " " + <-served + " " + <-served + " " + <-served
		if synctest.Wait(); order != "greedy modest greedy greedy" || len(queue.lines) > 0 {
			t.Errorf("served %s, and %d lines are left", order, len(queue.lines))
		}
	})
}
