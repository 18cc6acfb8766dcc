package quota_test

import (
	"context"
	"database/sql"
	"strings"
	"testing"
	"time"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/recorder"
	"roundtrip/internal/recorder/quota"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

type store struct {
	*recorder.Recorder
	t      *testing.T
	db     *db.DB
	people map[string]quota.Standing
}

func open(t *testing.T) store {
	database, err := db.Open(t.Context(), t.TempDir())
	testkit.Must(t, err)
	t.Cleanup(func() { testkit.Must(t, database.Close()) })
	return store{recorder.New(database), t, database, map[string]quota.Standing{
		"student": quota.Student, "first": quota.Instructor, "colleague": quota.Instructor,
	}}
}

func (s store) standings(context.Context, []string) (map[string]quota.Standing, error) {
	return s.people, nil
}

func (s store) add(owner, name string, bytes int) string {
	run, err := s.Create(s.t.Context(), sim.Run{Steps: []sim.Step{{Seq: 1, Kind: sim.Task, Text: strings.Repeat("x", bytes)}}},
		recorder.Label{Owner: owner, Name: name})
	testkit.Must(s.t, err)
	return run.ID
}

func TestRunsExpireALifetimeAfterTheyBecameIdleAndUnprotected(t *testing.T) {
	s, ctx, start := open(t), t.Context(), time.Now()
	ids := map[string]string{}
	for name, owner := range map[string]string{
		"idle": "visitor", "grows": "visitor", "shared": "visitor", "unshared": "visitor",
		"class": "student", "first": "first", "colleague": "colleague", "recording": recorder.Everyone,
	} {
		ids[name] = s.add(owner, name, 1)
	}
	testkit.Must(t, s.db.Exec(ctx, `UPDATE runs SET created_at = 0`)) // as an upgrade finds them
	testkit.Must(t, s.Share(ctx, ids["unshared"], true))
	sweep := func(day int, lifetime quota.Lifetime, want string) {
		t.Helper()
		testkit.Must(t, quota.Expire(ctx, s.Expiry, s.standings, lifetime, start.Add(time.Duration(day)*24*time.Hour)))
		names, err := db.Query(ctx, s.db, func(rows *sql.Rows) (name string, err error) {
			err = rows.Scan(&name)
			return name, err
		}, `SELECT name FROM runs ORDER BY name`)
		if got := strings.Join(names, " "); err != nil || got != want {
			t.Errorf("on day %d there are: %s (%v)", day, got, err)
		}
	}
	const year, all = quota.DefaultLifetime, "class colleague first grows idle recording shared unshared"
	sweep(0, year, all)
	testkit.Must(t, s.Record(ctx, ids["grows"], []sim.Step{{Seq: 2, Kind: sim.Answer}}))
	testkit.Must(t, s.Share(ctx, ids["shared"], true))
	testkit.Must(t, s.Share(ctx, ids["unshared"], false))
	sweep(365, year, all)
	sweep(366, year, "class colleague first grows recording shared unshared")
	delete(s.people, "student")
	sweep(731, year, "class colleague first recording shared")
	sweep(5000, quota.Forever, "class colleague first recording shared")
	sweep(5001, year, "class colleague first recording shared")
	sweep(5400, year, "colleague first recording shared")
}

func TestALifetimeIsReadAndWrittenAsPeopleSayIt(t *testing.T) {
	for text, want := range map[string]string{"": "365 days", "1d": "1 day", "36h": "36 hours", "90m": "90 minutes", "2s": "2 seconds"} {
		if lifetime, err := quota.ParseLifetime(text); err != nil || lifetime.String() != want {
			t.Errorf("%q is %s (%v)", text, lifetime, err)
		}
	}
	for _, text := range []string{"0", "0d", "30", "-1h", "1ms", "999999d", "soon"} {
		if _, err := quota.ParseLifetime(text); err == nil {
			t.Errorf("%q was taken", text)
		}
	}
}

func TestStorageFollowsWhatIsStoredAndDeleted(t *testing.T) {
	s, ctx := open(t), t.Context()
	storage := quota.NewStorage(s.db, quota.Limits{StorageMBEach: 1, StorageMBTotal: 2}, recorder.Holdings(), s.standings)
	expect := func(counted error, owner string, want quota.Excess, tight bool) {
		t.Helper()
		if got := storage.Excess(owner); counted != nil || got != want || storage.Tight() != tight {
			t.Errorf("%s has excess %d, and tight is %v (%v)", owner, got, storage.Tight(), counted)
		}
	}
	s.add("first", "", 3e6)
	s.add(recorder.Everyone, "", 3e6)
	s.add("student", "", 9e5)
	s.add("a", "", 6e5)
	s.add("b", "", 6e5)
	expect(storage.CountNew(ctx), "a", quota.Within, false)
	expect(storage.CountNew(ctx), "a", quota.Within, false)
	last := s.add("a", "", 6e5)
	expect(storage.CountNew(ctx), "a", quota.OverOwn, true)
	expect(nil, "b", quota.Within, true)
	testkit.Must(t, s.Delete(ctx, last))
	expect(storage.Recount(ctx, "a"), "a", quota.Within, false)

	s.add("c", "", 9e5) // in the rows that the deleted run had
	expect(storage.CountNew(ctx), "newcomer", quota.OverTotal, true)
	testkit.Must(t, s.db.Exec(ctx, `DELETE FROM runs WHERE owner = 'b'`))
	expect(storage.CountAll(ctx), "newcomer", quota.Within, false)
	s.add("student", "", 2e5)
	expect(storage.CountNew(ctx), "student", quota.OverOwn, true)
}

func TestChangesAreCountedForEachAndForAllAMinuteAtATime(t *testing.T) {
	rate, start := quota.NewRate(quota.Limits{ChangesEach: 2, ChangesTotal: 5}), time.Now()
	for i, try := range []struct {
		key          string
		second, wait time.Duration
		want         quota.Excess
	}{
		{"a", 0, 0, quota.Within}, {"a", 1, 0, quota.Within}, {"a", 20, 40, quota.OverOwn},
		{"", 21, 0, quota.Within}, {"", 21, 0, quota.Within}, {"", 21, 0, quota.Within},
		{"b", 30, 30, quota.OverTotal}, {"b", 30, 30, quota.OverTotal}, {"b", 30, 30, quota.OverOwn}, {"a", 60, 0, quota.Within},
	} {
		if got, wait := rate.Count(try.key, start.Add(try.second*time.Second)); got != try.want || wait != try.wait*time.Second {
			t.Errorf("try %d: excess %d, for %s", i, got, wait)
		}
	}
}
