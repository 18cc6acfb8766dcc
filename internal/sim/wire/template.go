package wire

import (
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// ChatTemplate flattens a request into the one text that a model reads, with the markers that many
// open models use: ChatML around messages, and Hermes tags around tools. Vendors do not publish theirs.
func ChatTemplate(request Request) string {
	var text strings.Builder
	turn := func(role, content string) { text.WriteString("<|im_start|>" + role + "\n" + content + "<|im_end|>\n") }
	system := request.System
	if request.Tools != nil {
		system += "\n\nYou can call these tools:\n<tools>\n"
		for _, tool := range request.Tools {
			system += string(jsontext.Encode(chatFunction(tool))) + "\n"
		}
		system += "</tools>\nTo call one, write its name and arguments as JSON between <tool_call> and </tool_call>."
	}
	if system != "" {
		turn("system", strings.TrimSpace(system))
	}
	for _, message := range request.Messages {
		turn(string(message.Role), Templated(message))
	}
	return text.String() + "<|im_start|>assistant\n"
}

// Templated is one message as ChatTemplate spells it.
func Templated(message Message) string {
	var lines []string
	for _, part := range message.Portable().Parts {
		switch part.Kind {
		case CallPart:
			lines = append(lines,
				"<tool_call>\n{\"name\": "+string(jsontext.Encode(part.Call.Name))+", \"arguments\": "+part.Call.Arguments+
					"}\n</tool_call>")
		case ResultPart:
			lines = append(lines, "<tool_response>\n"+part.Text+"\n</tool_response>")
		case ThinkingPart:
			lines = append(lines, "<think>\n"+part.Text+"\n</think>")
		default:
			lines = append(lines, part.Text)
		}
	}
	return strings.Join(lines, "\n")
}
