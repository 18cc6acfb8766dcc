package wire

import (
	"cmp"
	"encoding/json"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// anthropic is the Messages API.
type anthropic struct{}

func (anthropic) Name() string         { return "anthropic" }
func (anthropic) Title() string        { return "Anthropic" }
func (anthropic) CallIDPrefix() string { return "toolu_" }

// The API requires max_tokens.
const anthropicMaxTokens = 4096

// Messages come last, so that a request is its predecessor with a longer end.
type anthropicRequest struct {
	Model     string             `json:"model"`
	MaxTokens int                `json:"max_tokens"`
	Stream    bool               `json:"stream,omitempty"`
	System    json.RawMessage    `json:"system,omitempty"`
	Tools     []anthropicTool    `json:"tools,omitempty"`
	Messages  []anthropicMessage `json:"messages"`
}

type anthropicTool struct {
	Type string `json:"type,omitempty"`
	Tool
}

type anthropicMessage struct {
	Role    Role            `json:"role"`
	Content json.RawMessage `json:"content"`
}

type anthropicBlock struct {
	Type      string          `json:"type"`
	Text      string          `json:"text,omitempty"`
	Thinking  string          `json:"thinking,omitempty"`
	ID        string          `json:"id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Input     json.RawMessage `json:"input,omitempty"`
	ToolUseID string          `json:"tool_use_id,omitempty"`
	Content   json.RawMessage `json:"content,omitempty"`
	IsError   bool            `json:"is_error,omitempty"`
}

type anthropicReply struct {
	Type       string            `json:"type"`
	Role       Role              `json:"role"`
	Model      string            `json:"model"`
	Content    []json.RawMessage `json:"content"`
	StopReason string            `json:"stop_reason,omitempty"`
	Usage      anthropicUsage    `json:"usage,omitzero"`
}

type anthropicUsage struct {
	Input       int `json:"input_tokens"`
	CacheWrites int `json:"cache_creation_input_tokens"`
	CacheReads  int `json:"cache_read_input_tokens"`
	Output      int `json:"output_tokens"`
}

func (anthropic) EncodeRequest(request Request) string {
	body := anthropicRequest{
		Model:     request.Model,
		MaxTokens: cmp.Or(request.MaxTokens, anthropicMaxTokens),
		Stream:    request.Stream,
	}
	tools, search := request.ownTools()
	for _, tool := range tools {
		body.Tools = append(body.Tools, anthropicTool{Tool: tool})
	}
	if search {
		body.Tools = append(body.Tools, anthropicTool{"web_search_20250305", Tool{Name: WebSearch}})
	}
	if !blank(request.System) {
		body.System = jsontext.Encode(request.System)
	}
	for _, message := range request.Messages {
		blocks := anthropicBlocks(message.Parts, wrapAsObject)
		body.Messages = append(body.Messages, anthropicMessage{message.Role, jsontext.Encode(blocks)})
	}
	return string(jsontext.Encode(body))
}

// blank reports whether a text is only white space, which the API writes at times and never takes.
func blank(text string) bool { return strings.TrimSpace(text) == "" }

func anthropicBlocks(parts []Part, spellBroken func(arguments string) any) []json.RawMessage {
	blocks := []json.RawMessage{}
	for _, part := range parts {
		switch {
		case part.Kind == TextPart && blank(part.Text):
		case part.Echo != nil:
			blocks = append(blocks, part.Echo)
		default:
			blocks = append(blocks, jsontext.Encode(anthropicBlockOf(part, spellBroken)))
		}
	}
	return blocks
}

func anthropicBlockOf(part Part, spellBroken func(arguments string) any) anthropicBlock {
	switch part.Kind {
	case CallPart:
		return anthropicBlock{Type: "tool_use", ID: part.Call.ID, Name: part.Call.Name, Input: asObject(part.Call.Arguments, spellBroken)}
	case ResultPart:
		return anthropicBlock{Type: "tool_result", ToolUseID: part.CallID, Content: jsontext.Encode(part.Text), IsError: part.IsError}
	case ThinkingPart:
		return anthropicBlock{Type: "thinking", Thinking: part.Text}
	default:
		return anthropicBlock{Type: "text", Text: part.Text}
	}
}

func (anthropic) DecodeRequest(text string) (Request, error) {
	var body anthropicRequest
	if err := json.Unmarshal([]byte(text), &body); err != nil {
		return Request{}, err
	}
	request := Request{Model: body.Model, System: contentText(body.System), MaxTokens: body.MaxTokens, Stream: body.Stream}
	for _, tool := range body.Tools {
		request.Tools = append(request.Tools, tool.Tool)
	}
	var instructions []string
	var systemBlocks []json.RawMessage
	for _, message := range body.Messages {
		if message.Role == "system" {
			instructions = append(instructions, contentText(message.Content))
			systemBlocks = append(systemBlocks, jsontext.Items(message.Content)...)
			continue
		}
		parts := []Part{{Kind: TextPart, Text: jsontext.Plain(message.Content)}}
		if blocks := jsontext.Items(message.Content); blocks != nil {
			parts = anthropicParts(blocks)
		}
		request.Messages = append(request.Messages, Message{Role: message.Role, Parts: parts})
	}
	request.instruct(instructions)
	request.changeTools(systemBlocks)
	return request, nil
}

// changeTools follows the blocks of system messages that offer a tool or take one away. For each name, the last block counts.
func (r *Request) changeTools(blocks []json.RawMessage) {
	if blocks == nil {
		return
	}
	defined, offered := map[string]Tool{}, map[string]bool{}
	for _, tool := range r.Tools {
		defined[tool.Name] = tool
	}
	for _, block := range blocks {
		kind, tool := textAt(block, "type"), toolOf(jsontext.At(block, "tool", "definition"))
		name := cmp.Or(tool.Name, textAt(block, "tool", "name"))
		if tool.Name != "" {
			defined[name] = tool
		}
		adds := kind == "tool_addition" && defined[name].Name != ""
		if !adds && kind != "tool_removal" {
			continue
		}
		if _, changed := offered[name]; !changed {
			r.Withdrawn = append(r.Withdrawn, name)
		}
		offered[name] = adds
	}
	r.Tools = without(r.Tools, r.Withdrawn)
	for _, name := range r.Withdrawn {
		if offered[name] {
			r.Tools = append(r.Tools, defined[name])
		}
	}
}

func anthropicParts(blocks []json.RawMessage) []Part {
	var parts []Part
	for _, block := range blocks {
		parts = append(parts, anthropicPart(jsontext.Encode(block)))
	}
	return parts
}

func anthropicPart(raw json.RawMessage) Part {
	var block anthropicBlock
	if json.Unmarshal(raw, &block) != nil {
		return Part{Kind: OpaquePart, Echo: raw}
	}
	call := &Call{ID: block.ID, Name: block.Name, Arguments: argumentsText(block.Input)}
	switch block.Type {
	case "text":
		if block.Text != "" && !jsontext.IsNull(jsontext.At(raw, "citations")) {
			return Part{Kind: TextPart, Text: block.Text, Echo: raw}
		}
		return Part{Kind: TextPart, Text: block.Text}
	case "thinking":
		return Part{Kind: ThinkingPart, Text: block.Thinking, Echo: raw}
	case "tool_use":
		return Part{Kind: CallPart, Call: call}
	case "server_tool_use", "mcp_tool_use":
		call.Server = true
		return Part{Kind: CallPart, Call: call, Echo: raw}
	case "tool_result":
		return Part{Kind: ResultPart, CallID: block.ToolUseID, Text: contentText(block.Content), IsError: block.IsError}
	default:
		return Part{Kind: OpaquePart, Echo: raw}
	}
}

func (anthropic) encodeReply(reply Reply, model string) string {
	return string(jsontext.Encode(anthropicReplyOf(reply, model)))
}

func anthropicReplyOf(reply Reply, model string) anthropicReply {
	stop := "end_turn"
	if len(reply.ClientCalls()) > 0 {
		stop = "tool_use"
	}
	blocks := anthropicBlocks(reply.Parts, asString)
	return anthropicReply{Type: "message", Role: Assistant, Model: model, Content: blocks, StopReason: stop}
}

func (d anthropic) decodeReply(text string) (Reply, error) {
	var body anthropicReply
	if json.Unmarshal([]byte(text), &body) != nil || body.Content == nil {
		return Reply{}, errNotAReply(d, text)
	}
	return body.reply(), errDiscarded(body.StopReason)
}

func (body anthropicReply) reply() Reply {
	finishes := map[string]Finish{
		"max_tokens": Truncated, "model_context_window_exceeded": Truncated, "refusal": Refused, "pause_turn": Paused, "compaction": Paused,
	}
	return Reply{
		Message: Message{Role: Assistant, Parts: anthropicParts(body.Content)},
		Finish:  cmp.Or(finishes[body.StopReason], Finished),
		Usage:   Usage{body.Usage.Input + body.Usage.CacheWrites + body.Usage.CacheReads, body.Usage.Output},
	}
}
