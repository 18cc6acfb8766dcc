package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gorilla/websocket"
	"go.uber.org/goleak"

	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// heldModel streams the start of each reply, and its end once finish is closed.
type heldModel struct {
	*httptest.Server
	asked, finish chan struct{}
}

const (
	heldStart = `data: {"choices":[{"delta":{"content":"Hel"}}]}` + "\n\n"
	heldEnd   = `data: {"choices":[{"delta":{"content":"lo."},"finish_reason":"stop"}]}` + "\n\ndata: [DONE]\n\n"
)

func newHeldModel(t *testing.T) *heldModel {
	model := &heldModel{asked: make(chan struct{}, 1000), finish: make(chan struct{})}
	model.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.ReadAll(r.Body)
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Connection", "close")
		_, _ = io.WriteString(w, heldStart)
		_ = http.NewResponseController(w).Flush()
		model.asked <- struct{}{}
		select {
		case <-model.finish:
			_, _ = io.WriteString(w, heldEnd)
		case <-r.Context().Done():
		}
	}))
	t.Cleanup(model.Close)
	return model
}

// connect gives a bare connection, for requests that no client would send.
func (s *server) connect() net.Conn {
	connection, err := net.Dial("tcp", strings.TrimPrefix(s.url, "http://"))
	testkit.Must(s.t, err)
	s.t.Cleanup(func() { _ = connection.Close() })
	testkit.Must(s.t, connection.SetDeadline(time.Now().Add(patience)))
	return connection
}

func readAnswer(t *testing.T, from *bufio.Reader) (status int, text string) {
	t.Helper()
	response, err := http.ReadResponse(from, nil)
	testkit.Must(t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	testkit.Must(t, err)
	return response.StatusCode, string(body)
}

func readToEnd(socket *websocket.Conn) (err error) {
	for err == nil {
		_, _, err = socket.ReadMessage()
	}
	return err
}

// resumer follows a run as a page does: each connection asks for what comes after the last step that it has.
type resumer struct {
	socket *websocket.Conn
	last   int
}

func (r *resumer) connect(v *visitor, id string) error {
	address := fmt.Sprintf("ws%s/ws/runs/%s?only=html&after=%d", strings.TrimPrefix(v.url, "http"), id, r.last)
	socket, response, err := (&websocket.Dialer{Jar: v.client.Jar}).Dial(address, nil)
	if err != nil {
		return err
	}
	r.socket = socket
	v.t.Cleanup(func() { _ = socket.Close() })
	return errors.Join(response.Body.Close(), socket.SetReadDeadline(time.Now().Add(2*patience)))
}

func (r *resumer) readThrough(seq int) error {
	for r.last < seq {
		var next struct{ Seq int }
		if err := r.socket.ReadJSON(&next); err != nil {
			return err
		}
		if next.Seq != 0 && next.Seq != r.last+1 {
			return fmt.Errorf("step %d came after step %d", next.Seq, r.last)
		}
		r.last = max(r.last, next.Seq)
	}
	return nil
}

func TestAThousandClientsReconnectAtOnceWithNoGapOrRepeat(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	v := s.visitor()
	run := v.await(
		v.startRun(fields{"source": "task: Pay\ntools: [{name: pay, returns: paid, policy: ask}]\nscript: [{call: {name: pay}}, {say: Done.}]"}))
	clients := make([]resumer, 1000)
	all := func(do func(i int, client *resumer) error) (wait func()) {
		var hall sync.WaitGroup
		failures := make([]error, len(clients))
		for i := range clients {
			hall.Go(func() { failures[i] = do(i, &clients[i]) })
		}
		return func() {
			hall.Wait()
			testkit.Must(t, errors.Join(failures...))
		}
	}
	all(func(i int, client *resumer) error {
		if err := client.connect(v, run.ID); err != nil {
			return err
		}
		return client.readThrough(i % (len(run.Steps) + 1)) // they are cut off at different steps
	})()
	s.stop(os.Kill)
	s.start()

	const steps = 10
	wait := all(func(_ int, client *resumer) error {
		_ = client.socket.Close()
		if err := client.connect(v, run.ID); err != nil {
			return err
		}
		if err := client.readThrough(steps); err != nil {
			return err
		}
		if err := client.readThrough(steps + 1); !websocket.IsCloseError(err, websocket.CloseNormalClosure) {
			return fmt.Errorf("after the last step: %w", err)
		}
		return nil
	})
	v.post("/api/runs/"+run.ID+"/decision", fields{"at": run.last().Seq, "allowed": true}) // the run goes on while they come back
	wait()
	if ended := v.run(run.ID); len(ended.Steps) != steps || ended.Status != sim.Done {
		t.Error(testkit.Kinds(ended.Steps))
	}
}

// This server runs within the test's own process, where its goroutines can be seen. So the test is not parallel.
func TestNoGoroutineOutlivesItsRun(t *testing.T) {
	model := newHeldModel(t)
	beforeStart := goleak.IgnoreCurrent()
	s, stop := serveHere(t, configFor(t, model.URL, "visitor_budget: {tokens_each: 100000, tokens_total: 100000}")[1])
	v := s.visitor()
	v.get("/healthz")
	idle := goleak.IgnoreCurrent()

	for _, scenario := range []string{"round-trip/works", "kinds-of-tools/mcp", "kinds-of-tools/agent-as-tool", "kinds-of-tools/one-sql-tool"} {
		v.await(v.startRun(fields{"scenario": scenario}))
	}
	for _, action := range []string{"cancel", "delete"} {
		spinning, asking := v.startRun(fields{"source": neverEnds}), v.startRun(onMock("small"))
		<-model.asked
		for _, id := range []string{spinning, asking} {
			socket, _ := v.dial("/ws/runs/" + id)
			v.post("/api/runs/"+id+"/"+action, "")
			_ = readToEnd(socket)
		}
	}
	socket, _ := v.dial("/ws/runs/" + v.startRun(fields{"source": asksTwice})) // a waiting run, whose follower leaves
	for next := (frame{}); !settled(next); {
		testkit.Must(t, socket.ReadJSON(&next))
	}
	testkit.Must(t, socket.Close())
	abandoned := v.gateway(fields{"provider": "mock", "model": "small"}).
		start(http.MethodPost, chatPath, chatAsks(`"stream": true, "max_tokens": 9,`))
	testkit.Must(t, abandoned.Body.Close())

	// A sandbox worker is the server's and not a run's: it waits half a minute for more work.
	noneLeft(t, idle, goleak.IgnoreAnyFunction("os/exec.(*Cmd).Wait"), goleak.IgnoreAnyFunction("os/exec.(*Cmd).writerDescriptor.func1"))
	stop()
	noneLeft(t, beforeStart)
}

func noneLeft(t *testing.T, options ...goleak.Option) {
	t.Helper()
	err := goleak.Find(options...)
	for deadline := time.Now().Add(patience); err != nil && time.Now().Before(deadline); {
		err = goleak.Find(options...)
	}
	testkit.Must(t, err)
}

func serveHere(t *testing.T, config string) (_ *server, stop func()) {
	t.Setenv("TEST_KEY", canaryKey)
	printed, stdout, err := os.Pipe()
	testkit.Must(t, err)
	own := os.Stdout
	os.Stdout = stdout
	ctx, cancel := context.WithCancel(t.Context())
	ended, data := make(chan error, 1), t.TempDir()
	go func() {
		ended <- (&serveCommand{Addr: "127.0.0.1:0", Config: config}).Run(ctx, &commands{Data: data})
		_ = stdout.Close()
	}()
	line, _ := bufio.NewReader(printed).ReadString('\n')
	stop = sync.OnceFunc(func() {
		cancel()
		err := <-ended
		os.Stdout = own
		testkit.Must(t, errors.Join(err, printed.Close()))
	})
	t.Cleanup(stop)
	return &server{t: t, url: regexp.MustCompile(`http://\S+`).FindString(line)}, stop
}
