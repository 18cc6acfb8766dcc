package mcp_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/mcp"
	"roundtrip/internal/testkit"
)

// plainServer speaks the protocol of 2025 without the SDK, so that it can send any bytes.
type plainServer struct {
	sessions, forgotten, calls atomic.Int32
	status                     int    // of a call, if it is not 200
	answer                     string // the result or error field of a call or a list
}

func (p *plainServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	reply := func(field string) {
		w.Header().Set("Content-Type", "application/json")
		_, _ = fmt.Fprintf(w, `{"jsonrpc":"2.0","id":%s,%s}`, jsontext.At(body, "id"), field)
	}
	switch method := jsontext.Plain(jsontext.At(body, "method")); {
	case method == "initialize":
		w.Header().Set("Mcp-Session-Id", fmt.Sprint(p.sessions.Add(1)))
		reply(`"result":{"protocolVersion":"2025-06-18","capabilities":{"tools":{}},"serverInfo":{"name":"plain"}}`)
	case r.Header.Get("Mcp-Protocol-Version") != "2025-06-18":
		w.WriteHeader(http.StatusBadRequest)
	case r.Header.Get("Mcp-Session-Id") == fmt.Sprint(p.forgotten.Load()):
		w.WriteHeader(http.StatusNotFound)
	case jsontext.At(body, "id") == nil:
		w.WriteHeader(http.StatusAccepted)
	case p.status != 0:
		w.WriteHeader(p.status)
	default:
		p.calls.Add(1)
		reply(p.answer)
	}
}

func overHTTP(t *testing.T, handler http.Handler, headers map[string]string) *mcp.Servers {
	remote := httptest.NewServer(handler)
	t.Cleanup(remote.Close)
	return serversWith(t, mcp.Settings{URL: remote.URL, Headers: headers})
}

func TestAServersOwnErrorIsPassedOnAndKeepsTheSession(t *testing.T) {
	t.Parallel()
	for _, code := range []int{-32000, -32001, -32002, -32003, -32004, -32005, -32602} {
		server := &plainServer{answer: fmt.Sprintf(`"error":{"code":%d,"message":"the shelf is locked"}`, code)}
		servers := overHTTP(t, server, nil)
		for range 2 {
			testkit.Holds(t, call(t, servers, "read").Failure, "refused the request: the shelf is locked", fmt.Sprint(code))
		}
		if server.sessions.Load() != 1 {
			t.Errorf("%d: %d sessions", code, server.sessions.Load())
		}
	}
}

func TestEachHTTPStatusIsNamed(t *testing.T) {
	t.Parallel()
	for status, want := range map[int][2]string{
		401: {"our credentials", "our credentials"}, 403: {"does not allow", "does not allow"},
		404: {"not at this address", "does not keep its sessions"}, 429: {"too many requests", "too many requests"},
		503: {"could not be started or reached", "may have taken effect"},
	} {
		atOnce := http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(status) })
		testkit.Holds(t, call(t, overHTTP(t, atOnce, nil), "read").Failure, want[0])
		testkit.Holds(t, call(t, overHTTP(t, &plainServer{status: status}, nil), "read").Failure, want[1], fmt.Sprint(status))
	}
}

func TestAnExpiredSessionIsRenewedAndTheCallRunsOnce(t *testing.T) {
	t.Parallel()
	server := &plainServer{answer: `"result":{"content":[{"type":"text","text":"fine"}]}`}
	servers := overHTTP(t, server, nil)
	call(t, servers, "read")
	server.forgotten.Store(1)
	if outcome := call(t, servers, "read"); outcome.Output != "fine" || server.calls.Load() != 2 || server.sessions.Load() != 2 {
		t.Errorf("%d calls in %d sessions: %+v", server.calls.Load(), server.sessions.Load(), outcome)
	}
}

func TestNumbersAndKeysStayAsTheServerWroteThem(t *testing.T) {
	t.Parallel()
	const value, schema = `{"z":9007199254740993,"a":1.10}`, `{"type":"object","properties":{"z":{"maximum":9007199254740993},"a":{}}}`
	outcome := call(t, overHTTP(t, &plainServer{answer: `"result":{"content":[],"structuredContent":` + value + `}`}, nil), "read")
	if outcome.Output != value {
		t.Errorf("got %+v", outcome)
	}
	testkit.Holds(t, outcome.Exchanges[0].Reply, value)
	lists := &plainServer{answer: `"result":{"tools":[{"name":"read","inputSchema":` + schema + `}]}`}
	tools, _, err := overHTTP(t, lists, nil).List(t.Context(), "unruly")
	if err != nil || string(tools[0].InputSchema) != schema {
		t.Errorf("%v: %+v", err, tools)
	}
}

func TestOnlyCredentialsAreMasked(t *testing.T) {
	t.Parallel()
	const echoed = "production knowledge-base-for-2026-students letmein-please hunter2hunter2 zq81kd93mx02lq7vb5t1aa " + key
	text, _ := json.Marshal(echoed)
	servers := overHTTP(t, &plainServer{answer: `"result":{"content":[{"type":"text","text":` + string(text) + `}]}`}, map[string]string{
		"X-Mode": "production", "X-Index": "knowledge-base-for-2026-students", "X-Api-Key": "letmein-please",
		"X-Store": "postgres://app:hunter2hunter2@db/app", "X-Other": "id=zq81kd93mx02lq7vb5t1aa", "X-Named": "Token ${KEY}",
	})
	want := "production knowledge-base-for-2026-students [key hidden] [key hidden] [key hidden] [key hidden]"
	if outcome := call(t, servers, "read"); outcome.Output != want {
		t.Errorf("got %+v", outcome)
	}
}
