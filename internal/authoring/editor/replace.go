package editor

import (
	"encoding/json"
	"fmt"
	"regexp"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Replacement is text to take out of a run, and what to put in its place.
type Replacement struct{ Find, With string }

var (
	jsonString = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)
	opensJSON  = regexp.MustCompile(`^\s*[{[]`)
	digits     = regexp.MustCompile(`^[1-9]\d*$`)
)

// in also reaches text that is JSON within JSON, however often that has escaped it.
func (r Replacement) in(text string) string {
	if !opensJSON.MatchString(text) || !json.Valid([]byte(text)) {
		return strings.ReplaceAll(text, r.Find, r.With)
	}
	if digits.MatchString(r.Find) && digits.MatchString(r.With) { // a number stands outside any string
		return strings.ReplaceAll(text, r.Find, r.With)
	}
	return jsonString.ReplaceAllStringFunc(text, func(literal string) string {
		if plain := jsontext.Plain([]byte(literal)); r.in(plain) != plain {
			return string(jsontext.Encode(r.in(plain)))
		}
		return literal
	})
}

// Replace gives a copy of a run in which a text occurs nowhere: in no step, request, response or part of its scenario.
func (r Replacement) Replace(run *sim.Run) (*sim.Run, error) {
	var before, after strings.Builder
	if err := run.WriteJSON(&before, ""); err != nil {
		return nil, err
	}
	if !sim.Contains(before.String(), r.Find) {
		return nil, refuse.Invalidf("“%s” occurs nowhere in the run; capitals count", words.Clip(r.Find, 80))
	}
	replaced, err := sim.ReadUnfinishedJSON(r.in(before.String()))
	if err != nil || shapeOf(replaced) != shapeOf(run) {
		return nil, refuse.Invalidf("“%s” is also part of how a run is written down; replace a longer text", words.Clip(r.Find, 80))
	}
	replaced.Setup.Redacted = !IsScripted(run)
	unsplit(replaced.Setup, replaced.Steps)
	if err := replaced.WriteJSON(&after, ""); err != nil {
		return nil, err
	}
	if sim.Contains(after.String(), r.Find) && !strings.Contains(r.With, r.Find) {
		return nil, refuse.Invalidf("“%s” also stands where that cannot take its place; if it is a number, replace it with another", words.Clip(r.Find, 80))
	}
	return replaced, nil
}

// unsplit rebuilds what holds text in pieces, where no search would find it: a streamed response, and a prompt's tokens.
func unsplit(setup sim.Setup, steps []sim.Step) {
	dialect, _ := wire.DialectNamed(setup.Dialect) // reading the run has checked it
	for i := range steps {
		step := &steps[i]
		if step.Prompt = nil; step.Response != "" && !json.Valid([]byte(step.Response)) {
			if step.Response = ""; step.Reply != nil {
				step.Response = wire.EncodeResponse(dialect, wire.Request{Model: setup.Model}, *step.Reply).Body
			}
		}
		unsplit(setup, step.Nested)
	}
}

// shapeOf is all of a run but its words.
func shapeOf(run *sim.Run) string {
	var shape strings.Builder
	var outline func(value json.RawMessage)
	outline = func(value json.RawMessage) {
		for _, field := range jsontext.Fields(value) {
			fmt.Fprint(&shape, "{")
			outline(field.Value)
		}
		for _, item := range jsontext.Items(value) {
			fmt.Fprint(&shape, "[")
			outline(item)
		}
	}
	outline(jsontext.Encode([]any{run.Scenario, run.Setup.Dialect}))
	dialect, _ := wire.DialectNamed(run.Setup.Dialect)
	for _, step := range run.Steps {
		if step.Diff != nil {
			request, err := dialect.DecodeRequest(run.RequestAt(step.Seq))
			fmt.Fprint(&shape, err == nil, len(request.Tools))
			outline(jsontext.Encode(request.Messages))
		}
		step.Diff, step.Nested = nil, nil
		fmt.Fprint(&shape, step.Seq, step.Failed())
		outline(jsontext.Encode(step))
	}
	return shape.String()
}
