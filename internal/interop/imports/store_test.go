package imports_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"

	"roundtrip/internal/interop/imports"
	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/recorder"
	"roundtrip/internal/testkit"
)

const greeting = `{"role":"user","content":"Hi"},{"role":"assistant","content":"Hello"}`

type shelf struct {
	*recorder.Recorder
	t        *testing.T
	database *db.DB
}

func newShelf(t *testing.T) shelf {
	database := testkit.Database(t)
	return shelf{recorder.New(database), t, database}
}

func (s shelf) store(owner, file string) *transcript.Import {
	found := read(s.t, file)
	if err := imports.Store(s.t.Context(), found, s.Recorder, owner, func(string, int, int) {}); err != nil {
		s.t.Error(err)
	}
	return found
}

func (s shelf) wantListed(owner string, want int) {
	s.t.Helper()
	if listed, err := s.List(s.t.Context(), owner, "", 2000, 0); err != nil || len(listed) != want {
		s.t.Errorf("%s has %d runs, want %d (%v)", owner, len(listed), want, err)
	}
}

func TestAFileThatIsSentAgainStoresEachRunOnce(t *testing.T) {
	s, file := newShelf(t), strings.Repeat(`{"messages":[`+greeting+"]}\n", 20) // all equal, and each a run
	ctx, leave := context.WithCancel(t.Context())
	defer leave()
	err := imports.Store(ctx, read(t, file), s.Recorder, "ann", func(_ string, done, _ int) {
		if done == 8 {
			leave()
		}
	})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("the first try was not cut off: %v", err)
	}
	second, third := s.store("ann", file), s.store("ann", strings.ReplaceAll(file, "\n", "\r\n"))
	if second.AlreadyStored != 8 || third.AlreadyStored != 20 || second.Runs[19].ID != third.Runs[19].ID {
		t.Errorf("%d and then %d were there already", second.AlreadyStored, third.AlreadyStored)
	}
	s.wantListed("ann", 20)

	testkit.Must(t, s.Delete(t.Context(), third.Runs[3].ID))
	if again := s.store("ann", file); again.AlreadyStored != 19 {
		t.Errorf("after a deletion, %d were there already", again.AlreadyStored)
	}
	var tries sync.WaitGroup
	for range 3 {
		tries.Go(func() { s.store("bob", file) })
	}
	tries.Wait()
	s.wantListed("ann", 20)
	s.wantListed("bob", 20)
}

func TestALongRunThatWasCutOffIsHiddenUntilItIsFinished(t *testing.T) {
	s, turn := newShelf(t), strings.Replace(greeting, "Hello", strings.Repeat("Hello ", 5000), 1)
	file := "[" + strings.Repeat(turn+",", 30) + turn + "]"
	const cut = `CREATE TRIGGER cut BEFORE INSERT ON steps WHEN new.seq = 60 BEGIN SELECT raise(ABORT, 'cut'); END`
	testkit.Must(t, s.database.Exec(t.Context(), cut))
	if err := imports.Store(t.Context(), read(t, file), s.Recorder, "ann", func(string, int, int) {}); err == nil {
		t.Fatal("the first try was not cut off")
	}
	s.wantListed("ann", 0)
	begun, err := s.IDs(t.Context(), "ann", false)
	testkit.Must(t, errors.Join(err, s.database.Exec(t.Context(), `DROP TRIGGER cut`)))

	found := s.store("ann", file)
	stored, err := s.Read(t.Context(), found.Runs[0].ID, "ann")
	testkit.Must(t, err)
	if s.wantListed("ann", 1); len(begun) != 1 || stored.ID != begun[0] || testkit.Kinds(stored.Steps) != testkit.Kinds(found.Runs[0].Steps) {
		t.Errorf("begun as %v, and stored as %s with %d steps", begun, stored.ID, len(stored.Steps))
	}
}

func TestBytesThatAreNotTextAreRefusedWithTheirLine(t *testing.T) {
	const file = `[{"role":"user","content":"Zoë"},` + "\n" + `{"role":"assistant","content":"caf` + "\xe9" + `"}]`
	_, err := transcript.Read(t.Context(), []byte(file), nil)
	if err == nil {
		t.Fatal("it was read")
	}
	testkit.Holds(t, err.Error(), "line 2", "UTF-8")
}

func read(t testing.TB, file string) *transcript.Import {
	t.Helper()
	found, err := transcript.Read(t.Context(), []byte(file), nil)
	testkit.Must(t, err)
	return found
}
