//go:build sdk

// These tests need the vendors' SDKs. scripts/sdk-check/run installs them, and runs the tests.

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

// pythonJob is a file to run, and what to make of its output and of the message that it exits with.
type pythonJob struct {
	File  string            `json:"file"`
	Env   map[string]string `json:"env"`
	Stdin string            `json:"stdin"`
	name  string
	judge func(t *testing.T, stdout, exit string)
}

func sdkScript(t *testing.T, name string) string {
	return filepath.Join(testkit.Root(t), "scripts", "sdk-check", name)
}

// runPython gives the jobs none of this process's environment, so no real key or address.
func runPython(t *testing.T, jobs ...pythonJob) {
	python := os.Getenv("ROUNDTRIP_SDK_PYTHON")
	if python == "" {
		t.Fatal("run these tests with: scripts/sdk-check/run test")
	}
	ctx, cancel := context.WithTimeout(t.Context(), 4*patience) // it runs dozens of programs
	defer cancel()
	command := exec.CommandContext(ctx, python, sdkScript(t, "batch.py"))
	command.Dir, command.Stdin = t.TempDir(), strings.NewReader(string(jsontext.Encode(jobs)))
	command.Env = []string{"HOME=" + command.Dir, "OTEL_SDK_DISABLED=true", "OPENAI_AGENTS_DISABLE_TRACING=1"}
	var stderr strings.Builder
	command.Stderr = &stderr
	stdout, err := command.Output()
	var results []struct{ Stdout, Exit string }
	if err != nil || json.Unmarshal(stdout, &results) != nil || len(results) != len(jobs) {
		t.Fatalf("%v: %s", err, stderr.String()[max(0, stderr.Len()-2000):])
	}
	for i, job := range jobs {
		t.Run(job.name, func(t *testing.T) { job.judge(t, results[i].Stdout, results[i].Exit) })
	}
}

type sdkGateway struct {
	ID    string
	URL   string `json:"base_url"`
	owner *visitor
}

func openSDKGateway(s *server, wish fields) sdkGateway {
	gateway := sdkGateway{owner: s.visitor()}
	testkit.Must(s.t, json.Unmarshal([]byte(gateway.owner.call(http.StatusCreated, http.MethodPost, "/api/gateways", wish)), &gateway))
	return gateway
}

func (g sdkGateway) runs() (runs []runJSON) {
	for _, run := range jsontext.Items(jsontext.At(json.RawMessage(g.owner.get("/api/gateways/"+g.ID)), "runs")) {
		runs = append(runs, g.owner.run(idIn(string(run))))
	}
	return runs
}

func printsExactly(want string) func(*testing.T, string, string) {
	return func(t *testing.T, stdout, exit string) {
		if stdout != want || exit != "" {
			t.Errorf("printed %q, want %q\n%s", stdout, want, exit)
		}
	}
}

const (
	twoRounds = `
task: Add them.
tools: [{name: add, returns: unused}]
script:
  - call: [{name: add, arguments: {a: 1, b: 2}}, {name: add, arguments: {a: 30, b: 40}}]
  - call: {name: add, arguments: {a: "{{results.0}}", b: "{{results.1}}"}}
  - say: "Together they make {{result}}, “naïvely” added ✓"`
	twoRoundsAnswer = "Together they make 73, “naïvely” added ✓\n"
)

func checkTwoRounds(t *testing.T, gateway sdkGateway, conversations int, streamed bool) {
	runs := gateway.runs()
	if len(runs) != conversations {
		t.Fatalf("%d runs, want %d", len(runs), conversations)
	}
	for _, run := range runs {
		kinds := testkit.Kinds(run.Steps)
		if want := "task schema_sent call_emitted call_emitted result result schema_sent call_emitted result schema_sent answer"; kinds != want ||
			run.Status != sim.Done {
			t.Errorf("the run is %s: %s", run.Status, kinds)
		}
		if strings.Contains(run.last().Response, "data: ") != streamed {
			t.Errorf("streamed should be %v: %.200s", streamed, run.last().Response)
		}
	}
}

func TestSDKClientsSpeakEveryDialectPlainAndStreamed(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	var jobs []pythonJob
	for _, dialect := range wire.Dialects() {
		for mode, stream := range map[string]string{"plain": "", "streamed": "1"} {
			gateway := openSDKGateway(s, fields{"source": twoRounds})
			jobs = append(jobs, pythonJob{
				name: dialect.Name() + "/" + mode, File: sdkScript(t, "clients.py"),
				Env: map[string]string{"BASE_URL": gateway.URL, "CLIENT": dialect.Name(), "STREAM": stream},
				judge: func(t *testing.T, stdout, exit string) {
					printsExactly(twoRoundsAnswer)(t, stdout, exit)
					checkTwoRounds(t, gateway, 1, stream != "")
				},
			})
		}
	}
	runPython(t, jobs...)
}

func TestSDKToolRunnerKeepsAThread(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	var jobs []pythonJob
	for mode, stream := range map[string]string{"plain": "", "streamed": "1"} {
		gateway := openSDKGateway(s, fields{"source": twoRounds})
		jobs = append(jobs, pythonJob{
			name: mode, File: sdkScript(t, "clients.py"),
			Env: map[string]string{"BASE_URL": gateway.URL, "CLIENT": "anthropic-runner", "STREAM": stream},
			judge: func(t *testing.T, stdout, exit string) {
				printsExactly(twoRoundsAnswer)(t, stdout, exit)
				checkTwoRounds(t, gateway, 1, stream != "")
				page := gateway.owner.get("/runs/" + gateway.runs()[0].ID + "?step=11")
				testkit.Holds(t, page, "The program sends only what is new", "previous_message_id", "Show no working.")
				testkit.Lacks(t, page, "The program changes what the model has")
			},
		})
	}
	runPython(t, jobs...)
}

func TestSDKFromNpmStreams(t *testing.T) {
	t.Parallel()
	gateway := openSDKGateway(startServer(t), fields{"source": twoRounds})
	command := exec.Command("node", sdkScript(t, "stream.mjs"))
	command.Env = []string{"BASE_URL=" + gateway.URL}
	done := finish(t, command)
	printsExactly(twoRoundsAnswer+twoRoundsAnswer)(t, done.stdout, done.stderr)
	checkTwoRounds(t, gateway, 2, true)
}

// The code is cut from the lesson's own text, at each stage that a reader is told to run it.
func TestSDKLessonFifteenGoesAsItSays(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	prose, err := os.ReadFile(filepath.Join(testkit.Root(t), "lessons", "your-own-harness", "lesson.md"))
	testkit.Must(t, err)
	blocks := regexp.MustCompile("(?s)```python\n(.*?)```").FindAllStringSubmatch(string(prose), -1)
	if len(blocks) != 5 {
		t.Fatalf("the lesson has %d blocks of Python, and this test knows five", len(blocks))
	}
	start, request, loop, checks, whole := blocks[0][1], blocks[1][1], blocks[2][1], blocks[3][1], blocks[4][1]
	_, afterImports, _ := strings.Cut(start, "import OpenAI")
	testkit.Holds(t, whole, checks, afterImports)

	job := func(name, code string, gateway sdkGateway, judge func(*testing.T, string, string)) pythonJob {
		return pythonJob{
			name:  name,
			File:  writeFile(t, "harness.py", code),
			Env:   map[string]string{"OPENAI_BASE_URL": gateway.URL + "/v1"},
			judge: judge,
		}
	}
	on := func(scenario string) sdkGateway {
		return openSDKGateway(s, fields{"scenario": "your-own-harness/" + scenario})
	}
	says := func(wanted ...string) func(*testing.T, string, string) {
		return func(t *testing.T, stdout, exit string) { testkit.Holds(t, stdout+exit, wanted...) }
	}
	jobs := []pythonJob{
		job("one request", start+request, on("first-loop"), says("None\n", "name='add'")),
		job("the loop", start+loop, on("first-loop"), printsExactly("It comes to 5555.\n")),
		job("a line left out", start+strings.Replace(loop, "messages.append(reply)", "", 1), on("first-loop"), says("BadRequestError")),
		job("no checks", start+loop, on("bad-day"), printsExactly("I was told: twelvethirty\n")),
		job("checks", whole, on("bad-day"), printsExactly("It comes to 42.\n")),
		job("the limit", whole, on("never-done"), printsExactly("Stopped: no answer after 10 turns.\n")),
		{name: "no base URL", File: writeFile(t, "harness.py", whole), judge: says("Set OPENAI_BASE_URL first.")},
	}
	trusting, finished := openSDKGateway(s, fields{"exercise": "test-my-harness"}), openSDKGateway(s, fields{"exercise": "test-my-harness"})
	for trial := range 6 {
		jobs = append(jobs, job(fmt.Sprint("trusting ", trial), start+loop, trusting, says()),
			job(fmt.Sprint("finished ", trial), whole, finished, says()))
	}
	runPython(t, jobs...)
	for gateway, want := range map[sdkGateway]string{
		trusting: "passed passed failed failed failed failed false",
		finished: "passed passed passed passed passed passed true",
	} {
		report, got := json.RawMessage(gateway.owner.get(strings.TrimPrefix(gateway.URL, s.url)+"/report")), ""
		for _, trial := range jsontext.Items(jsontext.At(report, "trials")) {
			got += jsontext.Plain(jsontext.At(trial, "state")) + " "
		}
		if got += string(jsontext.At(report, "passed")); got != want {
			t.Errorf("got %s, want %s: %s", got, want, report)
		}
	}
}
