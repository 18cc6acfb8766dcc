package sandbox_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/sandbox"
	"roundtrip/internal/testkit"
)

func execute(t *testing.T, sandbox *sandbox.Pool, body string) sim.Outcome {
	t.Helper()
	outcome, err := sandbox.Execute(t.Context(), sim.Job{
		Code:      "def run(args):\n  " + strings.ReplaceAll(body, "\n", "\n  "),
		Arguments: `{"n":2.0}`,
		Secrets:   map[string]string{"KEY": "k1"},
		Services:  map[string]sim.Service{"shop": {}, "bank": {Token: "KEY"}},
		State: sim.State{
			"shop/items/9": json.RawMessage(`{"name":"pen","id":9}`), "shop/items/10": json.RawMessage(`{"name":"ink","id":10}`),
			"bank/balance": json.RawMessage(`5`), "files/a.txt": json.RawMessage(`"hello"`),
		},
	})
	testkit.Must(t, err)
	return outcome
}

func TestToolCodeWorksOnTheWorld(t *testing.T) {
	t.Parallel()
	sandbox := testkit.Sandbox(t)
	for _, test := range []struct{ body, output, failure, changes string }{
		{body: `return {"z": "<é>", "a": [args["n"], None, 1.5]}`, output: `{"z":"<é>","a":[2,null,1.5]}`},
		{body: `return [i["name"] for i in http.get("shop/items").json]`, output: `["pen","ink"]`},
		{
			body: `return [http.get("bank/balance").status, http.get("bank/balance", token=secret("KEY")).json, ` +
				`http.get("shop/none").ok]`,
			output: `[401,5,false]`,
		},
		{body: `return http.get("shop/../bank/balance").status`, output: `404`},
		{
			body: `return http.post("shop/items", json={"name": "nib"}).status`, output: `201`,
			changes: `[{"place":"shop/items/11","after":{"name":"nib","id":11}}]`,
		},
		{body: "http.patch('shop/items/9', json={'name': 'quill'})\nreturn http.get('shop/items/9').text",
			output:  `{"name":"quill","id":9}`,
			changes: `[{"place":"shop/items/9","before":{"name":"pen","id":9},"after":{"name":"quill","id":9}}]`},
		{
			body: "files.write('b.txt', files.read('./a.txt') + '!')\nreturn files.list()", output: `["a.txt","b.txt"]`,
			changes: `[{"place":"files/b.txt","after":"hello!"}]`,
		},
		{body: "files.delete('a.txt')\nfail('too late')", failure: "too late", changes: `[{"place":"files/a.txt","before":"hello"}]`},
		{body: "sql('CREATE TABLE t (a, b)')\nsql('SELECT 1')\nsql(\"INSERT INTO t VALUES (1.5, 'x')\")\nreturn sql('SELECT b, a FROM t')",
			output: `[{"b":"x","a":1.5}]`,
			changes: `[{"place":"database/1","after":"CREATE TABLE t (a, b)"},` +
				`{"place":"database/2","after":"INSERT INTO t VALUES (1.5, 'x')"}]`},
		{body: `return sql("SELECT * FROM none")`, failure: "the code failed at line 2: no such table: none (1)"},
		{body: `return files.read("../../etc/passwd")`, failure: `the code failed at line 2: there is no file "../../etc/passwd"`},
		{body: `return secret("KYE")`, failure: `the code failed at line 2: there is no secret "KYE"; did you mean "KEY"?`},
		{
			body:    `return http.get("shops/items")`,
			failure: `the code failed at line 2: the simulated world has no service "shops"; did you mean "shop"?`,
		},
		{
			body:    "x = []\nx.append(x)\nreturn x",
			failure: "the return value cannot be written as JSON: it is nested too deeply, or contains itself",
		},
		{body: `return "x" * 2000000`, failure: "the tool returned 2.0 MB, and a result may be 1.0 MB at most"},
	} {
		got := execute(t, sandbox, test.body)
		if changes := strings.TrimPrefix(string(jsontext.Encode(got.Changes)),
			"null"); got.Output != test.output || got.Failure != test.failure ||
			changes != test.changes {
			t.Errorf("%s\noutput %s\nfailure %s\nchanges %s", test.body, got.Output, got.Failure, changes)
		}
	}
}

// Only its cases run in parallel, so that their workers count towards the peak that TestGreedyCodeStaysUnder256MB reads.
func TestEndlessOrGreedyCodeFailsAndTheSandboxLives(t *testing.T) {
	for body, want := range map[string]string{
		"files.delete('a.txt')\nwhile True: pass":         "ran for more than 1.5 seconds",
		"return max(range(2000000000))":                   "ran for more than 1.5 seconds",
		`return len("x" * 1000000000)`:                    "was stopped",
		"x = []\nwhile True: x.append('y' * 30000000)":    "was stopped",
		"return run(args)":                                "",
		"while True: http.put('shop/items/9', json=args)": "200 requests",
	} {
		t.Run(body, func(t *testing.T) {
			t.Parallel()
			sandbox := testkit.Sandbox(t)
			outcome := execute(t, sandbox, body)
			if outcome.Failure == "" || (strings.Contains(want, "seconds") && outcome.Changes != nil) {
				t.Errorf("%s: %+v", body, outcome)
			}
			testkit.Holds(t, outcome.Failure, want)
			if after := execute(t, sandbox, "return 'alive'"); after.Output != "alive" {
				t.Errorf("after %s: %+v", body, after)
			}
		})
	}
}

func TestSQLReachesNoRealFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	for _, statement := range []string{
		"ATTACH '%s/a.db' AS a", "VACUUM INTO '%s/b.db'", "PRAGMA temp_store_directory = '%s'", "SELECT load_extension('%s/x')",
	} {
		if outcome := execute(t, testkit.Sandbox(t), fmt.Sprintf("return sql(%q)", fmt.Sprintf(statement, folder))); outcome.Failure == "" {
			t.Errorf("%s worked", statement)
		}
	}
	if made, _ := os.ReadDir(folder); len(made) > 0 {
		t.Errorf("it made %v", made)
	}
}
