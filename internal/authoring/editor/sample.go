package editor

import (
	"cmp"
	"encoding/json"
	"regexp/syntax"
	"slices"
	"strconv"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// sampleOf makes up a value for a schema. It knows the common keywords.
func sampleOf(root, schema json.RawMessage, depth int) json.RawMessage {
	at := func(path ...string) json.RawMessage { return jsontext.At(schema, path...) }
	for _, given := range []json.RawMessage{at("const"), at("examples", "0"), at("enum", "0"), at("default")} {
		if !jsontext.IsNull(given) && depth > 0 {
			return given
		}
	}
	if depth > 6 {
		return json.RawMessage("null")
	}
	if reference, local := strings.CutPrefix(jsontext.Plain(at("$ref")), "#/"); local {
		return sampleOf(root, jsontext.At(root, strings.Split(reference, "/")...), depth+1)
	}
	for _, branch := range []json.RawMessage{at("anyOf", "0"), at("oneOf", "0"), at("allOf", "0")} {
		if branch != nil && at("type") == nil {
			return sampleOf(root, branch, depth+1)
		}
	}
	number := func(key string) float64 {
		value, _ := strconv.ParseFloat(string(at(key)), 64)
		return value
	}
	switch typeOf(schema) {
	case "integer", "number":
		if value := max(1, number("minimum"), number("exclusiveMinimum")+1); at("maximum") == nil || value <= number("maximum") {
			return jsontext.Encode(value)
		}
		return at("maximum")
	case "boolean":
		return jsontext.Encode(true)
	case "array":
		return jsontext.Encode(slices.Repeat([]json.RawMessage{sampleOf(root, at("items"), depth+1)},
			int(min(3, max(1, number("minItems"))))))
	case "object":
		sample, required := json.RawMessage("{}"), jsontext.Strings(at("required"))
		for i, property := range jsontext.Fields(at("properties")) {
			if slices.Contains(required, property.Name) || (required == nil && i == 0) {
				sample = jsontext.With(sample, property.Name, sampleOf(root, property.Value, depth+1))
			}
		}
		return sample
	}
	if pattern, err := syntax.Parse(jsontext.Plain(at("pattern")), syntax.Perl); err == nil && at("pattern") != nil {
		return jsontext.Encode(fitting(pattern))
	}
	formats := map[string]string{
		"date": "2027-03-14", "date-time": "2027-03-14T15:00:00Z", "time": "15:00:00Z", "email": "team@example.org",
		"uri": "https://example.org", "uuid": "9f2c41d7-e0b3-4a6e-8c15-44be07a19c6d", "hostname": "example.org",
	}
	length := int(min(max(7, number("minLength")), cmp.Or(number("maxLength"), 200), 200))
	return jsontext.Encode(cmp.Or(formats[jsontext.Plain(at("format"))], strings.Repeat("example", 30)[:max(0, length)]))
}

// fitting makes a short text that matches a pattern.
func fitting(pattern *syntax.Regexp) string {
	switch pattern.Op {
	case syntax.OpLiteral:
		return string(pattern.Rune)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return "a"
	case syntax.OpCharClass: // its runes are the ends of ranges
		for _, plain := range "aA1" {
			for ends := range slices.Chunk(pattern.Rune, 2) {
				if ends[0] <= plain && plain <= ends[1] {
					return string(plain)
				}
			}
		}
		return string(pattern.Rune[:min(1, len(pattern.Rune))])
	case syntax.OpRepeat:
		return strings.Repeat(fitting(pattern.Sub[0]), pattern.Min)
	case syntax.OpPlus, syntax.OpCapture, syntax.OpAlternate:
		return fitting(pattern.Sub[0])
	case syntax.OpConcat:
		var text strings.Builder
		for _, part := range pattern.Sub {
			text.WriteString(fitting(part))
		}
		return text.String()
	default:
		return ""
	}
}

func typeOf(schema json.RawMessage) string {
	if jsontext.At(schema, "properties") != nil {
		return "object"
	}
	return jsontext.Plain(json.RawMessage(cmp.Or(string(jsontext.At(schema, "type", "0")), string(jsontext.At(schema, "type")))))
}

// spoiled gives one argument the wrong type or, where every type is allowed, breaks the JSON off.
func spoiled(schema, arguments json.RawMessage) json.RawMessage {
	for _, argument := range jsontext.Fields(arguments) {
		switch declared := jsontext.Plain(jsontext.At(schema, "properties", argument.Name, "type")); declared {
		case "integer", "number", "boolean":
			return jsontext.With(arguments, argument.Name, jsontext.Encode(string(argument.Value)))
		case "string", "array", "object":
			return jsontext.With(arguments, argument.Name, jsontext.Encode(42))
		}
	}
	return jsontext.Encode(strings.TrimSuffix(string(arguments), "}"))
}
