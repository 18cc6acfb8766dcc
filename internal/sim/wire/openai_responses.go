package wire

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// openAIResponses is the Responses API. A conversation there is a flat list of items.
type openAIResponses struct{}

func (openAIResponses) Name() string         { return "openai-responses" }
func (openAIResponses) Title() string        { return "OpenAI Responses" }
func (openAIResponses) CallIDPrefix() string { return "call_" }

// Store is false so that the provider keeps nothing and each request holds all that the model gets.
type responsesRequest struct {
	Model        string          `json:"model"`
	Store        bool            `json:"store"`
	MaxTokens    int             `json:"max_output_tokens,omitempty"`
	Stream       bool            `json:"stream,omitempty"`
	Instructions string          `json:"instructions,omitempty"`
	Tools        []responsesTool `json:"tools,omitempty"`
	Input        json.RawMessage `json:"input"`
}

// Strict is spelled out because the API's default is true, which would rewrite the author's schema.
type responsesTool struct {
	Type        string          `json:"type"`
	Name        string          `json:"name,omitempty"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"parameters,omitempty"`
	Strict      *bool           `json:"strict,omitempty"`
}

type responsesItem struct {
	Type      string          `json:"type,omitempty"`
	ID        string          `json:"id,omitempty"`
	Role      string          `json:"role,omitempty"`
	Content   json.RawMessage `json:"content,omitempty"`
	Summary   json.RawMessage `json:"summary,omitempty"`
	CallID    string          `json:"call_id,omitempty"`
	Name      string          `json:"name,omitempty"`
	Arguments json.RawMessage `json:"arguments,omitempty"`
	Output    json.RawMessage `json:"output,omitempty"`
}

type responsesReply struct {
	Object     string            `json:"object"`
	Model      string            `json:"model"`
	Status     string            `json:"status"`
	Output     []json.RawMessage `json:"output"`
	Error      json.RawMessage   `json:"error,omitempty"`
	Incomplete struct {
		Reason string `json:"reason"`
	} `json:"incomplete_details,omitzero"`
	Usage Usage `json:"usage,omitzero"`
}

func (openAIResponses) EncodeRequest(request Request) string {
	body := responsesRequest{Model: request.Model, MaxTokens: request.MaxTokens, Stream: request.Stream, Instructions: request.System}
	tools, search := request.ownTools()
	for _, tool := range tools {
		body.Tools = append(body.Tools, responsesTool{"function", tool.Name, tool.Description, tool.Schema, new(false)})
	}
	if search {
		body.Tools = append(body.Tools, responsesTool{Type: WebSearch})
	}
	items := []json.RawMessage{}
	for _, message := range request.Messages {
		items = append(items, responsesItems(message)...)
	}
	body.Input = jsontext.Encode(items)
	return string(jsontext.Encode(body))
}

func responsesItems(message Message) []json.RawMessage {
	items := []json.RawMessage{}
	for _, part := range message.Parts {
		switch {
		case part.Echo == nil:
			items = append(items, jsontext.Encode(responsesItemOf(part, message.Role)))
		case part.Kind == CallPart && !part.Call.Server: // the harness may have had to give the call an id
			items = append(items, jsontext.With(part.Echo, "call_id", jsontext.Encode(part.Call.ID)))
		default:
			items = append(items, part.Echo)
		}
	}
	return items
}

func responsesItemOf(part Part, role Role) responsesItem {
	block := func(kind string) json.RawMessage {
		return jsontext.Encode([]anthropicBlock{{Type: kind, Text: part.Text}})
	}
	switch {
	case part.Kind == CallPart:
		return responsesItem{
			Type: "function_call", CallID: part.Call.ID, Name: part.Call.Name, Arguments: jsontext.Encode(part.Call.Arguments),
		}
	case part.Kind == ResultPart:
		return responsesItem{Type: "function_call_output", CallID: part.CallID, Output: jsontext.Encode(part.Text)}
	case part.Kind == ThinkingPart:
		return responsesItem{Type: "reasoning", Summary: block("summary_text")}
	case role == Assistant:
		return responsesItem{Type: "message", Role: string(role), Content: block("output_text")}
	default:
		return responsesItem{Role: string(role), Content: jsontext.Encode(part.Text)}
	}
}

func (openAIResponses) DecodeRequest(text string) (Request, error) {
	var body responsesRequest
	if err := json.Unmarshal([]byte(text), &body); err != nil {
		return Request{}, err
	}
	request := Request{Model: body.Model, MaxTokens: body.MaxTokens, Stream: body.Stream, System: body.Instructions}
	for _, tool := range body.Tools {
		request.Tools = append(request.Tools, Tool{cmp.Or(tool.Name, tool.Type), tool.Description, tool.Schema})
	}
	items := jsontext.Items(body.Input)
	if items == nil {
		request.Add(User, Part{Kind: TextPart, Text: jsontext.Plain(body.Input)})
	}
	var instructions []string
	for _, item := range items {
		switch part, role := responsesPart(item); role {
		case "system", "developer":
			instructions = append(instructions, part.Text)
		case User:
			part.Echo = nil
			request.Add(User, part)
		default:
			request.Add(Assistant, part)
		}
	}
	request.instruct(instructions)
	return request, nil
}

// responsesPart keeps every item whole, since the API wants reasoning back together with what followed it.
func responsesPart(raw json.RawMessage) (Part, Role) {
	var item responsesItem
	part := Part{Kind: OpaquePart, Echo: jsontext.Encode(raw)}
	if json.Unmarshal(raw, &item) != nil {
		return part, Assistant
	}
	switch tool, providerRan := strings.CutSuffix(item.Type, "_call"); {
	case item.Type == "message" || item.Type == "":
		part.Kind, part.Text = TextPart, contentText(item.Content)+refusalIn(item.Content)
		return part, Role(item.Role)
	case item.Type == "reasoning":
		part.Kind, part.Text = ThinkingPart, cmp.Or(paragraphs(item.Summary), paragraphs(item.Content))
	case item.Type == "function_call":
		part.Kind, part.Call = CallPart, &Call{ID: item.CallID, Name: item.Name, Arguments: argumentsText(item.Arguments)}
	case item.Type == "function_call_output":
		return textResult(item.CallID, contentText(item.Output)), User
	case providerRan:
		part.Kind, part.Call = CallPart, &Call{item.ID, cmp.Or(item.Name, tool), serverArguments(raw), true}
	}
	return part, Assistant
}

func paragraphs(blocks json.RawMessage) string {
	var texts []string
	for _, block := range jsontext.Items(blocks) {
		texts = append(texts, jsontext.Plain(jsontext.At(block, "text")))
	}
	return strings.Join(texts, "\n\n")
}

func refusalIn(content json.RawMessage) string {
	refusal := ""
	for _, block := range jsontext.Items(content) {
		refusal += contentText(jsontext.At(block, "refusal"))
	}
	return refusal
}

// serverArguments finds the input of a provider's tool, which each kind keeps under another name.
func serverArguments(item json.RawMessage) string {
	for _, name := range []string{"arguments", "action"} {
		if value := jsontext.At(item, name); value != nil {
			return argumentsText(value)
		}
	}
	for _, name := range []string{"code", "queries"} {
		if value := jsontext.At(item, name); value != nil {
			return string(jsontext.With(nil, name, value))
		}
	}
	return "{}"
}

func responsesReplyOf(reply Reply, model string) responsesReply {
	return responsesReply{Object: "response", Model: model, Status: "completed", Output: responsesItems(reply.Message)}
}

func (openAIResponses) encodeReply(reply Reply, model string) string {
	return string(jsontext.Encode(responsesReplyOf(reply, model)))
}

func (d openAIResponses) decodeReply(text string) (Reply, error) {
	var body responsesReply
	if json.Unmarshal([]byte(text), &body) != nil || (body.Output == nil && body.Status == "") {
		return Reply{}, errNotAReply(d, text)
	}
	return body.reply()
}

func (body responsesReply) reply() (Reply, error) {
	reply := Reply{Message: Message{Role: Assistant}, Finish: Finished, Usage: body.Usage}
	for _, item := range body.Output {
		part, _ := responsesPart(item)
		reply.Parts = append(reply.Parts, part)
		if refusalIn(jsontext.At(item, "content")) != "" {
			reply.Finish = Refused
		}
	}
	switch {
	case !jsontext.IsNull(body.Error):
		return reply, errReported(string(body.Error))
	case body.Incomplete.Reason == "content_filter":
		reply.Finish = Refused
	case body.Status == "incomplete":
		reply.Finish = Truncated
	case body.Status != "completed" && body.Status != "":
		return reply, fmt.Errorf("the provider left the reply unfinished (%s); run it again", body.Status)
	}
	return reply, nil
}
