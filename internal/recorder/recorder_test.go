package recorder_test

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"testing"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/recorder"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func open(t *testing.T) (*recorder.Recorder, *db.DB) {
	database, err := db.Open(t.Context(), t.TempDir()+"/a folder?with#odd%names")
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, database.Close()) })
	return recorder.New(database), database
}

func create(t *testing.T, store *recorder.Recorder, run sim.Run, name string) *recorder.Recording {
	stored, err := store.Create(t.Context(), run, recorder.Label{Owner: "owner", Name: name})
	testkit.Must(t, err)
	return stored
}

func TestStoredBytesGrowInLineWithTheRun(t *testing.T) {
	store, database := open(t)
	size := func(turns int) (bytes int) {
		run := testkit.Play(
			t,
			fmt.Sprintf("task: Go\nlimits: {turns: %d}\ntools: [{name: t, returns: a result}]\nscript: [{when: {offered: t}, call: {name: t}}]",
				turns),
		)
		id := create(t, store, *run, "").ID
		testkit.Must(t, database.Reader.QueryRowContext(t.Context(), "SELECT sum(length(step)) FROM steps WHERE run_id = ?", id).Scan(&bytes))
		return bytes
	}
	if short, long := size(10), size(100); long > 11*short {
		t.Errorf("10 turns take %d bytes, 100 take %d", short, long)
	}
}

func TestOfRivalWritersOneWinsAndOtherRunsAreUnharmed(t *testing.T) {
	store, _ := open(t)
	contested := create(t, store, sim.Run{}, "")
	first := []sim.Step{{Seq: 1, Kind: sim.Task}}
	rivals, bystanders := make([]error, 20), make([]error, 20)
	var writers sync.WaitGroup
	for i := range rivals {
		own := create(t, store, sim.Run{}, "")
		writers.Go(func() { rivals[i] = store.Record(t.Context(), contested.ID, first) })
		writers.Go(func() { bystanders[i] = store.Record(t.Context(), own.ID, first) })
	}
	writers.Wait()
	testkit.Must(t, errors.Join(bystanders...))
	if winners := slices.DeleteFunc(rivals, func(err error) bool { return errors.Is(err, recorder.ErrMovedOn) }); len(winners) != 1 ||
		winners[0] != nil {
		t.Errorf("not refused: %v", winners)
	}
}

func TestAStuckFollowerDelaysNobodyAndMissesNothing(t *testing.T) {
	store, _ := open(t)
	run := create(t, store, sim.Run{}, "")
	followed := *run
	following, release, done := make(chan struct{}), make(chan struct{}), make(chan error)
	stall := sync.OnceFunc(func() { close(following); <-release })
	go func() { done <- store.Follow(t.Context(), &followed, "owner", func() error { stall(); return nil }) }()
	<-following
	for range 50 {
		testkit.Must(t, run.Append(t.Context(), store, sim.Step{Kind: sim.Said}))
	}
	testkit.Must(t, run.Append(t.Context(), store, sim.Step{Kind: sim.Answer}))
	close(release)
	testkit.Must(t, <-done)
	if len(followed.Steps) != 51 || followed.Last().Seq != 51 {
		t.Errorf("the follower has %d steps", len(followed.Steps))
	}
}

func TestAFollowerLosesARunThatIsNoLongerShared(t *testing.T) {
	store, _ := open(t)
	run := create(t, store, sim.Run{}, "")
	testkit.Must(t, store.Share(t.Context(), run.ID, true))
	err := store.Follow(t.Context(), run, "stranger", func() error { return store.Share(t.Context(), run.ID, false) })
	if !errors.Is(err, recorder.ErrNotFound) {
		t.Errorf("got %v", err)
	}
}

func TestSearchTakesWordsLiterallyAndInAnyCase(t *testing.T) {
	store, _ := open(t)
	create(t, store, *testkit.Play(t, "task: Wie spät ist es?\nscript: [{say: '100% [sure]'}]"), "Ärger")
	create(t, store, *testkit.Play(t, "task: Other\nscript: [{call: {name: get_x, arguments: {city: Oslo}}}]"), "Second")
	for search, want := range map[string]string{
		"": "[Second Ärger]", "ärGER": "[Ärger]", "SPÄT sure": "[Ärger]", "0% [s": "[Ärger]", "oslo get_x": "[Second]", "*": "[]", "o?lo": "[]", "ärger oslo": "[]", "seq": "[]",
	} {
		runs, err := store.List(t.Context(), "owner", search, 10, 0)
		testkit.Must(t, err)
		names := []string{}
		for _, run := range runs {
			names = append(names, run.Name)
		}
		if fmt.Sprint(names) != want {
			t.Errorf("%q finds %v, want %s", search, names, want)
		}
	}
}
