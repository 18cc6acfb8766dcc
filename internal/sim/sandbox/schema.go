package sandbox

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

const (
	schemaURL   = "roundtrip:///schema"
	maxProblems = 20
)

func compileSchema(text string) (*jsonschema.Schema, []Flaw) {
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	if err != nil {
		return nil, []Flaw{{Message: err.Error()}}
	}
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	compiler.AssertFormat()
	compiler.UseRegexpEngine(compilePattern)
	// Without this, $ref and $schema would read files of this machine.
	compiler.UseLoader(jsonschema.SchemeURLLoader{})
	if err := compiler.AddResource(schemaURL, document); err != nil {
		return nil, []Flaw{{Message: err.Error()}}
	}
	schema, err := compiler.Compile(schemaURL)
	if err != nil {
		return nil, schemaFlaws(err, document)
	}
	return schema, nil
}

func schemaFlaws(err error, document any) []Flaw {
	if load, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return []Flaw{{
			Message: "the schema refers to " + strings.TrimPrefix(load.URL, "roundtrip:///") +
				", and only references within the schema are followed; put that part under $defs",
		}}
	}
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		if cause, ok := errors.AsType[*jsonschema.ValidationError](invalid.Err); ok {
			var flaws []Flaw
			for _, miss := range (explainer{value: document}).misses(cause) {
				flaws = append(flaws, Flaw{Path: miss.path, Message: "in the schema, " + miss.problem("its top").String()})
			}
			return flaws
		}
	}
	return []Flaw{{Message: strings.ReplaceAll(err.Error(), schemaURL, "")}}
}

func validate(schema *jsonschema.Schema, schemaText, arguments string) []sim.Problem {
	value, err := jsonschema.UnmarshalJSON(strings.NewReader(arguments))
	if err == nil {
		err = schema.Validate(value)
	}
	if err == nil {
		return nil
	}
	invalid, ok := errors.AsType[*jsonschema.ValidationError](err)
	if !ok {
		return []sim.Problem{{Field: sim.ArgumentsField, Wanted: "a JSON object", Got: err.Error()}}
	}
	var problems []sim.Problem
	for _, miss := range (explainer{schemaText, value}).misses(invalid) {
		problems = append(problems, miss.problem(sim.ArgumentsField))
	}
	// The validator walks maps, so its order changes from run to run.
	slices.SortFunc(problems, func(a, b sim.Problem) int { return cmp.Compare(a.String(), b.String()) })
	problems = slices.Compact(problems)
	if more := len(problems) - maxProblems; more > 0 {
		problems = append(problems[:maxProblems], sim.Problem{
			Field: sim.ArgumentsField, Wanted: "no other mistakes", Got: words.Count(more, "more mistake"),
		})
	}
	return problems
}
