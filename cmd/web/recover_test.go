package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"roundtrip/internal/testkit"
)

func TestAStartingServerClosesADeadCommandsRunAndNotALiveOnes(t *testing.T) {
	t.Parallel()
	model, s := newHeldModel(t), startServer(t)
	s.stop(syscall.SIGTERM)
	arguments := []string{"run", writeFile(t, "s.yaml", "task: Hi"), "--data", s.data, "--dialect", "openai-chat", "--base-url", model.URL}
	live, dead := program(t, append(arguments, "--model", "live")...), program(t, append(arguments, "--model", "dead")...)
	testkit.Must(t, live.Start())
	t.Cleanup(func() { _ = live.Process.Kill() })
	<-model.asked
	testkit.Must(t, dead.Start())
	<-model.asked
	testkit.Must(t, dead.Process.Kill())
	_ = dead.Wait()

	s.start()
	close(model.finish)
	testkit.Must(t, live.Wait())
	if list := s.instructor().get("/runs"); strings.Count(list, "stopped: interrupted") != 1 {
		t.Errorf("just the dead run must be interrupted: %s", list)
	}
	if left, _ := filepath.Glob(filepath.Join(s.data, "run-*")); left != nil {
		t.Errorf("locks were left: %v", left)
	}
}
