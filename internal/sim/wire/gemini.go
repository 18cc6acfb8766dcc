package wire

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// gemini is generateContent. The model and the wish for a stream go in the URL, not the body.
type gemini struct{}

func (gemini) Name() string         { return "gemini" }
func (gemini) Title() string        { return "Gemini" }
func (gemini) CallIDPrefix() string { return "call_" }

type geminiRequest struct {
	Config struct {
		MaxTokens int `json:"maxOutputTokens"`
	} `json:"generationConfig,omitzero"`
	System     *geminiContent  `json:"systemInstruction,omitempty"`
	Tools      []geminiTools   `json:"tools,omitempty"`
	ToolConfig json.RawMessage `json:"toolConfig,omitempty"`
	Contents   []geminiContent `json:"contents"`
}

const geminiMixedTools = "includeServerSideToolInvocations"

// allowMixedTools sets that switch where an operator's extra fields have put one of Gemini's own tools beside functions.
// Other dialects' settings come back as they are.
func allowMixedTools(settings json.RawMessage) json.RawMessage {
	groups := jsontext.Items(jsontext.At(settings, "tools"))
	own := slices.DeleteFunc(slices.Clone(groups), func(group json.RawMessage) bool {
		return fieldInAnyCase(group, "functionDeclarations") != nil
	})
	name := "toolConfig"
	if jsontext.At(settings, "tool_config") != nil {
		name = "tool_config"
	}
	config := jsontext.At(settings, name)
	if len(own) == 0 || len(own) == len(groups) || fieldInAnyCase(config, geminiMixedTools) != nil {
		return settings
	}
	return with(settings, name, with(config, geminiMixedTools, true))
}

type geminiTools struct {
	Functions []geminiFunction `json:"functionDeclarations,omitempty"`
	Search    *struct{}        `json:"googleSearch,omitempty"`
}

// parametersJsonSchema takes all of JSON Schema, where parameters takes only a subset of OpenAPI.
type geminiFunction struct {
	Name        string          `json:"name"`
	Description string          `json:"description,omitempty"`
	Schema      json.RawMessage `json:"parametersJsonSchema,omitempty"`
}

type geminiContent struct {
	Role  string            `json:"role,omitempty"`
	Parts []json.RawMessage `json:"parts"`
}

type geminiPart struct {
	Text     string      `json:"text,omitempty"`
	Thought  bool        `json:"thought,omitempty"`
	Call     *geminiCall `json:"functionCall,omitempty"`
	Response *geminiCall `json:"functionResponse,omitempty"`
}

type geminiCall struct {
	ID       string          `json:"id,omitempty"`
	Name     string          `json:"name"`
	Args     json.RawMessage `json:"args,omitempty"`
	Response json.RawMessage `json:"response,omitempty"`
}

func (gemini) EncodeRequest(request Request) string {
	var body geminiRequest
	body.Config.MaxTokens = request.MaxTokens
	if request.System != "" {
		body.System = &geminiContent{Parts: []json.RawMessage{jsontext.Encode(geminiPart{Text: request.System})}}
	}
	tools, search := request.ownTools()
	if len(tools) > 0 {
		body.Tools = make([]geminiTools, 1)
	}
	for _, tool := range tools {
		body.Tools[0].Functions = append(body.Tools[0].Functions, geminiFunction(tool))
	}
	if search {
		body.Tools = append(body.Tools, geminiTools{Search: &struct{}{}})
	}
	if search && len(tools) > 0 { // without this, the API refuses its own tools beside functions
		body.ToolConfig = with(nil, geminiMixedTools, true)
	}
	writer := geminiWriter{spellBroken: wrapAsObject, idless: map[string]bool{}}
	for _, message := range request.Messages {
		body.Contents = append(body.Contents, writer.content(message))
	}
	return string(jsontext.Encode(body))
}

// geminiWriter remembers which calls came without an id. Their results go without one too, and pair by name and order.
type geminiWriter struct {
	spellBroken func(arguments string) any
	idless      map[string]bool
}

func (w geminiWriter) content(message Message) geminiContent {
	content := geminiContent{Role: "user", Parts: []json.RawMessage{}}
	if message.Role == Assistant {
		content.Role = "model"
	}
	for _, part := range message.Parts {
		if encoded := w.part(part); encoded != nil {
			content.Parts = append(content.Parts, encoded)
		}
	}
	return content
}

func (w geminiWriter) part(part Part) json.RawMessage {
	switch {
	case part.Kind == CallPart && !part.Call.Server:
		return w.call(part)
	case part.Echo != nil || part.Kind == CallPart:
		return part.Echo
	case part.Kind == ResultPart:
		key := "output"
		if part.IsError {
			key = "error"
		}
		response := geminiCall{ID: part.CallID, Name: part.Tool, Response: jsontext.With(nil, key, jsontext.Encode(part.Text))}
		if w.idless[part.CallID] {
			response.ID = ""
		}
		return jsontext.Encode(geminiPart{Response: &response})
	case part.Text == "":
		return nil
	default:
		return jsontext.Encode(geminiPart{Text: part.Text, Thought: part.Kind == ThinkingPart})
	}
}

// call keeps whatever stands beside the call in its part, above all the signature.
func (w geminiWriter) call(part Part) json.RawMessage {
	call := geminiCall{ID: part.Call.ID, Name: part.Call.Name, Args: asObject(part.Call.Arguments, w.spellBroken)}
	if part.Echo != nil && contentText(fieldInAnyCase(fieldInAnyCase(part.Echo, "functionCall"), "id")) == "" {
		w.idless[call.ID], call.ID = true, ""
	}
	return jsontext.With(part.Echo, "functionCall", jsontext.Encode(call))
}

func (gemini) DecodeRequest(text string) (Request, error) {
	var body geminiRequest
	if err := json.Unmarshal([]byte(text), &body); err != nil {
		return Request{}, err
	}
	whole := json.RawMessage(text)
	request := Request{
		MaxTokens: body.Config.MaxTokens, System: contentText(jsontext.At(fieldInAnyCase(whole, "systemInstruction"), "parts")),
	}
	request.Tools = geminiToolList(jsontext.At(whole, "tools"))
	for _, content := range body.Contents {
		message := Message{Role: User, Parts: geminiParts(content.Parts)}
		if content.Role == "model" {
			message.Role = Assistant
		}
		request.Messages = append(request.Messages, message)
	}
	return request, nil
}

func geminiToolList(groups json.RawMessage) []Tool {
	var tools []Tool
	for _, group := range jsontext.Items(groups) {
		for _, function := range jsontext.Items(fieldInAnyCase(group, "functionDeclarations")) {
			tools = append(tools, toolOf(function))
		}
		if fields := jsontext.Fields(group); len(fields) == 1 && fieldInAnyCase(group, "functionDeclarations") == nil {
			tools = append(tools, Tool{Name: fields[0].Name}) // one of the provider's own
		}
	}
	return tools
}

func geminiParts(raws []json.RawMessage) []Part {
	var parts []Part
	for _, raw := range raws {
		if part := geminiPartOf(jsontext.Encode(raw)); part.Text != "" || part.Echo != nil || part.Kind == ResultPart {
			parts = append(parts, part)
		}
	}
	return parts
}

func geminiPartOf(raw json.RawMessage) Part {
	var call geminiCall
	switch text := fieldInAnyCase(raw, "text"); {
	case json.Unmarshal(fieldInAnyCase(raw, "functionCall"), &call) == nil:
		return Part{Kind: CallPart, Call: &Call{ID: call.ID, Name: call.Name, Arguments: argumentsText(call.Args)}, Echo: raw}
	case json.Unmarshal(fieldInAnyCase(raw, "functionResponse"), &call) == nil:
		return geminiResult(call)
	case fieldInAnyCase(raw, "executableCode") != nil:
		return Part{
			Kind: CallPart, Call: &Call{Name: "code_execution", Arguments: string(fieldInAnyCase(raw, "executableCode")), Server: true},
			Echo: raw,
		}
	case fieldInAnyCase(raw, "toolCall") != nil:
		return Part{Kind: CallPart, Call: geminiServerCall(fieldInAnyCase(raw, "toolCall")), Echo: raw}
	case text != nil:
		part, known := Part{Kind: TextPart, Text: jsontext.Plain(text)}, 1
		if string(fieldInAnyCase(raw, "thought")) == "true" {
			part.Kind, known = ThinkingPart, 2
		}
		if len(jsontext.Fields(raw)) > known {
			part.Echo = raw
		}
		return part
	default:
		return Part{Kind: OpaquePart, Echo: raw}
	}
}

func geminiServerCall(call json.RawMessage) *Call {
	name := cmp.Or(contentText(fieldInAnyCase(call, "toolName")), strings.ToLower(contentText(fieldInAnyCase(call, "toolType"))))
	return &Call{ID: textAt(call, "id"), Name: name, Arguments: argumentsText(jsontext.At(call, "args")), Server: true}
}

func geminiResult(call geminiCall) Part {
	part := Part{Kind: ResultPart, CallID: call.ID, Tool: call.Name, Text: string(call.Response)}
	if fields := jsontext.Fields(call.Response); len(fields) == 1 && (fields[0].Name == "output" || fields[0].Name == "error") {
		part.Text, part.IsError = jsontext.Plain(fields[0].Value), fields[0].Name == "error"
	}
	return part
}
