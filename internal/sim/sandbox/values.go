package sandbox

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"

	starjson "go.starlark.net/lib/json"
	"go.starlark.net/starlark"

	"roundtrip/internal/platform/jsontext"
)

const maxNesting = 100

func fromJSON(thread *starlark.Thread, text string) (starlark.Value, error) {
	value, err := starlark.Call(thread, starjson.Module.Members["decode"], starlark.Tuple{starlark.String(text)}, nil)
	if err != nil {
		return nil, err
	}
	return wholeNumbers(value), nil
}

// wholeNumbers turns 42.0 into 42. JSON Schema calls both integers, so code that was promised one must get one.
func wholeNumbers(value starlark.Value) starlark.Value {
	switch v := value.(type) {
	case starlark.Float:
		if v == starlark.Float(math.Trunc(float64(v))) && math.Abs(float64(v)) < 1<<53 {
			return starlark.MakeInt64(int64(v))
		}
	case *starlark.Dict:
		for _, item := range v.Items() {
			_ = v.SetKey(item[0], wholeNumbers(item[1])) // a fresh dict is never frozen
		}
	case *starlark.List:
		for i := range v.Len() {
			_ = v.SetIndex(i, wholeNumbers(v.Index(i)))
		}
	}
	return value
}

// toJSON keeps a dict's keys in the author's order, where Starlark's own encoder sorts them.
func toJSON(thread *starlark.Thread, value starlark.Value, depth int) (json.RawMessage, error) {
	if depth > maxNesting {
		return nil, errors.New("it is nested too deeply, or contains itself")
	}
	switch v := value.(type) {
	case starlark.String:
		return jsontext.Encode(string(v)), nil
	case *starlark.Dict:
		return dictToJSON(thread, v, depth)
	case starlark.Iterable:
		items := []json.RawMessage{}
		for item := range starlark.Elements(v) {
			encoded, err := toJSON(thread, item, depth+1)
			if err != nil {
				return nil, err
			}
			items = append(items, encoded)
		}
		return jsontext.Encode(items), nil
	}
	encoded, err := starlark.Call(thread, starjson.Module.Members["encode"], starlark.Tuple{value}, nil)
	text, _ := starlark.AsString(encoded)
	return json.RawMessage(text), err
}

func dictToJSON(thread *starlark.Thread, dict *starlark.Dict, depth int) (json.RawMessage, error) {
	var fields []jsontext.Field
	for key, value := range dict.Entries() {
		name, ok := starlark.AsString(key)
		if !ok {
			return nil, fmt.Errorf("the key %s is not a string", key)
		}
		encoded, err := toJSON(thread, value, depth+1)
		if err != nil {
			return nil, err
		}
		fields = append(fields, jsontext.Field{Name: name, Value: encoded})
	}
	return jsontext.Object(fields), nil
}

func textList(texts []string) *starlark.List {
	list := make([]starlark.Value, len(texts))
	for i, text := range texts {
		list[i] = starlark.String(text)
	}
	return starlark.NewList(list)
}
