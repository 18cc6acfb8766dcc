package editor

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"fmt"
	"strings"

	"roundtrip/internal/authoring"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

//go:embed starter
var starters embed.FS

func starterText(name string) []byte {
	text, _ := starters.ReadFile("starter/" + name) // they are compiled in, and a test checks each
	return text
}

func starter(name string) json.RawMessage {
	node, _ := yamlfile.Parse(name, starterText(name))
	return node.JSON()
}

func lessonOf(title string, pages ...Page) authoring.Files {
	files := authoring.Files{}
	pages = append(pages, Page{Marker: lesson.SelfCheck, Before: "## Self-check"})
	write(files, lesson.LessonFile, object("title", title, pagesKey, pages))
	return files
}

// Blank is a small lesson to write over.
func Blank(title string) authoring.Files {
	files := lessonOf(title, Page{Marker: "scenario works", Before: "A [[model]] is asked about a room. Who looks it up?", After: "The [[harness]] did. The model only wrote a [[call]]."})
	files["works.yaml"], files["self-check.yaml"] = starterText("scenario.yaml"), starterText("self-check.yaml")
	for name, schema := range lesson.Schemas() {
		files[".schemas/"+name] = schema
	}
	return files
}

// CopyOf copies a lesson. Its links to itself are turned to the copy's own slug, and it gives up its place on the map.
func CopyOf(l *lesson.Lesson, slug, title string) (authoring.Files, error) {
	files, err := authoring.FilesOf(l.Files)
	if err != nil {
		return nil, err
	}
	text, _ := Source(files, lesson.LessonFile)
	var renames []string
	for _, form := range []string{"=%s/", "/lessons/%s/", "/lessons/%s)", "/lessons/%s?"} {
		renames = append(renames, fmt.Sprintf(form, l.Slug), fmt.Sprintf(form, slug))
	}
	files[lesson.LessonFile] = []byte(strings.NewReplacer(renames...).Replace(text))
	whole, err := read(files, lesson.LessonFile)
	write(files, lesson.LessonFile, jsontext.With(without(whole, "number", "part", "hour"), "title", jsontext.Encode(title)))
	return files, err
}

// FromRun makes a lesson of a run. It stays a scenario that can be edited if playing that gives the same steps, and otherwise becomes a recording.
func FromRun(ctx context.Context, sandbox sim.Sandbox, run *sim.Run, title string) (authoring.Files, error) {
	run = run.ForOthers() // a lesson is for others, so it must not hold what a fork has removed
	files := lessonOf(title, Page{Marker: "scenario run", Before: "Step through this run, and watch what crosses the line."})
	write(files, "run.yaml", jsontext.Object(append([]jsontext.Field{{Name: "title", Value: jsontext.Encode("The run")}}, jsontext.Fields(jsontext.Encode(run.Scenario))...)))
	e := Editor{Files: files, Sandbox: sandbox}
	questionsOn := questionsOnScenario
	if !IsScripted(run) || !begins(run, e.runOf(ctx, "run")) {
		if !run.Status().Ended() {
			return nil, refuse.Invalid("only a run that has ended can become a recording; finish or cancel it first")
		}
		var recording strings.Builder
		kept := *run
		if kept.ID, kept.Setup.Extra, kept.Setup.Provider = "", nil, ""; run.Fork != nil {
			kept.Fork = &sim.Fork{At: run.Fork.At, Kept: run.Fork.Kept, EditsStep: run.Fork.EditsStep, Changes: run.Fork.Changes, Past: run.Fork.Past}
		}
		if err := kept.WriteJSON(&recording, title); err != nil {
			return nil, err
		}
		files["run.yaml"], files["run.run.json"], e.runs = []byte("title: The run\nrecording: run.run.json\n"), []byte(recording.String()), nil
		questionsOn = questionsOnRecording
	}
	write(files, "self-check.yaml", questionsOn(e.runOf(ctx, "run"), "run"))
	return files, nil
}

// IsScripted reports whether nothing but its own scenario made a run.
func IsScripted(run *sim.Run) bool {
	for _, use := range run.Scenario.MCP {
		if use.Serves == nil {
			return false
		}
	}
	return run.Setup.Scripted && run.Setup.Seat == ""
}

// begins reports whether a replay is the same run, as far as it gets before it asks a person.
func begins(run, replay *sim.Run) bool {
	if len(replay.Steps) == 0 || len(replay.Steps) > len(run.Steps) || (replay.Status().Ended() && len(replay.Steps) != len(run.Steps)) {
		return false
	}
	for i, step := range replay.Steps {
		if run.Steps[i].Edited || lesson.StepLine(step) != lesson.StepLine(run.Steps[i]) {
			return false
		}
	}
	return true
}

// Sample is one use of a tool. A task and arguments are made up where they are missing.
type Sample struct {
	Task             string
	Arguments, Reply json.RawMessage
}

// FromTool makes three scenarios around one tool: it works, it gets bad arguments, and it is refused.
func FromTool(ctx context.Context, sandbox sim.Sandbox, tool wire.Tool, sample Sample, title string) authoring.Files {
	name := "`" + wire.LegalName(tool.Name) + "`"
	files := lessonOf(title,
		Page{Marker: "scenario success", Before: "The [[harness]] offers one tool, " + name + ". Watch what the [[model]] gets of it.", After: "The model wrote a [[call]]. The harness did the rest."},
		Page{Marker: "scenario bad-arguments", Before: "## Bad arguments\n\nThe same task, and a model that slips.", After: "The error went back as a [[result]], and the model tried again."},
		Page{Marker: "scenario refusal", Before: "## A refusal\n\nThe same call, under another [[policy]].", After: "A valid call is not always an allowed one."})
	schema := sim.Tool{InputSchema: tool.Schema}.Contract().Schema
	good := sample.Arguments
	if good == nil {
		good = sampleOf(schema, schema, 0)
	}
	call := func(arguments json.RawMessage) json.RawMessage {
		return object("call", object("name", tool.Name, "arguments", arguments))
	}
	when := func(failed bool, entry json.RawMessage) json.RawMessage {
		return jsontext.Object(append(jsontext.Fields(object("when", object("error", failed))), jsontext.Fields(entry)...))
	}
	defined := object("name", tool.Name, "description", tool.Description, "input_schema", schema, "returns", sample.Reply)
	report, sorry := when(false, object("say", "Here is what I found: {{result}}")), when(true, object("say", "That did not work. {{result}}"))
	retry := update(when(true, call(good)), []string{"when", "turn"}, jsontext.Encode(2))
	write(files, "success.yaml", object("title", "It works", "task", cmp.Or(sample.Task, "Use "+tool.Name+" for me, and tell me what comes back."),
		"tools", []any{defined}, "script", []any{call(good), report, sorry}))
	write(files, "bad-arguments.yaml", object("title", "Bad arguments", "extends", "success", "script", []any{call(spoiled(schema, good)), retry, report, sorry}))
	write(files, "refusal.yaml", object("title", "A refusal", "extends", "success", "tools", []any{jsontext.With(defined, "policy", jsontext.Encode(sim.Refuse))}))
	e := Editor{Files: files, Sandbox: sandbox}
	for slug, step := range map[string]sim.Kind{"success": sim.CallEmitted, "bad-arguments": sim.Validation, "refusal": sim.Decision} {
		if run := e.runOf(ctx, slug); (lesson.Match{Kind: step}).Find(run) > 0 {
			whole, _ := read(files, slug+".yaml")
			prediction := jsontext.With(predictionOf(run, lesson.Match{Kind: step}.Find(run)), "id", jsontext.Encode(slug))
			write(files, slug+".yaml", jsontext.With(whole, "predictions", jsontext.Encode([]any{prediction})))
		}
	}
	// If the made-up arguments miss a rule of the schema, the check says so at once.
	whole, _ := read(files, "success.yaml")
	write(files, "success.yaml", jsontext.With(whole, "outcome", jsontext.Encode([]any{object("happens", sim.Execution)})))
	write(files, "self-check.yaml", questionsOnScenario(e.runOf(ctx, "bad-arguments"), "bad-arguments"))
	return files
}
