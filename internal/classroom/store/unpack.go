package store

import (
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"
	"time"
)

// The separators of packed rows. No id holds one, and JSON escapes them.
const fieldEnd, rowEnd = "\x1f", "\x1e"

// fields is what is left to read of a packed row.
type fields struct {
	rest string
	err  error
}

func (f *fields) text() (text string) {
	text, f.rest, _ = strings.Cut(f.rest, fieldEnd)
	return text
}

func (f *fields) number() int64 {
	number, err := strconv.ParseInt(f.text(), 10, 64)
	if err != nil {
		f.err = err
	}
	return number
}

func (f *fields) time() time.Time { return time.Unix(f.number(), 0).UTC() }

// unpack appends the value of each packed row.
func unpack[T any](values []T, text string, read func(*fields) (T, error)) ([]T, error) {
	if text == "" {
		return values, nil
	}
	values = slices.Grow(values, strings.Count(text, rowEnd)+1)
	var row fields
	for row.rest = range strings.SplitSeq(text, rowEnd) {
		value, err := read(&row)
		if err != nil || row.err != nil {
			return nil, errors.Join(err, row.err)
		}
		values = append(values, value)
	}
	return values, nil
}

// decoder remembers the value of each JSON text that it has read. Its callers share those values, and must not change them.
type decoder[T any] map[string]T

func (d decoder[T]) decode(text string) (T, error) {
	if value, known := d[text]; known {
		return value, nil
	}
	var value T
	err := json.Unmarshal([]byte(text), &value)
	d[text] = value
	return value, err
}
