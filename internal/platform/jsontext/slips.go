package jsontext

import (
	"cmp"
	"encoding/json"
	"regexp"
	"strings"
	"unicode"
)

var leadingWord = regexp.MustCompile(`^[\pL\pN_.+$-]{1,30}`)

// slipIn says in plain words what the parser stopped at. The parser tells what it was reading only in its message.
func slipIn(typed string, syntax *json.SyntaxError) string {
	reading := func(what string) bool { return strings.Contains(syntax.Error(), what) }
	if reading("unexpected end") || reading("' '") && int(syntax.Offset) == len(typed) {
		return unclosed(typed)
	}
	rest := typed[syntax.Offset-1:]
	word := leadingWord.FindString(typed[len(strings.TrimRightFunc(typed[:syntax.Offset-1], inWord)):])
	switch {
	case reading("max depth"):
		return "its brackets are nested too deeply"
	case reading("string literal"):
		return `a text runs over the end of its line, or has a tab in it. Close it with ", or write \n for a new line and \t for a tab`
	case reading("escape"):
		return `a backslash in a text must be doubled, as \\`
	case strings.HasPrefix(rest, "//"), strings.HasPrefix(rest, "/*"), rest[0] == '#':
		return "JSON has no comments. Remove this one"
	case reading("object key string") && word != "":
		return `the name ` + word + ` needs double quotes, as "` + word + `"`
	case reading("object key string"):
		return "a name in double quotes must come here, and not " + firstOf(rest)
	case strings.HasSuffix(syntax.Error(), "after object key"):
		return "a colon (:) must stand between a name and its value"
	case reading("after ") && typed[syntax.Offset-2] == '"' && word != "":
		return `a quote inside a text must be written as \"`
	case word != "" && !json.Valid([]byte(word)):
		return slipInWord(word, strings.TrimSpace(typed))
	case reading("top-level") && rest[0] == ':':
		return "names and their values must stand between { and }"
	case reading("top-level"):
		return "the JSON has already ended, and " + firstOf(rest) + " follows it. Remove what is left over, or check the brackets"
	case reading("after ") && (rest[0] == '}' || rest[0] == ']'):
		return "this " + rest[:1] + " does not match the bracket that was opened last"
	case reading("after "):
		return "a comma is missing before " + firstOf(rest)
	default:
		return "a value is missing before " + firstOf(rest)
	}
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_.+$-", r)
}

func firstOf(text string) string {
	return "“" + cmp.Or(leadingWord.FindString(text), string([]rune(text[:min(4, len(text))])[0])) + "”"
}

func slipInWord(word, typed string) string {
	switch lower := strings.ToLower(word); {
	case lower == "true" || lower == "false" || lower == "null":
		return "write " + lower + " in small letters"
	case lower == "none" || lower == "nil" || lower == "undefined":
		return "write null instead of " + word
	case strings.ContainsAny(word[:1], "0123456789.+-"):
		return word + " is not a number as JSON writes one, such as 7, -7 or 0.5. If it is a text, put it in double quotes"
	case strings.HasPrefix(typed, word):
		return `it starts with the bare word ` + word + `. An object looks like {"name": "value"}`
	default:
		return `the text ` + word + ` needs double quotes, as "` + word + `"`
	}
}

// unclosed names what JSON that ends too soon still lacks.
func unclosed(typed string) string {
	var open []string
	for i := 0; i < len(typed); i++ {
		switch inText := len(open) > 0 && open[len(open)-1] == `"`; {
		case inText && typed[i] == '\\':
			i++
		case inText && typed[i] == '"', !inText && len(open) > 0 && (typed[i] == '}' || typed[i] == ']'):
			open = open[:len(open)-1]
		case !inText && strings.IndexByte(`{["`, typed[i]) >= 0:
			open = append(open, typed[i:i+1])
		}
	}
	if len(open) == 0 {
		return "it ends in the middle of a value"
	}
	return "it ends too soon. A " + open[len(open)-1] + " is never closed"
}
