package transcript

import (
	"strings"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// clue is what a result may say of its call. An empty field says nothing.
type clue struct {
	id, name string
	idless   bool // the model gave the call no id of its own, so the program made one up
}

// lacksID is true for a call that has its id from us, since the model gave it none of its own.
func lacksID(call *sim.Call) bool { return strings.HasPrefix(call.ID, "added_") }

func cluesOfCall(call *sim.Call) []clue {
	clues := []clue{{id: call.ID, name: call.Name}, {id: call.ID}, {name: call.Name}, {}}
	if lacksID(call) {
		clues = append(clues, clue{name: call.Name, idless: true}, clue{idless: true})
	}
	return clues
}

// The ways to pair, surest first: id and name, id, name, position.
const pairingRounds = 4

func cluesOfResult(result wire.Part) (clues [pairingRounds]*clue) {
	hasID := result.CallID != ""
	if hasID {
		clues[0], clues[1] = &clue{id: result.CallID, name: result.Tool}, &clue{id: result.CallID}
	}
	if result.Tool != "" {
		clues[2] = &clue{name: result.Tool, idless: hasID}
	} else {
		clues[3] = &clue{idless: hasID}
	}
	return clues
}

// pair gives each result its call, or nil. All results try a sure way before any tries the next, so none takes another's call.
func pair(calls []*sim.Call, results []wire.Part) []*sim.Call {
	waiting, taken := map[clue][]*sim.Call{}, map[*sim.Call]bool{}
	for _, call := range calls {
		taken[call] = call.Result != nil
		for _, key := range cluesOfCall(call) {
			waiting[key] = append(waiting[key], call)
		}
	}
	paired := make([]*sim.Call, len(results))
	for round := range pairingRounds {
		for i, result := range results {
			for key := cluesOfResult(result)[round]; key != nil && paired[i] == nil && len(waiting[*key]) > 0; {
				call := waiting[*key][0]
				if waiting[*key] = waiting[*key][1:]; !taken[call] {
					paired[i], taken[call] = call, true
				}
			}
		}
	}
	return paired
}

// renamedCalls finds the calls that a program sends back under other ids, by their names and arguments.
// It gives the model's id for each of the program's.
func renamedCalls(calls []*sim.Call, echoed []wire.Part) map[string]string {
	unchanged, sentBack := map[string]bool{}, map[string]bool{}
	for _, part := range echoed {
		sentBack[part.Call.ID] = true
	}
	missing := map[string][]string{} // ids, by name and arguments
	for _, call := range calls {
		if unchanged[call.ID] = sentBack[call.ID]; !sentBack[call.ID] && !lacksID(call) {
			key := gistOfCall(call.Call)
			missing[key] = append(missing[key], call.ID)
		}
	}
	renamed := map[string]string{}
	for _, part := range echoed {
		id, key := part.Call.ID, gistOfCall(*part.Call)
		if id != "" && !unchanged[id] && renamed[id] == "" && len(missing[key]) > 0 {
			renamed[id], missing[key] = missing[key][0], missing[key][1:]
		}
	}
	return renamed
}

// stray is a result that answers no call of the reply before it.
type stray struct {
	wire.Part
	after int // the run's last step when it came
}

// userSteps makes steps of what the program added after a reply.
func userSteps(run *sim.Run, parts []wire.Part) (steps []sim.Step, strays []stray) {
	results := wire.Message{Parts: parts}.Of(wire.ResultPart)
	for i, call := range pair(run.Calls(), results) {
		if call != nil {
			steps = append(steps, call.Reported(results[i].Text, results[i].IsError))
		} else {
			strays = append(strays, stray{results[i], len(run.Steps)})
		}
	}
	if text := wordsIn(parts); text != "" {
		steps = append(steps, sim.Step{Kind: sim.Task, Text: text})
	}
	return steps, strays
}

// placeStrays puts a result that came late into the turn of its call, where every view looks for it.
// The requests still show when the model got it.
func (r *reader) placeStrays(run *sim.Run, strays []stray) {
	late := lateResults(run, strays)
	if lost := len(strays) - len(late); lost > 0 {
		r.warn("In “%s”, %s answered no call that was still open, and so got no step.", nameOf(run), words.Count(lost, "result"))
	}
	if len(late) == 0 {
		return
	}
	var due []sim.Step
	steps := run.Steps
	run.Steps = nil
	for _, step := range steps {
		if step.Kind == sim.Task || step.Kind == sim.SchemaSent {
			add(run, due...)
			due = nil
		}
		if result, found := late[step.Seq]; found {
			due = append(due, result)
		}
		add(run, step)
	}
	add(run, due...)
}

// lateResults finds the strays that name an earlier call without a result. It files them under the step of that call.
func lateResults(run *sim.Run, strays []stray) map[int]sim.Step {
	late, open := map[int]sim.Step{}, map[string]*sim.Call{}
	for _, step := range run.Steps {
		if step.Call != nil && !step.Call.Server {
			open[step.Call.ID] = &sim.Call{Call: *step.Call, Seq: step.Seq}
		} else if step.Kind == sim.Result {
			delete(open, step.CallID)
		}
		// A second result for one call comes in the same request as the first, and must not be taken for a late one.
		for ; len(strays) > 0 && strays[0].after <= step.Seq && !resultFollows(run, step); strays = strays[1:] {
			if call := open[strays[0].CallID]; call != nil {
				result := call.Reported(strays[0].Text, strays[0].IsError)
				result.Rebuilt = true
				late[call.Seq] = result
				delete(open, call.ID)
			}
		}
	}
	return late
}

func resultFollows(run *sim.Run, step sim.Step) bool {
	return step.Seq < len(run.Steps) && run.Steps[step.Seq].Kind == sim.Result
}

// completeResults gives a request's results the names and error flags that the Chat dialect has no place for.
func completeResults(request wire.Request, logged []wire.Part) {
	for _, message := range request.Messages {
		for i := range message.Parts {
			if part := &message.Parts[i]; part.Kind == wire.ResultPart && len(logged) > 0 {
				part.Tool, part.IsError, logged = logged[0].Tool, part.IsError || logged[0].IsError, logged[1:]
			}
		}
	}
}
