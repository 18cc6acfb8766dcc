package main

import (
	"bufio"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// announce sends a request's head, and holds its body back. The server answers 100 once it begins to read.
func (s *server) announce(path string, length int) (net.Conn, *bufio.Reader) {
	connection := s.connect()
	_, _ = fmt.Fprintf(connection, "POST %s HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: %d\r\n\r\n", path, length)
	return connection, bufio.NewReader(connection)
}

func expectAnswer(t *testing.T, from *bufio.Reader, want int, says string) {
	t.Helper()
	if status, text := readAnswer(t, from); status != want || !strings.Contains(text, says) {
		t.Fatalf("got %d, want %d with %q: %s", status, want, says, text)
	}
}

// fill adds rows behind the server's back, where reaching a cap by requests would take minutes. In the statement, i counts from 1 to n.
func (s *server) fill(n int, statement string) {
	s.t.Helper()
	database, err := db.Open(s.t.Context(), s.data)
	testkit.Must(s.t, err)
	defer func() { _ = database.Close() }()
	testkit.Must(
		s.t,
		database.Exec(s.t.Context(),
			fmt.Sprintf("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d) %s", n, statement)),
	)
}

func TestGatewaysKeepToTheirCaps(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	v, script := s.visitor(), fields{"source": addsTwice}
	gate := v.gateway(script)
	path := s.pathOf(gate.Base) + chatPath

	tooLarge, answers := s.announce(path, 16_000_001)
	expectAnswer(t, answers, http.StatusContinue, "")
	_, _ = io.WriteString(tooLarge, strings.Repeat(" ", 16_000_001))
	expectAnswer(t, answers, http.StatusRequestEntityTooLarge, "larger than 16.0 MB")

	s.fill(999,
		`INSERT INTO runs (id, owner, name, lesson, version, scenario, setup, status, created_at) SELECT i, 'other', '', '', '', '{}', '{}', 'done', 0 FROM n`)
	s.fill(999, `INSERT INTO gateway_runs SELECT i, '`+gate.ID+`', '', '', '', '', '[]', 1, 0 FROM n`)
	gate.expect(http.StatusOK, chatPath, chatAsks(""))
	testkit.Holds(t, gate.expect(http.StatusBadRequest, chatPath, strings.Replace(chatAsks(""), `H\u0069`, "Another", 1)),
		"1000 runs, which is its limit")

	for range 100 {
		_, answers := s.announce(path, 100)
		expectAnswer(t, answers, http.StatusContinue, "")
	}
	testkit.Holds(t, gate.expect(http.StatusTooManyRequests, chatPath, chatAsks("")), "under way")
	s.visitor().gateway(script).expect(http.StatusOK, chatPath, chatAsks(""))

	const copies = `INSERT INTO gateways (id, owner, secret_hash, secret, behind, used_at) SELECT %[1]s || i, %[1]s, %[1]s || i, '', '{}', used_at FROM n, gateways WHERE id = '%s'`
	s.fill(198, fmt.Sprintf(copies, "owner", gate.ID))
	last := v.gateway(script)
	testkit.Holds(t, v.call(http.StatusTooManyRequests, "POST", "/api/gateways", script), "you have 200, so revoke one")
	v.post("/api/gateways/"+last.ID+"/revoke", "")
	s.fill(19_799, fmt.Sprintf(copies, "'other'", gate.ID))
	v.gateway(script)
	testkit.Holds(t, s.visitor().call(http.StatusTooManyRequests, "POST", "/api/gateways", script), "on this server")
}

func TestAConversationThroughAGatewayHasALastTurn(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	gate := s.visitor().gateway(fields{"source": "task: Hi\nscript: [{say: One.}, {say: Two.}]"})
	gate.expect(http.StatusOK, chatPath, chatAsks(""))
	s.fill(sim.MaxTurns-1, `INSERT INTO steps SELECT id, steps + i, json_object('seq', steps + i, 'kind', 'schema_sent') FROM n, runs`)
	s.fill(1, `UPDATE runs SET steps = (SELECT count(*) FROM steps)`)
	const next = `{"model": "small", "messages": [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "One."}, {"role": "user", "content": "More"}]}`
	testkit.Holds(t, gate.expect(http.StatusBadRequest, chatPath, next), "limit of one run: 1000 requests")
}

func TestImportsKeepToTheirCaps(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	v := s.visitor()
	_, answers := s.announce("/api/imports", 65<<20)
	expectAnswer(t, answers, http.StatusRequestEntityTooLarge, "larger than 64 MB")

	// One large file is being read, so eight wait, and one more is turned away. Small ones go on.
	const large = 3 << 20
	reading, first := s.announce("/api/imports", large)
	expectAnswer(t, first, http.StatusContinue, "")
	statuses := make(chan int, 9)
	for range cap(statuses) {
		_, answers := s.announce("/api/imports", large)
		go func() {
			if response, err := http.ReadResponse(answers, nil); err == nil {
				statuses <- response.StatusCode
				_ = response.Body.Close()
			}
		}()
	}
	if status := <-statuses; status != http.StatusTooManyRequests {
		t.Fatalf("beside a large import, another got %d", status)
	}
	const row = `{"messages": [{"role": "user", "content": "Hi"}]}` + "\n"
	v.importText(row)
	_, _ = io.WriteString(reading, row+strings.Repeat(" ", large-len(row)))
	expectAnswer(t, first, http.StatusCreated, "")
	if status := <-statuses; status != http.StatusContinue {
		t.Fatalf("in its turn, a large import got %d", status)
	}

	if many := v.call(http.StatusCreated, "POST", "/api/imports", strings.Repeat(row, 1000)); strings.Count(many, `"steps"`) != 1000 {
		t.Errorf("%d runs were imported", strings.Count(many, `"steps"`))
	}
	for crumbs, says := range map[string]string{ // a refusal is not charged
		strings.Repeat("{}\n", 300_001): "300,000 lines", "[" + strings.Repeat("1,", 300_000) + "1]": "300,000 lines",
	} {
		testkit.Holds(t, v.call(http.StatusBadRequest, "POST", "/api/imports", crumbs), says)
	}
	for range 298 {
		v.importText(row)
	}
	testkit.Holds(t, v.call(http.StatusTooManyRequests, "POST", "/api/imports", row), "300 MB for one person", "try again in")
	s.visitor().importText(row)
}

func TestRunsUnderWayAreCappedForEachPerson(t *testing.T) {
	t.Parallel()
	s := startServer(t, configFor(t, newHeldModel(t).URL, "")...)
	teacher, last := s.instructor(), ""
	for range 100 {
		last = teacher.startRun(onMock("small"))
	}
	testkit.Holds(t, teacher.call(http.StatusTooManyRequests, "POST", "/api/runs", onMock("small")), "100 for one person")
	s.visitor().startRun(fields{"source": asksTwice})
	teacher.post("/api/runs/"+last+"/cancel", "")
	teacher.startRun(onMock("small"))
}
