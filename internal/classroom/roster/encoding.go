package roster

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"golang.org/x/text/encoding/htmlindex"

	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/text"
	"roundtrip/internal/platform/words"
)

// WrongEncoding means that a line of the file is not text in the encoding that was tried.
type WrongEncoding struct {
	Line int
	Name string
}

func (e WrongEncoding) Error() string {
	return fmt.Sprintf(`line %d is not %s text; save the file as "CSV UTF-8", or give its "encoding", such as windows-1252`, e.Line, e.Name)
}

// Unwrap makes it a refusal.
func (e WrongEncoding) Unwrap() error { return refuse.Invalid(e.Error()) }

func decode(data []byte, name string) (string, error) {
	name = cmp.Or(strings.TrimSpace(name), "UTF-8")
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return "", refuse.Invalidf("%.40q is not an encoding; write it like utf-8, windows-1252 or shift_jis", name)
	}
	decoded, err := text.DecodeAs(data, encoding)
	if invalid, is := errors.AsType[text.Invalid](err); is {
		return "", WrongEncoding{invalid.Line, name}
	}
	return decoded, err
}

// Reading is how a file's names look in one encoding. Only a person can tell which is right.
type Reading struct{ Encoding, Script, Sample string }

// Readings tries the encodings in which spreadsheets save CSV files.
func Readings(data []byte) (readings []Reading) {
	if IsWorkbook(data) {
		return nil
	}
	for _, reading := range []Reading{
		{"utf-8", "Any language", ""}, {"windows-1252", "Western European", ""}, {"windows-1250", "Central European", ""},
		{"windows-1251", "Cyrillic", ""}, {"windows-1253", "Greek", ""}, {"windows-1254", "Turkish", ""}, {"windows-1255", "Hebrew", ""},
		{"windows-1256", "Arabic", ""}, {"windows-1257", "Baltic", ""}, {"windows-1258", "Vietnamese", ""}, {"windows-874", "Thai", ""},
		{"macintosh", "Western European, from a Mac", ""}, {"shift_jis", "Japanese", ""}, {"gbk", "Simplified Chinese", ""},
		{"big5", "Traditional Chinese", ""}, {"euc-kr", "Korean", ""}, {"utf-16le", "Any language", ""},
	} {
		if table, err := Open(data, reading.Encoding); err == nil && table.rows != nil {
			reading.Sample = sampleOf(table)
			readings = append(readings, reading)
		}
	}
	return readings
}

// sampleOf prefers cells that an encoding can change.
func sampleOf(table Table) string {
	var cells []string
	for _, r := range table.rows {
		for _, cell := range r.cells {
			if len(cells) < 2 && !table.skips(r) && strings.ContainsFunc(cell, func(r rune) bool { return r > unicode.MaxASCII }) {
				cells = append(cells, words.Clip(cell, 40))
			}
		}
	}
	return cmp.Or(strings.Join(cells, " · "), words.Clip(table.rows[0].cells[0], 40))
}
