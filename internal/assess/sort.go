package assess

import (
	"context"
	"slices"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/sim"
)

// sorting grades options that are put on two sides. Its answer is the texts of those on the model's side.
type sorting struct{}

func (sorting) arrange(q lesson.Question, _ *sim.Run) []lesson.Option {
	for i, option := range q.Options {
		q.Options[i].Right = option.Side == sim.ModelSeat
	}
	return q.Options
}

func (sorting) read(q lesson.Question, given Given) ([]string, error) {
	if given.Sides == nil {
		return given.anyOf(q.Options)
	}
	answer := []string{}
	for i, option := range q.Options {
		if i >= len(given.Sides) || (given.Sides[i] != sim.ModelSeat && given.Sides[i] != sim.HarnessSeat) {
			return nil, refuse.Invalid("put each of them on one side")
		}
		if given.Sides[i] == sim.ModelSeat {
			answer = append(answer, option.Text)
		}
	}
	return answer, nil
}

func (sorting) judge(_ context.Context, _ sim.Sandbox, q lesson.Question, answer []string) (Verdict, error) {
	return verdictOn(sortedRows(q, answer)), nil
}

func (sorting) describe(answer []string) string {
	return "On the model's side: " + choice{}.describe(answer)
}

func (sorting) key(q lesson.Question) Key {
	all, right := optionTexts(q)
	return keyOfRows(verdictOn(sortedRows(q, right)), sortedRows(q, nil), sortedRows(q, all))
}

func sortedRows(q lesson.Question, onModelSide []string) []GradedOption {
	rows := make([]GradedOption, len(q.Options))
	for i, option := range q.Options {
		chosen := slices.Contains(onModelSide, option.Text)
		rows[i] = rowOf(q, i, chosen == option.Right)
		rows[i].Chosen, rows[i].Right = chosen, option.Right
	}
	return rows
}
