package provider_test

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"time"

	"roundtrip/internal/llm/provider"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

const key = "sk-canary/0123456789"

func client(t *testing.T, dialectName, baseURL string) *provider.Client {
	t.Helper()
	dialect, err := wire.DialectNamed(dialectName)
	testkit.Must(t, err)
	c, err := provider.New(provider.Settings{
		Dialect: dialect, BaseURL: baseURL, Key: key, KeyPlace: "the key in THE_VARIABLE", Model: "models/m/../x", Stream: true,
		Patience: 2 * time.Second,
	})
	testkit.Must(t, err)
	return c
}

func failure(t *testing.T, c *provider.Client) (body, message string) {
	t.Helper()
	response, err := c.Reply(t.Context(), "{}", nil)
	if err == nil {
		t.Fatal("want an error")
	}
	return response.Body, err.Error()
}

func TestBaseURLAndKeyMeanWhatTheyDoInTheVendorsSDK(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ dialect, base, path, header, value string }{
		{"anthropic", "", "/v1/messages", "X-Api-Key", key},
		{"anthropic", "/proxy/", "/proxy/v1/messages", "Anthropic-Version", "2023-06-01"},
		{"openai-chat", "/v1", "/v1/chat/completions", "Authorization", "Bearer " + key},
		{"openai-responses", "/v1?api-version=1", "/v1/responses?api-version=1", "Authorization", "Bearer " + key},
		{"gemini", "", "/v1beta/models/m%2F..%2Fx:streamGenerateContent?alt=sse", "X-Goog-Api-Key", key},
	} {
		server := testkit.NewProvider(t, testkit.Plain(200, "{}"))
		_, err := client(t, test.dialect, server.URL+test.base).Reply(t.Context(), "the bytes", nil)
		testkit.Must(t, err)
		if got := server.Received()[0]; got.Path != test.path || got.Header.Get(test.header) != test.value || got.Body != "the bytes" {
			t.Errorf("%+v: got %+v", test, got)
		}
	}
}

func TestAKeyThatTheProviderRepeatsIsMasked(t *testing.T) {
	t.Parallel()
	server := testkit.NewProvider(t, testkit.Plain(401, `{"error":{"message":"Wrong key `+key+` or sk-canary\/0123456789"}}`))
	body, message := failure(t, client(t, "openai-chat", server.URL))
	testkit.Lacks(t, body+message, "0123456789")
	testkit.Holds(t, message, "401", "check the key in THE_VARIABLE", "Wrong key [key hidden]")
}

func TestTheKeyDoesNotFollowARedirect(t *testing.T) {
	t.Parallel()
	elsewhere := testkit.NewProvider(t, testkit.Plain(200, "{}"))
	server := httptest.NewServer(http.RedirectHandler(elsewhere.URL, http.StatusTemporaryRedirect))
	defer server.Close()
	_, message := failure(t, client(t, "anthropic", server.URL))
	testkit.Holds(t, message, "redirects")
	if len(elsewhere.Received()) > 0 {
		t.Error("the redirect was followed")
	}
}

func TestAStalledStreamEnds(t *testing.T) {
	t.Parallel()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		_, _ = io.WriteString(w, "data: half")
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
	}))
	defer server.Close()
	_, message := failure(t, client(t, "anthropic", server.URL))
	testkit.Holds(t, message, "nothing arrived for 2s", "run it again")
}

func TestWhichRefusalsAreTriedAgainAndAfterHowLong(t *testing.T) {
	t.Parallel()
	const never = -1
	retryInfo := func(delay string) string {
		return `{"error":{"message":"quota","details":[{},{"retryDelay":"` + delay + `"}]}}`
	}
	for _, test := range []struct {
		dialect      string
		status       int
		header, body string
		wait         time.Duration
		says         string
	}{
		{"anthropic", 529, "", "", 0, "provider's side"},
		{"anthropic", 408, "", "", 0, ""},
		{"anthropic", 429, "Retry-After: 7", "", 7 * time.Second, "rate limit"},
		{"anthropic", 429, "Retry-After: 90", "", 90 * time.Second, ""},
		{"anthropic", 529, "Retry-After: 300", "", never, "wait 5m0s"},
		{"anthropic", 500, "X-Should-Retry: false", "", never, ""},
		{"openai-chat", 400, "X-Should-Retry: true", "", 0, ""},
		{"openai-chat", 429, "Retry-After-Ms: 1500", "", 1500 * time.Millisecond, ""},
		{"openai-chat", 429, "Retry-After: 121", "", never, "wait 2m1s"},
		{"openai-chat", 503, "Retry-After: Fri, 31 Dec 2100 23:59:59 GMT", "", never, ""},
		{"openai-responses", 400, "", `{"error":{"code":"model_not_found"}}`, never, "check the model's name"},
		{"gemini", 429, "", retryInfo("2.5s"), 2500 * time.Millisecond, ""},
		{"gemini", 429, "", retryInfo("90s"), 90 * time.Second, "wait 1m30s"},
		{"gemini", 400, "", `{"error":{"details":[{"reason":"API_KEY_INVALID"}]}}`, never, "check the key"},
	} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			if name, value, given := strings.Cut(test.header, ": "); given {
				w.Header().Set(name, value)
			}
			w.WriteHeader(test.status)
			_, _ = io.WriteString(w, test.body)
		}))
		_, err := client(t, test.dialect, server.URL).Reply(t.Context(), "{}", nil)
		server.Close()
		wait := time.Duration(never)
		if passing, ok := errors.AsType[sim.PassingError](err); ok {
			wait = passing.Wait
		}
		if wait != test.wait || !strings.Contains(err.Error(), test.says) {
			t.Errorf("%+v: wait %s, %v", test, wait, err)
		}
	}
}

func TestModelIDsComeFromTheProvider(t *testing.T) {
	t.Parallel()
	for dialect, body := range map[string]string{
		"anthropic":   `{"data":[{"id":"b"},{"id":"a"}]}`,
		"openai-chat": `{"models":[{"name":"a"}],"data":[{"id":"a"},{"id":"b"}]}`,
		"gemini": `{"models":[{"name":"models/a","supportedGenerationMethods":["generateContent"]},` +
			`{"name":"models/b","supportedGenerationMethods":["generateContent"]},{"name":"models/embed"}]}`,
	} {
		ids, err := client(t, dialect, testkit.NewProvider(t, testkit.Plain(200, body)).URL).Models(t.Context())
		if err != nil || !slices.Equal(ids, []string{"a", "b"}) {
			t.Errorf("%s: %v, %v", dialect, ids, err)
		}
	}
}

func TestOnlyLlamaCppIsAskedForItsPrompt(t *testing.T) {
	t.Parallel()
	for name, want := range map[string][]string{"llama.cpp": {"Hi", `\xF0\x9F`}, "other": nil} {
		server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Server", name)
			_, _ = io.WriteString(w,
				map[string]string{
					"/apply-template": `{"prompt":"Hi"}`, "/tokenize": `{"tokens":[{"piece":"Hi"},{"piece":[240,159]}]}`,
				}[r.URL.Path])
		}))
		response, err := client(t, "openai-chat", server.URL+"/v1").Reply(t.Context(), "{}", nil)
		server.Close()
		if err != nil || !slices.Equal(response.Prompt, want) {
			t.Errorf("%s: %q, %v", name, response.Prompt, err)
		}
	}
}
