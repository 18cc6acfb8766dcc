package transcript

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/text"
)

// document is one JSON value of a file: all of it, or a line.
type document struct {
	raw    json.RawMessage
	fields object
	place  string // such as "line 3"
	masked bool
}

func documentOf(raw json.RawMessage, place string) document {
	return document{raw: raw, fields: objectOf(raw), place: place}
}

// itemsOf numbers the items of a list under a noun. They count as masked, since a list is masked before it is opened.
func itemsOf(list json.RawMessage, noun string) (items []document, _ error) {
	values := itemsIn(list)
	switch {
	case len(values) == 0:
		return nil, errUnknown("it is an empty list")
	case len(values) > maxRecords:
		return nil, errTooManyRecords
	}
	for i, item := range values {
		items = append(items, document{item, objectOf(item), fmt.Sprint(noun, " ", i+1), true})
	}
	return items, nil
}

func textOf(data []byte) ([]byte, error) {
	if len(data) > MaxBytes {
		return nil, ErrTooLarge
	}
	// A log that was cut within a character is still UTF-8.
	for cut := 1; cut < min(utf8.UTFMax, len(data)); cut++ {
		if end := data[len(data)-cut:]; end[0] >= 0xC0 && !utf8.FullRune(end) && utf8.Valid(data[:len(data)-cut]) {
			data = data[:len(data)-cut]
			break
		}
	}
	decoded, err := text.Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%w. If the file is compressed, unpack it first", err)
	}
	if strings.TrimSpace(decoded) == "" {
		return nil, errUnknown("it is empty")
	}
	return []byte(decoded), nil
}

// split takes one JSON value, or several in a row as JSONL has them.
func (r *reader) split(ctx context.Context, text []byte) ([]document, error) {
	switch {
	case tooManyValues(text):
		return nil, errTooManyValues
	case json.Valid(text):
		return []document{documentOf(bytes.TrimSpace(text), "line 1")}, nil
	case hasJSONLines(text):
		return r.splitLines(ctx, text)
	default:
		return r.splitValues(string(text))
	}
}

// splitValues takes values that each spread over many lines.
func (r *reader) splitValues(text string) ([]document, error) {
	var documents []document
	for decoder, line, counted := json.NewDecoder(strings.NewReader(text)), 1, 0; ; {
		start := len(text) - len(strings.TrimLeft(text[decoder.InputOffset():], " \t\n"))
		line, counted = line+strings.Count(text[counted:start], "\n"), start
		var raw json.RawMessage
		switch err := decoder.Decode(&raw); {
		case err == nil && len(documents) == maxRecords:
			return nil, errTooManyRecords
		case err == nil:
			documents = append(documents, documentOf(raw, fmt.Sprint("line ", line)))
		case errors.Is(err, io.EOF):
			return documents, nil
		default:
			return r.salvage(documents, text, start)
		}
	}
}

// hasJSONLines looks at the second line too, for a log that has lost its beginning.
func hasJSONLines(text []byte) bool {
	first, rest, _ := bytes.Cut(bytes.TrimSpace(text), []byte("\n"))
	second, _, _ := bytes.Cut(bytes.TrimLeft(rest, "\n"), []byte("\n"))
	first = bytes.TrimSpace(first)
	opens := bytes.HasSuffix(first, []byte("[")) || bytes.HasSuffix(first, []byte(","))
	return len(rest) > 0 && (jsontext.IsObject(first) || (!opens && bytes.HasPrefix(second, []byte("{")) && json.Valid(second)))
}

func (r *reader) splitLines(ctx context.Context, text []byte) ([]document, error) {
	var documents []document
	lines := bytes.SplitN(bytes.TrimRight(text, " \t\n"), []byte("\n"), maxRecords+1)
	if len(lines) > maxRecords {
		return nil, errTooManyRecords
	}
	for i, line := range lines {
		if err := r.tell(ctx, "Reading lines", i, len(lines)); err != nil {
			return nil, err
		}
		switch raw := json.RawMessage(bytes.Trim(line, " \t\ufeff")); {
		case len(raw) == 0:
		case json.Valid(raw):
			documents = append(documents, documentOf(raw, fmt.Sprint("line ", i+1)))
		case i == len(lines)-1:
			r.warn("The last line, %d, is cut off or damaged. What came before it was imported.", i+1)
		default:
			r.warn("Line %d is not JSON, and was left out.", i+1)
		}
	}
	return documents, nil
}

// salvage deals with a value that does not parse: it keeps what is whole of one that is cut off, and refuses any other.
func (r *reader) salvage(documents []document, text string, start int) ([]document, error) {
	rest := strings.TrimSpace(text[start:])
	closed, cutOff := closeAtLastEntry(rest)
	if closed != nil {
		documents = append(documents, documentOf(closed, "the last part"))
	}
	if cutOff && documents != nil {
		r.warn("The file is cut off in line %d. What came before was imported.", 1+strings.Count(strings.TrimRight(text, "\n"), "\n"))
		return documents, nil
	}
	if cutOff {
		return nil, errors.New("it is cut off before its first whole message")
	}
	// Typed opens a Markdown fence, which pasted JSON often has.
	value, problem := jsontext.Typed(text)
	if problem == "" {
		return []document{documentOf(value, "line 1")}, nil
	}
	if !strings.HasPrefix(rest, "{") && !strings.HasPrefix(rest, "[") && documents == nil {
		return nil, errUnknown("it is not JSON")
	}
	return nil, errUnknown(strings.ToLower(problem[:1]) + strings.TrimSuffix(problem[1:], "."))
}

// closeAtLastEntry ends cut-off JSON after its last whole message, span or entry, and closes the brackets that are open there.
func closeAtLastEntry(text string) (closed json.RawMessage, cutOff bool) {
	lists := []string{"", "messages", "contents", "input", "entries", "spans", "steps"}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var closers []byte
	var name, kept, ending string
	for depth := 0; len(closers) < 1000; { // depth is that of the list of entries, once found
		token, err := decoder.Token()
		if err != nil {
			cutOff = len(closers) > 0 && (errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF))
			break
		}
		switch token {
		case json.Delim('['):
			if closers = append(closers, ']'); depth == 0 && slices.Contains(lists, name) {
				depth = len(closers)
			}
		case json.Delim('{'):
			closers = append(closers, '}')
		case json.Delim(']'), json.Delim('}'):
			if closers = closers[:len(closers)-1]; len(closers) < depth {
				depth = 0
			} else if depth > 0 && len(closers) == depth {
				kept, ending = text[:decoder.InputOffset()], string(closers)
			}
		}
		name, _ = token.(string)
	}
	brackets := []byte(ending)
	slices.Reverse(brackets)
	if closed = append([]byte(kept), brackets...); !cutOff || !json.Valid(closed) {
		return nil, cutOff
	}
	return closed, true
}
