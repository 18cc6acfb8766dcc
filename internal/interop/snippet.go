package interop

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// Snippet is a Python program that sends one request through a gateway with a vendor's SDK. The loop is left to write.
type Snippet struct {
	Package, Code string
}

// SnippetFor writes the snippet for a dialect. A real model's reply is limited to replyTokens.
func SnippetFor(behind Behind, dialect wire.Dialect, baseURL string, replyTokens int) Snippet {
	model, task := "scripted", cmp.Or(behind.Task, "Say hello.")
	if behind.Real != nil {
		model = behind.Real.Model
	}
	request := json.RawMessage(dialect.EncodeRequest(wire.Request{Tools: behind.Tools}))
	var definitions, options strings.Builder
	option := func(name string, value any) { fmt.Fprintf(&options, "    %s=%v,\n", name, value) }
	if tools := jsontext.At(request, "tools"); tools != nil {
		definitions.WriteString("tools = " + python(tools, "") + "\n")
		option("tools", "tools")
	}
	system := func(name string) {
		if behind.System != "" {
			option(name, quoted(behind.System))
		}
	}
	limit := func(name string) {
		if behind.Real != nil || dialect.Name() == "anthropic" {
			option(name, replyTokens)
		}
	}
	history := `[{"role": "user", "content": ` + quoted(task) + `}]`
	openAI := "from openai import OpenAI\n\nclient = OpenAI(\n    base_url=" + quoted(baseURL+"/v1") + ",\n    api_key=\"unused\",\n)"
	var name, client, ask, show string
	switch dialect.Name() {
	case "anthropic":
		name, client = "anthropic", "from anthropic import Anthropic\n\nclient = Anthropic(\n    base_url="+quoted(
			baseURL)+",\n    api_key=\"unused\",\n)"
		system("system")
		limit("max_tokens")
		ask, show = "messages.create(\n    model=%s,\n    messages=history,\n%s)", "reply.content"
	case "openai-chat":
		if name, client = "openai", openAI; behind.System != "" {
			history = "[\n    {\"role\": \"system\", \"content\": " + quoted(behind.System) + "},\n    " + history[1:len(history)-1] + ",\n]"
		}
		if behind.Real != nil {
			limit(cmp.Or(behind.Real.LimitField, wire.LimitField))
		}
		ask, show = "chat.completions.create(\n    model=%s,\n    messages=history,\n%s)", "reply.choices[0].message"
	case "openai-responses":
		name, client = "openai", openAI
		system("instructions")
		limit("max_output_tokens")
		ask, show = "responses.create(\n    model=%s,\n    input=history,\n%s)", "reply.output"
	default:
		name, client = "google-genai", "from google import genai\n\nclient = genai.Client(\n    http_options={\"base_url\": "+quoted(
			baseURL)+"},\n    api_key=\"unused\",\n)"
		system("system_instruction")
		limit("max_output_tokens")
		history = `[{"role": "user", "parts": [{"text": ` + quoted(task) + `}]}]`
		config := strings.ReplaceAll(options.String(), "\n", "\n    ")
		options.Reset()
		option("config", "dict(\n    "+config+")")
		ask, show = "models.generate_content(\n    model=%s,\n    contents=history,\n%s)", "reply.candidates[0].content.parts"
	}
	return Snippet{
		name,
		fmt.Sprintf(
			"%s\n%shistory = %s\n\nreply = client.%s\nprint(%s)\n"+
				"# Your loop goes here: run each call,\n# append the reply and the results, ask again.\n",
			client,
			definitions.String(),
			history,
			fmt.Sprintf(ask, quoted(model), options.String()),
			show,
		),
	}
}

// quoted is a Python string. JSON's escapes, as Go writes them, mean the same there.
func quoted(text string) string { return string(jsontext.Encode(text)) }

// python spells a JSON value as a Python literal, on one line where that is short.
func python(value json.RawMessage, indent string) string {
	var items []string
	brackets := "[]"
	switch text := strings.TrimSpace(string(value)); text[0] {
	case '{':
		brackets = "{}"
		for _, field := range jsontext.Fields(value) {
			items = append(items, quoted(field.Name)+": "+python(field.Value, indent+"    "))
		}
	case '[':
		for _, item := range jsontext.Items(value) {
			items = append(items, python(item, indent+"    "))
		}
	case '"':
		return quoted(jsontext.Plain(value))
	default:
		return cmp.Or(map[string]string{"true": "True", "false": "False", "null": "None"}[text], text)
	}
	if line := strings.Join(items, ", "); len(line) <= 64 && !strings.Contains(line, "\n") {
		return brackets[:1] + line + brackets[1:]
	}
	return brackets[:1] + "\n" + indent + "    " + strings.Join(items, ",\n"+indent+"    ") + ",\n" + indent + brackets[1:]
}
