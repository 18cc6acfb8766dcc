package sandbox

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

// explainer turns the validator's tree of errors into what a model can act on:
// which field, what was wanted, what came.
type explainer struct {
	schema string
	value  any
}

type miss struct {
	path        []string
	wanted, got string
}

func (m miss) problem(whole string) sim.Problem {
	field := cmp.Or(words.Clip(strings.Join(m.path, "."), 200), whole)
	return sim.Problem{Field: field, Wanted: words.Clip(m.wanted, 600), Got: m.got}
}

func (e explainer) misses(err *jsonschema.ValidationError) []miss {
	switch k := err.ErrorKind.(type) {
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		var misses []miss
		for _, cause := range err.Causes {
			misses = append(misses, e.misses(cause)...)
		}
		return misses
	case *kind.Required:
		return e.missing(err, k.Missing, "required")
	case *kind.DependentRequired:
		return e.missing(err, k.Missing, "required with "+k.Prop)
	case *kind.Dependency:
		return e.missing(err, k.Missing, "required with "+k.Prop)
	case *kind.AdditionalProperties:
		return e.unwanted(err, k.Properties)
	case *kind.AnyOf, *kind.OneOf:
		if len(err.Causes) > 0 {
			return []miss{e.at(err.InstanceLocation, e.alternatives(err))}
		}
	}
	return []miss{e.at(err.InstanceLocation, wanted(err.ErrorKind))}
}

func (e explainer) at(path []string, wanted string) miss {
	value := e.value
	for _, key := range path {
		switch parent := value.(type) {
		case map[string]any:
			value = parent[key]
		case []any:
			position, _ := strconv.Atoi(key)
			value = parent[position]
		}
	}
	return miss{path, wanted, describe(value)}
}

func (e explainer) missing(err *jsonschema.ValidationError, names []string, why string) []miss {
	var misses []miss
	for _, name := range names {
		wanted := "a value"
		if typeName := e.schemaAt(err, "properties", name, "type"); strings.HasPrefix(string(typeName), `"`) {
			wanted = withArticle(jsontext.Plain(typeName))
		}
		misses = append(misses, miss{slices.Concat(err.InstanceLocation, []string{name}), wanted + " (" + why + ")", "nothing"})
	}
	return misses
}

func (e explainer) unwanted(err *jsonschema.ValidationError, names []string) []miss {
	var known []string
	for _, field := range jsontext.Fields(e.schemaAt(err, "properties")) {
		known = append(known, field.Name)
	}
	wanted := "it left out"
	if known != nil {
		wanted += " (the schema has only " + words.List(known, "and") + ")"
	}
	var misses []miss
	for _, name := range names {
		misses = append(misses, e.at(slices.Concat(err.InstanceLocation, []string{name}), wanted))
	}
	return misses
}

func (e explainer) alternatives(err *jsonschema.ValidationError) string {
	var options []string
	for _, cause := range err.Causes {
		var needs []string
		for _, miss := range e.misses(cause) {
			if inner := miss.path[min(len(err.InstanceLocation), len(miss.path)):]; len(inner) > 0 {
				miss.wanted = strings.Join(inner, ".") + " as " + miss.wanted
			}
			needs = append(needs, miss.wanted)
		}
		slices.Sort(needs)
		options = append(options, strings.Join(needs, " and "))
	}
	return strings.Join(options, ", or ")
}

// schemaAt reads the schema near the place that an error names.
func (e explainer) schemaAt(err *jsonschema.ValidationError, keys ...string) json.RawMessage {
	_, pointer, _ := strings.Cut(err.SchemaURL, "#")
	path := strings.Split(pointer, "/")[1:]
	for i, key := range path {
		key, _ = url.PathUnescape(key)
		path[i] = strings.NewReplacer("~1", "/", "~0", "~").Replace(key)
	}
	return jsontext.At(json.RawMessage(e.schema), append(path, keys...)...)
}

func wanted(errorKind jsonschema.ErrorKind) string {
	switch k := errorKind.(type) {
	case *kind.Type:
		return words.List(each(k.Want, withArticle), "or")
	case *kind.Enum:
		return "one of " + strings.Join(each(k.Want, literal), ", ")
	case *kind.Const:
		return "exactly " + literal(k.Want)
	case *kind.Format:
		return "a string in the format " + k.Want + formatExample(k.Want)
	case *kind.Pattern:
		return "a string that matches " + k.Want
	case *kind.Minimum:
		return "at least " + number(k.Want)
	case *kind.Maximum:
		return "at most " + number(k.Want)
	case *kind.ExclusiveMinimum:
		return "more than " + number(k.Want)
	case *kind.ExclusiveMaximum:
		return "less than " + number(k.Want)
	case *kind.MultipleOf:
		return "a multiple of " + number(k.Want)
	case *kind.MinLength:
		return "at least " + words.Count(k.Want, "character")
	case *kind.MaxLength:
		return "at most " + words.Count(k.Want, "character")
	case *kind.MinItems:
		return "at least " + words.Count(k.Want, "item")
	case *kind.MaxItems:
		return "at most " + words.Count(k.Want, "item")
	case *kind.MinProperties:
		return "at least " + words.Count(k.Want, "field")
	case *kind.MaxProperties:
		return "at most " + words.Count(k.Want, "field")
	case *kind.UniqueItems:
		return "no item twice"
	case *kind.FalseSchema:
		return "nothing here"
	case *kind.Not:
		return "a value that the schema does not rule out"
	case *kind.OneOf:
		return "a value that fits just one of the alternatives"
	default:
		return "a value that passes this check: " + errorKind.LocalizedString(message.NewPrinter(language.English))
	}
}

func formatExample(format string) string {
	return map[string]string{
		"date": ", like 2026-03-14", "time": ", like 09:30:00Z", "date-time": ", like 2026-03-14T09:30:00Z",
		"duration": ", like PT90M", "email": ", like name@example.org", "uri": ", like https://example.org/page",
	}[format]
}

func describe(value any) string {
	switch value.(type) {
	case string:
		return "the string " + literal(value)
	case json.Number:
		return "the number " + literal(value)
	case []any:
		return "the array " + literal(value)
	case map[string]any:
		return "the object " + literal(value)
	default:
		return literal(value)
	}
}

func literal(value any) string {
	return words.Clip(string(jsontext.Encode(value)), 120)
}

func withArticle(typeName string) string {
	switch typeName {
	case "null":
		return typeName
	case "integer", "object", "array":
		return "an " + typeName
	default:
		return "a " + typeName
	}
}

func number(value *big.Rat) string {
	if value.IsInt() {
		return value.RatString()
	}
	nearest, _ := value.Float64()
	return fmt.Sprint(nearest)
}

func each[T any](items []T, spell func(T) string) []string {
	spelled := make([]string, len(items))
	for i, item := range items {
		spelled[i] = spell(item)
	}
	return spelled
}
