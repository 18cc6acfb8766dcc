package transcript

import (
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/platform/words"
)

// wholeDialect finds the dialect that every message fits. Chat is read loosely, so it takes a list that borrows blocks from another.
func wholeDialect(body object, messages []document) (string, error) {
	dialect := dialectOf(body, fieldsOf(messages))
	err := misfit(dialect, messages)
	if err != nil && !body.has("contents", "input") && misfit(chat, messages) == nil {
		return chat, nil
	}
	return dialect, err
}

func misfit(dialect string, messages []document) error {
	for _, m := range messages {
		role, own := m.fields.text("role"), dialectOfMessage(m.fields)
		switch {
		case role != "" && sideOf(role) == "":
			return fmt.Errorf("%s has the role “%s”, which is not known here; change it to system, user, assistant or tool, "+
				"or remove the message", m.place, words.Line(role, 40))
		case !isMessage(m.fields) && (dialect != responses || !m.fields.has("type")):
			return errUnknown(m.place + " is not a message in a shape that is known here")
		case !fitsDialect(dialect, own, m.fields) && own != "" && own != dialect:
			return fmt.Errorf("%s is spelled for %s, and the rest for %s; put each format in a file of its own", m.place, own, dialect)
		case !fitsDialect(dialect, own, m.fields):
			return errUnknown(m.place + " has no role and content in a shape that is known here")
		}
	}
	return nil
}

// fitsDialect takes the dialect that the message alone points to, if any.
func fitsDialect(dialect, own string, message object) bool {
	role := message.text("role")
	_, hasContent := message["content"]
	switch dialect {
	case gemini:
		return own == gemini && slices.Contains([]string{"", "user", "model", "function", "tool"}, role) &&
			isList(message["parts"]) && !slices.ContainsFunc(message.objects("parts"), isForeignToGemini)
	case chat:
		return own != gemini && role != "" &&
			(hasContent || message.has("parts", "contents", "tool_calls", "function_call", "refusal"))
	case responses:
		return (own == "" || own == responses) && (role == "" || hasContent && (hasCommonRole(message) || role == "developer"))
	default:
		return (own == "" || own == anthropic) && hasContent && hasCommonRole(message)
	}
}

func isForeignToGemini(part object) bool {
	for name := range part {
		if slices.Contains([]string{
			"text", "functioncall", "functionresponse", "inlinedata", "filedata", "executablecode", "codeexecutionresult",
			"thought", "thoughtsignature", "toolcall", "toolresponse",
		}, strings.ToLower(strings.ReplaceAll(name, "_", ""))) {
			return false
		}
	}
	return part == nil || len(part) > 0
}

// dialectOf goes by the first thing that only one dialect has. Plain text is the same in two of them, and counts as Chat.
func dialectOf(body object, messages []object) string {
	switch {
	case body.has("contents"):
		return gemini
	case body.has("input") && !body.has("messages"):
		return responses
	}
	for _, message := range messages {
		if dialect := dialectOfMessage(message); dialect != "" {
			return dialect
		}
	}
	tools := body.list("tools")
	if slices.ContainsFunc(tools, func(tool object) bool { return tool.has("function") }) {
		return chat
	}
	if body.has("system", "anthropic_version") || slices.ContainsFunc(tools, func(tool object) bool { return tool.has("input_schema") }) ||
		(strings.HasPrefix(body.text("model"), "claude") && body.has("max_tokens")) {
		return anthropic
	}
	return chat
}

func dialectOfMessage(message object) string {
	switch role := message.text("role"); {
	case message.has("tool_calls", "function_call") || role == "tool" || role == "function":
		return chat
	case message.has("parts"):
		if slices.ContainsFunc(message.list("parts"), func(part object) bool { return part.has("type") }) {
			return chat // OpenTelemetry's shape, which is read loosely
		}
		return gemini
	case role == "" && isMessage(message):
		return responses
	case !isList(message["content"]):
		return ""
	}
	for _, block := range message.list("content") {
		switch kind := block.text("type"); {
		case kind == "input_text", kind == "output_text", kind == "input_image":
			return responses
		case strings.HasSuffix(kind, "tool_use"), strings.HasSuffix(kind, "tool_result"), strings.HasSuffix(kind, "thinking"),
			block.has("source"):
			return anthropic
		}
	}
	return ""
}
