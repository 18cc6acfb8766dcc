package wire

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"roundtrip/internal/platform/jsontext"
)

// openAIChat is the Chat Completions API, which many other servers speak too.
type openAIChat struct{}

func (openAIChat) Name() string         { return "openai-chat" }
func (openAIChat) Title() string        { return "OpenAI Chat" }
func (openAIChat) CallIDPrefix() string { return "call_" }

// The two names of the reply limit. OpenAI's newer models refuse the old one, and Ollama ignores the new one.
// Several servers refuse a request that has both.
const (
	LimitField    = "max_completion_tokens"
	OldLimitField = "max_tokens"
)

type chatRequest struct {
	Model         string            `json:"model"`
	MaxTokens     int               `json:"max_completion_tokens,omitempty"`
	OldMaxTokens  int               `json:"max_tokens,omitempty"`
	Stream        bool              `json:"stream,omitempty"`
	StreamOptions json.RawMessage   `json:"stream_options,omitempty"`
	WebSearch     *struct{}         `json:"web_search_options,omitempty"`
	Tools         []chatTool        `json:"tools,omitempty"`
	Messages      []json.RawMessage `json:"messages"`
}

type chatTool struct {
	Type     string       `json:"type"`
	Function chatFunction `json:"function"`
}

type chatFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"parameters,omitempty"`
}

type chatMessage struct {
	Role          string          `json:"role,omitempty"`
	ToolCallID    string          `json:"tool_call_id,omitempty"`
	Content       json.RawMessage `json:"content"`
	Refusal       string          `json:"refusal,omitempty"`
	ToolCalls     []chatCall      `json:"tool_calls,omitempty"`
	ExecutedTools []chatExecuted  `json:"executed_tools,omitempty"`
}

type chatCall struct {
	Index    *int   `json:"index,omitempty"`
	ID       string `json:"id"`
	Type     string `json:"type"`
	Function struct {
		Name      string          `json:"name"`
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
	Extra json.RawMessage `json:"extra_content,omitempty"`
}

// chatExecuted is a tool that the provider ran itself.
type chatExecuted struct {
	Index     int             `json:"index"`
	Type      string          `json:"type"`
	Arguments json.RawMessage `json:"arguments"`
}

type chatReply struct {
	Object  string       `json:"object"`
	Model   string       `json:"model"`
	Choices []chatChoice `json:"choices"`
	Usage   *chatUsage   `json:"usage,omitempty"`
}

type chatChoice struct {
	Index        int             `json:"index"`
	Message      json.RawMessage `json:"message,omitempty"`
	Delta        json.RawMessage `json:"delta,omitempty"`
	FinishReason string          `json:"finish_reason,omitempty"`
}

type chatUsage struct {
	Input  int `json:"prompt_tokens"`
	Output int `json:"completion_tokens"`
}

// isChatEcho names the fields that compatible servers want back on their own messages.
func isChatEcho(name string) bool {
	return slices.Contains([]string{"reasoning", "reasoning_content", "reasoning_details", "extra_content", "thought_signature"}, name)
}

func (openAIChat) EncodeRequest(request Request) string {
	body := chatRequest{Model: request.Model, MaxTokens: request.MaxTokens, Stream: request.Stream}
	if request.LimitField == OldLimitField {
		body.MaxTokens, body.OldMaxTokens = 0, request.MaxTokens
	}
	if request.Stream {
		body.StreamOptions = json.RawMessage(`{"include_usage":true}`)
	}
	tools, search := request.ownTools()
	for _, tool := range tools {
		body.Tools = append(body.Tools, chatTool{"function", chatFunction(tool)})
	}
	if search {
		body.WebSearch = &struct{}{}
	}
	if request.System != "" {
		body.Messages = append(body.Messages, chatText("system", "", request.System))
	}
	for _, message := range request.Messages {
		body.Messages = append(body.Messages, chatMessages(message)...)
	}
	return string(jsontext.Encode(body))
}

func chatText(role, callID, text string) json.RawMessage {
	return jsontext.Encode(chatMessage{Role: role, ToolCallID: callID, Content: jsontext.Encode(text)})
}

// chatMessages gives several messages for one, since each result travels alone.
func chatMessages(message Message) []json.RawMessage {
	if message.Role == Assistant {
		return []json.RawMessage{chatAssistant(message, inRequest)}
	}
	var messages []json.RawMessage
	for _, part := range message.Parts {
		if part.Kind == ResultPart {
			messages = append(messages, chatText("tool", part.CallID, part.Text))
		} else {
			messages = append(messages, chatText("user", "", part.Text))
		}
	}
	return messages
}

type chatForm int

const (
	inRequest chatForm = iota
	inReply
	inStream
)

func chatAssistant(message Message, form chatForm) json.RawMessage {
	out := chatMessage{Role: "assistant"}
	for index, part := range message.ClientCalls() {
		call := chatCall{ID: part.Call.ID, Type: "function", Extra: part.Echo}
		call.Function.Name, call.Function.Arguments = part.Call.Name, jsontext.Encode(part.Call.Arguments)
		if form == inStream {
			call.Index = &index
		}
		// llama.cpp and Ollama refuse a history whose arguments do not parse, and the model could never correct itself.
		if form == inRequest && !json.Valid([]byte(part.Call.Arguments)) {
			call.Function.Arguments = jsontext.Encode(string(asObject(part.Call.Arguments, wrapAsObject)))
		}
		out.ToolCalls = append(out.ToolCalls, call)
	}
	for index, part := range message.serverCalls() {
		if form != inRequest {
			out.ExecutedTools = append(out.ExecutedTools, chatExecuted{index, part.Call.Name, jsontext.Encode(part.Call.Arguments)})
		}
	}
	if text := message.Joined(TextPart); text != "" || out.ToolCalls == nil {
		out.Content = jsontext.Encode(text)
	}
	encoded := jsontext.Encode(out)
	for _, name := range slices.Sorted(maps.Keys(message.Echo)) {
		encoded = jsontext.With(encoded, name, message.Echo[name])
	}
	return encoded
}

func (openAIChat) DecodeRequest(text string) (Request, error) {
	var body chatRequest
	if err := json.Unmarshal([]byte(text), &body); err != nil {
		return Request{}, err
	}
	request := Request{Model: body.Model, MaxTokens: max(body.MaxTokens, body.OldMaxTokens), Stream: body.Stream}
	for _, tool := range body.Tools {
		request.Tools = append(request.Tools, Tool(tool.Function))
	}
	if body.WebSearch != nil {
		request.Tools = append(request.Tools, Tool{Name: WebSearch})
	}
	var instructions []string
	for _, raw := range body.Messages {
		var message chatMessage
		if err := json.Unmarshal(raw, &message); err != nil {
			return Request{}, err
		}
		text := contentText(message.Content)
		switch message.Role {
		case "system", "developer":
			instructions = append(instructions, text)
		case "assistant":
			request.Messages = append(request.Messages, message.assistant(raw))
		case "tool":
			request.Add(User, textResult(message.ToolCallID, text))
		default:
			request.Add(User, Part{Kind: TextPart, Text: text})
		}
	}
	request.instruct(instructions)
	return request, nil
}

func (m chatMessage) assistant(raw json.RawMessage) Message {
	message := Message{Role: Assistant}
	for _, field := range jsontext.Fields(raw) {
		if isChatEcho(field.Name) && !jsontext.IsNull(field.Value) {
			if message.Echo == nil {
				message.Echo = map[string]json.RawMessage{}
			}
			message.Echo[field.Name] = jsontext.Encode(field.Value)
		}
	}
	if thinking := cmp.Or(contentText(message.Echo["reasoning_content"]), contentText(message.Echo["reasoning"])); thinking != "" {
		message.Parts = append(message.Parts, Part{Kind: ThinkingPart, Text: thinking})
	}
	for _, tool := range m.ExecutedTools {
		message.Parts = append(message.Parts, Part{
			Kind: CallPart, Call: &Call{Name: tool.Type, Arguments: argumentsText(tool.Arguments), Server: true},
		})
	}
	if text := contentText(m.Content) + m.Refusal; text != "" {
		message.Parts = append(message.Parts, Part{Kind: TextPart, Text: text})
	}
	for _, call := range m.ToolCalls {
		part := Part{Kind: CallPart, Call: &Call{ID: call.ID, Name: call.Function.Name, Arguments: argumentsText(call.Function.Arguments)}}
		if !jsontext.IsNull(call.Extra) {
			part.Echo = jsontext.Encode(call.Extra)
		}
		message.Parts = append(message.Parts, part)
	}
	return message
}

func (openAIChat) encodeReply(reply Reply, model string) string {
	choice := chatChoice{Message: chatAssistant(withReasoning(reply.Message), inReply), FinishReason: chatFinishReason(reply)}
	return string(jsontext.Encode(chatReply{Object: "chat.completion", Model: model, Choices: []chatChoice{choice}}))
}

// withReasoning puts thinking where the compatible servers that show it do.
func withReasoning(message Message) Message {
	if thinking := message.Joined(ThinkingPart); thinking != "" && message.Echo == nil {
		message.Echo = map[string]json.RawMessage{"reasoning_content": jsontext.Encode(thinking)}
	}
	return message
}

func chatFinishReason(reply Reply) string {
	if len(reply.ClientCalls()) > 0 {
		return "tool_calls"
	}
	return "stop"
}

func (d openAIChat) decodeReply(text string) (Reply, error) {
	var body chatReply
	if json.Unmarshal([]byte(text), &body) != nil || len(body.Choices) == 0 {
		return Reply{}, errNotAReply(d, text)
	}
	return d.replyOf(body.Choices[0].Message, body.Choices[0].FinishReason, body.Usage)
}

// replyOf goes by the calls that are there, since servers disagree about finish_reason.
func (d openAIChat) replyOf(raw json.RawMessage, finishReason string, usage *chatUsage) (Reply, error) {
	var message chatMessage
	if json.Unmarshal(raw, &message) != nil {
		return Reply{}, errNotAReply(d, string(raw))
	}
	reply := Reply{Message: message.assistant(raw), Finish: Finished}
	switch {
	case finishReason == "error":
		return Reply{}, ErrCut
	case finishReason == "length" || finishReason == "model_length":
		reply.Finish = Truncated
	case finishReason == "content_filter" || message.Refusal != "":
		reply.Finish = Refused
	}
	if usage != nil {
		reply.Usage = Usage(*usage)
	}
	return reply, errDiscarded(finishReason)
}
