package assess

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/sim"
)

// choice grades a pick of one option, or of any number. Its answer is the texts of those picked.
type choice struct{}

func (choice) arrange(q lesson.Question, _ *sim.Run) []lesson.Option { return q.Options }

func (choice) read(q lesson.Question, given Given) ([]string, error) {
	if q.Many {
		return given.anyOf(q.Options)
	}
	if len(given.Chosen) != 1 {
		return nil, refuse.Invalid("pick one option")
	}
	return given.texts(q.Options)
}

func (choice) judge(_ context.Context, _ sim.Sandbox, q lesson.Question, answer []string) (Verdict, error) {
	return verdictOn(pickedRows(q, answer)), nil
}

func (choice) describe(answer []string) string {
	if !slices.IsSorted(answer) { // the order in which options were picked means nothing
		answer = slices.Sorted(slices.Values(answer))
	}
	return cmp.Or(strings.Join(answer, " + "), "none of them")
}

func (choice) key(q lesson.Question) Key {
	all, right := optionTexts(q)
	return keyOfRows(verdictOn(pickedRows(q, right)), pickedRows(q, nil), pickedRows(q, all))
}

// pickedRows explains each pick, and each option that is missing from a pick of many.
// After a wrong pick of one, the right option is not pointed out, so a second try is a real one.
func pickedRows(q lesson.Question, picked []string) []GradedOption {
	rows := make([]GradedOption, len(q.Options))
	for i, option := range q.Options {
		row := rowOf(q, i, option.Right)
		row.Chosen = slices.Contains(picked, option.Text)
		row.Explained = row.Chosen || (q.Many && option.Right)
		if !row.Chosen && option.Right {
			row.Mark = Missed
		} else if !row.Chosen {
			row.Mark = LeftOut
		}
		rows[i] = row
	}
	return rows
}

func optionTexts(q lesson.Question) (all, right []string) {
	for _, option := range q.Options {
		if all = append(all, option.Text); option.Right {
			right = append(right, option.Text)
		}
	}
	return all, right
}
