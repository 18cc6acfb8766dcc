package testkit

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"roundtrip/internal/platform/jsontext"
)

// Capture is traffic with a provider, and the calls that its responses hold.
type Capture struct {
	Name      string
	Dialect   string     `json:"dialect"`
	Exchanges []Exchange `json:"exchanges"`

	Calls       []CapturedCall `json:"tool_calls"`
	ServerCalls []CapturedCall `json:"server_tool_calls"`
}

// Exchange is one request and its response.
type Exchange struct {
	Request     json.RawMessage `json:"request"`
	Status      int             `json:"status"`
	ContentType string          `json:"content_type"`
	Response    json.RawMessage `json:"response"` // a stream is stored as a string
}

// CapturedCall is a call with its arguments as a value.
type CapturedCall struct {
	Name      string `json:"name"`
	Arguments any    `json:"arguments"`
}

// Captures reads one dialect's traffic: what was written for the tests and, with the build tag recordings, real traffic too.
func Captures(t *testing.T, dialect string) []Capture {
	written := capturesIn(t, filepath.Join(Root(t), "internal", "testkit", "testdata", "captures"), dialect)
	return append(written, recordedCaptures(t, dialect)...)
}

func capturesIn(t *testing.T, folder, dialect string) []Capture {
	expected, err := os.ReadFile(filepath.Join(folder, "expected.json"))
	Must(t, err)
	var captures []Capture
	for _, entry := range jsontext.Fields(expected) {
		capture := Capture{Name: strings.TrimSuffix(entry.Name, ".json")}
		data, err := os.ReadFile(filepath.Join(folder, entry.Name))
		Must(t, err)
		Must(t, json.Unmarshal(data, &capture))
		Must(t, json.Unmarshal(entry.Value, &capture))
		if capture.Dialect == dialect {
			captures = append(captures, capture)
		}
	}
	if captures == nil {
		t.Fatalf("no capture is in the %s dialect", dialect)
	}
	return captures
}

// Provider is a loopback server that gives prepared responses in order.
type Provider struct {
	URL string

	mutex    sync.Mutex
	received []Received
}

// Received is a request that a Provider got.
type Received struct {
	Path   string
	Header http.Header
	Body   string
}

// NewProvider serves the exchanges' responses, and 400 once they have run out.
func NewProvider(t *testing.T, exchanges ...Exchange) *Provider {
	provider := &Provider{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		provider.mutex.Lock()
		defer provider.mutex.Unlock()
		position := len(provider.received)
		provider.received = append(provider.received, Received{r.URL.RequestURI(), r.Header, string(body)})
		if position >= len(exchanges) {
			http.Error(w, "the recording has ended", http.StatusBadRequest)
			return
		}
		w.Header().Set("Content-Type", exchanges[position].ContentType)
		w.WriteHeader(exchanges[position].Status)
		_, _ = io.WriteString(w, jsontext.Plain(exchanges[position].Response))
	}))
	t.Cleanup(server.Close)
	provider.URL = server.URL
	return provider
}

// Received lists the requests so far.
func (p *Provider) Received() []Received {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.received
}

// Plain makes an exchange with a JSON response.
func Plain(status int, body string) Exchange {
	return Exchange{Status: status, ContentType: "application/json", Response: jsontext.Encode(body)}
}

// Stream makes an exchange whose response has an event for each piece of data.
func Stream(data ...string) Exchange {
	return Exchange{
		Status:      http.StatusOK,
		ContentType: "text/event-stream",
		Response:    jsontext.Encode("data: " + strings.Join(data, "\n\ndata: ") + "\n\n"),
	}
}
