package sandbox_test

import (
	"strings"
	"testing"

	"roundtrip/internal/testkit"
)

func TestSearchRanksFilesByTheirWords(t *testing.T) {
	t.Parallel()
	const library = `files.write('help/refunds', 'Refunds: we refund within 30 days.')
files.write('help/shipping', 'Shipping takes 3 days, and is not refunded when late or lost on the way.')
files.write('staff/refunds', 'Refund nobody.')
`
	sandbox := testkit.Sandbox(t)
	for arguments, want := range map[string]string{
		`'refunding?', under='help/'`:       "help/refunds help/shipping",
		`'refund', under='help/', limit=1`:  "help/refunds",
		`'late" OR NEAR(\'); DROP TABLE x'`: "help/shipping",
		`'money back'`:                      "",
		`'?'`:                               "",
	} {
		if outcome := execute(t, sandbox,
			library+"return ' '.join([page['path'] for page in search("+arguments+")])"); outcome.Output != want ||
			outcome.Failure != "" {
			t.Errorf("%s found %q (%s), want %q", arguments, outcome.Output, outcome.Failure, want)
		}
	}
}

func TestAQueryComesWithItsPlanAndRunsOnce(t *testing.T) {
	t.Parallel()
	sandbox := testkit.Sandbox(t)
	for _, test := range []struct{ statement, plan, rows string }{
		{"SELECT * FROM t WHERE b = 1", "SCAN t", "0"},
		{"SELECT * FROM t WHERE a = 1;", "SEARCH t USING INDEX by_a (a=?)", "0"},
		{"INSERT INTO t VALUES (1, 2)", "", "1"},
		{"SELECT ';'; INSERT INTO t VALUES (1, 2) RETURNING a", "", "1"},
		{"SELECT 1 -- it's\n; INSERT INTO t VALUES (1, 2) RETURNING a -- it's", "", "1"},
	} {
		outcome := execute(t, sandbox,
			"sql('CREATE TABLE t (a, b); CREATE INDEX by_a ON t (a)')\nsql(\""+strings.ReplaceAll(test.statement, "\n", `\n`)+
				"\")\nreturn len(sql('SELECT * FROM t'))")
		if plan := strings.Join(outcome.Exchanges[1].Plan, "; "); plan != test.plan || outcome.Output != test.rows {
			t.Errorf("%s: the plan is %q, and it leaves %s rows %s", test.statement, plan, outcome.Output, outcome.Failure)
		}
	}
}
