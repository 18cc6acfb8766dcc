package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"
	"os"
	"path/filepath"
	"runtime/debug"
	"sync"
	"syscall"
	"time"

	"roundtrip/internal/authoring/library"
	"roundtrip/internal/class"
	"roundtrip/internal/lesson"
	"roundtrip/internal/llm"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/recorder"
	"roundtrip/internal/recorder/quota"
	"roundtrip/internal/run"
	"roundtrip/internal/sim/mcp"
	"roundtrip/internal/sim/sandbox"
	"roundtrip/internal/web"
)

type serveCommand struct {
	Addr      string `default:"127.0.0.1:8080" help:"Address to listen on."`
	Lessons   string `placeholder:"DIR" help:"Folder of lessons to serve beside the built-in ones."`
	Config    string `placeholder:"FILE" help:"Settings, as YAML."`
	PublicURL string `placeholder:"URL" help:"Address that students open, behind a proxy: https://name."`
	LogFormat string `default:"text" enum:"text,json" help:"How to write the log on standard error: text or json."`

	ExpireRunsAfter string `placeholder:"TIME" help:"Delete private runs of visitors in no class after this long without a new step: 365d unless set, or never."`
}

func (c *serveCommand) Run(ctx context.Context, cli *commands) error {
	sandbox := sandbox.NewPool()
	defer sandbox.Close()
	config, err := readConfig(c.Config)
	if err != nil {
		return badInput(err)
	}
	parts := c.settings(config)
	if parts.PublicURL, err = publicURL(cmp.Or(c.PublicURL, config.PublicURL)); err != nil {
		return badInput(err)
	}
	if public, err := url.Parse(parts.PublicURL); err == nil && public.Host != "" {
		parts.Hosts = append(parts.Hosts, public.Hostname())
	}
	lifetime, err := quota.ParseLifetime(cmp.Or(c.ExpireRunsAfter, config.ExpireRunsAfter))
	if err != nil {
		return badInput(err)
	}
	// Collecting all the while would add a quarter to the start, so the garbage of loading goes once the server is up.
	usual := debug.SetGCPercent(400)
	builtIn, err := loadCourse("")
	debug.SetGCPercent(usual)
	defer time.AfterFunc(500*time.Millisecond, debug.FreeOSMemory).Stop()
	if err != nil {
		return err
	}
	onDisk, err := c.lessonFolder(ctx, builtIn, sandbox)
	if err != nil {
		return err
	}
	// The port comes before the data, so that a failed start has touched nothing.
	listener, err := listen(ctx, c.Addr)
	if err != nil {
		return err
	}
	parts.Listening = listener.Addr().(*net.TCPAddr).AddrPort()
	folder, err := filepath.Abs(cmp.Or(cli.Data, "data"))
	if err != nil {
		return err
	}
	release, err := db.Claim(folder)
	if err != nil {
		return err
	}
	defer func() { _ = release() }()
	if parts.DB, err = db.Open(ctx, folder); err != nil {
		return err
	}
	defer func() { _ = parts.DB.Close() }()

	parts.Recorder = recorder.New(parts.DB)
	registry, err := llm.New(config.Providers, config.Budget, parts.DB, os.Getenv)
	if err != nil {
		return err
	}
	servers := mcp.New(config.MCPServers, os.Getenv)
	defer servers.Close()
	parts.Runner = run.New(run.Parts{Recorder: parts.Recorder, Sandbox: sandbox, Models: registry, Servers: servers, Log: parts.Log})
	defer parts.Runner.Close()
	if err := parts.Runner.Recover(ctx, folder); err != nil {
		return err
	}
	if parts.Library, err = library.Open(ctx, parts.DB, sandbox, builtIn, onDisk); err != nil {
		return err
	}
	parts.Recorder.Lookups = readerLookups(parts.Library, class.New(parts.DB))
	parts.Quota = quota.New(parts.DB, config.Limits, lifetime)
	defer inBackground(ctx, func(ctx context.Context) { parts.Quota.Keep(ctx, parts.Log) })()
	app, err := web.New(ctx, parts)
	if err != nil {
		return err
	}
	address := urlOf(listener)
	fmt.Printf("Roundtrip is at %s\nIts data is in %s. To sign in as the instructor and use your API keys, open %s%s\n", address, folder, address, app.SignInPath())
	if parts.PublicURL != "" {
		fmt.Printf("Through the proxy, that link is %s%s\n", parts.PublicURL, app.SignInPath())
	}
	parts.Log.Info("serving", "address", address, "data", folder, "version", version())
	defer parts.Log.Info("stopped")
	return serveUntilDone(ctx, listener, app, parts.Log, func() {
		parts.Runner.Close()
		app.CloseScreens()
	})
}

// inBackground starts some work, and gives the function that ends it and waits for that.
func inBackground(ctx context.Context, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	return func() {
		cancel()
		running.Wait()
	}
}

// settings gathers what the flags, files and environment say.
func (c *serveCommand) settings(config config) web.Parts {
	parts := web.Parts{Log: newLog(c.LogFormat), InstructorToken: os.Getenv("ROUNDTRIP_INSTRUCTOR_TOKEN")}
	host, _, _ := net.SplitHostPort(c.Addr)
	machine, _ := os.Hostname()
	parts.Hosts = append([]string{host, machine, machine + ".local"}, config.Hosts...)
	return parts
}

// lessonFolder reads --lessons once, so that its mistakes are printed at the start and not at the first visit.
func (c *serveCommand) lessonFolder(ctx context.Context, builtIn *lesson.Course, sandbox *sandbox.Pool) (*library.Folder, error) {
	if c.Lessons == "" {
		return nil, nil
	}
	if info, err := os.Stat(c.Lessons); err != nil || !info.IsDir() {
		return nil, badInput(fmt.Errorf("there is no folder %s", c.Lessons))
	}
	folder := &library.Folder{Path: c.Lessons, Sandbox: sandbox, Beside: builtIn, Report: func(mistakes error) { fmt.Fprintln(os.Stderr, printable(mistakes.Error())) }}
	if found := folder.Read(ctx); len(found.Lessons)+len(found.Broken) == 0 {
		fmt.Fprintf(os.Stderr, "%s holds no lesson yet: each is a folder with a %s in it.\n", c.Lessons, lesson.LessonFile)
	}
	return folder, nil
}

func listen(ctx context.Context, address string) (net.Listener, error) {
	if _, _, err := net.SplitHostPort(address); err != nil {
		return nil, badInput(fmt.Errorf("--addr %s is not a host and a port; write it like 127.0.0.1:8080", address))
	}
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, fmt.Errorf("the address %s is already in use; stop the program that has that port or choose another with --addr", address)
	}
	if cause, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on %s (%w); choose another address with --addr", address, cause.Err)
	}
	return listener, err
}

func urlOf(listener net.Listener) string {
	if address, ok := listener.Addr().(*net.TCPAddr); ok && address.IP.IsUnspecified() {
		return fmt.Sprintf("http://127.0.0.1:%d", address.Port)
	}
	return "http://" + listener.Addr().String()
}
