package jsontext_test

import (
	"encoding/json"
	"strings"
	"testing"

	"roundtrip/internal/platform/jsontext"
)

func TestOrderAndSpellingSurvive(t *testing.T) {
	object := json.RawMessage(`{"z":34.50,"a":[1e3,"<b>"]}`)
	for _, test := range []struct{ got, want string }{
		{string(jsontext.Object(jsontext.Fields(object))), string(object)},
		{string(jsontext.With(object, "z", jsontext.Encode("<"))), `{"z":"<","a":[1e3,"<b>"]}`},
		{string(jsontext.With(object, "m", jsontext.Encode(1))), `{"z":34.50,"a":[1e3,"<b>"],"m":1}`},
		{jsontext.Spaced(string(object)), `{"z": 34.50, "a": [1e3, "<b>"]}`},
		{strings.Join(jsontext.Strings(jsontext.At(object, "a")), " "), "1e3 <b>"},
		{jsontext.Plain(jsontext.At(object, "a", "1")), "<b>"},
		{jsontext.Indent(`{"cut`), `{"cut`},
	} {
		if test.got != test.want {
			t.Errorf("got %s, want %s", test.got, test.want)
		}
	}
}

func TestAPathThatLeadsNowhereGivesNil(t *testing.T) {
	for _, path := range [][]string{{"b"}, {"a", "1"}, {"a", "-1"}, {"a", "x"}, {"a", "0", "deeper"}} {
		if got := jsontext.At(json.RawMessage(`{"a":[7]}`), path...); got != nil {
			t.Errorf("%v gives %s", path, got)
		}
	}
}

func TestOnlyBracketsOutsideStringsCountAsDepth(t *testing.T) {
	deepest := strings.Repeat("[", jsontext.MaxDepth)
	for text, want := range map[string]bool{
		deepest:                   false,
		deepest + "{":             true,
		deepest + "][":            false,
		deepest + `"\"["`:         false,
		"\"unclosed\n[" + deepest: true,
	} {
		if jsontext.TooDeep(text) != want {
			t.Errorf("%q: want %v", strings.Replace(text, deepest, "…", 1), want)
		}
	}
}

func TestTypedJSONIsReadOrItsSlipIsNamed(t *testing.T) {
	if value, problem := jsontext.Typed("```json\n{\"a\": 1.0}\n```"); string(value) != `{"a":1.0}` {
		t.Errorf("a fenced paste gives %s %s", value, problem)
	}
	for typed, want := range map[string]string{
		" ":        "empty",
		"{“a”: 1}": "curly quotes",
		"{\u00a0}": "no-break space",
		"{'a': 1}": "single quote",
		"[1,\n]":   "Line 2 closes a bracket",
		"{a}":      "Line 1 is not valid JSON",
	} {
		if value, problem := jsontext.Typed(typed); value != nil || !strings.Contains(problem, want) {
			t.Errorf("%q gives %q, want %q", typed, problem, want)
		}
	}
}

func TestFoldKeepsShortPartsOnOneLine(t *testing.T) {
	long := `"` + strings.Repeat("x", 70) + `"`
	if got := jsontext.Fold(json.RawMessage(`{"a":{"b":1},"c":` + long + `}`)); got != "{\n  \"a\": {\"b\": 1},\n  \"c\": "+long+"\n}" {
		t.Error(got)
	}
}
