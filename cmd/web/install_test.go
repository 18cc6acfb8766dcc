package main

import (
	"bufio"
	"encoding/json"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"testing"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

func TestVersionTellsTheBuildAndStartsNothing(t *testing.T) {
	t.Parallel()
	command := program(t, "--version")
	done := finish(t, command)
	if left, _ := os.ReadDir(command.Dir); done.code != 0 || len(left) > 0 {
		t.Errorf("%+v, leaving %v", done, left)
	}
	testkit.Holds(t, done.stdout, "roundtrip unreleased (commit ", runtime.Version(), runtime.GOOS+"/"+runtime.GOARCH)

	for modified, want := range map[string]string{"false": "0123456789ab", "true": "0123456789ab+changes"} {
		noted := []debug.BuildSetting{{Key: "vcs.modified", Value: modified}, {Key: "vcs.revision", Value: "0123456789abcdef0123"}}
		if got := commitOf(&debug.BuildInfo{Settings: noted}); got != want {
			t.Errorf("the commit is %q, want %q", got, want)
		}
	}
}

func TestTheProgramAloneServesTheCourseFromAnEmptyFolder(t *testing.T) {
	t.Parallel()
	s := &server{t: t, process: program(t, "--addr", "127.0.0.1:0")}
	stdout, err := s.process.StdoutPipe()
	testkit.Must(t, err)
	testkit.Must(t, s.process.Start())
	defer s.stop(syscall.SIGTERM)
	line, _ := bufio.NewReader(stdout).ReadString('\n')
	s.url = regexp.MustCompile(`http://\S+`).FindString(line)

	v := s.visitor()
	page := attributesOf(v.get("/lessons/round-trip"))
	v.get(page["src"][0])
	if run := v.await(v.startRun(fields{"scenario": "round-trip/works"})); run.Status != sim.Done {
		t.Errorf("the run is %s", run.Status)
	}
	left, _ := os.ReadDir(s.process.Dir)
	if _, err := os.Stat(filepath.Join(s.process.Dir, "data", db.FileName)); err != nil || len(left) != 1 {
		t.Errorf("the folder holds %v: %v", left, err)
	}
}

func TestTheLogCanBeAnObjectALine(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--log-format", "json")
	s.visitor().get("/healthz")
	s.stop(syscall.SIGTERM)
	var messages []string
	for line := range strings.Lines(s.log.String()) {
		var entry struct{ Msg, Address string }
		testkit.Must(t, json.Unmarshal([]byte(line), &entry))
		messages = append(messages, strings.TrimSpace(entry.Msg+" "+entry.Address))
	}
	if messages[0] != "serving "+s.url || messages[len(messages)-1] != "stopped" {
		t.Errorf("the log says %q", messages)
	}
	testkit.Lacks(t, s.log.String(), instructorToken, s.signIn)
}
