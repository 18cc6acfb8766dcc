package sim

import (
	"cmp"
	"context"
	"strings"

	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
)

// Seat is a part that a person plays in place of a program.
type Seat string

// The seats.
const (
	ModelSeat   Seat = "model"
	HarnessSeat Seat = "harness"
)

// Want is what a waiting run needs from a person.
type Want string

// A policy wants an approval, the model's seat a reply, and the harness's seat the other two.
const (
	WantsApproval Want = ""
	WantsReply    Want = "reply"
	WantsRuling   Want = "ruling"
	WantsResult   Want = "result"
)

// The rulings of the harness's seat.
const (
	RuleInvalid = "invalid"
	RuleRefuse  = "refuse"
	RuleAllow   = "allow"
)

// Input is a person's answer to a run's question. Which fields count depends on what it wants.
type Input struct {
	Say  string         `json:"say,omitempty"`
	Call []ScriptedCall `json:"call,omitempty"`

	Ruling string `json:"ruling,omitempty"` // an approval takes allow or refuse too

	Content *string `json:"content,omitempty"` // the call's own outcome unless set
	IsError *bool   `json:"is_error,omitempty"`
}

// Strict is how the harness itself would have made a step that a person made.
type Strict struct {
	Agrees bool   `json:"agrees"`
	Text   string `json:"text"`
}

// ErrNotWaiting means that the question a person answered is no longer open.
var ErrNotWaiting = refuse.Conflict("the run is not waiting for that decision any more")

// BadInput is something that a person asked for and that cannot be done. Field names the culprit.
type BadInput struct{ Field, Text string }

func (e BadInput) Error() string { return e.Text }

func (c *Call) question(want Want) Step {
	step := c.step(Asked)
	step.Wants = want
	return step
}

// Take turns a person's answer to the question asked at a step into steps.
// Naming the step keeps a stale page from approving a later call.
func (h *Harness) Take(ctx context.Context, run *Run, askedAt int, input Input) ([]Step, error) {
	if run.Status() != Waiting || run.Last().Seq != askedAt {
		return nil, ErrNotWaiting
	}
	switch want := run.Last().Wants; {
	case want == WantsReply:
		return h.takeReply(ctx, run, input)
	case want == WantsResult:
		return h.takeResult(ctx, run, run.OpenCall(), input)
	case input.Ruling != RuleAllow && input.Ruling != RuleRefuse && (input.Ruling != RuleInvalid || want == WantsApproval):
		return nil, BadInput{"ruling", "the ruling must be allow or refuse, or in the harness's seat, invalid"}
	case want == WantsRuling:
		return h.takeRuling(ctx, run, run.OpenCall(), input.Ruling)
	default:
		return []Step{run.OpenCall().ruling(input.Ruling == RuleAllow, ByPerson)}, nil
	}
}

// takeReply sends a person's words through the dialect, so that the harness reads them as it reads any model's.
func (h *Harness) takeReply(ctx context.Context, run *Run, input Input) ([]Step, error) {
	reply := wire.Reply{Message: wire.Message{Role: wire.Assistant}}
	if strings.TrimSpace(input.Say) != "" {
		reply.Parts = append(reply.Parts, wire.Part{Kind: wire.TextPart, Text: input.Say})
	}
	turn := count(run.Steps[run.conversationStart():], SchemaSent)
	for i, call := range input.Call {
		if strings.TrimSpace(call.Name) == "" {
			return nil, BadInput{"name", "a call needs the name of a tool"}
		}
		written := &wire.Call{ID: callID(h.Dialect, turn, i, len(input.Call)), Name: call.Name, Arguments: ArgumentsText(call.Arguments)}
		reply.Parts = append(reply.Parts, wire.Part{Kind: wire.CallPart, Call: written})
	}
	if reply.Parts == nil {
		return nil, BadInput{"say", "write an answer or a call"}
	}
	steps := h.responseSteps(ctx, run, wire.EncodeResponse(h.Dialect, wire.Request{Model: run.Setup.Model}, reply), nil)
	for i := range steps {
		steps[i].By = ByPerson
	}
	return steps, nil
}

func (h *Harness) takeRuling(ctx context.Context, run *Run, call *Call, ruling string) ([]Step, error) {
	problems, err := h.problemsOf(ctx, run, call)
	if err != nil {
		return nil, err
	}
	strict := &Strict{
		Agrees: (problems != nil) == (ruling == RuleInvalid), Text: "Valid: the tool is on the list, and the arguments fit its schema.",
	}
	if problems != nil {
		strict.Text = "Invalid. " + problemWords(problems) + "."
	}
	validation := call.validation(nil)
	if ruling == RuleInvalid {
		if validation = call.validation(problems); problems == nil {
			validation = call.validation([]Problem{{ArgumentsField, "a call that you find valid", "one that you did not"}})
		}
	}
	if validation.By, validation.Strict = ByPerson, strict; ruling == RuleInvalid {
		return []Step{validation}, nil
	}
	decision := call.ruling(ruling == RuleAllow, ByPerson)
	if err := run.mayAllow(call, ruling == RuleAllow); err != nil || problems != nil {
		return []Step{validation, decision}, err
	}
	own, err := h.strictDecision(ctx, run, call)
	decision.Strict = strictOf(own, *decision.Allowed)
	return []Step{validation, decision}, err
}

// mayAllow keeps a seat or a fork from overruling the operator about a real tool.
func (r *Run) mayAllow(call *Call, allowed bool) error {
	if tool, _ := r.Tool(call.Name); allowed && tool.Real() && tool.Rule() == Refuse {
		return BadInput{"allowed", call.Name + " is a real server's tool, and its policy refuses it; that cannot be overruled here"}
	}
	return nil
}

func strictOf(own Step, allowed bool) *Strict {
	by := map[Decider]string{ByHook: "its hook", ByPolicy: "its policy"}[own.By]
	switch {
	case own.Kind == Asked:
		return &Strict{true, "It would have asked a person, so this was yours to decide."}
	case own.Failed():
		return &Strict{!allowed, strings.TrimSpace("Refused by " + by + ". " + own.Text)}
	default:
		return &Strict{allowed, "Allowed by " + by + "."}
	}
}

func (h *Harness) takeResult(ctx context.Context, run *Run, call *Call, input Input) ([]Step, error) {
	step := call.outcome()
	if input.Content != nil || input.IsError != nil {
		content := *cmp.Or(input.Content, step.Content)
		step = call.rewritten(step, content, errorFlag(content, input.IsError), ByPerson)
	}
	own, err := h.strictResult(ctx, run, call)
	step.Strict = &Strict{
		*own.Content == *step.Content && own.Failed() == step.Failed(),
		"Given this outcome, it would send: " + words.Line(*own.Content, 300),
	}
	return []Step{step}, err
}

// errorFlag goes by the words where nobody has said whether they are an error.
func errorFlag(content string, said *bool) bool {
	if said != nil {
		return *said
	}
	return strings.HasPrefix(content, wire.ErrorPrefix)
}
