package lesson_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"roundtrip/internal/lesson"
	"roundtrip/internal/testkit"
)

func TestDrawnValuesFitTheirPatternsAndDiffer(t *testing.T) {
	draw := lesson.Draw{"a": `[a-c]`, "x": `[a-d]`, "GB-1": `(GB|PT)-\d{2,4}x?\.`}
	for seed := range uint64(200) {
		drawn, err := draw.Values(rand.New(rand.NewPCG(seed, 0)))
		testkit.Must(t, err)
		for example, pattern := range draw {
			if value := drawn[example]; value == "a" || !regexp.MustCompile("^"+pattern+"$").MatchString(value) {
				t.Fatalf("%s gave %q", pattern, value)
			}
		}
		if drawn["a"] == drawn["x"] {
			t.Fatalf("two draws are equal: %v", drawn)
		}
	}
}

func TestOnlyWholeWordsAreReplacedAndNumbersStayNumbers(t *testing.T) {
	got, err := lesson.WithDrawn([]any{"room 12, not 120 or B12", 12, 120}, lesson.Drawn{"12": "7"})
	testkit.Must(t, err)
	if want := `[]interface {}{"room 7, not 120 or B12", 7, 120}`; fmt.Sprintf("%#v", got) != want {
		t.Errorf("got %#v", got)
	}
}

func TestMistakesInALabsDrawsAreNamed(t *testing.T) {
	const source = `
task: Book room 12.
tools: [{name: book, code: "def run(args): return 'done'"}]
script: [{say: Booked.}]
lab: {edit: [tools.book.code], solution: {edits: {}}, draw: {%s}, goals: [{text: It holds., %s}]}
`
	const answered = "true_if: {happens: answer}"
	for _, slip := range []struct{ draw, goal, want string }{
		{`"12": "[0-9"`, answered, "not a regular expression"},
		{`"12": ".*"`, answered, "a pattern to draw from may hold"},
		{`"12": "12"`, answered, "too few values"},
		{`"13": "[1-9]"`, answered, "nowhere in the scenario"},
		{`done: "[a-z]"`, answered, "which the student edits"},
		{`"12": "[1-9]"`, "hides: {secret: key, from: model}", "example under draw"},
	} {
		_, err := lesson.ParseScenario("lab", fmt.Sprintf(source, slip.draw, slip.goal))
		testkit.Holds(t, fmt.Sprint(err), slip.want)
	}
}

func TestATitleHasALimit(t *testing.T) {
	_, err := lesson.ParseScenario("fits", "task: Hi\ntitle: "+strings.Repeat("é", 200))
	testkit.Must(t, err)
	_, err = lesson.ParseScenario("long", "task: Hi\ntitle: "+strings.Repeat("é", 201))
	testkit.Holds(t, fmt.Sprint(err), "long:2", "this title has 201 characters; keep to 200")
}
