package lesson

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/sandbox"
)

// Reader reads the parts of a tool as people type them into forms. Each method
// gives a sentence for beside the field, or "". Err is the sandbox's own failure.
type Reader struct {
	Sandbox *sandbox.Pool
	Err     error
}

// Name holds a tool's name to the same rules as one in a file.
func (*Reader) Name(name string) (problem string) {
	return mistakesOf(sim.Tool{Name: name, EndsRun: true})
}

// Schema takes an empty field for a tool without arguments.
func (r *Reader) Schema(ctx context.Context, typed string) (schema json.RawMessage, problem string) {
	if schema, problem = ReadSchema(typed); problem != "" {
		return nil, problem
	}
	return schema, cmp.Or(mistakesOf(sim.Tool{Name: "tool", EndsRun: true, InputSchema: schema}),
		r.flaw(r.Sandbox.CheckSchema(ctx, string(schema))))
}

// ReadSchema only reads the JSON.
func ReadSchema(typed string) (schema json.RawMessage, problem string) {
	schema, problem = jsontext.Typed(cmp.Or(strings.TrimSpace(typed), `{"type":"object","properties":{}}`))
	if problem == "" && !jsontext.IsObject(schema) {
		problem = "A schema is an object, so it starts with {."
	}
	return schema, problem
}

// Code reads a tool's code.
func (r *Reader) Code(ctx context.Context, typed string) (code, problem string) {
	return typed + "\n", r.flaw(r.Sandbox.CheckCode(ctx, typed+"\n"))
}

// Hooks may be left empty.
func (r *Reader) Hooks(ctx context.Context, typed string) (code, problem string) {
	if strings.TrimSpace(typed) == "" {
		return "", ""
	}
	return typed + "\n", r.flaw(r.Sandbox.CheckHooks(ctx, typed+"\n"))
}

// Returns takes a list or an object as JSON, and all else as text.
func (*Reader) Returns(typed string) (value json.RawMessage, problem string) {
	if typed = strings.TrimSpace(typed); strings.HasPrefix(typed, "{") || strings.HasPrefix(typed, "[") {
		return jsontext.Typed(typed)
	}
	return jsontext.Encode(typed), ""
}

func (r *Reader) flaw(flaws []sandbox.Flaw, err error) string {
	switch r.Err = cmp.Or(r.Err, err); {
	case flaws == nil:
		return ""
	case flaws[0].Line > 0:
		return fmt.Sprintf("Line %d: %s", flaws[0].Line, words.Sentence(flaws[0].Message))
	default:
		return words.Sentence(flaws[0].Message)
	}
}

func mistakesOf(tool sim.Tool) string {
	_, err := ParseScenario("", string(jsontext.Encode(sim.Scenario{Task: "any", Tools: []sim.Tool{tool}})))
	return Messages(err)
}

// Messages leaves out file and line, which mean nothing in a form.
func Messages(err error) string {
	mistakes, _ := errors.AsType[yamlfile.Mistakes](err)
	var sentences []string
	for _, mistake := range mistakes {
		sentences = append(sentences, words.Sentence(mistake.Message))
	}
	return strings.Join(sentences, " ")
}

// Arguments reads those of a call, which must fit a schema.
func (r *Reader) Arguments(ctx context.Context, schema json.RawMessage, typed string) (arguments json.RawMessage, problem string) {
	arguments, problem, err := ArgumentsFor(ctx, r.Sandbox, schema, typed)
	r.Err = cmp.Or(r.Err, err)
	return arguments, problem
}

// ArgumentsFor reads typed arguments and validates them against a schema. The problem is a sentence for whoever typed them.
func ArgumentsFor(
	ctx context.Context, sandbox sim.Sandbox, schema json.RawMessage, typed string,
) (arguments json.RawMessage, problem string, _ error) {
	if arguments, problem = jsontext.Typed(typed); problem != "" {
		return nil, problem, nil
	}
	if !jsontext.IsObject(arguments) {
		return nil, "Arguments are an object, so they start with {.", nil
	}
	problems, err := sandbox.Validate(ctx, string(schema), string(arguments))
	if err != nil || problems == nil {
		return arguments, "", err
	}
	told := make([]string, len(problems))
	for i, problem := range problems {
		told[i] = problem.String()
	}
	return nil, "The validator refuses it. " + strings.Join(told, "; ") + ".", nil
}
