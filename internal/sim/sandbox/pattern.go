package sandbox

import (
	"github.com/dlclark/regexp2/v2"
	"github.com/santhosh-tekuri/jsonschema/v6"
)

// pattern is a regular expression in JavaScript's syntax, which JSON Schema
// prescribes and Go's own package does not cover: lookaheads, for one.
type pattern struct{ *regexp2.Regexp }

func compilePattern(expression string) (jsonschema.Regexp, error) {
	compiled, err := regexp2.Compile(expression, regexp2.ECMAScript|regexp2.Unicode)
	return pattern{compiled}, err
}

func (p pattern) MatchString(text string) bool {
	matched, err := p.Regexp.MatchString(text)
	return err == nil && matched
}
