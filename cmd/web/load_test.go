package main

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain until " + what)
		}
	}
}

// try is call for a server that may be gone. The status is 0 unless a whole answer came.
func (v *visitor) try(method, path string, body any) (status int, text string) {
	request, err := http.NewRequestWithContext(v.t.Context(), method, v.url+path, strings.NewReader(jsontext.Plain(jsontext.Encode(body))))
	if err != nil {
		return 0, err.Error()
	}
	request.Header = v.header.Clone()
	response, err := v.client.Do(request)
	if err != nil {
		return 0, err.Error()
	}
	defer func() { _ = response.Body.Close() }()
	answer, err := io.ReadAll(response.Body)
	if err != nil {
		return 0, err.Error()
	}
	return response.StatusCode, string(answer)
}

// askDatabase gives the first value of a query's first row, or "".
func (s *server) askDatabase(query string) (value string) {
	s.t.Helper()
	database, err := sql.Open("sqlite", "file:"+filepath.Join(s.data, db.FileName)+"?mode=ro&_pragma=busy_timeout(60000)")
	testkit.Must(s.t, err)
	defer func() { _ = database.Close() }()
	testkit.Must(s.t, database.QueryRowContext(s.t.Context(), "SELECT coalesce(("+query+"), '')").Scan(&value))
	return value
}

func (s *server) mustBeSound() {
	s.t.Helper()
	for query, want := range map[string]string{
		"SELECT * FROM pragma_integrity_check":                                                    "ok",
		"SELECT count(*) FROM pragma_foreign_key_check":                                           "0",
		"SELECT count(*) FROM runs WHERE status = 'running'":                                      "0",
		"SELECT count(*) FROM runs WHERE steps != (SELECT count(*) FROM steps WHERE run_id = id)": "0",
	} {
		if got := s.askDatabase(query); got != want {
			s.t.Errorf("%s: %s", query, got)
		}
	}
}

// busyClass is students who start runs, answer and vote without a pause, and remember what the server acknowledged.
type busyClass struct {
	classroom
	round, options int
	students       []*busyStudent
	acknowledged   atomic.Int64
}

type busyStudent struct {
	student
	mutex sync.Mutex
	sure  promises
}

type promises struct {
	runs    map[string][]sim.Step // with the steps that were seen
	answers int
	vote    int
	unsure  int // a vote that was sent and got no answer, or else the same as vote
}

func (s *server) busyClass() *busyClass {
	c := &busyClass{classroom: s.instructor().openClass(), options: 3}
	c.move("start", "next", "next", "next", "next")
	c.round = c.console().number("data-round")
	for i := range 6 {
		one := &busyStudent{student: c.join(fmt.Sprint("Student ", i)), sure: promises{runs: map[string][]sim.Step{}}}
		c.vote(one.student, http.StatusOK, c.round, 0)
		c.students = append(c.students, one)
	}
	return c
}

// work goes on until the server stops answering, and then wait returns.
func (c *busyClass) work() (wait func()) {
	var working sync.WaitGroup
	for _, one := range c.students {
		working.Go(func() {
			for c.oneOfEach(one) {
			}
		})
	}
	return working.Wait
}

func (c *busyClass) oneOfEach(one *busyStudent) bool {
	send := func(method, path string, body any, note func(answer string)) bool {
		status, answer := one.try(method, path, body)
		if status/100 != 2 {
			if status != 0 {
				c.t.Errorf("%s: %d %s", path, status, answer)
			}
			return false
		}
		one.mutex.Lock()
		defer one.mutex.Unlock()
		note(answer)
		c.acknowledged.Add(1)
		return true
	}
	var id string
	const loops = "task: Go\nlimits: {turns: 3}\ntools: [{name: t, returns: 1}]\nscript: [{when: {offered: t}, call: {name: t}}]"
	if !send("POST", "/api/runs", fields{"source": loops}, func(answer string) { id = idIn(answer); one.sure.runs[id] = nil }) ||
		!send("POST", "/api/lessons/round-trip/answers/who-sends", fields{"chosen": []int{1}}, func(string) { one.sure.answers++ }) ||
		!send("GET", "/api/runs/"+id, "", func(answer string) { one.sure.runs[id] = parseRun(c.t, answer).Steps }) {
		return false
	}
	one.sure.unsure = (one.sure.vote + 1) % c.options
	return send("POST", c.api+"/vote", fields{"round": c.round, "chosen": []int{one.sure.unsure}},
		func(string) { one.sure.vote = one.sure.unsure })
}

// awaitMore returns once so many further requests have been acknowledged.
func (c *busyClass) awaitMore(requests int) {
	wanted := c.acknowledged.Load() + int64(requests)
	eventually(c.t, "the class has got on", func() bool { return c.acknowledged.Load() >= wanted })
}

// kept checks that the server still has a student's runs and answers.
func (one *busyStudent) kept(runs map[string][]sim.Step, answers int) {
	t := one.t
	t.Helper()
	for id, seen := range runs {
		run := one.run(id)
		if len(run.Steps) < len(seen) || len(seen) > 0 && !bytes.Equal(jsontext.Encode(run.Steps[:len(seen)]), jsontext.Encode(seen)) {
			t.Errorf("the run had the steps %s, and now has %s", testkit.Kinds(seen), testkit.Kinds(run.Steps))
		}
		if kinds := testkit.Kinds(run.Steps); !run.Status.Ended() || strings.Count(kinds, "call_emitted") != strings.Count(kinds, "result") {
			t.Errorf("the run is %s: %s", run.Status, kinds)
		}
	}
	if stored := len(jsontext.Items(jsontext.At(json.RawMessage(one.get("/api/progress")), "answers"))); stored < answers {
		t.Errorf("%d answers were acknowledged, and %d are stored", answers, stored)
	}
}
