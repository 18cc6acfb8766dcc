package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"roundtrip/internal/platform/jsontext"
)

// The SDK hands over less than a server sent: it rounds large numbers, loses the order of keys and the HTTP status,
// and reports its own troubles under codes that servers use too. So we listen on the line beneath it.

// heard is what a server sent in answer to the requests of one context.
type heard struct {
	results   []json.RawMessage // one for each page of a list
	refusal   *jsonrpc.Error
	status    int  // of the latest HTTP answer
	inSession bool // that request named a session
}

type listener struct {
	mutex sync.Mutex
	heard heard
}

type listenerKey struct{}

// listen gives a context for requests, and a function that tells what has come back for them.
func listen(ctx context.Context) (context.Context, func() heard) {
	l := &listener{}
	return context.WithValue(ctx, listenerKey{}, l), func() heard {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		return l.heard
	}
}

func note(ctx context.Context, change func(*heard)) {
	if l, listening := ctx.Value(listenerKey{}).(*listener); listening {
		l.mutex.Lock()
		defer l.mutex.Unlock()
		change(&l.heard)
	}
}

// tap is a transport, and then its connection, that notes each answer for whoever asked.
type tap struct {
	sdk.Connection
	transport sdk.Transport
	headers   map[string]string

	mutex   sync.Mutex
	waiting map[jsonrpc.ID]context.Context
	version string // of the protocol, as the handshake settled it
}

func (t *tap) Connect(ctx context.Context) (_ sdk.Connection, err error) {
	t.waiting = map[jsonrpc.ID]context.Context{}
	t.Connection, err = t.transport.Connect(ctx)
	return t, err
}

func (t *tap) Write(ctx context.Context, message jsonrpc.Message) error {
	if request, ok := message.(*jsonrpc.Request); ok && request.IsCall() {
		t.mutex.Lock()
		t.waiting[request.ID] = ctx
		t.mutex.Unlock()
		context.AfterFunc(ctx, func() { t.take(request.ID) })
	}
	return t.Connection.Write(ctx, message)
}

func (t *tap) Read(ctx context.Context) (jsonrpc.Message, error) {
	message, err := t.Connection.Read(ctx)
	if response, ok := message.(*jsonrpc.Response); ok {
		t.noteVersion(response.Result)
		if asker := t.take(response.ID); asker != nil {
			note(asker, func(h *heard) {
				if h.refusal, _ = errors.AsType[*jsonrpc.Error](response.Error); response.Error == nil {
					h.results = append(h.results, response.Result)
				}
			})
		}
	}
	return message, err
}

func (t *tap) take(id jsonrpc.ID) context.Context {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	defer delete(t.waiting, id)
	return t.waiting[id]
}

// noteVersion does what the SDK does only for a connection that nobody has wrapped.
func (t *tap) noteVersion(result json.RawMessage) {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.version == "" {
		t.version = jsontext.Plain(jsontext.At(result, "protocolVersion"))
	}
}

// RoundTrip adds the headers, and notes the status.
func (t *tap) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	t.mutex.Lock()
	if t.version != "" && request.Header.Get("Mcp-Protocol-Version") == "" {
		request.Header.Set("Mcp-Protocol-Version", t.version)
	}
	t.mutex.Unlock()
	for name, value := range t.headers {
		request.Header.Set(name, value)
	}
	answer, err := http.DefaultTransport.RoundTrip(request)
	if err == nil && request.Method == http.MethodPost {
		note(request.Context(), func(h *heard) { h.status, h.inSession = answer.StatusCode, request.Header.Get("Mcp-Session-Id") != "" })
	}
	return answer, err
}
