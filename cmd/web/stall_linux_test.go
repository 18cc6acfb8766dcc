package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"time"

	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// neverRead asks for a path and reads no further than the status. Its small window and segments keep the kernel from buffering much.
func (v *visitor) neverRead(path string, socket bool) net.Conn {
	dialer := net.Dialer{Control: func(_, _ string, raw syscall.RawConn) error {
		return raw.Control(func(descriptor uintptr) {
			_ = syscall.SetsockoptInt(int(descriptor), syscall.SOL_SOCKET, syscall.SO_RCVBUF, 2048)
			_ = syscall.SetsockoptInt(int(descriptor), syscall.IPPROTO_TCP, syscall.TCP_MAXSEG, 536)
		})
	}}
	address, _ := url.Parse(v.url)
	connection, err := dialer.Dial("tcp", address.Host)
	testkit.Must(v.t, err)
	v.t.Cleanup(func() { _ = connection.Close() })
	headers, want := "Cookie: "+v.client.Jar.Cookies(address)[0].String()+"\r\n", "HTTP/1.1 200"
	if socket {
		headers, want = headers+"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n", "HTTP/1.1 101"
	}
	_, _ = fmt.Fprintf(connection, "GET %s HTTP/1.1\r\nHost: localhost\r\n%s\r\n", path, headers)
	got := make([]byte, len(want))
	if _, err := io.ReadFull(connection, got); err != nil || string(got) != want {
		v.t.Fatalf("%s: %q (%v)", path, got, err)
	}
	return connection
}

// dropped finds out without reading: what is sent to a closed connection resets it. The bytes are an empty pong.
func dropped(connection net.Conn) bool {
	_, err := connection.Write([]byte{0x8a, 0x80, 0, 0, 0, 0})
	return err != nil
}

func TestClientsThatStallAreDroppedAndHoldUpNobody(t *testing.T) {
	s := startServer(t)
	c := s.instructor().openClass()
	sam, ana := c.join("Sam"), c.join("Ana")
	c.move("start", "next", "next", "next", "next")
	source := "task: " + strings.Repeat("word ",
		20_000) + "\ntools: [{name: t, returns: 1}, {name: pay, returns: 1, policy: ask}]\nscript: [" + strings.Repeat("{call: {name: t}}, ",
		10) + "{call: {name: pay}}, {say: Done.}]"
	run := sam.await(sam.startRun(fields{"source": source}))
	stalled := map[string]net.Conn{
		"run's socket":     sam.neverRead("/ws/runs/"+run.ID, true),
		"lecture's socket": sam.neverRead("/ws/classes/"+c.code, true),
		"download":         sam.neverRead("/api/runs/"+run.ID, false),
	}
	bodies := map[string]net.Conn{"/api/runs": s.connect(), "/api/imports": s.connect(), "/no-such-route": s.connect()}
	for path, connection := range bodies {
		_, _ = fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 100\r\n\r\n{", path)
	}

	for range 40 { // far more screens than the stalled socket has room for
		c.move("back", "next")
	}
	c.post(c.api+"/present", fields{"move": "ask", "ask": "Still there?", "options": "Yes\nNo"})
	testkit.Holds(t, ana.look(c.code).all(), "Still there?")
	sam.post("/api/runs/"+run.ID+"/decision", fields{"at": run.last().Seq, "allowed": true})
	if status := sam.await(run.ID).Status; status != sim.Done {
		t.Errorf("beside a stalled follower the run is %s", status)
	}
	ana.importText(transcribed)

	t.Parallel() // only now, so that the server's patience runs out during other tests
	for name, connection := range stalled {
		eventually(t, "the "+name+" is dropped", func() bool { return dropped(connection) })
	}
	for path, connection := range bodies {
		testkit.Must(t, connection.SetDeadline(time.Now().Add(patience)))
		answers := bufio.NewReader(connection)
		if path != "/no-such-route" {
			expectAnswer(t, answers, http.StatusRequestTimeout, "stopped arriving")
		}
		if _, err := io.Copy(io.Discard, answers); err != nil {
			t.Errorf("%s was not closed: %v", path, err)
		}
	}
}
