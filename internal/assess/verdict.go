package assess

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

// Verdict is a graded answer.
type Verdict struct {
	Correct bool           `json:"correct"`
	Options []GradedOption `json:"options,omitempty"`

	// These are for an answer that was typed.
	Typed       string `json:"typed,omitempty"`
	Why         string `json:"why,omitempty"`
	Scenario    string `json:"scenario,omitempty"`
	Step        int    `json:"step,omitempty"`
	ModelAnswer string `json:"model_answer,omitempty"`
	Unrated     bool   `json:"unrated,omitempty"` // the student has yet to compare the two
}

// GradedOption is an option with its key and its feedback. In a sorting, chosen and right mean the model's side.
type GradedOption struct {
	Text     string `json:"text"`
	Chosen   bool   `json:"chosen"`
	Right    bool   `json:"right"`
	Why      string `json:"why"`
	Step     int    `json:"step,omitempty"`
	Scenario string `json:"scenario,omitempty"`
}

// Judged is a question with the verdict on its latest try. The verdict is empty before the first.
type Judged struct {
	Posed
	Verdict Verdict
}

// Given reports whether there was an answer to judge.
func (v Verdict) Given() bool { return v.Options != nil || v.Typed != "" }

// A recall is stored as its text, and once rated, with one of these after it.
const (
	Knew   = "knew"
	Missed = "missed"
)

// Judge grades an answer as it is stored: the texts of the options picked, or what was typed.
func (p Posed) Judge(ctx context.Context, sandbox sim.Sandbox, given []string) (Verdict, error) {
	switch {
	case p.Type == lesson.Order:
		return p.judgeOrder(given), nil
	case !p.Typed():
		return p.judgePicks(given), nil
	case len(given) == 0:
		return Verdict{}, nil
	}
	verdict := Verdict{Typed: given[0], Why: p.Why, Scenario: p.Scenario, Step: p.Step}
	switch p.Type {
	case lesson.Recall:
		verdict.ModelAnswer, verdict.Unrated, verdict.Correct = jsontext.Plain(p.Answer), len(given) == 1, slices.Contains(given[1:], Knew)
	case lesson.Short:
		p.judgeShort(&verdict)
	default:
		flaw, err := p.FlawIn(ctx, sandbox, verdict.Typed)
		verdict.Correct, verdict.Why = flaw == "", cmp.Or(flaw, p.Why)
		return verdict, err
	}
	return verdict, nil
}

func graded(o lesson.Option, chosen, right bool) GradedOption {
	return GradedOption{o.Text, chosen, right, o.Why, o.Step, o.Scenario}
}

func (p Posed) judgePicks(chosen []string) Verdict {
	verdict := Verdict{Correct: true}
	for _, option := range p.Options {
		picked := slices.Contains(chosen, option.Text)
		verdict.Correct = verdict.Correct && picked == option.Right
		verdict.Options = append(verdict.Options, graded(option, picked, option.Right))
	}
	return verdict
}

// judgeOrder lists the options as the student placed them. Right means in the right place.
func (p Posed) judgeOrder(chosen []string) Verdict {
	placed := slices.Clone(p.Options)
	slices.SortStableFunc(placed, func(a, b lesson.Option) int { return slices.Index(chosen, a.Text) - slices.Index(chosen, b.Text) })
	verdict := Verdict{Correct: true}
	for place, option := range placed {
		verdict.Correct = verdict.Correct && option.Rank == place
		verdict.Options = append(verdict.Options, graded(option, true, option.Rank == place))
	}
	return verdict
}

func (p Posed) judgeShort(verdict *Verdict) {
	same := func(text string) bool { return Bare(text) == Bare(verdict.Typed) }
	if verdict.Correct = slices.ContainsFunc(p.Accept, same); verdict.Correct {
		return
	}
	verdict.Why = "That is not it."
	if at := slices.IndexFunc(p.Options, func(option lesson.Option) bool { return same(option.Text) }); at >= 0 {
		foreseen := p.Options[at]
		verdict.Why, verdict.Scenario, verdict.Step = foreseen.Why, foreseen.Scenario, cmp.Or(foreseen.Step, p.Step)
	} else if isNumber(p.Accept[0]) && !isNumber(verdict.Typed) {
		verdict.Why = "The answer is a number."
	}
}

var numberWords = map[string]string{
	"none": "0", "never": "0", "zero": "0", "one": "1", "once": "1", "two": "2", "twice": "2", "three": "3", "four": "4",
	"five": "5", "six": "6", "seven": "7", "eight": "8", "nine": "9", "ten": "10",
}

// Bare drops what does not change a short answer's meaning: case, quotes, articles, and how a number is spelt.
func Bare(answer string) string {
	var kept []string
	for _, word := range strings.FieldsFunc(strings.ToLower(answer), func(r rune) bool { return strings.ContainsRune(" \t\n_`'\"“”‘’!€$£", r) }) {
		if word = strings.TrimRight(strings.ReplaceAll(word, ",", ""), "."); !slices.Contains([]string{"", "a", "an", "the", "time", "times"}, word) {
			kept = append(kept, cmp.Or(numberWords[word], word))
		}
	}
	if len(kept) == 2 && isDigits(kept[0]) && isDigits(kept[1]) && len(kept[1]) == 3 { // thousands, as in "2 000"
		return kept[0] + kept[1]
	}
	if len(kept) == 2 && isDigits(kept[0]) && !isDigits(kept[1]) { // a unit, as in "3 requests"
		return kept[0]
	}
	return cmp.Or(strings.Join(kept, " "), strings.ToLower(strings.TrimSpace(answer)))
}

func isDigits(word string) bool {
	_, err := strconv.Atoi(word)
	return err == nil
}

func isNumber(answer string) bool { return isDigits(Bare(answer)) }

// FlawIn puts typed arguments through the harness's own validator, and then holds them against what was asked for.
func (p Posed) FlawIn(ctx context.Context, sandbox sim.Sandbox, typed string) (string, error) {
	arguments, problem, err := lesson.ArgumentsFor(ctx, sandbox, p.Schema, typed)
	if problem != "" || err != nil {
		return problem, err
	}
	for _, field := range jsontext.Fields(p.Answer) {
		if !sameValue(field.Value, jsontext.At(arguments, field.Name)) {
			return fmt.Sprintf("It is valid, but %s is not what was asked for. Valid does not mean right.", words.Clip(field.Name, 60)), nil
		}
	}
	return "", nil
}

// sameValue ignores case and the order of a list, which a question in words seldom settles.
func sameValue(a, b json.RawMessage) bool {
	read := func(text json.RawMessage) (value any) {
		_ = json.Unmarshal([]byte(strings.ToLower(string(text))), &value) // an absent field stays nil
		if items, isList := value.([]any); isList {
			slices.SortFunc(items, func(a, b any) int { return strings.Compare(fmt.Sprint(a), fmt.Sprint(b)) })
		}
		return value
	}
	return reflect.DeepEqual(read(a), read(b))
}
