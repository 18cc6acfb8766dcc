package sandbox_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"roundtrip/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestProblemsNameFieldWantedAndGot(t *testing.T) {
	t.Parallel()
	sandbox := testkit.Sandbox(t)
	field := func(schema string) string { return `{"properties":{"x":` + schema + `}}` }
	const draft7 = `{"$schema":"http://json-schema.org/draft-07/schema#",`
	for _, test := range []struct{ schema, arguments, want string }{
		{field(`{"type":"integer"}`), `{"x":42.0}`, ``},
		{field(`{"type":"integer"}`), `{"x":"42"}`, `x: wanted an integer, got the string "42"`},
		{field(`{"type":["string","null"]}`), `{"x":[1]}`, `x: wanted null or a string, got the array [1]`},
		{field(`{"enum":["on","off"]}`), `{"x":true}`, `x: wanted one of "on", "off", got true`},
		{
			field(`{"format":"date"}`), `{"x":"next Friday"}`,
			`x: wanted a string in the format date, like 2026-03-14, got the string "next Friday"`,
		},
		{
			field(`{"maximum":9007199254740992}`), `{"x":9007199254740993}`,
			`x: wanted at most 9007199254740992, got the number 9007199254740993`,
		},
		{field(`{"pattern":"^(?!admin)\\w+$"}`), `{"x":"admin"}`, `x: wanted a string that matches ^(?!admin)\w+$, got the string "admin"`},
		{
			field(`{"anyOf":[{"type":"integer"},{"const":"all"}]}`), `{"x":"some"}`,
			`x: wanted an integer, or exactly "all", got the string "some"`,
		},
		{
			field(`{"prefixItems":[{"properties":{"n":{"minimum":0.5}}}]}`), `{"x":[{"n":0}]}`,
			`x.0.n: wanted at least 0.5, got the number 0`,
		},
		{`{"properties":{"x":{"type":"string"}},"required":["x"],"additionalProperties":false}`, `{"y":1}`,
			`x: wanted a string (required), got nothing; y: wanted it left out (the schema has only x), got the number 1`},
		{
			`{"properties":{"x":{"$ref":"#/$defs/p"}},"$defs":{"p":{"properties":{"n":{"type":"number"}},"required":["n"]}}}`,
			`{"x":{}}`, `x.n: wanted a number (required), got nothing`,
		},
		{`{"unevaluatedProperties":false}`, `{"x":1}`, `x: wanted nothing here, got the number 1`},
		{draft7 + `"properties":{"x":{"items":[{"type":"string"}]}}}`, `{"x":[1]}`, `x.0: wanted a string, got the number 1`},
		{draft7 + `"properties":{"x":{"prefixItems":[{"type":"string"}]}}}`, `{"x":[1]}`, ``},
		{draft7 + `"dependencies":{"a":["b"]}}`, `{"a":1}`, `b: wanted a value (required with a), got nothing`},
	} {
		problems, err := sandbox.Validate(t.Context(), test.schema, test.arguments)
		testkit.Must(t, err)
		var got []string
		for _, problem := range problems {
			got = append(got, problem.String())
		}
		if strings.Join(got, "; ") != test.want {
			t.Errorf("%s on %s:\n got %q\nwant %q", test.schema, test.arguments, got, test.want)
		}
	}
}

func TestASchemaCannotReadFiles(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "private.json")
	testkit.Must(t, os.WriteFile(file, []byte(`{"type":"object"}`), 0o600))
	for _, keyword := range []string{"$ref", "$schema"} {
		flaws, err := testkit.Sandbox(t).CheckSchema(t.Context(), fmt.Sprintf(`{%q:"file://%s"}`, keyword, filepath.ToSlash(file)))
		testkit.Must(t, err)
		testkit.Holds(t, fmt.Sprint(flaws), "only references within the schema")
	}
}

func TestAnEndlessCheckFailsTheCall(t *testing.T) {
	t.Parallel()
	problems, err := testkit.Sandbox(t).Validate(t.Context(), `{"properties":{"x":{"pattern":"^(a|a?)+\\1$"}}}`,
		`{"x":"`+strings.Repeat("a", 60)+`!"}`)
	testkit.Must(t, err)
	testkit.Holds(t, fmt.Sprint(problems), "was stopped")
}
