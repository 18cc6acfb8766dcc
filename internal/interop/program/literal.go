package program

import (
	"bytes"
	"encoding/json"
	"strconv"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

const (
	lineWidth = 80
	noteWidth = 52    // fits a third of a page
	maxDepth  = 30    // Python's parser gives up on deep brackets
	maxDigits = 4_000 // and on long integers
)

// quote writes a string literal. Every escape that Go writes means the same in Python.
func quote(s string) string {
	quoted := strconv.Quote(strings.ToValidUTF8(s, "\uFFFD"))
	if strings.Contains(s, `"`) && !strings.ContainsAny(s, `'\`) {
		return "'" + strings.ReplaceAll(quoted[1:len(quoted)-1], `\"`, `"`) + "'"
	}
	return quoted
}

// text is quote for a line with the given indent. A long text becomes literals in brackets, which Python joins.
func text(indent int, s string) string {
	pieces := wrap(s, lineWidth-indent-8)
	if len(pieces) < 2 {
		return quote(s)
	}
	var out strings.Builder
	for _, piece := range pieces {
		out.WriteString("\n" + spaces(indent+4) + quote(piece))
	}
	return "(" + out.String() + "\n" + spaces(indent) + ")"
}

// wrap cuts after line breaks, and after a space or a comma where a line grows too long. It drops nothing.
func wrap(s string, width int) []string {
	var pieces []string
	for line := range strings.Lines(s) {
		for len(line) > width {
			cut := strings.LastIndexAny(line[:width], " ,")
			if cut < 1 {
				if cut = width + strings.IndexAny(line[width:], " ,"); cut < width || cut == len(line)-1 {
					break
				}
			}
			pieces, line = append(pieces, line[:cut+1]), line[cut+1:]
		}
		pieces = append(pieces, line)
	}
	return pieces
}

func docstring(s string) string {
	return `""` + strconv.Quote(s) + `""`
}

// comment keeps every line behind a #, and spells out whatever else Python or an editor might take for a line's end.
func comment(indent int, s string) string {
	var lines []string
	for line := range strings.SplitSeq(strings.TrimRight(s, "\n"), "\n") {
		var shown strings.Builder
		for _, r := range strings.ReplaceAll(line, "\t", "    ") {
			if unprintable(r) {
				shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
			} else {
				shown.WriteRune(r)
			}
		}
		lines = append(lines, strings.TrimRight(spaces(indent)+"#     "+shown.String(), " "))
	}
	return strings.Join(lines, "\n")
}

// sentence is an item of a list in a comment.
func sentence(s string) string {
	lines := wrap(strings.Join(strings.FieldsFunc(s, unprintable), " "), noteWidth)
	for i := range lines {
		lines[i] = strings.TrimSpace(lines[i])
	}
	return "# - " + strings.Join(lines, "\n#   ")
}

// value writes JSON as a Python expression, on one line where that is short.
func value(indent int, raw json.RawMessage) string {
	raw = bytes.TrimSpace(raw)
	switch {
	case !json.Valid(raw) || raw[0] == '"':
		return text(indent, jsontext.Plain(raw))
	case raw[0] != '{' && raw[0] != '[':
		return scalar(string(raw))
	case indent > 4*maxDepth:
		return `__import__("json").loads(` + quote(string(raw)) + ")"
	}
	var members []string
	for _, field := range jsontext.Fields(raw) {
		members = append(members, quote(field.Name)+": "+value(indent+4, field.Value))
	}
	for _, item := range jsontext.Items(raw) {
		members = append(members, value(indent+4, item))
	}
	opening, closing := string(raw[0]), string(raw[len(raw)-1])
	if line := strings.Join(members, ", "); line == "" || (indent+len(line) < lineWidth-18 && !strings.Contains(line, "\n")) {
		return opening + line + closing
	}
	inner := "\n" + spaces(indent+4)
	return opening + inner + strings.Join(members, ","+inner) + ",\n" + spaces(indent) + closing
}

func scalar(written string) string {
	if word, is := map[string]string{"true": "True", "false": "False", "null": "None"}[written]; is {
		return word
	}
	if len(written) > maxDigits {
		return "float(" + quote(written) + ")"
	}
	return written
}

func spaces(n int) string { return strings.Repeat(" ", n) }
