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

// within is a value that stays where it is in the file. A RawMessage is a copy, so each level of nesting would cost the file's size again.
// It is only for json.Unmarshal, which does not reuse its input as a Decoder does.
type within []byte

func (w *within) UnmarshalJSON(value []byte) error {
	*w = slices.Clip(value)
	return nil
}

func objectOf(value json.RawMessage) object {
	var fields map[string]within
	if !bytes.HasPrefix(bytes.TrimSpace(value), []byte("{")) || json.Unmarshal(value, &fields) != nil {
		return nil
	}
	o := make(object, len(fields))
	for name, field := range fields {
		o[name] = json.RawMessage(field)
	}
	return o
}

// itemsIn lists an array's items. Other values have none.
func itemsIn(value json.RawMessage) (items []json.RawMessage) {
	var found []within
	if !isList(value) || json.Unmarshal(value, &found) != nil {
		return nil
	}
	for _, item := range found {
		items = append(items, json.RawMessage(item))
	}
	return items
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

// objects reads a list.
func (o object) objects(name string) []object {
	var objects []object
	for _, item := range itemsIn(o[name]) {
		objects = append(objects, objectOf(item))
	}
	return objects
}

// list also reads one that was stored as a string.
func (o object) list(names ...string) []object {
	return object{"": unquoted(o.first(names...))}.objects("")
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
