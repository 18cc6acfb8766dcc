package sandbox_test

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// answersTo runs each statement as a call of its own.
func answersTo(t *testing.T, setUp string, statements ...string) (results []string) {
	t.Helper()
	var script []any
	for _, statement := range statements {
		script = append(script, map[string]any{"call": map[string]any{"name": "q", "arguments": map[string]string{"sql": statement}}})
	}
	source := "task: Go\nworld: {sql: %q}\ntools: [{name: q, code: \"def run(args): return sql(args['sql'])\"}]\nscript: %s"
	for _, step := range testkit.Play(t, fmt.Sprintf(source, setUp, jsontext.Encode(script))).Steps {
		if step.Kind == sim.Result && step.Failed() {
			t.Fatal(*step.Content)
		} else if step.Kind == sim.Result {
			results = append(results, *step.Content)
		}
	}
	return results
}

func TestWhatSQLStoredReadsBackAsOneValue(t *testing.T) {
	t.Parallel()
	for _, value := range []string{
		"random()", "hex(randomblob(8))", "julianday('NOW')", "julianday()", "strftime('%f')", "unixepoch('subsec')",
		"timediff('now', '2020-01-01')",
	} {
		insert, read := "INSERT INTO t VALUES ("+value+")", "SELECT v FROM t ORDER BY rowid"
		got := answersTo(t, "CREATE TABLE t (v); "+insert, insert+" RETURNING v", read, read, read)
		if got[1] != got[2] || got[1] != got[3] {
			t.Errorf("%s: %q", value, got)
		}
		testkit.Holds(t, got[1], ","+got[0][1:])
	}
}

func TestADefaultTimestampOutlastsItsSecond(t *testing.T) {
	t.Parallel()
	run := testkit.Play(t, `
task: Go
world: {sql: "CREATE TABLE t (at DEFAULT CURRENT_TIMESTAMP)"}
tools: [{name: add, code: "def run(args): return sql('INSERT INTO t DEFAULT VALUES RETURNING at')"}]
script: [{call: {name: add}}]`)
	time.Sleep(time.Second)
	stored := run.Steps[5]
	job := sim.Job{Code: "def run(args): return sql('SELECT at FROM t')", Arguments: "{}", State: run.State(), Past: stored.Exchanges}
	read, err := testkit.Sandbox(t).Execute(t.Context(), job)
	if testkit.Must(t, err); read.Output != stored.Output || read.Failure != "" {
		t.Errorf("stored %+v, read %+v", stored.Outcome, read)
	}
}

func TestSQLStillHasChanceAndTheRealTime(t *testing.T) {
	t.Parallel()
	const roll = "SELECT random()"
	got := answersTo(t, "", roll, roll, "SELECT unixepoch('now') AS at",
		"SELECT date('2024-02-28', '+1 day'), date(NULL), date() = date('now')")
	at, _ := strconv.ParseInt(string(jsontext.At([]byte(got[2]), "0", "at")), 10, 64)
	if got[0] == got[1] || time.Since(time.Unix(at, 0)).Abs() > time.Minute {
		t.Errorf("%q", got)
	}
	testkit.Holds(t, got[3], `:"2024-02-29"`, ":null", ":1}")
}
