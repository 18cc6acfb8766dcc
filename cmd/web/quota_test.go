package main

import (
	"net/http"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"roundtrip/internal/testkit"
)

func TestOldAnonymousRunsExpireAndTakeNothingWithThem(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--config", writeFile(t, "config.yaml", "expire_runs_after: never"))
	teacher, v := s.instructor(), s.visitor()
	sam, works := teacher.openClass().join("Sam"), fields{"scenario": "round-trip/works"}
	recording := runOnPage(v.get("/lessons/round-trip"))
	predicted := idIn(v.post("/api/runs/"+recording+"/predictions/what-crosses", fields{"chosen": []int{1}}))
	fork := v.await(idIn(v.call(http.StatusCreated, "POST", "/api/runs/"+predicted+"/fork", fields{"at": 7, "content": "changed"}))).ID
	v.post("/api/runs/"+fork+"/share", "")
	const lab = "/lessons/who-wrote-it/stop-the-leak"
	v.post("/api/lessons/who-wrote-it/labs/stop-the-leak", fields{})
	gate := v.gateway(fields{"source": addsTwice})
	gate.expect(http.StatusOK, chatPath, chatAsks(""))
	kept := map[string]*visitor{
		recording:                         v,
		fork:                              v,
		sam.await(sam.startRun(works)).ID: sam.visitor,
		teacher.await(teacher.startRun(works)).ID: teacher,
	}
	record := func() string { return v.get("/api/progress") + v.get("/progress") + v.get("/") }
	before := record()
	watch := regexp.MustCompile(`/runs/\w+\?step=1`).FindString(v.get(lab))
	testkit.Holds(t, v.get("/runs"), "kept until you delete them")

	s.stop(syscall.SIGTERM)
	s.flags = append(s.flags, "--expire-runs-after", "1s")
	s.start()
	testkit.Holds(t, v.get("/runs"), "deleted after 1 second without a new step")
	testkit.Holds(t, sam.get("/runs"), "as long as you are in a class")
	for _, path := range []string{"/api/runs/" + predicted, watch, "/compare?a=" + predicted + "&b=" + fork} {
		eventually(t, path+" has expired", func() bool { return v.status("GET", path, "") == http.StatusGone })
	}
	testkit.Lacks(t, v.get(lab), watch)
	testkit.Holds(t, v.call(http.StatusGone, "GET", watch, ""), "This run has expired", "grades that came of it are kept")
	for id, owner := range kept {
		owner.get("/runs/" + id)
	}
	if after := record(); after != before {
		t.Errorf("the record was\n%.3000s\nand is\n%.3000s", before, after)
	}
	v.get("/gateway/" + gate.ID)
	v.post("/api/runs/"+runOnPage(v.get("/lessons/round-trip"))+"/predictions/what-crosses", fields{"chosen": []int{1}})
	if broken := s.askDatabase("SELECT count(*) FROM pragma_foreign_key_check"); broken != "0" {
		t.Errorf("%s rows name what is gone", broken)
	}
}

func TestStorageIsLimitedForEachVisitorAndForAllInNoClass(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--config", writeFile(t, "config.yaml", "visitor_limits: {storage_mb_each: 1, storage_mb_total: 2}"))
	c, first, second, newcomer := s.instructor().openClass(), s.visitor(), s.visitor(), s.visitor()
	small, large := fields{
		"source": "task: Hi\nscript: [{say: Hi}]",
	}, fields{
		"source": "task: " + strings.Repeat("word ", 80_000) + "\nscript: [{say: Hi}]",
	}
	refused := func(v *visitor) (answer string) {
		eventually(t, "a run is refused", func() (refused bool) {
			status, text := v.try("POST", "/api/runs", small)
			answer = text
			return status == http.StatusInsufficientStorage
		})
		return answer
	}
	gate := first.gateway(fields{"source": addsTwice})
	id := first.await(first.startRun(large)).ID
	testkit.Holds(t, refused(first), "1 MB, which is the limit for one person", "delete some runs")
	testkit.Holds(t, first.get("/runs"), "MB of the 1.0 MB that one person may", "Nothing new can be stored")
	testkit.Holds(t, first.get("/runs?q=word"), "<b>1.2 MB</b>") // the task thrice: in the scenario, its step and the request
	testkit.Lacks(t, second.get("/runs"), "You have stored")
	testkit.Holds(t, gate.expect(http.StatusInsufficientStorage, chatPath, chatAsks("")), `{"error":{"message":"You have stored 1 MB`)
	first.call(http.StatusInsufficientStorage, "POST", "/api/imports", transcribed)

	second.await(second.startRun(large))
	testkit.Holds(t, refused(newcomer), "2 MB, which is this server's limit", "join your class")
	c.await(c.startRun(large))
	c.join("Sam").startRun(small)

	first.post("/api/runs/"+id+"/delete", "")
	first.startRun(small)
	newcomer.startRun(small)
	s.stop(syscall.SIGTERM)
	s.start()
	testkit.Holds(t, refused(second), "limit for one person")
}

func TestChangesAreLimitedForEachVisitorAndForAllInNoClass(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--config", writeFile(t, "config.yaml", "visitor_limits: {changes_each: 5, changes_total: 20}"))
	c := s.instructor().openClass()
	sam, hasty := c.join("Sam"), s.visitor()
	refused := func(next func() *visitor) (answer string) {
		eventually(t, "a change is refused", func() bool {
			status, text := next().try("POST", "/api/lessons/round-trip/visits/works", "")
			answer = text
			return status == http.StatusTooManyRequests
		})
		return answer
	}
	testkit.Holds(t, refused(func() *visitor { return hasty }), "5 changes within a minute, which is the limit for one person; try again in")
	hasty.get("/lessons/round-trip")
	s.visitor().answerWhoSends(1) // from the same address
	testkit.Holds(t, refused(s.visitor), "this server has taken 20 changes")
	sam.answerWhoSends(1)
	for range 6 {
		c.answerWhoSends(1)
	}
}

func TestALimitThatMakesNoSenseStopsTheStart(t *testing.T) {
	t.Parallel()
	config := writeFile(t, "config.yaml", "expire_runs_after: 30\nvisitor_limits: {storage_mb_each: 0}")
	testkit.Holds(t, finish(t, program(t, "serve", "--addr", "127.0.0.1:0", "--config", config)).stderr, "config.yaml:1:",
		"like 90d, 12h or never", "config.yaml:2:", "above 0")
	if done := finish(t, program(t, "serve", "--addr", "127.0.0.1:0", "--expire-runs-after", "0")); done.code != exitBadInput {
		t.Errorf("%+v", done)
	}
}
