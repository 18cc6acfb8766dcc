package provider_test

import (
	"errors"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"roundtrip/internal/llm/provider"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func clientWith(t *testing.T, dialectName string, settings provider.Settings) *provider.Client {
	var err error
	settings.Dialect, err = wire.DialectNamed(dialectName)
	testkit.Must(t, err)
	c, err := provider.New(settings)
	testkit.Must(t, err)
	return c
}

func TestEachRefusalNamesItsCause(t *testing.T) {
	t.Parallel()
	const badKey = "key was not accepted"
	for _, test := range []struct {
		dialect, base string
		status        int
		body, want    string
	}{
		{"openai-chat", "/v1", 429, `{"error":{"message":"Quota","code":"insufficient_quota"}}`, "no credit left"},
		{"anthropic", "", 400, `{"error":{"message":"Your credit balance is too low to access the API."}}`, "no credit left"},
		{"openai-chat", "/v1", 402, `{"error":{"message":"Pay up"}}`, "no credit left"},
		{"openai-chat", "/v1", 403, `{"error":{"message":"Region not supported"}}`, "may use this model"},
		{"openai-chat", "/v1", 401, `{"error":{"message":"Who?"}}`, badKey},
		{"gemini", "", 400, `{"error":{"details":[{"reason":"API_KEY_INVALID"}]}}`, badKey},
		{"openai-chat", "", 404, "404 page not found", "needs /v1"},
		{"openai-chat", "", 405, `{"detail":"Method Not Allowed"}`, "needs /v1"},
		{"openai-chat", "", 200, "<!doctype html><title>Chat</title>", "needs /v1"},
		{"openai-chat", "", 200, `{"error":"Unexpected endpoint or method. (POST /chat/completions)"}`, "needs /v1"},
		{"openai-chat", "/v1/chat/completions", 404, "", "take /chat/completions off"},
		{"anthropic", "/v1", 404, `{"error":{"message":"Not found"}}`, "take /v1 off"},
		{"gemini", "/v1beta/", 404, "", "take /v1beta off"},
		{"openai-responses", "/v1", 404, "404 page not found", "speaks the openai-responses dialect"},
		{"openai-chat", "/v1", 404, `{"error":{"message":"model 'x' not found"}}`, "check the model's name"},
		{"openai-chat", "/v1", 500, `{"error":{"message":"tools param requires --jinja flag"}}`, "does not offer tools"},
		{"anthropic", "", 400, `{"error":{"message":"prompt is too long: 9 tokens > 8"}}`, "too long for this model"},
		{"anthropic", "", 400, `{"error":{"message":"max_tokens must be greater than thinking.budget_tokens"}}`, "under the reply limit"},
		{"openai-responses", "/v1", 400, `{"error":{"code":"invalid_encrypted_content"}}`, "another account"},
	} {
		rejected := false
		_, err := clientWith(t, test.dialect, provider.Settings{
			BaseURL: testkit.NewProvider(t, testkit.Plain(test.status, test.body)).URL + test.base,
			Key:     key, KeyRejected: func() { rejected = true },
		}).Reply(t.Context(), "{}", nil)
		_, passing := errors.AsType[sim.PassingError](err)
		if err == nil || passing || !strings.Contains(err.Error(), test.want) || rejected != (test.want == badKey) {
			t.Errorf("%+v: passing %v, key rejected %v: %v", test, passing, rejected, err)
		}
	}
}

func TestEachFailureToConnectNamesItsCause(t *testing.T) {
	t.Parallel()
	serve := func(start func(*httptest.Server), handle http.HandlerFunc) string {
		server := httptest.NewUnstartedServer(handle)
		server.Config.ErrorLog = log.New(io.Discard, "", 0)
		start(server)
		t.Cleanup(server.Close)
		return server.Listener.Addr().String()
	}
	hangs := serve((*httptest.Server).Start, func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	})
	crashes := serve((*httptest.Server).Start, func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	secure := serve((*httptest.Server).StartTLS, http.NotFound)
	stopped := serve(func(server *httptest.Server) { server.Start(); server.Close() }, http.NotFound)
	for address, want := range map[string]string{
		"http://" + stopped:  "Nothing is listening",
		"http://" + hangs:    "The server is up and took the request",
		"http://" + crashes:  "broke it off",
		"https://" + crashes: "speaks plain HTTP",
		"https://" + secure:  "does not trust",
		"http://" + secure:   "speaks HTTPS",
	} {
		_, message := failure(t, client(t, "openai-chat", address))
		testkit.Holds(t, message, want)
	}
}

// drip serves a line every few milliseconds, in two pieces, so many times.
func drip(t *testing.T, line string, times int) provider.Settings {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		for i := 0; i < times && r.Context().Err() == nil; i++ {
			for _, half := range []string{line[:len(line)/2], line[len(line)/2:]} {
				_, _ = io.WriteString(w, half)
				_ = http.NewResponseController(w).Flush()
				time.Sleep(10 * time.Millisecond)
			}
		}
	}))
	t.Cleanup(server.Close)
	return provider.Settings{BaseURL: server.URL, Patience: 500 * time.Millisecond}
}

func TestPingsDoNotKeepARequestAlive(t *testing.T) {
	t.Parallel()
	for _, ping := range []string{
		": ping\n\n", "\n ", "event: ping\r\ndata: {\"type\": \"ping\"}\r\n\r\n", `data: {"choices":[{"delta":{"content":""}}]}` + "\n\n",
	} {
		_, message := failure(t, clientWith(t, "openai-chat", drip(t, ping, 500)))
		testkit.Holds(t, message, "only pings arrived for 500ms")
	}
}

func TestASlowReplyMayTakeLongerThanThePatience(t *testing.T) {
	t.Parallel()
	settings := drip(t, `data: {"choices":[{"delta":{"content":" "}}]}`+"\n\n", 50)
	_, err := clientWith(t, "openai-chat", settings).Reply(t.Context(), "{}", nil)
	testkit.Must(t, err)
}

func TestOnlyOpenAIGetsTheReplyLimitByItsNewName(t *testing.T) {
	chat, err := wire.DialectNamed("openai-chat")
	testkit.Must(t, err)
	for destination, want := range map[provider.Destination]string{
		{Dialect: chat}: "max_completion_tokens",
		{Dialect: chat, BaseURL: "https://api.openai.com/v1"}:                 "max_completion_tokens",
		{Dialect: chat, BaseURL: "https://x.openai.azure.com/openai/v1"}:      "max_completion_tokens",
		{Dialect: chat, BaseURL: "http://127.0.0.1:4000/v1", Name: "openai"}:  "max_completion_tokens",
		{Dialect: chat, BaseURL: "http://127.0.0.1:11434/v1", Name: "ollama"}: "max_tokens",
	} {
		body := chat.EncodeRequest(wire.Request{MaxTokens: 7, LimitField: destination.LimitField()})
		if read, _ := chat.DecodeRequest(body); body != `{"model":"","`+want+`":7,"messages":null}` || read.MaxTokens != 7 {
			t.Errorf("%+v: %s", destination, body)
		}
	}
}
