// Package text turns the bytes of a file into text. It never guesses an encoding.
package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Invalid says where a file first has bytes that are not text in its encoding.
type Invalid struct{ Line int }

// Advice is the message without the line, for callers that show the line themselves.
const Advice = `this is not UTF-8 text; open the file in your editor and save it with the encoding "UTF-8"`

func (e Invalid) Error() string { return fmt.Sprintf("line %d: %s", e.Line, Advice) }

// Decode reads a file as UTF-8, unless a byte order mark names another encoding. Every line ending becomes "\n".
func Decode(data []byte) (string, error) {
	return DecodeAs(data, unicode.UTF8)
}

// DecodeAs is Decode with the encoding that a person picked for a file without a byte order mark.
func DecodeAs(data []byte, fallback encoding.Encoding) (string, error) {
	decoded, err := decode(string(data), fallback)
	if err != nil || !strings.ContainsAny(decoded, unreadable) {
		return decoded, err
	}
	// A decoder writes U+FFFD for bytes that it cannot read. A valid file may hold that character too, so look again without those.
	checked, err := decode(hideRealReplacements.Replace(string(data)), fallback)
	if at := strings.IndexAny(checked, unreadable); at >= 0 {
		return "", Invalid{Line: 1 + strings.Count(checked[:at], "\n")}
	}
	return decoded, err
}

const unreadable = "\x00" + string(utf8.RuneError)

// hideRealReplacements turns U+FFFD into U+FFFC, as UTF-8 and the two orders of UTF-16 spell them.
var hideRealReplacements = strings.NewReplacer("\uFFFD", "\uFFFC", "\xFD\xFF", "\xFC\xFF", "\xFF\xFD", "\xFF\xFC")

var lineEndings = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

func decode(data string, fallback encoding.Encoding) (string, error) {
	// A file may be large, so each step makes a copy only if it has something to change.
	decoded, _, err := transform.String(unicode.BOMOverride(fallback.NewDecoder()), data)
	if strings.Contains(decoded, "\r") {
		decoded = lineEndings.Replace(decoded)
	}
	// Some programs write a second mark, or end a file with Ctrl-Z.
	return strings.TrimRight(strings.TrimLeft(decoded, "\ufeff"), "\x1a"), err
}
