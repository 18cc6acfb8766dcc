package sim

import (
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim/wire"
)

// outdated finds an argument of the script's own that an answer spells out, although a fork has made that call with another.
// Without this, "6 times 7 is {{result}}" would be said of any product.
func (s Script) outdated(answer string, read reading) (value string, found bool) {
	answer = quotation.ReplaceAllString(answer, " ")
	for _, call := range s.calls() {
		for _, field := range literalFields(call) {
			if value = jsontext.Plain(field.Value); names(answer, value) && !read.shows(value) && s.changedIn(read, call.Name) {
				return value, true
			}
		}
	}
	return "", false
}

func (s Script) calls() (all []ScriptedCall) {
	for _, entry := range s {
		all = append(all, entry.Call...)
	}
	return all
}

// changedIn reports whether a request holds a call of a tool that no entry could have written.
func (s Script) changedIn(read reading, tool string) bool {
	written := slices.DeleteFunc(s.calls(), func(call ScriptedCall) bool { return call.Name != tool })
	return slices.ContainsFunc(read.calls, func(made named) bool {
		return wire.LegalName(made.tool) == wire.LegalName(tool) && !slices.ContainsFunc(written, made.couldBe)
	})
}

func (made named) couldBe(call ScriptedCall) bool {
	return jsontext.IsObject(call.Arguments) && !slices.ContainsFunc(literalFields(call), func(field jsontext.Field) bool {
		return jsontext.Plain(jsontext.At([]byte(made.text), field.Name)) != jsontext.Plain(field.Value)
	})
}

func literalFields(call ScriptedCall) []jsontext.Field {
	return slices.DeleteFunc(jsontext.Fields(call.Arguments), func(field jsontext.Field) bool { return quotation.Match(field.Value) })
}

// shows reports whether a value is in some call or result.
func (r reading) shows(value string) bool {
	holds := func(one named) bool { return names(one.text, value) }
	return slices.ContainsFunc(r.calls, holds) || slices.ContainsFunc(r.results, holds)
}

// names finds a value as a whole word or number.
func names(text, value string) bool {
	if value == "" || !strings.Contains(text, value) {
		return false
	}
	found, _ := regexp.MatchString(`(^|[^\pL\pN])`+regexp.QuoteMeta(value)+`($|[^\pL\pN])`, text)
	return found
}
