package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"

	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func TestRunSendsNoVendorsKeyToAnotherServer(t *testing.T) {
	t.Parallel()
	for _, dialect := range wire.Dialects() {
		local := testkit.NewProvider(t, testkit.Plain(401, `{"error":{"message":"Who are you?"}}`))
		command := program(t, "run", "round-trip/works", "--json", "--dialect", dialect.Name(), "--base-url", local.URL, "--model", "m")
		for _, variable := range []string{"ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GOOGLE_API_KEY", "GEMINI_API_KEY"} {
			command.Env = append(command.Env, variable+"="+canaryKey)
		}
		testkit.Holds(t, parseRun(t, finish(t, command).stdout).last().Text, "No key was sent", "--key-env")
		testkit.Lacks(t, fmt.Sprint(local.Received()[0].Header), canaryKey)
	}
}

func TestAnInstructorsPastedKeyIsNotAColleagues(t *testing.T) {
	t.Parallel()
	provider := testkit.NewProvider(t, testkit.Plain(200, `{"data":[]}`), hello)
	s := startServer(t, configFor(t, provider.URL, "")...)
	s.instructor().submit("/models/mock", url.Values{"action": {"hold"}, "key": {"sk-pasted-77aa01"}})
	colleague := s.colleague("Bea")
	colleague.await(colleague.startRun(onMock("any")))
	if sent := provider.Received()[1].Header.Get("Authorization"); sent != "Bearer "+canaryKey {
		t.Errorf("the colleague's run sent %q", sent)
	}
}

func TestAnMCPServersHeadersFollowNoRedirect(t *testing.T) {
	t.Parallel()
	elsewhere := testkit.NewProvider(t, hello)
	moved := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	t.Cleanup(moved.Close)
	v := serveWith(t, fields{"moved": fields{"url": moved.URL, "headers": fields{"X-Key": "${TEST_KEY}"}}}).instructor()
	testkit.Holds(t, v.await(v.startRun(calling("moved", "{name: x}"))).last().Text, "redirects (HTTP 307)")
	if received := elsewhere.Received(); len(received) > 0 {
		t.Errorf("the other server got %v", received)
	}
}
