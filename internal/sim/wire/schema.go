package wire

import (
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

func isCombinator(keyword string) bool {
	return keyword == "oneOf" || keyword == "anyOf" || keyword == "allOf"
}

func isRefusedAtTop(field jsontext.Field) bool {
	return isCombinator(field.Name) || field.Name == "not" || field.Name == "enum"
}

// RulesAtTop gives those rules of a schema that a vendor refuses at its top, or nil.
func RulesAtTop(schema json.RawMessage) json.RawMessage {
	rules := slices.DeleteFunc(jsontext.Fields(schema), func(field jsontext.Field) bool { return !isRefusedAtTop(field) })
	if len(rules) == 0 {
		return nil
	}
	return jsontext.Encode(jsontext.Object(rules))
}

// Legal spells a tool's schema so that every vendor takes it. At its top, they want type: object and no choice
// between schemas. Such a rule moves into the description, and the harness still checks calls against the schema as written.
func (t Tool) Legal() Tool {
	written, rules := t.Schema, RulesAtTop(t.Schema)
	if written == nil || (rules == nil && textAt(written, "type") == "object") {
		return t
	}
	rest := jsontext.Object(slices.DeleteFunc(jsontext.Fields(written), isRefusedAtTop))
	if t.Schema = with(rest, "type", "object", "properties", allProperties(written)); rules != nil {
		t.Schema = with(t.Schema, "description", strings.TrimSpace(textAt(written, "description")+" The arguments must also fit "+string(rules)))
	}
	return t
}

// allProperties adds those of a schema's branches to its own. One that the branches define differently may be any of those.
func allProperties(schema json.RawMessage) json.RawMessage {
	var names []string
	forms := map[string][]json.RawMessage{}
	for _, field := range jsontext.Fields(schema) {
		if !isCombinator(field.Name) {
			continue
		}
		for _, branch := range jsontext.Items(field.Value) {
			for _, property := range jsontext.Fields(jsontext.At(branch, "properties")) {
				if forms[property.Name] == nil {
					names = append(names, property.Name)
				}
				forms[property.Name] = append(forms[property.Name], property.Value)
			}
		}
	}
	properties := jsontext.Fields(jsontext.At(schema, "properties"))
	for _, own := range properties {
		delete(forms, own.Name)
	}
	for _, name := range names {
		switch distinct := slices.CompactFunc(forms[name], slices.Equal); {
		case len(distinct) == 1:
			properties = append(properties, jsontext.Field{Name: name, Value: distinct[0]})
		case len(distinct) > 1:
			properties = append(properties, jsontext.Field{Name: name, Value: with(nil, "anyOf", distinct)})
		}
	}
	return jsontext.Object(properties)
}
