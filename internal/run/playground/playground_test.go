package playground_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"roundtrip/internal/run/playground"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestEveryPresetRunsWithTheWholeShelfTicked(t *testing.T) {
	answers := map[string]string{
		"calculator": "541171",
		"files":      "renew the domain",
		"mail":       "kim@example.org",
		"memory":     "Lisbon. Takes coffee black.",
		"payments":   "now 1070 euros",
		"search":     "up to 5",
		"shop":       "Thursday",
		"sql":        "Harbour Cafe, with 380",
		"tracker":    "now closed",
		"weather":    "21 °C (clear), and Oslo 4",
	}
	sandbox := testkit.Sandbox(t)
	for slug, want := range answers {
		form := playground.Read(nil)
		form.TakePreset(slug)
		for _, entry := range playground.Shelf() {
			form.Add("shelf", entry.Slug)
			for _, tool := range entry.Tools {
				form.Set("policy-"+tool.Name, "allow")
			}
		}
		scenario, err := form.Build(t.Context(), sandbox, true)
		if scenario == nil {
			t.Fatalf("%s: %v, %v", slug, err, form.Problems)
		}
		for _, dialect := range wire.Dialects() {
			run, err := scenario.Play(t.Context(), sandbox, dialect)
			if err != nil || run.Status() != sim.Done || !strings.Contains(run.Last().Text, want) {
				t.Errorf("%s in %s: %v, %s", slug, dialect.Name(), err, run.Last().Text)
			}
		}
	}
	if len(answers) != len(playground.Shelf()) {
		t.Errorf("the shelf has %d entries", len(playground.Shelf()))
	}
}

func TestEachMistakeStandsBesideItsField(t *testing.T) {
	sandbox := testkit.Sandbox(t)
	for _, test := range []struct{ field, typed, says string }{
		{"task", " ", "Write what you want"},
		{"turns", "0", "from 1 to 1000"},
		{"tool-0-name", "my tool", "cannot be named"},
		{"tool-0-name", "calculate", "has this name already"},
		{"tool-0-schema", "{“type”: “object”}", "curly quotes"},
		{"tool-0-schema", "{\"type\": \"object”}", "curly quotes"},
		{"tool-0-schema", "{\r\n\"type\": \"object\",\r\n}", "Line 3 closes a bracket straight after a comma"},
		{"tool-0-schema", "{'type': 'object'}", "single quote"},
		{"tool-0-schema", "[]", "starts with {"},
		{"tool-0-schema", `{"properties": {"n": {"type": "int"}}}`, "properties.n.type"},
		{"tool-0-schema", `{"requierd": []}`, `did you mean "required"`},
		{"tool-0-returns", `{"free": tru}`, "not valid JSON"},
		{"tool-0-code", "def run(args):\n  return nope", "Line 2: In the code, undefined: nope"},
		{"tool-0-schema", `{"description": "“curly” inside is fine"}`, ""},
	} {
		values := url.Values{
			"task":        {"Go"},
			"shelf":       {"calculator"},
			"tool-0-name": {"mine"},
			"tool-0-kind": {strings.TrimPrefix(test.field, "tool-0-")},
		}
		values.Set(test.field, test.typed)
		form := playground.Read(values)
		scenario, err := form.Build(t.Context(), sandbox, false)
		testkit.Must(t, err)
		if (scenario != nil) != (test.says == "") || len(form.Problems) > 1 || !strings.Contains(form.Problems[test.field], test.says) {
			t.Errorf("%s = %q: %v", test.field, test.typed, form.Problems)
		}
	}
}

func TestWeakContractsAreFlaggedAndSoundOnesAreNot(t *testing.T) {
	const described = "Switch the light in one room."
	for schema, want := range map[string]string{
		`{"on": {"type": "boolean"}, "off": {"type": "boolean"}}`:                                    "on and off can both be true",
		`{"on": {"enum": [1]}, "disableLog": {"type": "boolean"}, "enableLog": {"type": "boolean"}}`: "disableLog and enableLog",
		`{"on": {"type": "boolean"}, "no_on": {"type": "boolean"}}`:                                  "on and no_on",
		`{"on": {}}`:                 "has no type",
		`{"on": {"type": "object"}}`: "no properties",
		`{"on": {"type": "array"}}`:  "does not say what it holds",
		`{"on": {"type": "string", "description": "one of up, down"}}`: "An enum would",
		`{}`: "required but not among",
		`{"on": {"type": "boolean"}, "loud": {"type": "boolean"}, "date": {"type": "string", "format": "date"}}`: "[]",
	} {
		testkit.Holds(t,
			fmt.Sprint(playground.OwnTool{Description: described, Schema: `{"required": ["on"], "properties": ` + schema + `}`}.Weaknesses()),
			want)
	}
	testkit.Holds(t, fmt.Sprint(playground.OwnTool{}.Weaknesses()), "no description")
	for _, entry := range playground.Shelf() {
		for _, tool := range entry.Tools {
			if found := (playground.OwnTool{Description: tool.Description, Schema: string(tool.InputSchema)}).Weaknesses(); found != nil {
				t.Errorf("our own %s: %v", tool.Name, found)
			}
		}
	}
}

func TestPastingSaysWhatItLeftOut(t *testing.T) {
	form := playground.Read(
		url.Values{
			"paste": {"```json\n" + `{"name": "f", "strict": true, "annotations": {"readOnlyHint": true, "destructiveHint": true}}` + "\n```"},
		},
	)
	if _, run := form.Press("paste"); run || len(form.Own) != 1 {
		t.Fatalf("%+v", form)
	}
	testkit.Holds(t, form.Remark, "Left out: annotations and strict", "contradict")
}
