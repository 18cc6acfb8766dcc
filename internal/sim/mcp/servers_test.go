package mcp_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"roundtrip/internal/sim"
	"roundtrip/internal/sim/mcp"
	"roundtrip/internal/testkit"
)

const (
	playServer = "ROUNDTRIP_TEST_AS_MCP_SERVER"
	key        = "a-key-that-must-not-leak"
)

// TestMain lets the test binary play a server that is started as a command.
func TestMain(m *testing.M) {
	if os.Getenv(playServer) != "" {
		_ = unrulyServer().Run(context.Background(), &sdk.StdioTransport{})
		return
	}
	m.Run()
}

// unrulyServer has tools that hang, end the process, fail, and tell its environment. Its list takes several pages.
func unrulyServer() *sdk.Server {
	server := sdk.NewServer(&sdk.Implementation{Name: "unruly"}, &sdk.ServerOptions{PageSize: 2})
	for name, act := range map[string]func(context.Context) (string, error){
		"hang": func(ctx context.Context) (string, error) { <-ctx.Done(); return "", ctx.Err() },
		"die":  func(context.Context) (string, error) { os.Exit(1); return "", nil },
		"fail": func(context.Context) (string, error) { return "", errors.New("out of paper") },
		//nolint:unparam // the map sets the signature
		"env":  func(context.Context) (string, error) { return os.Getenv("GIVEN") + "|" + os.Getenv("PATH"), nil },
		"read": func(context.Context) (string, error) { return "fine", nil },
	} {
		handle := func(ctx context.Context, _ *sdk.CallToolRequest, _ struct{}) (*sdk.CallToolResult, any, error) {
			text, err := act(ctx)
			return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}}, nil, err
		}
		sdk.AddTool(server, &sdk.Tool{Name: name}, handle)
	}
	return server
}

func asCommand(t *testing.T) mcp.Settings {
	self, err := os.Executable()
	testkit.Must(t, err)
	return mcp.Settings{Command: self, Env: map[string]string{playServer: "1", "GIVEN": "${KEY}"}}
}

func serversWith(t *testing.T, settings mcp.Settings) *mcp.Servers {
	servers := mcp.New(map[string]mcp.Settings{"unruly": settings}, func(string) string { return key })
	t.Cleanup(servers.Close)
	return servers
}

func call(t *testing.T, servers *mcp.Servers, tool string) sim.Outcome {
	return servers.Call(t.Context(), sim.Tool{Origin: &sim.Origin{Server: "unruly", Name: tool}}, "{}")
}

func TestAServerThatHangsOrDiesGivesAFailureAndComesBack(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	settings := asCommand(t)
	settings.TimeoutSeconds = 2
	servers := serversWith(t, settings)
	for tool, want := range map[string]string{"hang": "did not answer within 2s", "die": "went away", "fail": "out of paper"} {
		testkit.Holds(t, call(t, servers, tool).Failure, want)
		if next := call(t, servers, "read"); next.Output != "fine" {
			t.Errorf("after %s: %+v", tool, next)
		}
	}
}

func TestAChildGetsOnlyItsOwnEnvironmentAndCannotEchoIt(t *testing.T) {
	t.Parallel()
	outcome := call(t, serversWith(t, asCommand(t)), "env")
	if outcome.Output != "[key hidden]|" {
		t.Errorf("got %+v", outcome)
	}
	testkit.Lacks(t, outcome.Exchanges[0].Reply, key)
}

func TestAServerOverHTTPGetsItsHeaders(t *testing.T) {
	t.Parallel()
	handler := sdk.NewStreamableHTTPHandler(func(*http.Request) *sdk.Server { return unrulyServer() }, nil)
	remote := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") != "Bearer "+key {
			http.Error(w, "who?", http.StatusUnauthorized)
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(remote.Close)
	servers := serversWith(t, mcp.Settings{URL: remote.URL, Headers: map[string]string{"Authorization": "Bearer ${KEY}"}})
	tools, _, err := servers.List(t.Context(), "unruly")
	testkit.Must(t, err)
	if len(tools) != 5 || tools[0].Policy != sim.Ask || call(t, servers, "read").Output != "fine" {
		t.Errorf("got %+v", tools)
	}
	remote.CloseClientConnections()
	remote.Close()
	_, _, err = servers.List(t.Context(), "unruly")
	testkit.Holds(t, fmt.Sprint(err), "MCP server unruly")
}

func TestAServerThatMayNotOrCannotRunSaysSo(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	for want, settings := range map[string]mcp.Settings{
		"could not be started": {Command: absent},
		"Nothing was run":      {Command: absent, Policy: sim.Refuse},
		"is set up here":       {Command: absent, Disabled: true},
	} {
		testkit.Holds(t, call(t, serversWith(t, settings), "read").Failure, want)
	}
}

func TestVisitorsGetOnlyTheServersThatAreOpenToThem(t *testing.T) {
	servers := mcp.New(map[string]mcp.Settings{"open": {Visitors: true}, "closed": {}}, nil)
	if got := fmt.Sprint(servers.Names(false), servers.Names(true)); got != "[open] [closed open]" {
		t.Error(got)
	}
}

func TestUnsoundSettingsSayWhy(t *testing.T) {
	for want, settings := range map[string]mcp.Settings{
		"either a command or a url": {},
		"SSE":                       {Command: "x", Type: "sse"},
		"must start with http":      {URL: "x"},
		"no policy":                 {Command: "x", Policy: "maybe"},
	} {
		testkit.Holds(t, fmt.Sprint(settings.Check()), want)
	}
}
