package sim_test

import (
	"strings"
	"testing"

	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

const mailRoom = `
task: Write to Ann
world: {files: {banned: eve}}
tools:
  - name: mail
    annotations: {openWorldHint: true}
    input_schema: {type: object, required: [to]}
    code: "def run(args):\n  files.write('sent', args['to'])\n  return {'to': args['to'], 'pin': 4711}"
  - {name: careful, returns: done, policy: ask}
  - {name: forbidden, returns: done, policy: refuse}
`

func hooked(t *testing.T, hooks, call string) *sim.Run {
	return testkit.Play(t, mailRoom+"hooks: |\n  "+strings.ReplaceAll(hooks, "\n", "\n  ")+"\nscript: [{call: "+call+"}, {say: Done.}]")
}

func executions(run *sim.Run) int {
	return strings.Count(testkit.Kinds(run.Steps), string(sim.Execution))
}

const toEve = "{name: mail, arguments: {to: eve}}"

func TestAHookRulesBeforeACall(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		hook, call, result string
		ran                int
	}{
		{"def before(call): pass", toEve, "4711", 1},
		{
			"def before(call):\n  if call.args['to'] == files.read('banned'): return refuse('not her')", toEve,
			"Error: refused: not her. Nothing was run.", 0,
		},
		{"def before (call): return refuse()", toEve, "a rule of the harness forbids", 0},
		{"def before(call): return refuse(call.task + str(call.annotations))", toEve, `Write to Ann{"openWorldHint": True}`, 0},
		{
			"def before(call):\n  if call.earlier: return refuse('after ' + call.earlier[0])", "[" + toEve + ", " + toEve + "]",
			"refused: after mail", 1,
		},
		{"def before(call): return allow()", "{name: careful}", "done", 1},
		{"def before(call): return allow()", "{name: forbidden}", "policy refused", 0},

		{"def before(call): return call.args['absent']", toEve, "the hook failed: the code failed at line 1", 0},
		{"def before(call): return False", toEve, "it must return nothing", 0},
		{"def before(call): return {'allowed': False}", toEve, "it must return nothing", 0},
		{"def before(call): files.write('banned', '')", toEve, "not change it", 0},
	} {
		run := hooked(t, test.hook, test.call)
		testkit.Holds(t, strings.Join(results(run), "\n"), test.result)
		if executions(run) != test.ran || string(run.State()["files/banned"]) != `"eve"` {
			t.Errorf("%s: %s", test.hook, testkit.Kinds(run.Steps))
		}
	}
	wantKinds(t, hooked(t, "def before(call): return ask()", toEve), "task schema_sent call_emitted validation asked")
}

func TestAHookFiltersWhatGoesBack(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ hook, call, result string }{
		{
			"def after(call, result): pass", "{name: forbidden}",
			"Error: policy refused this call: forbidden is not allowed. Nothing was run.",
		},
		{"def after(call, result): return pick(result.json, 'to')", toEve, `{"to":"eve"}`},
		{"def after(call, result): return ''", toEve, ""},
		{"def after(call, result):\n  if result.is_error: return 'no luck'", `{name: mail, arguments: '{"to'}`, "Error: no luck"},
		{"def after(call, result): fail('oops')", toEve, "Error: the result was withheld, because the hook failed: oops"},
	} {
		if run := hooked(t, test.hook, test.call); results(run)[0] != test.result || run.FirstCrossing("4711") != 0 {
			t.Errorf("%s: got %q", test.hook, results(run))
		}
	}
}

func TestAStopDoesNotLetAResultPastItsFilter(t *testing.T) {
	t.Parallel()
	run := hooked(t, "def after(call, result): return 'hidden'", toEve).Through(6)
	testkit.Lacks(t, *run.Ending(sim.Cancellation())[0].Content, "4711")
}
