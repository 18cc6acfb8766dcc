package recorder_test

import (
	"strings"
	"testing"

	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

// An earlier release may have stored such a run.
func TestARunTooDeepForSQLiteDoesNotBreakTheList(t *testing.T) {
	store, database := open(t)
	deep := create(t, store, sim.Run{Steps: []sim.Step{{Seq: 1, Kind: sim.CallEmitted, Call: &wire.Call{}}}}, "deep")
	nested := `{"more":` + strings.Repeat("[", 1100) + strings.Repeat("]", 1100) + "}"
	testkit.Must(t, database.Exec(t.Context(), `UPDATE runs SET scenario = ?1; UPDATE steps SET step = ?1`, nested))
	for search, want := range map[string]int{"": 1, "unheard": 0} {
		if listed, err := store.List(t.Context(), deep.Owner, search, 10, 0); err != nil || len(listed) != want {
			t.Errorf("%q finds %d runs (%v)", search, len(listed), err)
		}
	}
}

func TestOnlyTheIDsOfDeletedRunsAreCleared(t *testing.T) {
	store, _ := open(t)
	kept, deleted := create(t, store, sim.Run{}, "kept").ID, create(t, store, sim.Run{}, "deleted").ID
	testkit.Must(t, store.Delete(t.Context(), deleted))
	testkit.Must(t, store.ClearDeleted(t.Context(), nil))
	testkit.Must(t, store.ClearDeleted(t.Context(), []*string{&deleted, &kept}))
	if kept == "" || deleted != "" {
		t.Errorf("got %q and %q", kept, deleted)
	}
}
