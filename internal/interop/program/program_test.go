package program_test

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"roundtrip/internal/interop/program"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

// That the programs run is proved with the real SDKs, by scripts/sdk-check.
func TestMain(m *testing.M) { testkit.Main(m) }

func sources(t *testing.T, run *sim.Run) (anthropic, openAI, adk string) {
	var all []string
	for _, sdk := range program.SDKs() {
		written, err := program.Of(run).Write(sdk)
		testkit.Must(t, err)
		all = append(all, written.Source)
	}
	return all[0], all[1], all[2]
}

var literalOrComment = regexp.MustCompile(`(?s)^""".*?"""|"""(?:[^"\\\n]|\\.)*"""|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#[^\n]*`)

func TestTextStaysInLiteralsAndComments(t *testing.T) {
	awkward, err := os.ReadFile(filepath.Join(testkit.Root(t), "cmd", "web", "testdata", "awkward-text.yaml"))
	testkit.Must(t, err)
	runs := []*sim.Run{testkit.Play(t, string(awkward))}
	for _, before := range []string{
		`"`, `'`, `"""`, `\`, `\"`, `"'\`, "\n", "\r", "\x00", "\f", "\u2028", "\u202e", "\xff", strings.Repeat("é, ", 60) + `\`,
	} {
		text := before + "ESCAPED" + before
		runs = append(runs, &sim.Run{
			Scenario: sim.Scenario{Task: text, System: text, Tools: []sim.Tool{{Name: "t", Description: text, Code: text}}},
		})
	}
	for _, run := range runs {
		anthropic, openAI, adk := sources(t, run)
		for _, source := range []string{anthropic, openAI, adk} {
			testkit.Holds(t, source, "ESCAPED")
			testkit.Lacks(t, literalOrComment.ReplaceAllString(source, ""), "ESCAPED")
			if strings.ContainsFunc(source, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
				t.Errorf("a character that cannot be seen, for the task %q", run.Scenario.Task)
			}
		}
	}
}

func TestASchemaIsDerivedOnlyWhereNoRuleIsLost(t *testing.T) {
	for properties, want := range map[string]string{
		`{a: {type: integer}}`: "def t(a: int) -> str:",
		`{b: {type: boolean}, a: {type: array, items: {type: string}}}`: "def t(a: list[str], b: bool | None = None) -> str:",
		`{a: {type: string, enum: [x, y], description: Which.}}`: `def t(a: Annotated[Literal["x", "y"],` +
			` Field(description="Which.")]) -> str:`,
		`{a: {type: integer, minimum: 1}}`:              "def t(**arguments: Any) -> str:",
		`{a: {type: string, format: date}}`:             "def t(**arguments: Any) -> str:",
		`{a: {type: string}, class: {type: string}}`:    "def t(**arguments: Any) -> str:",
		`{a: {type: string}, recorded: {type: string}}`: "def t(**arguments: Any) -> str:",
	} {
		scenario := testkit.Scenario(t,
			"task: Go\nscript: [{say: Done}]\n"+
				"tools: [{name: t, description: Does., returns: x, input_schema: {type: object, required: [a], properties: "+properties+
				"}}]")
		_, openAI, _ := sources(t, &sim.Run{Scenario: scenario.Scenario})
		testkit.Holds(t, openAI, want)
	}
}

func TestAFunctionHidesNoOtherName(t *testing.T) {
	var scenario sim.Scenario
	for _, name := range []string{"get-it", "get_it", "get.it", "print", "handle", "TOOLS", "for", "7up", "", "search"} {
		scenario.Tools = append(scenario.Tools, sim.Tool{Name: name})
	}
	var got []string
	for _, tool := range program.Of(&sim.Run{Scenario: scenario}).Tools {
		got = append(got, tool.Function)
	}
	want := strings.Fields("get_it get_it_tool print_tool handle_tool TOOLS_tool for_tool tool_7up unnamed search")
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnotherProgramsRunSaysWhatItsLogLacks(t *testing.T) {
	plan := program.Of(&sim.Run{
		Setup:    sim.Setup{Outside: true},
		Scenario: sim.Scenario{Task: "Go", Tools: []sim.Tool{{Name: "known"}}, ProviderTools: []string{"code\nexecution"}},
		Steps: []sim.Step{
			{Kind: sim.CallEmitted, Call: &wire.Call{ID: "1", Name: "known", Arguments: "{}"}},
			{Kind: sim.CallEmitted, Call: &wire.Call{ID: "2", Name: "Bash", Arguments: "[]"}},
			{Kind: sim.Result, CallID: "1", Content: new("seen")},
		},
	})
	written, err := plan.Write(program.SDKs()[1])
	testkit.Must(t, err)
	testkit.Holds(t, written.Source, "code that Roundtrip never saw", `"result": "seen"`, "The definition of Bash,", "provider ran: code")
	testkit.Lacks(t, written.Source, "\nexecution")
}

func TestAStandInHasOnlyWhatRanAndSaysSo(t *testing.T) {
	plan := program.Of(testkit.Play(t, `
task: Go
secrets: {KEY: never-returned}
tools:
  - name: half
    input_schema: {type: object, properties: {n: {type: integer}}}
    code: "def run(args): return args['n'] // 2 if args['n'] and secret('KEY') else fail('not zero')"
  - {name: idle, code: "def run(args): return 1"}
  - {name: fixed, returns: same}
then: [Thanks., {task: Again., new_conversation: true}]
script:
  - call: [{name: half, arguments: {n: 8}}, {name: half, arguments: {n: eight}}, {name: half, arguments: {n: 0}}, {name: fixed}]
  - {when: {task_matches: Again}, say: Hello.}
  - say: Done.
  - say: Welcome.`))
	var rows []string
	for _, call := range plan.Recorded {
		rows = append(rows, string(call.Row()))
	}
	want := []string{`{"tool":"half","arguments":{"n":8},"result":"4"}`, `{"tool":"half","arguments":{"n":0},"error":"not zero"}`}
	if !slices.Equal(rows, want) {
		t.Errorf("recorded %v", rows)
	}
	if !slices.Equal(plan.Tasks, []string{"Go", "Thanks."}) {
		t.Errorf("tasks %v", plan.Tasks)
	}
	written, err := plan.Write(program.SDKs()[0])
	testkit.Must(t, err)
	testkit.Holds(t, written.Source, "The body of half and idle.", "Any result of idle:", "Every conversation after the first.",
		`return "same"`)
	testkit.Lacks(t, written.Source, "never-returned", "The hooks")
}
