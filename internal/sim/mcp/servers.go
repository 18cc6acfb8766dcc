package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strings"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

const (
	maxTools       = 256
	maxResultBytes = 1_000_000
)

// Servers is the operator's MCP servers. None is started until a run needs it.
type Servers struct {
	byName map[string]*server
}

// New takes settings that have passed Check.
func New(configured map[string]Settings, getenv func(string) string) *Servers {
	servers := &Servers{map[string]*server{}}
	for name, settings := range configured {
		if !settings.Disabled {
			servers.byName[name] = newServer(name, settings, getenv)
		}
	}
	return servers
}

// Close ends the sessions and their processes.
func (s *Servers) Close() {
	for _, server := range s.byName {
		server.drop(nil)
		server.closing.Wait()
	}
}

// Names lists the servers that an instructor, or else a visitor, may use.
func (s *Servers) Names(instructor bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(s.byName)), func(name string) bool {
		return !instructor && !s.byName[name].settings.Visitors
	})
}

// List asks a server for its tools. Unless the operator says otherwise, each call of them asks a person first.
func (s *Servers) List(ctx context.Context, name string) ([]sim.Tool, sim.Exchange, error) {
	server, err := s.find(name)
	if err != nil {
		return nil, sim.Exchange{}, err
	}
	var listed []*sdk.Tool
	pages, err := server.use(ctx, func(ctx context.Context, session *sdk.ClientSession) error {
		listed = nil
		for tool, err := range session.Tools(ctx, nil) {
			if err != nil || len(listed) > maxTools {
				return err
			}
			listed = append(listed, tool)
		}
		return nil
	})
	if err == nil && len(listed) > maxTools {
		err = fmt.Errorf("the MCP server %s offers more than %d tools", name, maxTools)
	}
	written := asWritten(listed, pages)
	exchange := server.exchange("tools/list", "", struct{}{}, map[string]any{"tools": written})
	var tools []sim.Tool
	for i, tool := range listed {
		tools = append(tools, sim.Tool{
			Name: tool.Name, Description: server.mask(tool.Description),
			InputSchema: json.RawMessage(server.mask(string(jsontext.Encode(jsontext.At(written[i], "inputSchema"))))),
			Policy:      s.Policy(name), Annotations: annotationsOf(tool), Origin: &sim.Origin{Server: name, Name: tool.Name},
		})
	}
	return tools, exchange, err
}

// asWritten gives each tool as its server wrote it. The SDK may also answer from its cache, and then there are no pages.
func asWritten(tools []*sdk.Tool, pages []json.RawMessage) []json.RawMessage {
	byName := map[string]json.RawMessage{}
	for _, page := range pages {
		for _, tool := range jsontext.Items(jsontext.At(page, "tools")) {
			byName[jsontext.Plain(jsontext.At(tool, "name"))] = tool
		}
	}
	written := make([]json.RawMessage, len(tools))
	for i, tool := range tools {
		if written[i] = byName[tool.Name]; written[i] == nil {
			written[i] = jsontext.Encode(tool)
		}
	}
	return written
}

// Policy is the operator's rule for a server's tools.
func (s *Servers) Policy(name string) sim.Policy {
	if server := s.byName[name]; server != nil {
		return cmp.Or(server.settings.Policy, sim.Ask)
	}
	return sim.Refuse
}

func annotationsOf(tool *sdk.Tool) (annotations sim.Annotations) {
	_ = json.Unmarshal(jsontext.Encode(tool.Annotations), &annotations) // the same names on both sides
	return annotations
}

// Call hands a call to its server. However that goes wrong, the outcome is a failure and the run goes on.
func (s *Servers) Call(ctx context.Context, tool sim.Tool, arguments string) sim.Outcome {
	server, err := s.find(tool.Origin.Server)
	if err != nil {
		return sim.Outcome{Failure: err.Error()}
	}
	if s.Policy(server.name) == sim.Refuse { // a person may allow a call in a run that is older than this rule
		return sim.Outcome{Failure: "the operator's policy now refuses the tools of the MCP server " + server.name + ". Nothing was run."}
	}
	started := time.Now()
	order := sdk.CallToolParams{Name: tool.Origin.Name, Arguments: json.RawMessage(arguments)}
	var result *sdk.CallToolResult
	results, err := server.use(ctx, func(ctx context.Context, session *sdk.ClientSession) (err error) {
		result, err = session.CallTool(ctx, new(order)) // the SDK adds protocol fields to what it is given
		return err
	})
	var written json.RawMessage
	if err == nil && results != nil {
		written = results[len(results)-1]
		if result.StructuredContent != nil {
			result.StructuredContent = jsontext.At(written, "structuredContent")
		}
	}
	outcome := sim.Outcome{
		Micros:    time.Since(started).Microseconds(),
		Exchanges: []sim.Exchange{server.exchange("tools/call", tool.Origin.Name, order, written)},
	}
	switch exchange := &outcome.Exchanges[0]; {
	case err != nil:
		exchange.Status, exchange.Reply, outcome.Failure = http.StatusBadGateway, "", err.Error()
	case len(exchange.Reply) > 2*maxResultBytes || len(textOf(result)) > maxResultBytes:
		outcome.Failure, exchange.Reply = "the server returned "+words.Size(len(exchange.Reply))+", and a result may be "+
			words.Size(maxResultBytes)+" at most", ""
	case result.IsError:
		exchange.Status, outcome.Failure = http.StatusBadRequest, cmp.Or(server.mask(textOf(result)), "the tool failed and gave no reason")
	default:
		outcome.Output = server.mask(textOf(result))
	}
	return outcome
}

// textOf gives a result as a model can read it. Other media are named, not passed on.
func textOf(result *sdk.CallToolResult) string {
	var parts []string
	for _, content := range result.Content {
		block := jsontext.Encode(content)
		text := cmp.Or(string(jsontext.At(block, "text")), string(jsontext.At(block, "resource", "text")),
			string(jsontext.At(block, "uri")))
		parts = append(parts,
			jsontext.Plain(
				[]byte(cmp.Or(text, "["+jsontext.Plain(jsontext.At(block, "type"))+" content, which this harness does not pass on]"))))
	}
	if parts == nil && result.StructuredContent != nil {
		return string(jsontext.Encode(result.StructuredContent))
	}
	return strings.Join(parts, "\n")
}

func (s *Servers) find(name string) (*server, error) {
	if server := s.byName[name]; server != nil {
		return server, nil
	}
	return nil, fmt.Errorf("no MCP server %q is set up here; name it under mcpServers in the config file", name)
}

func (s *server) mask(text string) string {
	return words.Mask(text, s.secrets...)
}

func (s *server) exchange(method, path string, params, result any) sim.Exchange {
	return sim.Exchange{
		Area: sim.ServerArea + s.name, Method: method, Path: path, Body: string(jsontext.Encode(params)), Status: http.StatusOK,
		Reply: s.mask(string(jsontext.Encode(result))),
	}
}
