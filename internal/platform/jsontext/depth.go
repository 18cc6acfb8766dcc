package jsontext

import "errors"

// MaxDepth leaves room for a scenario's 100 levels and the envelopes around them.
// Showing JSON costs the square of its depth, and SQLite refuses it beyond 1,000.
const MaxDepth = 200

// ErrTooDeep fits after "it is".
var ErrTooDeep = errors.New("nested more than 200 levels deep")

// TooDeep reports whether brackets outside strings nest beyond MaxDepth. It takes a stream of events too, and broken JSON.
func TooDeep[Text ~string | ~[]byte](text Text) bool {
	depth, quoted := 0, false
	for i := 0; i < len(text) && depth <= MaxDepth; i++ {
		switch c := text[i]; {
		case c == '"', c == '\n' && quoted: // no string goes past its line
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case quoted:
		case c == '[', c == '{':
			depth++
		case c == ']', c == '}':
			depth = max(0, depth-1)
		}
	}
	return depth > MaxDepth
}
