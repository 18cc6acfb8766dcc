package stage

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

// CallForm is a tool's schema as a form, for someone in the model's seat.
type CallForm struct {
	Tool   string
	Schema string
	Inputs []Input
}

// Input is one argument.
type Input struct {
	Name     string // in the form
	Argument string
	Type     string
	Required bool
	Choices  []string // as JSON
}

// CallForms comes from the latest request's bytes, like all else that the model has.
func CallForms(run *sim.Run) []CallForm {
	request, _ := decode(run.Setup, run.RequestAt(len(run.Steps))) // before the first request there are no tools
	var forms []CallForm
	for _, tool := range request.Tools {
		if tool.ProviderRuns() {
			continue
		}

		form, required := CallForm{Tool: tool.Name, Schema: jsontext.Fold(tool.Schema)}, jsontext.Strings(jsontext.At(tool.Schema, "required"))

		for i, property := range jsontext.Fields(jsontext.At(tool.Schema, "properties")) {
			input := Input{
				Name: fmt.Sprintf("argument-%d-%d", len(forms), i), Argument: property.Name,
				Type: jsontext.Plain(jsontext.At(property.Value, "type")), Required: slices.Contains(required, property.Name),
			}
			for _, choice := range jsontext.Items(jsontext.At(property.Value, "enum")) {
				input.Choices = append(input.Choices, string(choice))
			}
			if input.Type == "boolean" {
				input.Choices = []string{"true", "false"}
			}
			form.Inputs = append(form.Inputs, input)
		}
		forms = append(forms, form)
	}
	return forms
}

// Arguments corrects nothing: an empty input is left out, and what does not parse goes as a string, for the harness to judge.
func (f CallForm) Arguments(typed func(name string) string) json.RawMessage {
	var fields []jsontext.Field
	for _, input := range f.Inputs {
		text := strings.TrimSpace(typed(input.Name))
		value, problem := jsontext.Typed(text)
		if problem != "" || (input.Type == "string" && input.Choices == nil) {
			value = jsontext.Encode(text)
		}
		if text != "" {
			fields = append(fields, jsontext.Field{Name: input.Argument, Value: value})
		}
	}
	return jsontext.Object(fields)
}
