package lesson

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

// Field is one part of a scenario that a fork or a lab can change, as text.
type Field struct {
	Name  string // such as system, or tools.get_issue.code
	Part  string // the last word of the name, which says how it is read
	Owner string // the tool or the key that it belongs to
	Label string
	Value string
}

// NewTool stands where a tool's name would, in the fields of one to add.
const NewTool = "+"

// Fields lists all that can be changed.
func Fields(s sim.Scenario) []Field {
	own := func(part, label, value string) Field {
		return Field{part, part, "", label, strings.TrimRight(value, "\n")}
	}
	fields := []Field{own("task", "Task", s.Task), own("system", "System prompt", s.System)}
	for _, tool := range s.Defined() {
		fields = append(fields, toolFields(*tool)...)
	}
	fields = append(fields, own("hooks", "Hooks", s.Hooks))
	for _, name := range slices.Sorted(maps.Keys(s.World.Services)) {
		keys := s.World.Services[name].Keys
		for _, key := range slices.Sorted(maps.Keys(keys)) {
			fields = append(fields, Field{
				"keys." + name + "." + key + ".scopes", "scopes", key,
				"What " + key + " may do at " + cmp.Or(s.World.Services[name].Title, name), strings.Join(keys[key], "\n"),
			})
		}
	}
	fields = append(fields, own("turns", "Turn limit", strconv.Itoa(s.TurnLimit())))
	for _, part := range [][2]string{{"name", "Name"}, {"description", "Description"}, {"input_schema", "Input schema"}, {"code", "Code"}} {
		fields = append(fields, Field{"tools." + NewTool + "." + part[0], part[0], NewTool, part[1], ""})
	}
	return fields
}

func toolFields(tool sim.Tool) []Field {
	var fields []Field
	add := func(part, label, value string) {
		fields = append(fields, Field{"tools." + tool.Name + "." + part, part, tool.Name, label, strings.TrimRight(value, "\n")})
	}
	add("offered", "On the tool list", "true")
	add("description", "Description", tool.Description)
	add("input_schema", "Input schema", jsontext.Fold(tool.Contract().Schema))
	switch {
	case tool.Code != "":
		add("code", "Code", tool.Code)
		add("retries", "Retries after a timeout or a 503", strconv.Itoa(tool.Retries))
	case tool.Returns != nil:
		add("returns", "Returns", jsontext.Plain(jsontext.Encode(tool.Returns)))
	}
	add("policy", "Policy", string(tool.Rule()))
	return fields
}

// Phrase names the field within a sentence.
func (f Field) Phrase() string {
	switch {
	case f.Owner == NewTool:
		return "a new tool"
	case f.Part == "offered":
		return f.Owner + " removed"
	case f.Owner == "":
		return "the " + strings.ToLower(f.Label)
	default:
		return "the " + cmp.Or(map[string]string{"input_schema": "schema", "returns": "value"}[f.Part], f.Part) + " of " + f.Owner
	}
}
