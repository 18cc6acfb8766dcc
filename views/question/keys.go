package questionview

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"

	"github.com/a-h/templ"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

// key is what static/question/keyed.js needs to grade a question without a server, and the verdicts that it picks from.
type key struct {
	Type     string     `json:"type"`
	Right    []int      `json:"right"`
	Accept   []string   `json:"accept"`
	Foreseen []string   `json:"foreseen"`
	Expected []argument `json:"expected"`

	id       string
	verdicts []namedVerdict
}

type argument struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
	Exact bool            `json:"exact"` // the schema cares about its case
}

type namedVerdict struct {
	name  string
	shown templ.Component
}

func PredictionKey(question lesson.Question, step int, run *sim.Run) key {
	k := key{Type: "prediction", Right: []int{}, id: question.ID}
	var all, right []string
	for i, option := range assess.JudgePrediction(question, run, nil).Options {
		if all = append(all, option.Text); option.Right {
			k.Right, right = append(k.Right, i), append(right, option.Text)
		}
	}
	add := func(name string, chosen []string) {
		verdict := assess.JudgePrediction(question, run, chosen)
		verdict.Correct = name == "right"
		k.verdicts = append(k.verdicts, namedVerdict{name, Prediction("", question, step, verdict, true)})
	}
	add("right", right)
	add("wrong", all)
	add("none-picked", nil)
	return k
}

// Keyed is a question together with its right answer.
type Keyed struct {
	Asked
	Right []int // the options to pick, those on the model's side, or all in their order
}

// KeyOf works a question out on its runs.
func KeyOf(l *lesson.Lesson, question lesson.Question, runs assess.Runs) Keyed {
	keyed := Keyed{Asked: AskedInLesson(l, assess.Judged{Posed: assess.Pose(question, runs)}, false), Right: []int{}}
	keyed.offline = true
	for i, option := range keyed.Options {
		if question.Type == lesson.Order { // the file lists them in the right order
			keyed.Right = append(keyed.Right, slices.IndexFunc(keyed.Options, func(shown lesson.Option) bool { return shown.Text == question.Options[i].Text }))
		} else if option.Right {
			keyed.Right = append(keyed.Right, i)
		}
	}
	return keyed
}

func Unanswered(all []Keyed) []Asked {
	asked := make([]Asked, len(all))
	for i, keyed := range all {
		asked[i] = keyed.Asked
	}
	return asked
}

// judged is the server's own verdict on an answer. Only a call needs the sandbox or can fail, and none comes here.
func (k Keyed) judged(given ...string) assess.Verdict {
	verdict, _ := k.Judge(context.Background(), nil, given)
	return verdict
}

// Solved is the verdict on the right answer.
func (k Keyed) Solved() assess.Verdict {
	switch k.Type {
	case lesson.Short:
		return k.judged(k.Accept[0])
	case lesson.Recall:
		return k.judged(unseenText, assess.Knew)
	case lesson.Write:
		return assess.Verdict{Correct: true, Typed: jsontext.Fold(k.Answer), Why: k.Why, Scenario: k.Scenario, Step: k.Step}
	}
	var texts []string
	for _, i := range k.Right {
		texts = append(texts, k.Options[i].Text)
	}
	return k.judged(texts...)
}

// unseenText stands for what the student typed, which the script puts in its place.
const unseenText = "…"

func (k Keyed) Key() key {
	stored := key{Type: string(k.Type), Right: k.Right, Accept: k.Accept, Foreseen: []string{}, Expected: []argument{}, id: k.ID}
	add := func(name string, verdict assess.Verdict) {
		asked := k.Asked
		asked.Verdict = verdict
		stored.verdicts = append(stored.verdicts, namedVerdict{name, Question(asked)})
	}
	add("right", k.Solved())
	switch k.Type {
	case lesson.Recall:
		add("unrated", k.judged(unseenText))
		add("wrong", k.judged(unseenText, assess.Missed))
	case lesson.Short:
		for i, option := range k.Options {
			stored.Foreseen = append(stored.Foreseen, option.Text)
			add(fmt.Sprint("foreseen-", i), k.judged(option.Text))
		}
		add("other-number", k.judged("-987654321"))
		add("other-words", k.judged(unseenText))
	case lesson.Write:
		stored.Expected = k.expected()
		for _, flaw := range callFlaws(stored.Expected) {
			add(flaw[0], assess.Verdict{Typed: unseenText, Why: flaw[1], Scenario: k.Scenario, Step: k.Step})
		}
	default:
		add("wrong", k.allWrong())
		if k.Many {
			tooFew := k.Solved()
			tooFew.Correct = false
			add("too-few", tooFew)
		}
	}
	return stored
}

// allWrong has feedback on every option. The script keeps what concerns the answer that was given.
func (k Keyed) allWrong() assess.Verdict {
	var verdict assess.Verdict
	for _, option := range k.Options {
		verdict.Options = append(verdict.Options, assess.GradedOption{
			Text: option.Text, Why: option.Why, Step: option.Step, Scenario: option.Scenario,
			Chosen: k.Type != lesson.Sort || !option.Right, Right: k.Type != lesson.Order && option.Right,
		})
	}
	return verdict
}

var fixesSpelling = regexp.MustCompile(`"(enum|const|pattern|\$ref)"`)

func (k Keyed) expected() []argument {
	arguments := []argument{}
	for _, field := range jsontext.Fields(k.Answer) {
		arguments = append(arguments, argument{field.Name, field.Value, fixesSpelling.Match(jsontext.At(k.Schema, "properties", field.Name))})
	}
	return arguments
}

// callFlaws names and words what a comparison can find. None of it may sound like a validator's verdict.
func callFlaws(expected []argument) [][2]string {
	flaws := [][2]string{
		{"not-json", "This is not JSON. Check its quotes, commas and brackets."},
		{"curly-quotes", `This has curly quotes (“ ”), which phones and word processors put in by themselves. JSON needs straight ones (").`},
		{"not-object", "Arguments are an object, so they start with {."},
		{"extra-field", "It has a field that the expected arguments do not have."},
	}
	for i, field := range expected {
		flaws = append(flaws, [2]string{fmt.Sprint("differs-", i), "The field " + words.Clip(field.Name, 60) + " is missing, or is not what was expected. Check its type as well as its value."})
	}
	return flaws
}
