package text_test

import (
	"errors"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"roundtrip/internal/platform/text"
)

func TestAMarkDecidesAndOtherwiseItIsUTF8(t *testing.T) {
	const want = "Où est Zoë?\n\uFFFD 😀\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(want)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(want)
	for name, file := range map[string]string{
		"plain": want, "mark": "\ufeff" + want, "two marks": "\ufeff\ufeff" + want, "UTF-16LE": little, "UTF-16BE": big,
		"CRLF": strings.ReplaceAll(want, "\n", "\r\n"), "CR": strings.ReplaceAll(want, "\n", "\r"), "Ctrl-Z": want + "\x1a",
	} {
		if got, err := text.Decode([]byte(file)); got != want || err != nil {
			t.Errorf("%s: got %q, %v", name, got, err)
		}
	}
}

func TestInvalidBytesAreRefusedWithTheirLine(t *testing.T) {
	for file, line := range map[string]int{
		"Zoë\n# caf\xe9\n":               2,
		"\ufeffZoë\r\n\r\ncaf\xe9":       3,
		"\uFFFD\rok\r\xff":               3,
		"a\n\x00":                        2,
		"a\x00b\x00":                     1, // UTF-16 without a mark
		"\xff\xfe\xfd\xff\n\x00\x00\xd8": 2, // half of a surrogate pair
		"\xfe\xff\x00a\x00\n\x00":        2, // half of a character
		"\xff\xfe\x00\x00a\x00\x00\x00":  1, // UTF-32
		"\xff\xfe\x00\xdc\xfd\xff\n\x00": 1, // a real U+FFFD excuses nothing beside it
	} {
		var invalid text.Invalid
		if got, err := text.Decode([]byte(file)); !errors.As(err, &invalid) || invalid.Line != line {
			t.Errorf("%q: got %q, %v; want line %d", file, got, err, line)
		}
	}
}

func TestAPickedEncodingAppliesOnlyWithoutAMark(t *testing.T) {
	for _, file := range []string{"\xc8\xe2\xe0\xed", "\ufeffИван"} {
		if got, err := text.DecodeAs([]byte(file), charmap.Windows1251); got != "Иван" || err != nil {
			t.Errorf("%q: got %q, %v", file, got, err)
		}
	}
	if _, err := text.DecodeAs([]byte("a\n\x81"), charmap.Windows1252); !errors.Is(err, text.Invalid{Line: 2}) {
		t.Errorf("a byte that the code page does not have: %v", err)
	}
}
