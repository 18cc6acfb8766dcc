package transcript

import (
	"fmt"
	"slices"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
)

// Each record and value costs memory however short it is, so a file of "{}" would take hundreds of times its size.
const (
	maxRecords = 300_000
	maxValues  = 5_000_000
)

var (
	errTooManyRecords = fmt.Errorf("it holds more than %s lines or records, the most that can be imported; split it",
		words.Number(maxRecords))
	errTooManyValues = fmt.Errorf("it holds more than %s JSON values, the most that can be imported; split it", words.Number(maxValues))
)

// tooManyValues goes by the commas and opening brackets outside strings.
func tooManyValues[Text ~string | ~[]byte](text Text) bool {
	values, quoted := 0, false
	for i := 0; i < len(text) && values <= maxValues; i++ {
		switch c := text[i]; {
		case c == '"', c == '\n' && quoted:
			quoted = !quoted
		case quoted && c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			values++
		}
	}
	return values > maxValues
}

// shallow leaves out what is nested too deeply, unless that is all there is.
func (r *reader) shallow(documents []document) ([]document, error) {
	kept := slices.DeleteFunc(documents, func(d document) bool {
		deep := jsontext.TooDeep(d.raw)
		if deep {
			r.warn("%s was left out: it is %v.", words.Capital(d.place), jsontext.ErrTooDeep)
		}
		return deep
	})
	if len(kept) == 0 && len(documents) > 0 {
		return nil, fmt.Errorf("it is %w", jsontext.ErrTooDeep)
	}
	return kept, nil
}
