// Package transcript reads other programs' loops into steps: live, one exchange at a time, or from a file.
// It records only what the bytes show, so it never makes a validation, a decision or an execution.
package transcript

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Begin makes a run, as yet without steps, for the program that sent a first request.
// If the request cannot be read, the run beside the error can still record its refusal.
func Begin(setup sim.Setup, body string) (*sim.Run, error) {
	setup.Outside = true
	run := &sim.Run{Setup: setup}
	request, err := decodeRequest(run, body)
	run.Scenario = scenarioOf(request)
	return run, err
}

// Request gives the steps that a request shows: results for the open calls, the user's new words, and the request itself.
func Request(run *sim.Run, body string) ([]sim.Step, error) {
	request, err := decodeRequest(run, body)
	if err != nil {
		return nil, err
	}
	sent := run.RequestStep(body)
	sent.Chained = chained(body)
	if run.Turns() == 0 {
		return append(opening(run, request), sent), nil
	}
	before, _ := decodeRequest(run, run.RequestAt(len(run.Steps))) // it was read when it came
	sent.Rewritten = !sent.Chained && (chained(run.RequestAt(len(run.Steps))) || !continues(before, request))
	news := sinceLastReply(request)
	if earlier := sinceLastReply(before); !replied(run) && hasPrefix(news, earlier) { // a second try at the same request
		news = news[len(earlier):]
	}
	return append(userSteps(run, news), sent), nil
}

// Reply gives the steps of the response to the latest request, or the stop that a failure amounts to.
func Reply(run *sim.Run, response wire.Response, failure error) []sim.Step {
	var reply wire.Reply
	dialect, err := wire.DialectNamed(run.Setup.Dialect)
	if jsontext.TooDeep(response.Body) {
		err = fmt.Errorf("the reply is %w", jsontext.ErrTooDeep)
	}
	if err == nil {
		reply, err = wire.DecodeResponse(dialect, response)
	}
	var steps []sim.Step
	if err = cmp.Or(failure, err); err == nil {
		steps = run.OutsideReply(reply)
	} else {
		steps = []sim.Step{failed(err, reply)}
	}
	steps[0].Response = response.Kept()
	return steps
}

// Reject records a request that never reached the model. Open calls stay open, so a corrected request can follow.
func Reject(run *sim.Run, body, errorBody, explanation string) []sim.Step {
	request, _ := decodeRequest(run, body) // being unreadable may be why it was refused
	return append(opening(run, request), sim.Step{
		Kind: sim.Stop, Reason: sim.Rejected, Request: body, Response: errorBody, Text: explanation,
	})
}

func failed(err error, sofar wire.Reply) sim.Step {
	step := sim.Step{Kind: sim.Stop, Reason: sim.ProviderError, Text: words.Sentence(err.Error()), Unfinished: sofar.Portable().Parts}
	if stop, ok := errors.AsType[sim.StopError](err); ok {
		step.Reason = stop.Reason
	} else if errors.Is(err, wire.ErrCut) {
		step.Text = "The stream ended before the reply was complete."
	}
	return step
}

func decodeRequest(run *sim.Run, body string) (wire.Request, error) {
	dialect, err := wire.DialectNamed(run.Setup.Dialect)
	if err != nil {
		return wire.Request{}, err
	}
	if jsontext.TooDeep(body) {
		// which a gateway passes on
		return wire.Request{}, &wire.Rejection{Message: "The request is " + jsontext.ErrTooDeep.Error() + "; flatten it"}
	}
	request, err := dialect.DecodeRequest(wire.DescribeMedia(body))
	if err != nil {
		return wire.Request{}, fmt.Errorf("it is not a request in the %s format: %w", dialect.Title(), err)
	}
	return request, nil
}

// scenarioOf keeps the half of each tool that crossed the line. The other half stayed in the program.
func scenarioOf(request wire.Request) sim.Scenario {
	scenario := sim.Scenario{System: request.System}
	for _, message := range request.Messages {
		if message.Role != wire.Assistant {
			scenario.Task = cmp.Or(wordsIn(message.Parts), scenario.Task)
		}
	}
	for _, tool := range request.Tools {
		if tool.ProviderRuns() {
			scenario.ProviderTools = append(scenario.ProviderTools, tool.Name)
		} else {
			scenario.Tools = append(scenario.Tools, sim.Tool{Name: tool.Name, Description: tool.Description, InputSchema: tool.Schema})
		}
	}
	return scenario
}

// opening is the task step, which every run begins with.
func opening(run *sim.Run, request wire.Request) []sim.Step {
	if len(run.Steps) > 0 {
		return nil
	}
	return []sim.Step{{Kind: sim.Task, Text: scenarioOf(request).Task}}
}

// userSteps makes steps of what the program added after a reply. A result that answers no open call gets none.
func userSteps(run *sim.Run, parts []wire.Part) []sim.Step {
	var steps []sim.Step
	open := slices.DeleteFunc(run.Calls(), func(call *sim.Call) bool { return call.Result != nil })
	for _, part := range parts {
		if i := slices.IndexFunc(open, func(call *sim.Call) bool { return answers(part, call) }); i >= 0 {
			steps = append(steps, open[i].Reported(part.Text, part.IsError))
			open = slices.Delete(open, i, i+1)
		}
	}
	if text := wordsIn(parts); text != "" {
		steps = append(steps, sim.Step{Kind: sim.Task, Text: text})
	}
	return steps
}

// answers pairs by id or, where the model gave none, by name and order.
func answers(part wire.Part, call *sim.Call) bool {
	idless := part.CallID == "" || strings.HasPrefix(call.ID, "added_")
	return part.Kind == wire.ResultPart && (part.CallID == call.ID || (idless && (part.Tool == "" || part.Tool == call.Name)))
}

func wordsIn(parts []wire.Part) string {
	var texts []string
	for _, part := range parts {
		if part.Kind == wire.TextPart && strings.TrimSpace(part.Text) != "" {
			texts = append(texts, part.Text)
		}
	}
	return strings.Join(texts, "\n\n")
}

func chained(body string) bool {
	return wire.PreviousID(body) != ""
}

// replied reports whether the model has answered the latest request.
func replied(run *sim.Run) bool {
	for _, step := range slices.Backward(run.Steps) {
		if step.Reply != nil || step.Kind == sim.SchemaSent {
			return step.Reply != nil
		}
	}
	return false
}
