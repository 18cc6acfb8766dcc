package assess

import (
	"context"
	"crypto/sha256"
	"slices"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/sim"
)

// ordering grades options that are put in order. Its answer is all their texts.
type ordering struct{}

// arrange always gives the same order for the same texts, and never the right one.
func (ordering) arrange(q lesson.Question, _ *sim.Run) []lesson.Option {
	options := slices.SortedFunc(slices.Values(q.Options), func(a, b lesson.Option) int {
		hashA, hashB := sha256.Sum256([]byte(a.Text)), sha256.Sum256([]byte(b.Text))
		return slices.Compare(hashA[:], hashB[:])
	})
	if len(options) > 1 && slices.IsSortedFunc(options, byRank) {
		return slices.Concat(options[1:], options[:1])
	}
	return options
}

func byRank(a, b lesson.Option) int { return a.Rank - b.Rank }

func (ordering) read(q lesson.Question, given Given) ([]string, error) {
	answer, err := given.texts(q.Options)
	switch {
	case err != nil:
		return nil, err
	case len(answer) != len(q.Options):
		return nil, refuse.Invalidf("put all %d options in order", len(q.Options))
	case given.Shown != "" && slices.IsSorted(given.Chosen):
		return nil, askAgain("the options are still in the order in which they were shuffled; move them first.")
	}
	return answer, nil
}

func (ordering) judge(_ context.Context, _ sim.Sandbox, q lesson.Question, answer []string) (Verdict, error) {
	return verdictOn(placedRows(q, answer)), nil
}

func (ordering) describe(answer []string) string { return strings.Join(answer, " → ") }

// key rotates the list, which brings each option to each place once.
func (ordering) key(q lesson.Question) Key {
	right, _ := optionTexts(lesson.Question{Options: slices.SortedFunc(slices.Values(q.Options), byRank)})
	var versions [][]GradedOption
	for turn := range right {
		versions = append(versions, placedRows(q, slices.Concat(right[turn:], right[:turn])))
	}
	return keyOfRows(verdictOn(placedRows(q, right)), versions...)
}

// placedRows lists the options as the student placed them. Right means in the right place.
func placedRows(q lesson.Question, placed []string) []GradedOption {
	positions := make([]int, len(q.Options))
	for i := range positions {
		positions[i] = i
	}
	slices.SortStableFunc(positions, func(a, b int) int {
		return slices.Index(placed, q.Options[a].Text) - slices.Index(placed, q.Options[b].Text)
	})
	rows := make([]GradedOption, len(positions))
	for place, position := range positions {
		rows[place] = rowOf(q, position, q.Options[position].Rank == place)
	}
	return rows
}
