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
			c.want(jsontext.IsObject(jsontext.At(tool, "input_schema")), "Field required", "tools", i, "input_schema")
		}
	}
	for i, message := range c.conversation(request, "messages") {
		c.role(message, []string{"user", "assistant"}, "messages", i)
		c.text(jsontext.At(message, "content"), "messages", i, "content")
		for j, block := range jsontext.Items(jsontext.At(message, "content")) {
			if textAt(block, "type") != "tool_result" {
				continue
			}
			c.want(textAt(message, "role") == "user", "`tool_result` blocks can only be in `user` messages", "messages", i)
			c.want(isString(jsontext.At(block, "tool_use_id")), "Field required", "messages", i, "content", j, "tool_use_id")
			if content := jsontext.At(block, "content"); !jsontext.IsNull(content) {
				c.text(content, "messages", i, "content", j, "content")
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
	for i, group := range jsontext.Items(jsontext.At(request, "tools")) {
		c.want(jsontext.At(group, "name") == nil && jsontext.At(group, "type") == nil,
			"functions go in a list named functionDeclarations", "tools", i)
		for j, function := range jsontext.Items(fieldInAnyCase(group, "functionDeclarations")) {
			c.name(function, geminiName, "tools", i, "functionDeclarations", j)
		}
	}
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
