package yamlfile

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// Write spells JSON as YAML that Parse reads back the same.
// It is ours because authors must find their values as they typed them. goccy/go-yaml writes 34.50 as 34.5 and a long number
// as a string; yaml/v3 writes an emoji as an escape, and the string "yes" bare, which other programs read as true.
func Write(value json.RawMessage) string {
	if len(jsontext.Fields(value))+len(jsontext.Items(value)) == 0 {
		return inline(value) + "\n"
	}
	return block(value)
}

const widestInline = 70

// block writes a list or a mapping, a member to a line.
func block(value json.RawMessage) string {
	var out strings.Builder
	for _, field := range jsontext.Fields(value) {
		if out.WriteString(word(field.Name) + ":"); fitsALine(field.Value) {
			out.WriteString(" " + scalarOrInline(field.Value))
		} else {
			out.WriteString("\n" + indented(block(field.Value)))
		}
	}
	for _, item := range jsontext.Items(value) {
		if len(jsontext.Fields(item)) == 0 && fitsALine(item) {
			out.WriteString("- " + scalarOrInline(item))
		} else {
			out.WriteString("-" + indented(block(item))[1:])
		}
	}
	return out.String()
}

var lineStart = regexp.MustCompile(`(?m)^(.)`)

func indented(lines string) string { return lineStart.ReplaceAllString(lines, "  $1") }

func fitsALine(value json.RawMessage) bool {
	members := jsontext.Items(value)
	for _, field := range jsontext.Fields(value) {
		members = append(members, field.Value)
	}
	nested := slices.ContainsFunc(members, func(member json.RawMessage) bool { return member[0] == '{' || member[0] == '[' })
	return len(members) == 0 || (!nested && len(value) <= widestInline && !strings.Contains(string(value), `\n`))
}

// A literal block can hold lines that start with a word and do not end in a space.
var plainLines = regexp.MustCompile(`^[\pL\pN\pP\pS](?:[\pL\pM\pN\pP\pS ]|\n)*$`)

func scalarOrInline(value json.RawMessage) string {
	text := jsontext.Plain(value)
	body := strings.TrimSuffix(text, "\n")
	if value[0] != '"' || !strings.Contains(text, "\n") || !plainLines.MatchString(text) || strings.Contains(body+"\n", " \n") ||
		strings.HasSuffix(body, "\n") {
		return inline(value) + "\n"
	}
	if body == text {
		return "|-\n" + indented(body) + "\n"
	}
	return "|\n" + indented(text)
}

func inline(value json.RawMessage) string {
	var members []string
	switch value[0] {
	case '"':
		return word(jsontext.Plain(value))
	case '[':
		for _, item := range jsontext.Items(value) {
			members = append(members, withinBrackets(item))
		}
		return "[" + strings.Join(members, ", ") + "]"
	case '{':
		for _, field := range jsontext.Fields(value) {
			members = append(members, withinBrackets(jsontext.Encode(field.Name))+": "+withinBrackets(field.Value))
		}
		return "{" + strings.Join(members, ", ") + "}"
	default:
		return string(value)
	}
}

func withinBrackets(value json.RawMessage) string {
	if value[0] == '"' && strings.ContainsAny(string(value), ",?") {
		return string(value)
	}
	return inline(value)
}

var (
	plainWords = regexp.MustCompile(`^\pL(?:[\pL\pN_ .,;?!'()/@+-]*[\pL\pN_.?!)])?$`)
	// Other programs read the last four as true and false.
	reserved = []string{"true", "false", "null", "yes", "no", "on", "off"}
)

// word leaves the quotes off where that is safe.
func word(text string) string {
	if plainWords.MatchString(text) && !slices.Contains(reserved, strings.ToLower(text)) && !strings.Contains(text, "  ") {
		return text
	}
	return string(jsontext.Encode(text))
}
