package editor

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// scenarioSlugs lists the pages that show a run.
func (e *Editor) scenarioSlugs() (slugs []string) {
	for _, page := range Pages(e.Files) {
		if strings.HasPrefix(page.Marker, "scenario ") {
			slugs = append(slugs, page.Slug())
		}
	}
	return slugs
}

// runOf plays a scenario without its teaching, so that a half-written caption does not take the steps away. It is empty if even that fails.
func (e *Editor) runOf(ctx context.Context, slug string) *sim.Run {
	if e.runs == nil {
		e.runs = map[string]*sim.Run{}
	}
	if e.runs[slug] != nil {
		return e.runs[slug]
	}
	e.runs[slug] = &sim.Run{}
	file := FileOf(e.Files, slug)
	whole, _ := read(e.Files, file)
	bare := e.Files.With(file, without(whole, "captions", "predictions", "outcome", "lab"))
	if scenario, err := lesson.ReadScenarioIn(bare.FS(), file); err == nil {
		e.runs[slug], _ = scenario.Play(ctx, e.Sandbox, wire.Dialects()[0]) // the check reports a failure
	}
	return e.runs[slug]
}

// MatchFor describes a step by what it is, and numbers it only among its like.
func MatchFor(run *sim.Run, step sim.Step) json.RawMessage {
	match := lesson.Match{Kind: step.Kind}
	value := jsontext.With(nil, "kind", jsontext.Encode(step.Kind))
	if match.Find(run) != step.Seq && step.Tool != "" {
		match.Tool, value = step.Tool, jsontext.With(value, "tool", jsontext.Encode(step.Tool))
	}
	if slices.Contains([]sim.Kind{sim.Validation, sim.Decision, sim.Execution, sim.Result}, step.Kind) && (step.Failed() || match.Find(run) != step.Seq) {
		match.Failed, value = new(step.Failed()), jsontext.With(value, "failed", jsontext.Encode(step.Failed()))
	}
	for match.Nth = 1; match.Find(run) != step.Seq && match.Nth <= len(run.Steps); {
		match.Nth++
		value = jsontext.With(value, "nth", jsontext.Encode(match.Nth))
	}
	if len(jsontext.Fields(value)) == 1 {
		return jsontext.Encode(step.Kind)
	}
	return value
}

func stepFor(run *sim.Run, value json.RawMessage) int {
	match := lesson.Match{Kind: sim.Kind(jsontext.Plain(value))}
	if jsontext.IsObject(value) && json.Unmarshal(value, &match) != nil {
		return 0
	}
	return match.Find(run)
}

// identities names each step by the call that it belongs to or follows, which outlasts other calls coming and going.
func identities(run *sim.Run) []string {
	calls, latest, seen := map[string]string{}, "", map[string]int{}
	names := make([]string, len(run.Steps))
	for i, step := range run.Steps {
		if step.Call != nil {
			calls[step.Call.ID] = step.Tool + step.Call.Arguments
			step.CallID = step.Call.ID
		}
		about := calls[step.CallID]
		if latest = map[bool]string{true: about, false: latest}[step.CallID != ""]; step.Kind == sim.SchemaSent {
			about = latest
		}
		name := string(step.Kind) + about
		seen[name]++
		names[i] = fmt.Sprint(name, "#", seen[name])
	}
	return names
}

// allRuns gives the runs as they are before an edit that could change them.
func (e *Editor) allRuns(ctx context.Context, edit Edit) map[string]*sim.Run {
	if len(edit.Path) == 0 || !slices.Contains([]string{"script", "then", "tools", "hooks"}, edit.Path[0]) {
		return nil
	}
	for _, slug := range e.scenarioSlugs() {
		e.runOf(ctx, slug)
	}
	return maps.Clone(e.runs)
}

// holdOn describes a step anew wherever an edit has made its old description fit another.
func (e *Editor) holdOn(ctx context.Context, before map[string]*sim.Run) {
	if e.runs = nil; before == nil {
		return
	}
	for _, slug := range append(e.scenarioSlugs(), lesson.SelfCheck) {
		file := FileOf(e.Files, slug)
		whole, _ := read(e.Files, file)
		changed := whole
		eachStep(formOf(file), whole, nil, slug, func(path []string, scenario string) {
			old, now, value := before[scenario], e.runOf(ctx, scenario), jsontext.At(whole, path...)
			if old == nil || stepFor(old, value) == 0 {
				return
			}
			if at := slices.Index(identities(now), identities(old)[stepFor(old, value)-1]); at >= 0 && at+1 != stepFor(now, value) {
				changed = update(changed, path, MatchFor(now, now.Steps[at]))
			}
		})
		if string(changed) != string(whole) {
			write(e.Files, file, changed)
		}
	}
}

// scenarioIn follows a question or an option to the scenario that it names.
func scenarioIn(value json.RawMessage, around string) string {
	if named := jsontext.At(value, "scenario"); named != nil {
		return jsontext.Plain(named)
	}
	return around
}

func eachStep(form Field, value json.RawMessage, path []string, scenario string, visit func(path []string, scenario string)) {
	if form.Kind == Step {
		visit(path, scenario)
		return
	}
	members := jsontext.Fields(value)
	for i, item := range jsontext.Items(value) {
		members = append(members, jsontext.Field{Name: strconv.Itoa(i), Value: item})
	}
	for _, member := range members {
		if inner, known := form.child(member.Name, member.Value); known {
			eachStep(inner, member.Value, append(slices.Clip(path), member.Name), scenarioIn(value, scenario), visit)
		}
	}
}
