package jsontext_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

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
		" ":                         "empty",
		"{“a”: 1}":                  "curly quotes",
		"{\u00a0}":                  "no-break space",
		"{'a': 1}":                  "single quote",
		"[1,\n]":                    "Line 2 closes a bracket",
		"{seats: 4}":                `Line 1 is not valid JSON: the name seats needs double quotes, as "seats".`,
		`{größe: 4}`:                "the name größe needs",
		`{"a": 1,, "b": 2}`:         "a name in double quotes must come here, and not “,”",
		`{"a" 1}`:                   "a colon (:) must stand",
		`{"a"= 1}`:                  "a colon (:) must stand",
		"{\"a\": 1\n\"b\": 2}":      "Line 2 is not valid JSON: a comma is missing before",
		`{"a": 1; "b": 2}`:          "a comma is missing before “;”",
		`[1 2]`:                     "a comma is missing before “2”",
		`{"a": "say "hi""}`:         "a quote inside a text",
		`{"a": True}`:               "write true in small letters",
		`{"a": None}`:               "write null instead of None",
		`{"a": silent}`:             `the text silent needs double quotes, as "silent"`,
		`{"a": terrace}`:            "the text terrace needs",
		`{"a": tru }`:               "the text tru needs",
		`{"a": 090}`:                "090 is not a number",
		`{"a": 90min}`:              "90min is not a number",
		`{"a": .5}`:                 ".5 is not a number",
		`{"a": }`:                   "a value is missing before “}”",
		`{"a": [1}`:                 "this } does not match",
		`{"a": 1`:                   "A { is never closed",
		`{"a": ["}", 1`:             "A [ is never closed",
		`{"a": "b\"}`:               `A " is never closed`,
		"{\"a\": \"b\n}":            "runs over the end of its line",
		`{"a": "C:\dir"}`:           "backslash",
		`{"a": 1} // one`:           "no comments",
		`{"a": 1}}`:                 "already ended",
		`"a": 1`:                    "must stand between { and }",
		`seats: 4`:                  "starts with the bare word seats",
		`book({"a": 1})`:            "starts with the bare word book",
		`tru`:                       "middle of a value",
		strings.Repeat("[", 10_001): "nested too deeply",
	} {
		if value, problem := jsontext.Typed(typed); value != nil || !strings.Contains(problem, want) {
			t.Errorf("%q gives %q, want %q", typed, problem, want)
		}
	}
}

func TestNoSlipInJSONIsToldInTheParsersWords(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SampledFrom(
			[]string{"{", "}", "[", "]", `"`, `"a"`, ":", ",", " ", "\n", `\`, "1", "-", ".", "e", "tru", "é", "😀", "\xff"})
		typed := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		value, problem := jsontext.Typed(typed)
		if (value == nil) == (problem == "") || strings.Contains(problem, "invalid character") || !utf8.ValidString(problem) {
			t.Fatalf("%q gives %s and %q", typed, value, problem)
		}
	})
}

func TestFoldKeepsShortPartsOnOneLine(t *testing.T) {
	long := `"` + strings.Repeat("x", 70) + `"`
	if got := jsontext.Fold(json.RawMessage(`{"a":{"b":1},"c":` + long + `}`)); got != "{\n  \"a\": {\"b\": 1},\n  \"c\": "+long+"\n}" {
		t.Error(got)
	}
}
