package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

// BuiltIn serves a scenario's own tools over the real protocol. The SDK's client
// and server meet on a pipe within this process, and every message is kept.
type BuiltIn struct{}

// List opens a session and asks for the tools, as with any server.
func (BuiltIn) List(ctx context.Context, server sim.ServerUse) ([]sim.Tool, sim.Exchange, error) {
	var listed *sdk.ListToolsResult
	messages, err := converse(ctx, server, nil, func(session *sdk.ClientSession) (err error) {
		listed, err = session.ListTools(ctx, nil)
		return err
	})
	if err != nil {
		return nil, sim.Exchange{}, fmt.Errorf("the built-in MCP server %s could not list its tools: %w", server.Server, err)
	}
	// The client decodes schemas into maps, so the message itself is where their keys are still in order.
	reply := jsontext.At([]byte(messages[len(messages)-1]), "result", "tools")
	var tools []sim.Tool
	for i, tool := range listed.Tools {
		tools = append(tools, sim.Tool{
			Name: tool.Name, Description: tool.Description, InputSchema: jsontext.At(reply, fmt.Sprint(i), "inputSchema"),
			Annotations: annotationsOf(tool), Origin: &sim.Origin{Server: server.Server, Name: tool.Name, BuiltIn: true},
		})
	}
	return tools, sim.Exchange{
		Area: sim.ServerArea + server.Server, Method: "tools/list", Status: http.StatusOK, Reply: string(reply), Messages: messages,
	}, nil
}

// Call gives the body's own effects, but the output as the client read it.
func (BuiltIn) Call(
	ctx context.Context, server sim.ServerUse, tool, arguments string, body func(arguments string) sim.Outcome,
) sim.Outcome {
	var outcome sim.Outcome
	serve := func(_ context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		outcome = body(string(request.Params.Arguments))
		return &sdk.CallToolResult{
			IsError: outcome.Failure != "", Content: []sdk.Content{&sdk.TextContent{Text: cmp.Or(outcome.Failure, outcome.Output)}},
		}, nil
	}
	var result *sdk.CallToolResult
	messages, err := converse(ctx, server, serve, func(session *sdk.ClientSession) (err error) {
		result, err = session.CallTool(ctx, &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		return err
	})
	exchange := sim.Exchange{
		Area: sim.ServerArea + server.Server, Method: "tools/call", Path: tool, Status: http.StatusOK,
		Messages: messages[max(0, len(messages)-2):],
	}
	switch {
	case err != nil:
		exchange.Status, outcome.Failure = http.StatusBadGateway, "the MCP server did not take the call: "+err.Error()
	case result.IsError:
		exchange.Status, outcome.Failure = http.StatusBadRequest, textOf(result)
	default:
		outcome.Output = textOf(result)
	}
	outcome.Exchanges = append([]sim.Exchange{exchange}, outcome.Exchanges...)
	return outcome
}

func converse(
	ctx context.Context, use sim.ServerUse, serve sdk.ToolHandler, talk func(*sdk.ClientSession) error,
) (messages []string, err error) {
	server, err := serverOf(use, serve)
	if err != nil {
		return nil, err
	}
	serverEnd, clientEnd := sdk.NewInMemoryTransports()
	serving, err := server.Connect(ctx, serverEnd, nil)
	if err != nil {
		return nil, err
	}
	defer func() { _ = serving.Close() }()
	log := &messageLog{}
	session, err := newClient().Connect(ctx, &sdk.LoggingTransport{Transport: clientEnd, Writer: log}, nil)
	if err != nil {
		return nil, err
	}
	err = talk(session)
	_ = session.Close()
	return log.inOrder(), err
}

// serverOf turns the SDK's panics about a schema that it will not serve into errors.
func serverOf(use sim.ServerUse, serve sdk.ToolHandler) (server *sdk.Server, err error) {
	defer func() {
		if refused := recover(); refused != nil {
			err = fmt.Errorf("%v", refused)
		}
	}()
	server = sdk.NewServer(&sdk.Implementation{Name: use.Server, Version: "1"}, nil)
	for _, tool := range use.Serves {
		served := &sdk.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Contract().Schema}
		if tool.Annotations != (sim.Annotations{}) {
			err = json.Unmarshal(jsontext.Encode(tool.Annotations), &served.Annotations)
		}
		server.AddTool(served, serve)
	}
	return server, err
}

// messageLog takes the SDK's log, a line at a time.
type messageLog struct {
	mutex    sync.Mutex
	messages []string
}

func (l *messageLog) Write(line []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if _, message, _ := strings.Cut(strings.TrimSpace(string(line)), ": "); json.Valid([]byte(message)) {
		l.messages = append(l.messages, message)
	}
	return len(line), nil
}

// inOrder puts each request before its reply. The SDK logs a request only once it is written, which the reply can beat.
func (l *messageLog) inOrder() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for i := 1; i < len(l.messages); i++ {
		reply, request := []byte(l.messages[i-1]), []byte(l.messages[i])
		if id := jsontext.At(request, "id"); id != nil && jsontext.At(request, "method") != nil && slices.Equal(id, jsontext.At(reply, "id")) {
			l.messages[i-1], l.messages[i] = l.messages[i], l.messages[i-1]
		}
	}
	return slices.Clone(l.messages)
}
