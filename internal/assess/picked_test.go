package assess_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/internal/testkit"
)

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

func pickedQuestions(t *testing.T) []assess.Posed {
	var all []assess.Posed
	sandbox := testkit.Sandbox(t)
	for _, l := range testkit.BuiltIn(t).Lessons[:2] {
		predictions, selfCheck := posedIn(t, sandbox, l)
		all = slices.Concat(all, predictions, slices.DeleteFunc(selfCheck, func(posed assess.Posed) bool { return posed.Typed() }))
	}
	return all
}

// An export builds its verdict from rows of the key, so each row that the server can give must be there.
func TestEveryWrongPickIsExplainedAndTheKeyHoldsItsRows(t *testing.T) {
	all := pickedQuestions(t)
	rapid.Check(t, func(r *rapid.T) {
		for _, posed := range all {
			positions := make([]int, len(posed.Options))
			for i := range positions {
				positions[i] = i
			}
			chosen := rapid.Permutation(positions).Draw(r, "order")[:rapid.SampledFrom([]int{0, 1, 2, len(positions)}).Draw(r, "picks")]
			_, verdict, err := posed.Try(t.Context(), nil, assess.Given{Chosen: chosen, None: len(chosen) == 0})
			if err != nil {
				continue
			}
			explains := func(row assess.GradedOption) bool { return row.Mark.Mistaken() && row.Explained && row.Why != "" }
			key := posed.Key()
			if verdict.Correct != reflect.DeepEqual(verdict, key.Right) ||
				verdict.Correct == slices.ContainsFunc(verdict.Options, explains) {
				r.Fatalf("%s, %v: %+v", posed.ID, chosen, verdict)
			}
			for i, row := range verdict.Options {
				holds := func(other assess.Outcome) bool { return other.Verdict.Options[i] == row }
				if !verdict.Correct && !slices.ContainsFunc(key.Others, holds) {
					r.Fatalf("%s, %v: the key lacks %+v", posed.ID, chosen, row)
				}
			}
		}
	})
}

func TestAWrongPickOfOneDoesNotGiveTheRightOneAwayButTooFewPicksAreExplained(t *testing.T) {
	options := []lesson.Option{{Text: "a", Right: true}, {Text: "b"}, {Text: "c"}}
	for _, many := range []bool{false, true} {
		want := []bool{many, true, false}
		verdict, err := assess.Pose(lesson.Question{Many: many, Options: options}, nil).Judge(t.Context(), nil, []string{"b"})
		testkit.Must(t, err)
		if !slices.EqualFunc(verdict.Options, want, func(row assess.GradedOption, want bool) bool { return row.Explained == want }) {
			t.Errorf("many %v: %+v", many, verdict)
		}
	}
}

func TestAnOrderLeftAsShuffledIsRefusedOnlyFromAPage(t *testing.T) {
	posed := assess.Pose(lesson.Question{Type: lesson.Order, Options: []lesson.Option{{Text: "a"}, {Text: "b"}}}, nil)
	for shown, want := range map[string]string{"": "<nil>", assess.Fingerprint(posed.Question): "shuffled", "older": "has changed"} {
		_, _, err := posed.Try(t.Context(), nil, assess.Given{Chosen: []int{0, 1}, Shown: shown})
		testkit.Holds(t, fmt.Sprint(err), want)
	}
}

func TestEveryTypeHasAGraderThatRefusesAnEmptyAnswer(t *testing.T) {
	for _, kind := range lesson.QuestionTypes() {
		question := lesson.Question{Type: kind, Options: []lesson.Option{{Text: "a"}, {Text: "b"}}}
		if _, err := (assess.Given{}).Read(question); err == nil {
			t.Errorf("%s takes an empty answer", kind)
		}
	}
}

func TestARecallIsRightAtFirstOnlyByItsFirstRating(t *testing.T) {
	posed := assess.Pose(lesson.Question{Type: lesson.Recall, Answer: []byte(`"So."`)}, nil)
	for _, c := range []struct {
		ratings []*bool
		want    bool
	}{{[]*bool{nil}, false}, {[]*bool{nil, new(true)}, true}, {[]*bool{nil, new(false), nil, new(true)}, false}} {
		var tries []assess.Answer
		for _, rating := range c.ratings {
			answer, verdict, err := posed.Try(t.Context(), nil, assess.Given{Text: "Mine", Knew: rating})
			testkit.Must(t, err)
			tries = append(tries, assess.Answer{Chosen: answer, Correct: verdict.Correct})
		}
		if assess.RightAtFirst(tries, true) != c.want {
			t.Errorf("%+v: want %v", tries, c.want)
		}
	}
}
