package sim

import (
	"context"
	"slices"

	"roundtrip/internal/platform/jsontext"
)

// attemptDue reports whether an allowed call is to run: once, and again after a failure that a fault caused.
func (r *Run) attemptDue(call *Call) bool {
	tool, _ := r.Tool(call.Name)
	if call.Execution == nil {
		return !tool.EndsRun
	}
	struck := slices.ContainsFunc(call.Execution.Exchanges, func(exchange Exchange) bool { return exchange.Fault != "" })
	return call.Execution.Failed() && struck && call.Attempts <= tool.Retries
}

func (h *Harness) execute(ctx context.Context, run *Run, call *Call) []Step {
	step := call.step(Execution)
	tool, known := run.Tool(call.Name)
	if tool.Retries > 0 {
		step.Attempt = call.Attempts + 1
	}
	var err error
	body := func(arguments string) (outcome Outcome) {
		if tool.Code == "" {
			return Outcome{Output: jsontext.Plain(tool.Returns)}
		}
		job := run.job(call, tool.Code)
		job.Arguments = arguments
		outcome, err = h.Sandbox.Execute(ctx, job)
		return outcome
	}
	switch {
	case !known: // only a person in the harness's seat lets such a call through
		step.Failure = "the harness has no code for a tool of that name"
	case tool.Real():
		if step.Outcome = h.Servers.Call(ctx, tool, call.Arguments); ctx.Err() != nil && step.Failure != "" {
			err = ctx.Err()
		}
	case tool.Origin != nil:
		step.Outcome = h.BuiltIn.Call(ctx, run.server(tool.Origin.Server), tool.Origin.Name, call.Arguments, body)
	case tool.Agent != nil:
		step.Outcome, step.Nested, err = h.runAgent(ctx, run, tool, call)
	default:
		step.Outcome = body(call.Arguments)
	}
	if err != nil {
		return run.harnessFailed(ctx, err)
	}
	return []Step{step}
}
