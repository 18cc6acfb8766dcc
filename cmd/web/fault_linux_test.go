package main

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// children lists the processes that the server has started and not yet waited for.
func (s *server) children() (ids []int) {
	threads, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", s.process.Process.Pid))
	if threads == nil {
		s.t.Skip("this kernel does not list a process's children")
	}
	for _, thread := range threads {
		listed, _ := os.ReadFile(thread)
		for word := range strings.FieldsSeq(string(listed)) {
			id, _ := strconv.Atoi(word)
			ids = append(ids, id)
		}
	}
	return ids
}

func stillRuns(process int) bool {
	stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", process))
	return err == nil && !strings.Contains(string(stat), ") Z ")
}

func TestKillsAtRandomMomentsLoseNothingAcknowledged(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c, moments := s.busyClass(), rand.New(rand.NewPCG(9, 9))
	var orphans []int
	for range 6 {
		wait := c.work()
		c.awaitMore(10 + moments.IntN(120))
		orphans = append(orphans, s.children()...)
		s.stop(os.Kill)
		wait()
		s.start()
		s.mustBeSound()
		for _, one := range c.students {
			ballot := one.look(c.code).Ballot
			if len(ballot.Chosen) != 1 || ballot.Chosen[0] != one.sure.vote && ballot.Chosen[0] != one.sure.unsure {
				t.Fatalf("the vote for %d was acknowledged, and %v is stored", one.sure.vote, ballot)
			}
			one.sure.vote, one.sure.unsure = ballot.Chosen[0], ballot.Chosen[0]
		}
	}
	for _, one := range c.students {
		one.kept(one.sure.runs, one.sure.answers)
	}
	for _, child := range orphans {
		eventually(t, "a killed server's worker has gone", func() bool { return !stillRuns(child) })
	}
}

// A limit on the size of the server's files stands in for a full disk, since it needs no root.
func TestAFullDiskIsNamedAndOutlived(t *testing.T) {
	t.Parallel()
	model := newHeldModel(t)
	s := startServer(t, configFor(t, model.URL, "")...)
	v, teacher := s.visitor(), s.instructor()
	before := v.await(v.startRun(fields{"scenario": "round-trip/works"}))
	cut, cancelled := teacher.startRun(onMock("small")), teacher.startRun(onMock("small"))
	<-model.asked
	<-model.asked
	gate, proxy := v.gateway(fields{"source": addsTwice}), teacher.gateway(fields{"provider": "mock", "model": "small"})

	var room unix.Rlimit
	testkit.Must(t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, nil, &room))
	testkit.Must(t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 1, Max: room.Max}, nil))
	for path, body := range map[string]any{
		"/api/runs": fields{"scenario": "round-trip/works"}, "/api/imports": transcribed,
		"/api/lessons/round-trip/answers/who-sends": fields{"chosen": []int{1}},
	} {
		testkit.Holds(t, v.call(http.StatusInsufficientStorage, "POST", path, body), "disk is full", "not saved")
	}
	testkit.Holds(t, gate.expect(http.StatusInsufficientStorage, chatPath, chatAsks("")), "disk is full")
	// The proxy stores and forwards at once, so it refuses or breaks off, whichever is still possible.
	passed := proxy.start(http.MethodPost, chatPath, chatAsks(""))
	if text, err := io.ReadAll(passed.Body); passed.StatusCode != http.StatusInsufficientStorage && !errors.Is(err, io.ErrUnexpectedEOF) {
		t.Errorf("the proxy answered %d: %s (%v)", passed.StatusCode, text, err)
	}
	_ = passed.Body.Close()
	teacher.call(http.StatusInsufficientStorage, "POST", "/api/runs/"+cancelled+"/cancel", "")
	close(model.finish)
	eventually(t, "both runs have met the full disk",
		func() bool { return strings.Count(s.log.String(), "could not record its next step") == 2 })
	v.get("/runs/" + before.ID)
	testkit.Holds(t, v.call(http.StatusServiceUnavailable, "GET", "/healthz", nil), "database")

	testkit.Must(t, unix.Prlimit(s.process.Process.Pid, unix.RLIMIT_FSIZE, &room, nil))
	for _, id := range []string{cut, cancelled} {
		if run := teacher.await(id); run.Status != sim.Stopped || !strings.Contains(run.last().Text, "disk was full") {
			t.Errorf("the run is %s: %s", run.Status, run.last().Text)
		}
	}
	v.answerWhoSends(1)
	v.get("/healthz")
	if after := v.await(v.startRun(fields{"scenario": "round-trip/works"})); after.Status != sim.Done {
		t.Errorf("with room again, a run is %s", after.Status)
	}
	s.mustBeSound()
	testkit.Holds(t, s.log.String(), "the disk is full")
	testkit.Lacks(t, s.log.String(), "DATA RACE", "PANIC")
	s.log.Reset() // its errors were expected
}

func TestAWorkerThatDiesMidCallFailsOnlyThatCall(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	v := s.visitor()
	const source = "task: Go\ntools: [{name: spin, code: \"def run(args):\\n  while True: pass\"}, {name: add, code: \"def run(args): return 1 + 2\"}]\n" +
		"script: [{call: {name: spin}}, {call: {name: add}}, {say: Done.}]"
	eventually(t, "a kill has come within the call", func() bool {
		id := v.startRun(fields{"source": source})
		v.follow(id, func(f frame) bool { return f.Kind == sim.Decision })
		eventually(t, "the worker is busy", func() bool { return s.killSpinningWorker() || v.run(id).Status.Ended() })
		run := v.await(id)
		results := resultsOf(run)
		if !strings.Contains(results[0], "ended unexpectedly") {
			return false
		}
		if run.Status != sim.Done || results[1] != "3" {
			t.Errorf("the run is %s, with %q", run.Status, results)
		}
		return true
	})
	for _, child := range s.children() {
		if !stillRuns(child) {
			t.Errorf("the worker %d was left a zombie", child)
		}
	}
}

// killSpinningWorker knows it by a quarter of a second of processor time, which no other job here takes.
func (s *server) killSpinningWorker() bool {
	for _, child := range s.children() {
		stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", child))
		_, rest, _ := strings.Cut(string(stat), ") ")
		if columns := strings.Fields(rest); len(columns) > 11 {
			if hundredths, _ := strconv.Atoi(columns[11]); hundredths >= 25 {
				return syscall.Kill(child, syscall.SIGKILL) == nil
			}
		}
	}
	return false
}
