package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

func TestRunPrintsThePublicFormat(t *testing.T) {
	t.Parallel()
	command := program(t, "run", "round-trip/works", "--json")
	done := finish(t, command)
	if done.code != 0 || strings.Count(done.stdout, "\n") != 1 {
		t.Fatalf("%+v", done)
	}
	for path, want := range map[string]string{
		"format": `"roundtrip.run/1"`, "status": `"done"`, "model.scripted": "true",
		"steps.0.seq": "1", "steps.0.kind": `"task"`, "steps.0.text": `"What is issue #42 about?"`, "steps.1.kind": `"schema_sent"`, "steps.1.request_diff": "",
		"steps.2.call.id": `"toolu_01"`, "steps.2.call.name": `"get_issue"`, "steps.2.call.arguments": `{"id":42}`,
		"steps.3.call_id": `"toolu_01"`, "steps.3.ok": "true", "steps.4.allowed": "true", "steps.5.kind": `"execution"`,
		"steps.6.is_error": "false", "steps.8.kind": `"answer"`, "scenario.predictions": "",
	} {
		if got := string(jsontext.At(json.RawMessage(done.stdout), strings.Split(path, ".")...)); got != want {
			t.Errorf("%s is %s, want %s", path, got, want)
		}
	}
	testkit.Holds(t, parseRun(t, done.stdout).Steps[7].Request, `{"model":"scripted"`, "Export drops the last row")
	if left, _ := os.ReadDir(command.Dir); len(left) > 0 {
		t.Errorf("without --data it stored %v", left)
	}
}

func TestRunExitCodes(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		arguments []string
		code      int
		says      string
	}{
		{[]string{"round-trip/bad-arguments", "--dialect", "openai-chat", "--stream"}, 0, "Scripted model · OpenAI Chat format"},
		{[]string{"round-trip/untrusted-output-obeys"}, 1, "waiting for a person"},
		{[]string{writeFile(t, "s.yaml", "task: Go")}, 1, "no_reply"},
		{[]string{writeFile(t, "s.yaml", `{"task": "Go \u001b[2J", "script": [{"say": "Done"}]}`)}, 0, `Go \x1b[2J`},
		{[]string{writeFile(t, "s.yaml", "task: Go\ntols: []")}, 2, `s.yaml:2: unknown key "tols"; did you mean "tools"?`},
		{[]string{"missing.yaml"}, 2, "cannot read missing.yaml: no such file"},
		{[]string{"round-trip/work"}, 2, `did you mean "round-trip/works"?`},
		{[]string{"round-trip/works", "--dialect", "antropic"}, 2, `did you mean "anthropic"?`},
		{[]string{"round-trip/works", "--base-url", "http://127.0.0.1:1"}, 2, "needs --model"},
		{[]string{"round-trip/works", "--model", "m", "--base-url", "localhost:1"}, 2, "must start with http://"},
		{[]string{"round-trip/works", "--model", "m", "--base-url", "http://127.0.0.1:1", "--key-env", "UNSET_KEY"}, 2, "is not set"},
		{[]string{"round-trip/works", "--model", "m", "--base-url", "http://127.0.0.1:1", "--key-env", "sk-123"}, 2, "and not the key"},
		{[]string{"round-trip/works", "--jsno"}, 2, "--json"},
	} {
		done := finish(t, program(t, append([]string{"run"}, test.arguments...)...))
		if done.code != test.code || !strings.Contains(done.stdout+done.stderr, test.says) || strings.Contains(done.stdout, "\x1b") {
			t.Errorf("%v: want %d and %q, got %+v", test.arguments, test.code, test.says, done)
		}
	}
}

func TestARealModelsRunIsStoredForInstructorsWithoutItsKey(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	provider := testkit.NewProvider(t, testkit.Plain(401, `{"error":{"message":"Incorrect API key: `+canaryKey+`"}}`))
	command := program(t, "run", "round-trip/works", "--json", "--data", s.data, "--dialect", "openai-chat", "--model", "m",
		"--base-url", provider.URL+"/v1", "--key-env", "OPENAI_API_KEY")
	command.Env = append(command.Env, "OPENAI_API_KEY="+canaryKey)
	done := finish(t, command)
	printed := parseRun(t, done.stdout)
	if done.code != 1 || printed.last().Reason != sim.ProviderError ||
		provider.Received()[0].Header.Get("Authorization") != "Bearer "+canaryKey {
		t.Fatalf("%+v", done)
	}
	if difference := cmp.Diff(printed, s.instructor().run(printed.ID)); difference != "" {
		t.Error(difference)
	}
	s.visitor().call(404, "GET", "/api/runs/"+printed.ID, "")
	page := s.instructor().get("/runs/" + printed.ID + "?step=3")
	testkit.Holds(t, page, "Real model: m", "check the key in OPENAI_API_KEY")
	files, _ := filepath.Glob(filepath.Join(s.data, db.FileName+"*"))
	for _, file := range files {
		stored, _ := os.ReadFile(file)
		page += string(stored)
	}
	testkit.Lacks(t, done.stdout+done.stderr+page, canaryKey)
}
