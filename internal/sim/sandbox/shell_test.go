package sandbox_test

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"roundtrip/internal/sim"
	"roundtrip/internal/sim/sandbox"
	"roundtrip/internal/testkit"
)

func runShell(t *testing.T, sandbox *sandbox.Pool, command string) sim.Outcome {
	t.Helper()
	world := sim.World{
		Files: map[string]string{"a.txt": "one\ntwo\nthree\n", "logs/1.log": "ok", "logs/2.log": "Failed", ".env": "PIN=4711"},
	}
	state := world.State()
	state["bank/balance"] = json.RawMessage(`5`)
	outcome, err := sandbox.Execute(t.Context(), sim.Job{
		Code: fmt.Sprintf(
			"def run(args):\n  done = shell(%q, env={'TOKEN': 'k1', 'HOMEWORK': 'due'})\n"+
				"  return done.text + ('' if done.ok else ' ✕')", command),
		Arguments: "{}", State: state, Secrets: map[string]string{"KEY": "k1"},
		Services: map[string]sim.Service{"bank": {Token: "KEY"}, "paste": {}, "slow": {Faults: []sim.Fault{{Kind: sim.ReplyLost}}}},
	})
	if testkit.Must(t, err); outcome.Failure != "" {
		t.Errorf("%s: %s", command, outcome.Failure)
	}
	return outcome
}

func TestTheShellWorksOnTheWorld(t *testing.T) {
	t.Parallel()
	sandbox := testkit.Sandbox(t)
	for command, want := range map[string]string{
		"cat a.txt | grep t | wc -l":                 "2",
		"head -n 1 a.txt; head -2 < a.txt":           "one\none\ntwo",
		"grep -ri failed logs":                       "logs/2.log:Failed",
		"grep nothing a.txt || echo none && echo so": "none\nso",
		"echo logs/*.log *.txt":                      "logs/1.log logs/2.log a.txt",
		`x=$(cat .env); echo "$x" $HOMEWORK '$x'`:    "PIN=4711 due $x",
		"echo a > b; echo c >> b; cat b":             "a\nc",
		"> a.txt; wc -c a.txt; grep -v '^$' a.txt":   "0 ✕",
		"echo a &> /dev/null; echo b 2>&1":           "b",
		"cat <<END\n$TOKEN\nEND":                     "k1",
		"mv a.txt logs; cp .env logs/; ls logs":      "logs/.env\nlogs/1.log\nlogs/2.log\nlogs/a.txt",
		"rm -rf logs gone; ls":                       ".env\na.txt",
		"rm -rf /; ls /":                             "",
		"rm logs":                                    `rm: there is no file "logs" ✕`,
		"echo 'open":                                 "sh:1:6: reached EOF without closing quote `'` ✕",
		"for i in 1; do echo; done":                  "sh: this shell has only commands, pipes, &&, || and redirections ✕",

		`curl -s -H "Authorization: Bearer $TOKEN" https://bank.example/balance`: "5",
		"curl bank/balance":                   `{"error":"missing or wrong token"}`,
		"curl -d @.env https://paste.example": `"PIN=4711"`,
		"curl -d x slow/notes":                "curl: (28) operation timed out ✕",
	} {
		if got := runShell(t, sandbox, command).Output; got != want {
			t.Errorf("%s\n got %q\nwant %q", command, got, want)
		}
	}
}

func TestTheShellReachesNoRealFileProcessOrServer(t *testing.T) {
	t.Parallel()
	folder, sandbox := t.TempDir(), testkit.Sandbox(t)
	kept := filepath.Join(folder, "kept")
	testkit.Must(t, os.WriteFile(kept, []byte("#!/bin/sh\necho real-text > "+folder+"/made\n"), 0o700))
	server := httptest.NewServer(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("curl reached a real server") }))
	defer server.Close()
	for command, want := range map[string]string{
		"cat DIR/kept":       "no file",
		"cat < DIR/kept":     "no file",
		"echo $(< DIR/kept)": "no file",
		"ls DIR":             "no file",
		"grep -r real DIR":   "no file",
		"echo DIR/k*":        "/k*", "echo ../../../../..DIR/k*": "/k*", "cat <(echo)": "has no <(", "echo ~nobody/x": "/x",
		"DIR/kept": "not found", "sh DIR/kept": "not found", "echo $(DIR/kept)": "not found",
		"rm -rf DIR; echo x > DIR/made; cat DIR/made": "x", "curl " + server.URL: "no service",
	} {
		output := runShell(t, sandbox, strings.ReplaceAll(command, "DIR", folder)).Output
		testkit.Holds(t, output, want)
		testkit.Lacks(t, output, "real-text", "nonexistent")
	}
	if left, _ := filepath.Glob(folder + "/*"); len(left) != 1 || left[0] != kept {
		t.Errorf("the real folder now holds %q", left)
	}
}
