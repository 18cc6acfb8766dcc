package sim

import (
	"cmp"
	"context"
	"encoding/json"
)

func (h *Harness) decide(ctx context.Context, run *Run, call *Call) []Step {
	step, err := h.strictDecision(ctx, run, call)
	if err != nil {
		return run.harnessFailed(ctx, err)
	}
	return []Step{step}
}

// strictDecision asks the hook, then the policy. A hook can never allow what the
// policy refuses, nor spare a real tool the question that its operator wants asked.
func (h *Harness) strictDecision(ctx context.Context, run *Run, call *Call) (Step, error) {
	tool, _ := run.Tool(call.Name)
	rule := h.ruleFor(run, tool, call)
	if rule == Refuse || !run.Scenario.HasHook(Before) {
		return call.under(rule, ByPolicy), nil
	}
	outcome, err := h.runHook(ctx, run, call, Before, ResultFacts{})
	var said struct {
		Policy Policy
		Why    string
	}
	unread := json.Unmarshal([]byte(outcome.Output), &said)
	if outcome.Failure == "" && outcome.Output != "null" && (unread != nil || said.Policy == "") {
		outcome.Failure = "it must return nothing, allow(), ask() or refuse(why)"
	}
	step := call.under(rule, ByPolicy)
	switch {
	case outcome.Failure != "": // a broken guard lets nothing through
		step = call.under(Refuse, ByHook)
		step.Text = "the hook failed: " + outcome.Failure
	case said.Policy != "" && (said.Policy != Allow || !tool.Real()):
		step = call.under(said.Policy, ByHook)
		step.Text = said.Why
	}
	step.Hooked, step.KeysUsed, step.Exchanges = true, outcome.KeysUsed, outcome.Exchanges
	return step, err
}

// ruleFor is a tool's policy for one call. A real tool's is never looser than the operator has it now.
// A real call that a fork carried over may have run in the parent already, so only a person can let it run here.
func (h *Harness) ruleFor(run *Run, tool Tool, call *Call) Policy {
	if !tool.Real() {
		return tool.Rule()
	}
	rule := stricter(tool.Rule(), h.Servers.Policy(tool.Origin.Server))
	if run.Carried(call.Seq) {
		return stricter(rule, Ask)
	}
	return rule
}

func (c *Call) under(policy Policy, by Decider) Step {
	if policy != Ask {
		return c.ruling(policy == Allow, by)
	}
	step := c.question(WantsApproval)
	if by == ByHook {
		step.By = by
	}
	return step
}

func (c *Call) ruling(allowed bool, by Decider) Step {
	step := c.step(Decision)
	step.Allowed, step.By = &allowed, by
	return step
}

func (c *Call) refusal() string {
	switch c.Decision.By {
	case ByPerson:
		return "the user refused this call"
	case ByHook:
		return "refused: " + cmp.Or(c.Decision.Text, "a rule of the harness forbids this call")
	default:
		return "policy refused this call: " + c.Name + " is not allowed"
	}
}
