package wire

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

var illegalInName = regexp.MustCompile(`[^a-zA-Z0-9_-]`)

// LegalName spells a tool's name so that every dialect takes it. MCP allows dots and long names, and the vendors do not.
func LegalName(name string) string {
	legal := illegalInName.ReplaceAllString(name, "_")
	if legal != "" && strings.ContainsAny(legal[:1], "0123456789-") {
		legal = "_" + legal
	}
	return legal[:min(len(legal), 64)]
}

// ReadTools finds tool definitions in any vendor's or MCP's shape: one alone, a list, or a whole request or tools/list reply.
func ReadTools(value json.RawMessage) []Tool {
	var tools []Tool
	for _, item := range jsontext.Items(value) {
		tools = append(tools, ReadTools(item)...)
	}
	for _, wrapper := range []string{"result", "tools", "functions", "function", "functionDeclarations"} {
		if inner := fieldInAnyCase(value, wrapper); inner != nil {
			return ReadTools(inner)
		}
	}
	if tool := toolOf(value); tool.Name != "" {
		return []Tool{tool}
	}
	return tools
}

func toolOf(definition json.RawMessage) Tool {
	tool := Tool{Name: contentText(jsontext.At(definition, "name")), Description: contentText(jsontext.At(definition, "description"))}
	for _, name := range []string{"parameters", "parametersJsonSchema", "inputSchema"} {
		if schema := fieldInAnyCase(definition, name); schema != nil {
			tool.Schema = fromOpenAPI(schema)
		}
	}
	return tool
}

// fromOpenAPI undoes Gemini's spelling of a schema: types in capitals, and nullable.
func fromOpenAPI(schema json.RawMessage) json.RawMessage {
	fields := jsontext.Fields(schema)
	if fields == nil {
		return schema
	}
	for i, field := range fields {
		switch field.Name {
		case "type":
			fields[i].Value = json.RawMessage(strings.ToLower(string(field.Value)))
			if string(jsontext.At(schema, "nullable")) == "true" && jsontext.Items(field.Value) == nil {
				fields[i].Value = jsontext.Encode([]any{fields[i].Value, "null"})
			}
		case "items":
			fields[i].Value = fromOpenAPI(field.Value)
		case "properties":
			properties := jsontext.Fields(field.Value)
			for j := range properties {
				properties[j].Value = fromOpenAPI(properties[j].Value)
			}
			if properties != nil {
				fields[i].Value = jsontext.Object(properties)
			}
		case "anyOf":
			options := jsontext.Items(field.Value)
			for j := range options {
				options[j] = fromOpenAPI(options[j])
			}
			fields[i].Value = jsontext.Encode(options)
		}
	}
	return jsontext.Object(slices.DeleteFunc(fields, func(field jsontext.Field) bool { return field.Name == "nullable" }))
}

// fieldInAnyCase reads a field in camelCase or snake_case, which Gemini takes alike and its clients mix.
func fieldInAnyCase(object json.RawMessage, name string) json.RawMessage {
	for _, field := range jsontext.Fields(object) {
		if strings.EqualFold(strings.ReplaceAll(field.Name, "_", ""), name) && !jsontext.IsNull(field.Value) {
			return field.Value
		}
	}
	return nil
}
