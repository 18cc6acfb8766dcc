package assess_test

import (
	"testing"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/testkit"
)

func TestTypedAnswersAreReadAsPeopleWriteThem(t *testing.T) {
	sandbox, posed := testkit.Sandbox(t), map[string]assess.Posed{}
	for _, lesson := range testkit.BuiltIn(t).Lessons {
		_, selfCheck := posedIn(t, sandbox, lesson)
		for _, question := range selfCheck {
			posed[question.ID] = question
		}
	}
	const right = ""
	for id, answers := range map[string]map[string]string{
		"list-cost":      {"2000": right, "2,000 tokens.": right, "2 000": right, "1500": "The answer is a reply too", "200": "not it", "lots": "a number"},
		"how-often-ran":  {"1": right, "Once": right, "one time": right, "four": "never reaches", "1 or 2": "a number"},
		"name-the-layer": {"The Implementation.": right, "`code`": right, "contract": "wrote the right call", "the": "not it"},
		"read-a-schema": {
			`{"sound": "silent", "delay": 90}`: right, `{"delay": 90.0, "sound": "silent"}`: right, `{“delay”: 90}`: "curly quotes", `{"delay": "90", "sound": "silent"}`: "delay: wanted an integer",
			`{"delay": 5400, "sound": "silent"}`: "valid, but delay", `{"delay": 90}`: "sound: wanted", `[90]`: "start with {", `{delay: 90}`: "ine 1",
		},
		"write-a-finish": {`{"outcome": "some_fixed", "fixed": ["test_cart", "test_login"]}`: right, `{"outcome": "some_fixed", "fixed": ["test_cart"]}`: "valid, but fixed"},
	} {
		for typed, feedback := range answers {
			verdict, err := posed[id].Judge(t.Context(), sandbox, []string{typed})
			testkit.Must(t, err)
			if testkit.Holds(t, verdict.Why, feedback); verdict.Correct != (feedback == right) {
				t.Errorf("%s, %s: %+v", id, typed, verdict)
			}
		}
	}
}

func TestAnOrderingIsNeverShownInTheRightOrder(t *testing.T) {
	for _, texts := range [][]string{{"a", "b"}, {"b", "a"}, {"a", "b", "c"}} {
		question := lesson.Question{Type: lesson.Order}
		for _, text := range texts {
			question.Options = append(question.Options, lesson.Option{Text: text})
		}
		posed := assess.Pose(question, nil)
		var shown []string
		for _, option := range posed.Options {
			shown = append(shown, option.Text)
		}
		asShown, _ := posed.Judge(t.Context(), nil, shown)
		if asListed, _ := posed.Judge(t.Context(), nil, texts); asShown.Correct || !asListed.Correct {
			t.Errorf("%v is shown as %v", texts, shown)
		}
	}
}
