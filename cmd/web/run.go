package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"roundtrip/internal/account"
	"roundtrip/internal/lesson"
	"roundtrip/internal/llm"
	"roundtrip/internal/llm/access"
	"roundtrip/internal/llm/provider"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
	"roundtrip/internal/run"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/mcp"
	"roundtrip/internal/sim/sandbox"
	"roundtrip/internal/sim/wire"
)

type runCommand struct {
	Scenario string        `arg:"" help:"A scenario file, or lesson/scenario such as round-trip/works."`
	JSON     bool          `name:"json" help:"Print the run as one line of JSON."`
	Dialect  string        `default:"anthropic" placeholder:"D" help:"API dialect: anthropic (the default), openai-chat, openai-responses or gemini."`
	BaseURL  string        `name:"base-url" placeholder:"URL" help:"Where the real model is, as its vendor's Python SDK means it."`
	KeyEnv   string        `name:"key-env" placeholder:"NAME" help:"The variable that holds the key for --base-url."`
	Model    string        `placeholder:"ID" help:"A real model's id. Without it the model is the scenario's script."`
	Stream   bool          `help:"Ask for the replies as streams."`
	Provider string        `placeholder:"NAME" help:"A provider from the config file, in place of --dialect and --base-url."`
	Config   string        `placeholder:"FILE" help:"Settings, for providers and MCP servers."`
	Timeout  time.Duration `placeholder:"90s" help:"The longest silence from a real model to sit through."`
	Lessons  string        `placeholder:"DIR" help:"Folder of lessons to look in for lesson/scenario."`
}

func (c *runCommand) Run(ctx context.Context, cli *commands) error {
	sandbox := sandbox.NewPool()
	defer sandbox.Close()
	scenario, err := c.scenario(ctx, sandbox)
	if err != nil {
		return badInput(err)
	}
	config, err := readConfig(c.Config)
	if err != nil {
		return badInput(err)
	}
	servers := mcp.New(config.MCPServers, os.Getenv)
	defer servers.Close()
	stored, harness := &sim.Run{
		ID:       recorder.NewID(),
		Scenario: scenario.Scenario,
	}, &sim.Harness{
		Sandbox: sandbox,
		Servers: servers,
		BuiltIn: mcp.BuiltIn{},
	}
	if err := c.chooseModel(stored, harness, config); err != nil {
		return badInput(err)
	}
	label := run.LabelFor(scenario, stored.Setup, account.FirstInstructor().ID)
	if cli.Data != "" {
		database, err := db.Open(ctx, cli.Data)
		if err != nil {
			return badInput(err)
		}
		defer func() { _ = database.Close() }()
		// The hold comes first, so that no server finds the run stored and not held.
		release, err := db.HoldRun(cli.Data, stored.ID)
		if err != nil {
			return err
		}
		defer func() { _ = release() }()
		store := recorder.New(database)
		if err := store.Insert(ctx, *stored, label); err != nil {
			return err
		}
		harness.Recorder = store
	}
	err = c.perform(ctx, harness, stored, label.Name)
	if err == nil && stored.Status() != sim.Done {
		return exitError{code: exitFailed}
	}
	return err
}

func (c *runCommand) scenario(ctx context.Context, sandbox *sandbox.Pool) (*lesson.Scenario, error) {
	scenario, err := c.find()
	if err != nil {
		return nil, err
	}
	if scenario.Recorded != nil && scenario.Recorded.Setup.Outside {
		return nil, run.ErrOutside
	}
	if scenario.Recorded != nil && c.Model == "" {
		return nil, errors.New("that scenario is a recording and has no script; see it in its lesson, or run it afresh with --model")
	}
	return scenario, scenario.Vet(ctx, sandbox)
}

func (c *runCommand) find() (*lesson.Scenario, error) {
	if _, err := os.Stat(c.Scenario); err == nil || filepath.Ext(c.Scenario) != "" {
		return lesson.ReadScenario(c.Scenario)
	}
	lessons, err := loadCourse(c.Lessons)
	if err != nil {
		return nil, err
	}
	return lessons.Scenario(c.Scenario)
}

func (c *runCommand) chooseModel(run *sim.Run, harness *sim.Harness, config config) (err error) {
	if c.Provider != "" {
		return c.useProvider(run, harness, config)
	}
	if harness.Dialect, err = wire.DialectNamed(c.Dialect); err != nil {
		return err
	}
	run.Setup = sim.ScriptedSetup(harness.Dialect)
	run.Setup.Stream = c.Stream
	if c.Model == "" && c.BaseURL+c.KeyEnv != "" {
		return errors.New("--base-url or --key-env needs --model too; without a model the script answers and nothing is sent")
	}
	if c.Model == "" {
		harness.Model = sim.NewScriptedModel(run.Scenario.Script, harness.Dialect, c.Stream)
		return nil
	}
	run.Setup.Model, run.Setup.Scripted = c.Model, false
	run.Setup.LimitField = provider.Destination{Dialect: harness.Dialect, BaseURL: c.BaseURL}.LimitField()
	key, keyPlace, err := c.key(harness.Dialect)
	if err != nil {
		return err
	}
	harness.Model, err = provider.New(provider.Settings{
		Dialect: harness.Dialect, BaseURL: c.BaseURL, Key: key, KeyPlace: keyPlace, Model: c.Model, Stream: c.Stream, Patience: c.Timeout,
	})
	return err
}

// key gives the key to send, if any, and where to put it right should the server refuse.
func (c *runCommand) key(dialect wire.Dialect) (key, place string, err error) {
	variable, err := provider.Destination{Dialect: dialect, BaseURL: c.BaseURL, KeyEnv: c.KeyEnv}.KeyVariable(os.Getenv)
	if err != nil {
		return "", "", fmt.Errorf("--key-env %w", err)
	}
	if variable == "" {
		return "", "--key-env", nil
	}
	key = strings.TrimSpace(os.Getenv(variable))
	if key == "" && c.KeyEnv != "" {
		return "", "", errors.New("the variable that --key-env names is not set")
	}
	if key == "" {
		return "", "", fmt.Errorf("set %s to use this vendor's models, or name another server with --base-url", variable)
	}
	return key, "the key in " + variable, nil
}

func (c *runCommand) useProvider(run *sim.Run, harness *sim.Harness, config config) error {
	if c.BaseURL != "" || c.KeyEnv != "" || c.Timeout != 0 {
		return errors.New("a provider has its address, key and timeout in the config file; leave out --base-url, --key-env and --timeout")
	}
	registry, err := llm.New(config.Providers, access.Budget{}, nil, os.Getenv)
	if err != nil {
		return err
	}
	if run.Setup, _, err = registry.Prepare(account.FirstInstructor(), c.Provider, c.Model, sim.Limits{}); err != nil {
		return err
	}
	run.Setup.Stream = c.Stream
	if harness.Model, err = registry.Model(account.FirstInstructor(), run.Setup); err != nil {
		return err
	}
	harness.Dialect, err = wire.DialectNamed(run.Setup.Dialect)
	return err
}

// perform runs the loop and prints the run, however it ends.
func (c *runCommand) perform(ctx context.Context, harness *sim.Harness, run *sim.Run, name string) error {
	if c.JSON {
		err := harness.Loop(ctx, run)
		return errors.Join(err, run.WriteJSON(os.Stdout, name))
	}
	harness.Recorder = printer{os.Stdout, harness.Recorder}
	fmt.Println(printable(name + " (" + run.Setup.Describe() + ")"))
	err := harness.Loop(ctx, run)
	if run.Status() == sim.Waiting {
		fmt.Println("The run is waiting for a person. To answer, store it with --data and open it on Roundtrip's Runs page.")
	}
	if spent := run.Spent(); spent.Input > 0 {
		fmt.Printf("The provider counted %s in and %s out.\n", words.Count(spent.Input, "token"), words.Number(spent.Output))
	}
	return err
}
