package sim_test

import (
	"slices"
	"strings"
	"testing"

	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

// The shapes that a run can have beside the plain loop. The property test of forks uses them too.
const (
	remembering = `
task: I like tea
system: Be brief.
include: [memory.md, {files: skills/*/SKILL.md, header_only: true}]
world: {files: {skills/brew/SKILL.md: "---\nname: brew\n---\nBoil water.", other.md: Unrelated}}
tools: [{name: note, code: "def run(args): files.write('memory.md', 'Likes ' + args['what'])"}]
then: [Thanks, {task: "What do I like?", new_conversation: true}]
script:
  - {when: {request_matches: 'Likes (\w+)', turn: 1}, say: "You like {{match.1}}."}
  - {when: {task_matches: 'i like (?P<what>\w+)', not: {result_of: note}}, call: {name: note, arguments: {what: "{{match.what}}"}}}
  - {when: {result_of: note}, say: "Noted: {{calls.note.what}}."}
  - {when: {task_matches: thanks}, say: Welcome.}
`
	sorting = `
task: Sort the ticket
tools:
  - {name: fetch, returns: {text: It crashes}}
  - {name: label, ends_run: true, input_schema: {type: object, properties: {as: {enum: [bug, wish]}}, required: [as]}}
  - {name: file, code: "def run(args): return 'filed as ' + args['as']"}
  - {name: broken, code: "def run(args): fail('closed')"}
script:
  - call: {name: label, arguments: {as: crash}}
  - call: {name: label, arguments: {as: bug}}
`
	fixedSteps = sorting + `
workflow:
  - call: {name: fetch}
  - {ask: "Label this: {{result.text}}", tools: [label]}
  - call: {name: file, arguments: {as: "{{answer.as}}"}}
`
	delegating = `
task: Find the code
secrets: {KEY: key-of-the-safe}
world: {files: {safe: old}}
tools:
  - {name: write, code: "def run(args): files.write('safe', 'code 4711, and much else')"}
  - name: scout
    agent:
      task: "Look in {{args.place}}"
      limits: {turns: 2}
      hooks: "def before(call):\n  if call.args['path'] == 'vault': return ask()"
      tools: [{name: read, code: "def run(args):\n  files.write('seen', str(len(secret('KEY'))))\n  return files.read(args['path'])"}]
      script:
        - {when: {result_matches: 'code (\d+)'}, say: "It is {{match.1}}."}
        - {when: {task_matches: 'in (\w+)'}, call: {name: read, arguments: {path: "{{match.1}}"}}}
script:
  - call: [{name: write}, {name: scout, arguments: {place: safe}}]
  - say: "{{result}}"
`
	searching = `
task: Any news?
provider_tools: [web_search]
tools: [{name: note, returns: noted}]
script:
  - {when: {offered: web_search, turn: 1}, search: {query: "{{task}}", found: [{title: Rain, url: "https://news.example/1"}]},
     say: It rains., call: {name: note}}
  - {when: {result_of: note}, say: Done.}
`
	served = `
task: Book it
mcp:
  - server: rooms
    serves:
      - name: rooms.book
        annotations: {readOnlyHint: true}
        input_schema: {type: object, required: [room], properties: {room: {type: integer}, at: {type: string}}}
        code: "def run(args):\n  if args['room'] == 13: fail('no such room')\n  files.write('booked', str(args['room']))\n  return 'booked'"
      - {name: wipe, returns: gone, policy: refuse}
script:
  - call: [{name: rooms.book, arguments: {room: 12}}, {name: rooms.book, arguments: {room: 13}}, {name: wipe}]
  - say: Done.
`
)

func inEveryDialect(t *testing.T, source string, check func(t *testing.T, run *sim.Run)) {
	sandbox := testkit.Sandbox(t)
	for _, dialect := range wire.Dialects() {
		t.Run(dialect.Name(), func(t *testing.T) {
			run, err := testkit.Scenario(t, source).Play(t.Context(), sandbox, dialect)
			testkit.Must(t, err)
			check(t, run)
		})
	}
}

func lastRequest(run *sim.Run) string { return run.RequestAt(len(run.Steps)) }

func TestOnlyFilesLastIntoANewConversation(t *testing.T) {
	t.Parallel()
	inEveryDialect(t, remembering, func(t *testing.T, run *sim.Run) {
		wantKinds(t, run,
			"task loaded schema_sent call_emitted "+roundTrip+" schema_sent answer task schema_sent answer task loaded schema_sent answer")
		testkit.Holds(t, run.RequestAt(12), "Be brief.", "name: brew", "Noted: tea.", "Thanks")
		testkit.Lacks(t, run.RequestAt(12), "Boil water", "Unrelated", "Likes tea")
		testkit.Lacks(t, lastRequest(run), "I like tea", "Thanks")
		testkit.Holds(t, run.Last().Text, "You like tea.")
	})
}

func TestOnlyAValidCallEndsTheRun(t *testing.T) {
	t.Parallel()
	run := testkit.Play(t, sorting)
	wantKinds(t, run, "task schema_sent call_emitted validation result schema_sent call_emitted validation decision result finished")
	if run.Status() != sim.Done || run.Last().Text != `{"as":"bug"}` {
		t.Errorf("%s with %q", run.Status(), run.Last().Text)
	}
}

func TestAWorkflowsCodeFixesItsSteps(t *testing.T) {
	t.Parallel()
	inEveryDialect(t, fixedSteps, func(t *testing.T, run *sim.Run) {
		wantKinds(t, run,
			"task planned "+roundTrip+" prompted schema_sent call_emitted validation result schema_sent call_emitted validation "+
				"decision result finished planned "+roundTrip+" finished")
		testkit.Holds(t, lastRequest(run), "Label this: It crashes")
		testkit.Lacks(t, lastRequest(run), "Sort the ticket", "fetch")
		testkit.Holds(t, run.Last().Text, "filed as bug")
	})
	testkit.Holds(t, results(testkit.Play(t, sorting+"workflow: [{ask: Label it}]"))[0], "no tools are offered")
	run := testkit.Play(t,
		sorting+"workflow: [{call: {name: fetch}}]\nthen: [Label it]\ninclude: [rules.md]\nworld: {files: {rules.md: Be fair}}")
	testkit.Holds(t, lastRequest(run), "Be fair")
}

func TestAFailingMoveStopsAWorkflow(t *testing.T) {
	t.Parallel()
	for move, why := range map[string]string{
		"call: {name: broken}":         "call of broken failed",
		"call: {name: label}":          "call of label failed",
		`ask: "About {{result.nope}}"`: "cannot make its move 2: it quotes {{result.nope}}",
	} {
		run := testkit.Play(t, sorting+"workflow: [{call: {name: fetch}}, {"+move+"}, {ask: Never asked}]")
		if testkit.Holds(t, run.Last().Text, why); run.Last().Reason != sim.WorkflowFailed || run.Turns() > 0 {
			t.Errorf("%s: %s", move, testkit.Kinds(run.Steps))
		}
	}
}

func TestAnAgentSharesTheWorldAndReturnsOnlyItsLastWords(t *testing.T) {
	t.Parallel()
	inEveryDialect(t, delegating, func(t *testing.T, run *sim.Run) {
		nested := run.NestedAt(11)
		wantKinds(t, nested, "task schema_sent call_emitted "+roundTrip+" schema_sent answer")
		if run.Last().Text != "It is 4711." || run.FirstCrossing("much else") != 0 || nested.FirstCrossing("Find the code") != 0 {
			t.Errorf("the answer is %q, after %s", run.Last().Text, lastRequest(run))
		}
		if run.State()["files/seen"] == nil || !slices.Equal(run.Steps[10].KeysUsed, []string{"KEY"}) {
			t.Errorf("the outer run does not show what the agent did: %+v", run.Steps[10].Outcome)
		}
	})
}

func TestAnAgentThatDoesNotFinishIsAnErrorResult(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		arguments, result string
		wrote             bool
	}{
		{"{place: attic}", "Error: the agent did not finish. The model had not answered after 2 requests", true},
		{"{place: vault}", "Error: the agent did not finish.", false}, // its hook asks, and nobody is there
		{"{}", "Error: the agent's task cannot be written", false},
	} {
		run := testkit.Play(t, strings.Replace(delegating, "{place: safe}", test.arguments, 1))
		if testkit.Holds(t, results(run)[1], test.result); run.Status() != sim.Done || (run.State()["files/seen"] != nil) != test.wrote {
			t.Errorf("%s: %s in the world %s", test.arguments, run.Status(), run.State())
		}
	}
}

func TestTheProvidersSearchNeverReachesTheHarness(t *testing.T) {
	t.Parallel()
	asks := map[string]string{
		"anthropic":        `"type":"web_search_20250305"`,
		"openai-chat":      `"web_search_options":{}`,
		"openai-responses": `{"type":"web_search"}`,
		"gemini":           `"googleSearch":{}`,
	}
	inEveryDialect(t, searching, func(t *testing.T, run *sim.Run) {
		wantKinds(t, run, "task schema_sent call_emitted said call_emitted "+roundTrip+" schema_sent answer")
		testkit.Holds(t, run.RequestAt(2), asks[run.Setup.Dialect])
		if call := run.Steps[2].Call; !call.Server || !strings.Contains(call.Arguments, "Any news?") {
			t.Errorf("the search is %+v", call)
		}
	})
	testkit.Holds(t, testkit.Play(t, "task: Hi\nscript: [{search: {query: x}, say: Hi}]").Last().Text, "which the request does not ask for")
}

func TestABuiltInServerIsSpokenToOverMCP(t *testing.T) {
	t.Parallel()
	inEveryDialect(t, served, func(t *testing.T, run *sim.Run) {
		wantKinds(t, run,
			"task tools_listed schema_sent call_emitted call_emitted call_emitted "+roundTrip+" "+roundTrip+
				" validation decision result schema_sent answer")
		testkit.Holds(t, strings.Join(results(run), "|"), "booked|Error: no such room|Error: policy refused")
		testkit.Holds(t, run.RequestAt(3), `"rooms_book"`, `{"room":{"type":"integer"},"at"`)
		testkit.Holds(t, strings.Join(run.Steps[1].Exchanges[0].Messages, "\n"), `"method":"tools/list"`, `"readOnlyHint":true`)
		execution := run.Steps[8]
		testkit.Holds(t, execution.Exchanges[0].Messages[0], `"method":"tools/call"`, `"name":"rooms.book"`, `"arguments":{"room":12}`)
		testkit.Holds(t, execution.Exchanges[0].Messages[1], `"text":"booked"`)
		if tool, _ := run.Tool("rooms.book"); tool.Annotations.BrokenBy(execution.Outcome, false) != "only reads" {
			t.Errorf("a write does not disprove %+v", tool.Annotations)
		}
	})
}
