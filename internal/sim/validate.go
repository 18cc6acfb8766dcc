package sim

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
)

func (h *Harness) validate(ctx context.Context, run *Run, call *Call) []Step {
	if run.Setup.Seat == HarnessSeat {
		return []Step{call.question(WantsRuling)}
	}
	problems, err := h.problemsOf(ctx, run, call)
	if err != nil {
		return run.harnessFailed(ctx, err)
	}
	return []Step{call.validation(problems)}
}

func (c *Call) validation(problems []Problem) Step {
	step := c.step(Validation)
	step.OK, step.Problems = new(len(problems) == 0), problems
	return step
}

// OfferedTool finds the tool that a call may reach. A workflow's own code may call any.
func (r *Run) OfferedTool(call *Call) (Tool, bool) {
	tool, known := r.Tool(call.Name)
	return tool, known && (call.Planned || slices.Contains(ToolNames(r.Offered()), tool.Name))
}

func (h *Harness) problemsOf(ctx context.Context, run *Run, call *Call) ([]Problem, error) {
	tool, offered := run.OfferedTool(call)
	if !offered {
		wanted := "no call, since no tools are offered"
		var names []string
		for _, tool := range run.Offered() {
			names = append(names, tool.Contract().Name)
		}
		if names != nil {
			wanted = words.List(names, "or")
		}
		return []Problem{{NameField, wanted, fmt.Sprintf("the unknown tool %q", words.Clip(call.Name, 100))}}, nil
	}
	shown := words.Line(call.Arguments, 120)
	if jsontext.TooDeep(call.Arguments) {
		return []Problem{{ArgumentsField, "a JSON object", "one that is " + jsontext.ErrTooDeep.Error()}}, nil
	}
	if err := json.Unmarshal([]byte(call.Arguments), new(json.RawMessage)); err != nil {
		return []Problem{{ArgumentsField, "a JSON object", fmt.Sprintf("text that is not valid JSON (%v): %s", err, shown)}}, nil
	}
	if !jsontext.IsObject([]byte(call.Arguments)) {
		return []Problem{{ArgumentsField, "a JSON object", shown}}, nil
	}
	return h.Sandbox.Validate(ctx, string(tool.Contract().Schema), call.Arguments)
}
