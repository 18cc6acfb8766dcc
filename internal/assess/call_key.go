package assess

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
)

// callKey tells gradeCall in static/question/typed.js, which has no validator, what the validator would say of arguments that
// are close to the expected ones. Where that is not certain, the outcome is needsValidator.
type callKey struct {
	Expected []argument `json:"expected"`
	Optional []string   `json:"optional"` // the schema's other fields, whose values only the validator can judge
	Extra    string     `json:"extra"`    // the outcome of a field that the schema does not name
	Respelt  string     `json:"respelt"`  // the outcome of a value in another case or order
}

type argument struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
	Fixed []string        `json:"fixed"` // in lower case, the texts whose case an enum or a const fixes
}

const needsValidator = "needs-validator"

// intricate finds the keywords whose effect on a respelt value or an extra field the key cannot foresee.
var intricate = regexp.MustCompile(`"(pattern\w*|\$\w*[rR]ef|allOf|anyOf|oneOf|not|if|prefixItems|contains|uniqueItems|propertyNames|` +
	`maxProperties|depend\w+|unevaluated\w+)"\s*:|"(enum"\s*:\s*\[|const"\s*:)\s*[\[{]`)

// key words its feedback as a comparison, since none of it may sound like the validator's.
func (call) key(q lesson.Question) Key {
	key := Key{Right: rightText(q, jsontext.Fold(q.Answer)), Call: callKeyOf(q), AskAgain: map[string]string{
		"not-json":     "This is not valid JSON. Check that names and texts have double quotes, and check the commas and brackets.",
		"curly-quotes": `This has curly quotes (“ ”), which phones and word processors put in by themselves. JSON needs straight ones (").`,
		needsValidator: "Only the server's validator can judge this. Give only the fields that the task needs, spelt as in the question.",
	}}
	add := func(name, why string) { key.Others = append(key.Others, Outcome{name, wrongText(q, unseenText, why)}) }
	add("not-object", "Arguments are an object, so they start with {.")
	add("extra-field", "It has a field that the schema does not allow.")
	for i, field := range key.Call.Expected {
		add(fmt.Sprint("differs-", i),
			"The field "+words.Clip(field.Name, 60)+" is missing, or is not what was expected. Check its type as well as its value.")
	}
	return key
}

func callKeyOf(q lesson.Question) *callKey {
	key := &callKey{Expected: []argument{}, Optional: []string{}, Extra: needsValidator, Respelt: needsValidator}
	for _, field := range jsontext.Fields(q.Answer) {
		fixed := fixedTexts(decoded(jsontext.At(q.Schema, "properties", field.Name)), false)
		key.Expected = append(key.Expected, argument{field.Name, field.Value, append([]string{}, fixed...)})
	}
	for _, property := range jsontext.Fields(jsontext.At(q.Schema, "properties")) {
		if jsontext.At(q.Answer, property.Name) == nil {
			key.Optional = append(key.Optional, property.Name)
		}
	}
	if intricate.Match(q.Schema) {
		return key
	}
	key.Respelt = isRight
	switch string(jsontext.At(q.Schema, "additionalProperties")) {
	case "", "true":
		key.Extra = isRight
	case "false":
		key.Extra = "extra-field"
	}
	return key
}

func fixedTexts(schema any, fixing bool) (texts []string) {
	switch schema := schema.(type) {
	case string:
		if fixing {
			return []string{lowerCase(schema)}
		}
	case []any:
		for _, item := range schema {
			texts = append(texts, fixedTexts(item, fixing)...)
		}
	case map[string]any:
		for _, keyword := range slices.Sorted(maps.Keys(schema)) {
			texts = append(texts, fixedTexts(schema[keyword], keyword == "enum" || keyword == "const")...)
		}
	}
	return texts
}
