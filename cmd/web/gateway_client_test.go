package main

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"strings"
	"testing"

	"roundtrip/internal/interop"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
	"roundtrip/views/ui"
)

// programsKey is what the program behind a gateway sends as its key.
const programsKey = "sk-program-0b7e41c2"

type openGateway struct {
	*visitor
	ID   string `json:"id"`
	Base string `json:"base_url"`
}

func (v *visitor) gateway(body fields) openGateway {
	v.t.Helper()
	gate := openGateway{visitor: v}
	testkit.Must(v.t, json.Unmarshal([]byte(v.call(http.StatusCreated, http.MethodPost, "/api/gateways", body)), &gate))
	return gate
}

func (g openGateway) listed() []interop.Run {
	g.t.Helper()
	var listed struct{ Runs []interop.Run }
	testkit.Must(g.t, json.Unmarshal([]byte(g.get("/api/gateways/"+g.ID)), &listed))
	return listed.Runs
}

func (g openGateway) latest() runJSON {
	g.t.Helper()
	runs := g.listed()
	return g.run(runs[len(runs)-1].ID)
}

// start sends as an SDK does: with a bearer key, and without a cookie.
func (g openGateway) start(method, path, body string) *http.Response {
	g.t.Helper()
	request, err := http.NewRequestWithContext(g.t.Context(), method, g.Base+path, strings.NewReader(body))
	testkit.Must(g.t, err)
	request.Header.Set("Authorization", "Bearer "+programsKey)
	response, err := (&http.Client{Timeout: patience, Transport: &http.Transport{DisableKeepAlives: true}}).Do(request)
	testkit.Must(g.t, err)
	return response
}

func (g openGateway) send(method, path, body string) (int, wire.Response) {
	g.t.Helper()
	response := g.start(method, path, body)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	testkit.Must(g.t, err)
	return response.StatusCode, wire.Response{ContentType: response.Header.Get("Content-Type"), Body: string(text)}
}

func (g openGateway) expect(status int, path, body string) string {
	g.t.Helper()
	got, response := g.send(http.MethodPost, path, body)
	if got != status {
		g.t.Fatalf("%s: got %d, want %d: %.500s", path, got, status, response.Body)
	}
	return response.Body
}

// talk is one conversation of a program with a gateway.
type talk struct {
	openGateway
	dialect wire.Dialect
	wire.Request
}

func (g openGateway) talk(dialect wire.Dialect, stream bool, task string) *talk {
	c := &talk{g, dialect, wire.Request{Model: "any", Stream: stream, Tools: interop.TestMyHarness().Tools}}
	c.Add(wire.User, wire.Part{Kind: wire.TextPart, Text: task})
	return c
}

func (c *talk) path() string {
	return map[string]string{
		"anthropic": "/v1/messages", "openai-chat": "/v1/chat/completions", "openai-responses": "/v1/responses",
		"gemini": "/v1beta/models/" + c.Model + ui.Choose(c.Stream, ":streamGenerateContent?alt=sse", ":generateContent"),
	}[c.dialect.Name()]
}

// try sends the history, and appends the reply if there is one.
func (c *talk) try() (reply wire.Reply, ok bool) {
	c.t.Helper()
	status, response := c.send(http.MethodPost, c.path(), c.dialect.EncodeRequest(c.Request))
	if status != http.StatusOK {
		return reply, false
	}
	if strings.Contains(response.ContentType, "event-stream") != c.Stream {
		c.t.Errorf("the reply is %s", response.ContentType)
	}
	reply, err := wire.DecodeResponse(c.dialect, response)
	testkit.Must(c.t, err)
	c.Messages = append(c.Messages, reply.Message)
	return reply, true
}

func (c *talk) ask() wire.Reply {
	c.t.Helper()
	reply, ok := c.try()
	if !ok {
		c.t.Fatalf("%s was refused: %s", c.dialect.Name(), c.latest().last().Text)
	}
	return reply
}

func (c *talk) answer(call *wire.Call, text string) {
	c.Add(wire.User, wire.Part{Kind: wire.ResultPart, CallID: call.ID, Tool: call.Name, Text: text})
}

func sumOrError(call *wire.Call) string {
	var terms struct{ A, B *int }
	if json.Unmarshal([]byte(call.Arguments), &terms) != nil || terms.A == nil || terms.B == nil || call.Name != "add" {
		return "Error: call add with the integers a and b"
	}
	return fmt.Sprint(*terms.A + *terms.B)
}

func textIn(body string, path ...string) string {
	return jsontext.Plain(jsontext.At(json.RawMessage(body), path...))
}

func eachDialect(t *testing.T, test func(*testing.T, wire.Dialect)) {
	for _, dialect := range wire.Dialects() {
		t.Run(dialect.Name(), func(t *testing.T) { test(t, dialect) })
	}
}

// visitorIn gives a visitor whose failures are a subtest's.
func (s *server) visitorIn(t *testing.T) *visitor {
	return (&server{t: t, url: s.url}).visitor()
}
