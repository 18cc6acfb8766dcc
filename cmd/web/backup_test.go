package main

import (
	"maps"
	"os"
	"path/filepath"
	"testing"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/testkit"
)

func TestABackupTakenWhileServingRestoresEverything(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	c := s.instructor().openClass()
	sam := c.join("Sam")
	sam.answerWhoSends(1)
	run := "/api/runs/" + sam.await(sam.startRun(fields{"source": asksTwice})).ID
	stored := func() string { return sam.get(run) + sam.get("/api/progress") + c.get(c.api+"/grades.csv") }
	before, folder := stored(), t.TempDir()
	backup := func(data string) finished {
		return finish(t, program(t, "backup", filepath.Join(folder, db.FileName), "--data", data))
	}
	testkit.Holds(t, backup(t.TempDir()).stderr, "there is no database")

	// Another class writes without a pause from before the copy until after it.
	busy := s.busyClass()
	wait := busy.work()
	busy.awaitMore(60)
	var earlier []promises
	for _, one := range busy.students {
		one.mutex.Lock()
		earlier = append(earlier, promises{runs: maps.Clone(one.sure.runs), answers: one.sure.answers})
		one.mutex.Unlock()
	}
	testkit.Holds(t, backup(s.data).stdout, "To restore")
	busy.awaitMore(10)
	c.post(c.api+"/delete", "")
	s.stop(os.Kill)
	wait()
	testkit.Holds(t, backup(s.data).stderr, "exists already")

	s.data = folder
	s.start()
	s.mustBeSound()
	if after := stored(); after != before {
		t.Errorf("restored\n%s\nfrom\n%s", after, before)
	}
	for i, one := range busy.students {
		one.kept(earlier[i].runs, earlier[i].answers)
	}
}
