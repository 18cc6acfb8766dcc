// Package mcp reaches the tools of MCP servers that the operator has set up, and serves a scenario's own.
package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"roundtrip/internal/sim"
)

// Settings is one entry of an mcpServers block.
type Settings struct {
	Command  string            `json:"command"`
	Args     []string          `json:"args"`
	Env      map[string]string `json:"env"`
	Cwd      string            `json:"cwd"`
	URL      string            `json:"url" aka:"serverUrl httpUrl"`
	Headers  map[string]string `json:"headers"`
	Type     string            `json:"type"`
	Disabled bool              `json:"disabled"`

	Policy         sim.Policy `json:"policy" aka:"autoApprove alwaysAllow trust"`
	Visitors       bool       `json:"visitors"`
	TimeoutSeconds int        `json:"timeout_seconds"`
}

// Check says what is wrong with the settings, if anything.
func (s Settings) Check() error {
	address, err := url.Parse(s.URL)
	switch {
	case (s.Command == "") == (s.URL == ""):
		return errors.New("an MCP server needs either a command or a url")
	case s.Type == "sse":
		return errors.New("the older SSE transport is not supported; use the server's streamable HTTP address")
	case s.URL != "" && (err != nil || !strings.HasPrefix(address.Scheme, "http")):
		return errors.New("an MCP server's url must start with http:// or https://")
	case s.Policy != "" && s.Policy != sim.Allow && s.Policy != sim.Ask && s.Policy != sim.Refuse:
		return fmt.Errorf("there is no policy %q; use ask, allow or refuse", s.Policy)
	}
	return nil
}

const startPatience = 10 * time.Second

// server keeps one session, opened on first use and again after a failure.
type server struct {
	name     string
	settings Settings
	secrets  []string

	opening chan struct{} // a lock that a waiter can give up on
	session *sdk.ClientSession
	closing sync.WaitGroup
}

func newServer(name string, settings Settings, getenv func(string) string) *server {
	s := &server{name: name, settings: settings, opening: make(chan struct{}, 1)}
	var inEnv, inHeaders []string
	s.settings.Env, inEnv = expand(settings.Env, getenv)
	s.settings.Headers, inHeaders = expand(settings.Headers, getenv)
	// The longest come first, since one may hold another.
	s.secrets = slices.SortedFunc(slices.Values(append(inEnv, inHeaders...)), func(a, b string) int { return len(b) - len(a) })
	return s
}

func (s *server) patience() time.Duration {
	if s.settings.TimeoutSeconds > 0 {
		return time.Duration(s.settings.TimeoutSeconds) * time.Second
	}
	return 30 * time.Second
}

// request is something to ask of a server.
type request func(context.Context, *sdk.ClientSession) error

// use runs one request, in a new session if the old one has expired, and gives its results as the server wrote them.
func (s *server) use(ctx context.Context, ask request) ([]json.RawMessage, error) {
	results, expired, err := s.try(ctx, ask)
	if expired {
		results, _, err = s.try(ctx, ask)
	}
	if err != nil && ctx.Err() == nil {
		err = errors.New(s.mask("the MCP server " + s.name + " " + err.Error()))
	}
	return results, err
}

// try drops a session that fails or hangs, so that the next request starts afresh.
func (s *server) try(parent context.Context, ask request) (results []json.RawMessage, expired bool, err error) {
	session, err := s.open(parent)
	if err != nil {
		return nil, false, err
	}
	ctx, cancel := context.WithTimeout(parent, s.patience())
	defer cancel()
	ctx, sofar := listen(ctx)
	err = ask(ctx, session)
	heard := sofar()
	if err == nil || parent.Err() != nil {
		return heard.results, false, err
	}
	if !heard.sessionLives() {
		s.drop(session)
	}
	switch answer := heard.answer(err); {
	case answer != "":
		return nil, heard.expired(err), errors.New(answer)
	case ctx.Err() != nil:
		return nil, false, fmt.Errorf("did not answer within %s; the call may have taken effect", s.patience())
	case heard.results != nil:
		return nil, false, fmt.Errorf("gave an answer that could not be used: %w", err)
	default:
		return nil, false, errors.New("went away before it answered; the call may have taken effect")
	}
}

func (s *server) open(ctx context.Context) (*sdk.ClientSession, error) {
	select {
	case s.opening <- struct{}{}:
		defer func() { <-s.opening }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if s.session != nil {
		return s.session, nil
	}
	ctx, cancel := context.WithTimeout(ctx, max(s.patience(), startPatience))
	defer cancel()
	complaints := &lastLines{}
	ctx, sofar := listen(ctx)
	session, err := newClient().Connect(ctx, s.transport(complaints), nil)
	if heard := sofar(); err != nil && heard.status >= 300 && heard.status < 500 {
		return nil, errors.New(heard.answer(err))
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // its URL may hold credentials
	}
	if err != nil {
		return nil, fmt.Errorf("could not be started or reached: %w%s", err, complaints)
	}
	s.session = session
	go func() {
		_ = session.Wait()
		s.drop(session)
	}()
	return session, nil
}

func newClient() *sdk.Client {
	return sdk.NewClient(&sdk.Implementation{Name: "roundtrip", Version: "1"}, nil)
}

// drop forgets a session at once and closes it in the background, which may mean waiting to kill its process.
func (s *server) drop(session *sdk.ClientSession) {
	s.opening <- struct{}{}
	defer func() { <-s.opening }()
	if s.session != nil && (session == nil || session == s.session) {
		closed := s.session
		s.session = nil
		s.closing.Go(func() { _ = closed.Close() })
	}
}

func (s *server) transport(complaints *lastLines) sdk.Transport {
	line := &tap{headers: s.settings.Headers}
	if s.settings.URL != "" {
		client := &http.Client{Transport: line, CheckRedirect: func(*http.Request, []*http.Request) error {
			return http.ErrUseLastResponse
		}}
		line.transport = &sdk.StreamableClientTransport{
			Endpoint: s.settings.URL, HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true,
		}
		return line
	}
	command := exec.Command(s.settings.Command, s.settings.Args...)
	// Empty and not nil: nil would hand the child every variable of ours, keys included.
	command.Env, command.Dir, command.Stderr, command.WaitDelay = []string{}, s.settings.Cwd, complaints, time.Second
	for name, value := range s.settings.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	line.transport = &sdk.CommandTransport{Command: command, TerminateDuration: time.Second}
	return line
}

// lastLines keeps the end of what a child wrote to stderr, which usually says why it would not start.
type lastLines struct {
	mutex sync.Mutex
	text  []byte
}

func (l *lastLines) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.text = append(l.text, data...)
	l.text = l.text[max(0, len(l.text)-2000):]
	return len(data), nil
}

func (l *lastLines) String() string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if len(l.text) == 0 {
		return ""
	}
	return "; it said: " + strings.Join(strings.Fields(strings.ToValidUTF8(string(l.text), "")), " ")
}
