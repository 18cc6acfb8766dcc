// Package testkit holds what the tests of several packages share.
package testkit

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/sandbox"
	"roundtrip/internal/sim/wire"
	"roundtrip/lessons"
)

// Main lets the test binary serve as a sandbox worker, and seeds property tests unless RAPID_SEED does.
func Main(m *testing.M) {
	sandbox.ServeIfWorker()
	if seed := flag.Lookup("rapid.seed"); seed != nil && seed.Value.String() == "0" {
		_ = seed.Value.Set("1")
	}
	m.Run()
}

// Sandbox gives a real sandbox for the length of a test.
func Sandbox(t testing.TB) *sandbox.Pool {
	sandbox := sandbox.NewPool()
	t.Cleanup(sandbox.Close)
	return sandbox
}

// Must fails the test on an error.
func Must(t interface {
	Helper()
	Fatal(...any)
}, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Scenario parses a scenario that the test knows to be sound.
func Scenario(t testing.TB, source string) *lesson.Scenario {
	t.Helper()
	scenario, err := lesson.ParseScenario("test.yaml", source)
	Must(t, err)
	return scenario
}

// Play runs a scenario's text on its script in the default dialect.
func Play(t testing.TB, source string) *sim.Run {
	t.Helper()
	return Played(t, Scenario(t, source))
}

// Played is Play for a scenario that has been read.
func Played(t testing.TB, scenario *lesson.Scenario) *sim.Run {
	t.Helper()
	run, err := scenario.Play(t.Context(), Sandbox(t), wire.Dialects()[0])
	Must(t, err)
	return run
}

// BuiltIn loads the built-in course.
func BuiltIn(t testing.TB) *lesson.Course {
	loaded, err := lesson.Load(lessons.Files, "lessons")
	Must(t, err)
	return loaded
}

// Folder writes files, by their paths, into a folder that lasts as long as the test.
func Folder(t testing.TB, files map[string]string) string {
	folder := t.TempDir()
	for name, text := range files {
		Must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		Must(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}

// Kinds lists the kinds of steps, with spaces between.
func Kinds(steps []sim.Step) string {
	kinds := make([]string, len(steps))
	for i, step := range steps {
		kinds[i] = string(step.Kind)
	}
	return strings.Join(kinds, " ")
}

// Holds fails the test unless text holds every wanted part.
func Holds(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("want %q in:\n%.2000s", part, text)
		}
	}
}

// Lacks fails the test if text holds any unwanted part.
func Lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("did not want %q in:\n%.2000s", part, text)
		}
	}
}

// Root is the folder that holds go.mod.
func Root(t testing.TB) string {
	folder, err := os.Getwd()
	for Must(t, err); folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	return folder
}

var warned sync.Map

// Warn says once that something went untested. go test hides what a passing package prints, so it goes to the terminal too.
func Warn(message string) {
	if _, repeated := warned.LoadOrStore(message, true); repeated {
		return
	}
	fmt.Fprintln(os.Stderr, "SKIPPED:", message)
	if terminal, err := os.OpenFile("/dev/tty", os.O_WRONLY, 0); err == nil {
		_, _ = fmt.Fprintln(terminal, "SKIPPED:", message)
		_ = terminal.Close()
	}
}

// SoundScenario is the smallest one with a call.
const SoundScenario = "task: Go\ntools: [{name: t, returns: hello}]\nscript: [{call: {name: t}}, {say: Done}]\n"

// Slow leaves a test out of `go test -short`, which is also what the race detector runs.
func Slow(t testing.TB) {
	if testing.Short() {
		t.Skip("it takes too long for -short")
	}
}

// Database gives a real, empty database for the length of a test.
func Database(t testing.TB) *db.DB {
	t.Helper()
	database, err := db.Open(t.Context(), t.TempDir())
	Must(t, err)
	t.Cleanup(func() { _ = database.Close() })
	return database
}
