package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"syscall"
	"testing"

	"github.com/gorilla/websocket"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

func TestSIGTERMDrains(t *testing.T) {
	t.Parallel()
	self, err := os.Executable()
	testkit.Must(t, err)
	model := newHeldModel(t)
	s := startServer(
		t,
		configFor(t, model.URL,
			fmt.Sprintf("mcpServers: {unruly: {command: %q, env: {%s: '1'}, policy: allow, timeout_seconds: 600}}", self, playServer))...)
	teacher := s.instructor()
	waiting := teacher.await(teacher.startRun(fields{"source": asksTwice})).ID
	hanging := teacher.startRun(calling("unruly", "{name: hang}"))
	teacher.follow(hanging, func(f frame) bool { return f.Kind == sim.Decision })
	c, sockets := teacher.openClass(), map[string]*websocket.Conn{}
	sockets["a student's screen"], _ = c.join("Sam").dial("/ws/classes/" + c.code)
	for _, path := range []string{"/ws/runs/" + waiting, "/ws/runs/" + hanging, "/ws/classes/" + c.code + "/presenter"} {
		sockets[path], _ = teacher.dial(path)
	}
	gate := teacher.gateway(fields{"provider": "mock", "model": "small"})
	stream := gate.start(http.MethodPost, chatPath, chatAsks(`"stream": true,`))
	defer func() { _ = stream.Body.Close() }()

	body := string(jsontext.Encode(fields{"chosen": []int{1}}))
	slow, answers := s.announce("/api/lessons/round-trip/answers/who-sends", len(body))
	expectAnswer(t, answers, http.StatusContinue, "")
	children := s.children()

	testkit.Must(t, s.process.Process.Signal(syscall.SIGTERM))
	eventually(t, "new connections are refused", func() bool {
		connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
		return err != nil || connection.Close() != nil
	})
	_, _ = io.WriteString(slow, body)
	expectAnswer(t, answers, http.StatusOK, "verdict")
	close(model.finish)
	if text, err := io.ReadAll(stream.Body); err != nil || string(text) != heldStart+heldEnd {
		t.Errorf("the stream gave %q (%v)", text, err)
	}
	for path, socket := range sockets {
		if err := readToEnd(socket); !websocket.IsCloseError(err, websocket.CloseGoingAway, websocket.CloseNormalClosure) {
			t.Errorf("%s ended with %v", path, err)
		}
	}
	testkit.Must(t, s.process.Wait())
	if len(children) == 0 {
		t.Error("the server had no child to end")
	}
	for _, child := range children {
		if stillRuns(child) {
			t.Errorf("the child %d outlived the server", child)
		}
	}
	s.mustBeSound() // before a start could mend anything

	s.start()
	if run := teacher.run(hanging); run.last().Reason != sim.Interrupted || len(resultsOf(run)) != 1 {
		t.Errorf("the run under way ended as %s", testkit.Kinds(run.Steps))
	}
	if through, answers := gate.latest(), s.askDatabase(
		"SELECT count(*) FROM answers"); through.last().Text != "Hello." || answers != "1" ||
		teacher.run(waiting).Status != sim.Waiting {
		t.Errorf("the gateway's run ends in %+v, and there are %s answers", through.last(), answers)
	}
}
