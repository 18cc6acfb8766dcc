// Package mcp reaches the tools of MCP servers that the operator has set up, and serves a scenario's own.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"roundtrip/internal/platform/words"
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

var variable = regexp.MustCompile(`\$\{\w+\}`)

// isAnswer tells a server's own refusal from the SDK's errors about the connection, which use other codes.
func isAnswer(err error) bool {
	answer, ok := errors.AsType[*jsonrpc.Error](err)
	return ok && (answer.Code > -32000 || answer.Code < -32005)
}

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
	s.settings.Env, s.settings.Headers = s.expanded(settings.Env, getenv), s.expanded(settings.Headers, getenv)
	return s
}

// expanded fills in ${NAME}, and notes the values so that a server cannot echo them into a run.
func (s *server) expanded(values map[string]string, getenv func(string) string) map[string]string {
	filled := map[string]string{}
	for name, value := range values {
		filled[name] = variable.ReplaceAllStringFunc(value, func(reference string) string {
			return getenv(reference[2 : len(reference)-1])
		})
		if name != "PATH" && name != "HOME" {
			s.secrets = append(s.secrets, filled[name], strings.TrimPrefix(filled[name], "Bearer "))
		}
	}
	return filled
}

func (s *server) patience() time.Duration {
	if s.settings.TimeoutSeconds > 0 {
		return time.Duration(s.settings.TimeoutSeconds) * time.Second
	}
	return 30 * time.Second
}

// use runs one request. A session that fails or hangs is dropped, so that the next request starts afresh.
func (s *server) use(parent context.Context, request func(context.Context, *sdk.ClientSession) error) error {
	session, err := s.open(parent)
	if err != nil {
		return errors.New(words.Mask(fmt.Sprintf("the MCP server %s could not be started or reached: %v", s.name, err), s.secrets...))
	}
	ctx, cancel := context.WithTimeout(parent, s.patience())
	defer cancel()
	err = request(ctx, session)
	switch {
	case err == nil || parent.Err() != nil:
		return err
	case isAnswer(err):
		return errors.New(words.Mask(fmt.Sprintf("the MCP server %s refused the request: %v", s.name, err), s.secrets...))
	case ctx.Err() != nil:
		err = fmt.Errorf("the MCP server %s did not answer within %s; the call may have taken effect", s.name, s.patience())
	default:
		err = fmt.Errorf("the MCP server %s went away before it answered; the call may have taken effect", s.name)
	}
	s.drop(session)
	return err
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
	session, err := newClient().Connect(ctx, s.transport(complaints), nil)
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err // its URL may hold credentials
	}
	if err != nil {
		return nil, fmt.Errorf("%w%s", err, complaints)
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
	if s.settings.URL != "" {
		client := &http.Client{Transport: withHeaders(s.settings.Headers), CheckRedirect: func(*http.Request, []*http.Request) error {
			return http.ErrUseLastResponse
		}}
		return &sdk.StreamableClientTransport{Endpoint: s.settings.URL, HTTPClient: client, MaxRetries: -1, DisableStandaloneSSE: true}
	}
	command := exec.Command(s.settings.Command, s.settings.Args...)
	// Empty and not nil: nil would hand the child every variable of ours, keys included.
	command.Env, command.Dir, command.Stderr, command.WaitDelay = []string{}, s.settings.Cwd, complaints, time.Second
	for name, value := range s.settings.Env {
		command.Env = append(command.Env, name+"="+value)
	}
	return &sdk.CommandTransport{Command: command, TerminateDuration: time.Second}
}

type withHeaders map[string]string

func (h withHeaders) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	for name, value := range h {
		request.Header.Set(name, value)
	}
	return http.DefaultTransport.RoundTrip(request)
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
