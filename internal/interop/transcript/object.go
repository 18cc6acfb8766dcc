package transcript

import (
	"bytes"
	"encoding/json"
	"slices"
	"strconv"

	"roundtrip/internal/platform/jsontext"
)

// object is a JSON object of unknown shape. Whatever is missing or of another type reads as empty.
type object map[string]json.RawMessage

func objectOf(value json.RawMessage) object {
	var o object
	if !bytes.HasPrefix(bytes.TrimSpace(value), []byte("{")) || json.Unmarshal(value, &o) != nil {
		return nil
	}
	return o
}

// first gives the value under the first of these names that has one.
func (o object) first(names ...string) json.RawMessage {
	for _, name := range names {
		if !jsontext.IsNull(o[name]) {
			return o[name]
		}
	}
	return nil
}

func (o object) has(names ...string) bool      { return o.first(names...) != nil }
func (o object) text(names ...string) string   { return jsontext.Plain(o.first(names...)) }
func (o object) object(names ...string) object { return objectOf(o.first(names...)) }

func (o object) list(names ...string) []object {
	var objects []object
	for _, item := range jsontext.Items(unquoted(o.first(names...))) {
		objects = append(objects, objectOf(item))
	}
	return objects
}

func (o object) number(names ...string) int {
	n, _ := strconv.ParseUint(o.text(names...), 10, 31)
	return int(n)
}

// unquoted opens an object or a list that was stored as a string, as spans and data sets store them.
func unquoted(value json.RawMessage) json.RawMessage {
	if !bytes.HasPrefix(value, []byte(`"[`)) && !bytes.HasPrefix(value, []byte(`"{`)) {
		return value
	}
	if inner := json.RawMessage(jsontext.Plain(value)); json.Valid(inner) && !jsontext.TooDeep(inner) && !tooManyValues(inner) {
		return inner
	}
	return value
}

func isList(value json.RawMessage) bool {
	return bytes.HasPrefix(value, []byte("["))
}

// without gives an object less some fields, with the rest in their order.
func without(value json.RawMessage, names ...string) json.RawMessage {
	return jsontext.Object(slices.DeleteFunc(jsontext.Fields(value), func(field jsontext.Field) bool {
		return slices.Contains(names, field.Name)
	}))
}
