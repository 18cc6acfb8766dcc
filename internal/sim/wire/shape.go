package wire

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
)

var (
	anthropicName = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,128}$`)
	openAIName    = regexp.MustCompile(`^[a-zA-Z0-9_-]{1,64}$`)
	geminiName    = regexp.MustCompile(`^[a-zA-Z_][a-zA-Z0-9_.:-]{0,127}$`)
)

// CheckShape finds the slips that a first harness makes, mostly by writing one vendor's shape to another.
// It is not the whole of any vendor's validation.
func CheckShape(dialect Dialect, body string) *Rejection {
	var check shapeCheck
	switch request := json.RawMessage(body); dialect.Name() {
	case anthropic{}.Name():
		check.anthropic(request)
	case openAIChat{}.Name():
		check.chat(request)
	case openAIResponses{}.Name():
		check.responses(request)
	default:
		check.gemini(request)
	}
	return check.first
}

type shapeCheck struct{ first *Rejection }

func (c *shapeCheck) want(holds bool, problem string, path ...any) {
	if field := strings.Join(strings.Fields(fmt.Sprintln(path...)), "."); !holds && c.first == nil {
		c.first = &Rejection{
			Param: field, Message: field + ": " + problem,
			Why: "The request is not in this API's shape. At " + field + ": " + problem + ".",
		}
	}
}

func (c *shapeCheck) conversation(request json.RawMessage, field string) []json.RawMessage {
	messages := jsontext.Items(jsontext.At(request, field))
	c.want(len(messages) > 0, "a list with at least one message is required", field)
	return messages
}

func (c *shapeCheck) role(message json.RawMessage, roles []string, path ...any) {
	role := textAt(message, "role")
	c.want(slices.Contains(roles, role),
		fmt.Sprintf("unexpected role %q; the roles are %s", words.Line(role, 40), words.List(roles, "and")), append(path, "role")...)
}

func (c *shapeCheck) name(tool json.RawMessage, pattern *regexp.Regexp, path ...any) {
	c.want(jsontext.At(tool, "name") != nil, "Field required", append(path, "name")...)
	c.want(pattern.MatchString(textAt(tool, "name")), "should match the pattern "+pattern.String(), append(path, "name")...)
}

func (c *shapeCheck) text(content json.RawMessage, path ...any) {
	blocks := jsontext.Items(content)
	untyped := slices.ContainsFunc(blocks, func(block json.RawMessage) bool { return jsontext.At(block, "type") == nil })
	c.want(isString(content) || (blocks != nil && !untyped),
		"should be a string or a list of content blocks, so turn any other value into text first", path...)
}

func isString(value json.RawMessage) bool { return len(value) > 0 && value[0] == '"' }

func (c *shapeCheck) anthropic(request json.RawMessage) {
	for _, field := range []string{"model", "max_tokens"} {
		c.want(!jsontext.IsNull(jsontext.At(request, field)), "Field required", field)
	}
	for i, tool := range jsontext.Items(jsontext.At(request, "tools")) {
		kind := textAt(tool, "type")
		c.want(kind != "function", "a tool has a name, a description and an input_schema, and no type “function”", "tools", i)
		if kind == "" || kind == "custom" {
			c.name(tool, anthropicName, "tools", i)
			c.anthropicSchema(jsontext.At(tool, "input_schema"), "tools", i, "input_schema")
		}
	}
	thread := jsontext.At(request, "thread")
	continues := textAt(thread, "type") == "continue"
	c.want(jsontext.IsNull(thread) || continues || textAt(thread, "type") == "create",
		"should be “create” or “continue”", "thread", "type")
	c.want(continues == (textAt(thread, "previous_message_id") != ""), "goes with the type “continue”", "thread", "previous_message_id")
	messages := jsontext.Items(jsontext.At(request, "messages"))
	c.want(len(messages) > 0 || continues, "a list with at least one message is required", "messages")
	for i, message := range messages {
		c.anthropicMessage(message, i)
	}
}

func (c *shapeCheck) anthropicSchema(schema json.RawMessage, path ...any) {
	c.want(jsontext.IsObject(schema), "Field required", path...)
	for _, field := range jsontext.Fields(schema) {
		c.want(!isCombinator(field.Name), "input_schema does not support oneOf, allOf, or anyOf at the top level", path...)
	}
	c.want(textAt(schema, "type") == "object", "should be “object”", append(path, "type")...)
}

func (c *shapeCheck) anthropicMessage(message json.RawMessage, i int) {
	role, content := textAt(message, "role"), jsontext.At(message, "content")
	c.role(message, []string{"user", "assistant", "system"}, "messages", i)
	if role != "system" || content != nil { // a system message may hold only settings
		c.text(content, "messages", i, "content")
	}
	for j, block := range jsontext.Items(content) {
		switch textAt(block, "type") {
		case "text":
			c.want(!blank(textAt(block, "text")), "text content blocks must contain non-whitespace text", "messages", i, "content", j)
		case "tool_result":
			c.want(role == "user", "`tool_result` blocks can only be in `user` messages", "messages", i)
			c.want(isString(jsontext.At(block, "tool_use_id")), "Field required", "messages", i, "content", j, "tool_use_id")
			if result := jsontext.At(block, "content"); !jsontext.IsNull(result) {
				c.text(result, "messages", i, "content", j, "content")
			}
		}
	}
}

func (c *shapeCheck) chat(request json.RawMessage) {
	c.want(textAt(request, "model") != "", "Field required", "model")
	for i, tool := range jsontext.Items(jsontext.At(request, "tools")) {
		if textAt(tool, "type") != "custom" {
			c.want(textAt(tool, "type") == "function", "should be “function”", "tools", i, "type")
			c.name(jsontext.At(tool, "function"), openAIName, "tools", i, "function")
		}
	}
	for i, message := range c.conversation(request, "messages") {
		c.role(message, []string{"system", "developer", "user", "assistant", "tool"}, "messages", i)
		if textAt(message, "role") == "tool" {
			c.want(isString(jsontext.At(message, "tool_call_id")), "Field required", "messages", i, "tool_call_id")
			c.text(jsontext.At(message, "content"), "messages", i, "content")
		}
		for j, call := range jsontext.Items(jsontext.At(message, "tool_calls")) {
			c.want(isString(jsontext.At(call, "function", "arguments")), "should be a string, as the model wrote it", "messages", i,
				"tool_calls", j, "function", "arguments")
		}
	}
}

func (c *shapeCheck) responses(request json.RawMessage) {
	c.want(textAt(request, "model") != "", "Field required", "model")
	for i, tool := range jsontext.Items(jsontext.At(request, "tools")) {
		c.want(textAt(tool, "type") != "", "Field required", "tools", i, "type")
		if textAt(tool, "type") == "function" {
			c.name(tool, openAIName, "tools", i)
		}
	}
	if isString(jsontext.At(request, "input")) {
		return
	}
	items := jsontext.Items(jsontext.At(request, "input"))
	c.want(len(items) > 0 || textAt(request, "previous_response_id") != "", "a string or a list with at least one item is required",
		"input")
	for i, item := range items {
		switch textAt(item, "type") {
		case "function_call_output":
			c.want(isString(jsontext.At(item, "call_id")), "Field required", "input", i, "call_id")
			c.text(jsontext.At(item, "output"), "input", i, "output")
		case "message", "":
			c.role(item, []string{"system", "developer", "user", "assistant"}, "input", i)
		}
	}
}

func (c *shapeCheck) gemini(request json.RawMessage) {
	var search, functions bool
	for i, group := range jsontext.Items(jsontext.At(request, "tools")) {
		search = search || fieldInAnyCase(group, "googleSearch") != nil
		c.want(jsontext.At(group, "name") == nil && jsontext.At(group, "type") == nil,
			"functions go in a list named functionDeclarations", "tools", i)
		for j, function := range jsontext.Items(fieldInAnyCase(group, "functionDeclarations")) {
			c.name(function, geminiName, "tools", i, "functionDeclarations", j)
			functions = true
		}
	}
	c.want(!search || !functions || string(fieldInAnyCase(fieldInAnyCase(request, "toolConfig"), geminiMixedTools)) == "true",
		"must be true to use built-in tools with function calling", "toolConfig", geminiMixedTools)
	for i, content := range c.conversation(request, "contents") {
		if role := textAt(content, "role"); !slices.Contains([]string{"", "tool", "function"}, role) {
			c.role(content, []string{"user", "model"}, "contents", i)
		}
		parts := jsontext.Items(jsontext.At(content, "parts"))
		c.want(len(parts) > 0, "must not be empty", "contents", i, "parts")
		for j, part := range parts {
			if result := fieldInAnyCase(part, "functionResponse"); result != nil {
				c.want(textAt(result, "name") != "", "Field required", "contents", i, "parts", j, "functionResponse", "name")
				c.want(jsontext.IsObject(jsontext.At(result, "response")), `should be an object, such as {"output": …}`, "contents", i,
					"parts", j, "functionResponse", "response")
			}
		}
	}
}
