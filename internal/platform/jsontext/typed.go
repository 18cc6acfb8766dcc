package jsontext

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var (
	fence         = regexp.MustCompile("(?s)^```\\w*\n(.*)```$")
	trailingComma = regexp.MustCompile(`,\s*[}\]]$`)
)

// Typed reads JSON that a person typed or pasted, or says what is wrong with it.
func Typed(typed string) (value json.RawMessage, problem string) {
	typed = fence.ReplaceAllString(strings.Trim(typed, " \t\n\ufeff"), "$1")
	syntax, wrong := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(typed), &value))
	if !wrong {
		return Encode(value), ""
	}
	read := typed[:syntax.Offset]
	line := fmt.Sprintf("Line %d ", 1+strings.Count(strings.TrimRight(read, "\n"), "\n"))
	switch culprit := typed[max(0, syntax.Offset-1):]; {
	case typed == "":
		return nil, "This is empty."
	case strings.ContainsAny(typed, "“”„‘’") && json.Valid([]byte(straighten(typed))), strings.IndexAny(culprit, "“”„‘’") == 0:
		return nil, `This has curly quotes (“ ”), which phones and word processors put in by themselves. JSON needs straight ones ("). ` +
			`On an iPhone, hold the quote key to get one.`
	case strings.HasPrefix(culprit, "\u00a0"):
		return nil, line + "has a no-break space, as pasted text often does. Type a plain space instead."
	case strings.HasPrefix(culprit, "'"):
		return nil, line + `has a single quote. JSON needs double ones (").`
	case trailingComma.MatchString(read):
		return nil, line + "closes a bracket straight after a comma. Remove that comma."
	default:
		return nil, line + "is not valid JSON: " + slipIn(typed, syntax) + "."
	}
}

func straighten(text string) string {
	return strings.NewReplacer("“", `"`, "”", `"`, "„", `"`).Replace(text)
}

// Fold spreads JSON over lines for editing, but keeps each part that is short on one.
func Fold(value json.RawMessage) string {
	const width = 64
	fields := Fields(value)
	if line := Spaced(string(value)); len(line) <= width || fields == nil {
		return line
	}
	lines := make([]string, len(fields))
	for i, field := range fields {
		lines[i] = "  " + string(Encode(field.Name)) + ": " + strings.ReplaceAll(Fold(field.Value), "\n", "\n  ")
	}
	return "{\n" + strings.Join(lines, ",\n") + "\n}"
}

// Spaced gives JSON on one line with room to breathe. Other text comes back as it is.
func Spaced(text string) string {
	if !json.Valid([]byte(text)) {
		return text
	}
	var line strings.Builder
	for part := range strings.SplitSeq(Indent(text), "\n") {
		line.WriteString(strings.TrimLeft(part, " "))
		if strings.HasSuffix(part, ",") {
			line.WriteByte(' ')
		}
	}
	return line.String()
}
