package assess

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

const maxTypedBytes = 10_000

// Given is an answer as a form or a program sends it.
type Given struct {
	Chosen []int // the options' positions, as shown
	None   bool
	Sides  []sim.Seat // from a form that sorts, for each option
	Text   string
	Knew   *bool  // how its writer rates a recall
	Shown  string // the fingerprint of the question on the page, if it came from one
}

// Fingerprint differs between two wordings of a question. An answer names options by position, so it fits only one of them.
func Fingerprint(question lesson.Question) string {
	wording := []string{string(question.Type), question.Ask}
	for _, option := range question.Options {
		wording = append(wording, option.Text)
	}
	return fmt.Sprintf("%.6x", sha256.Sum256(jsontext.Encode(wording)))
}

// Read gives an answer in the form in which it is stored and judged. One that it refuses uses no try.
func (g Given) Read(question lesson.Question) ([]string, error) {
	switch typed := strings.TrimSpace(input.Tidy(g.Text)); {
	case g.Shown != "" && g.Shown != Fingerprint(question):
		return nil, refuse.Conflict("this question has changed since the page was opened; reload the page. No try was used")
	case question.Type == lesson.Sort && g.Sides != nil:
		return g.sorted(question)
	case !question.Typed():
		return g.picked(question)
	case typed == "" || len(typed) > maxTypedBytes:
		return nil, refuse.Invalidf(`write an answer ("text") of up to %s`, words.Size(maxTypedBytes))
	case question.Type != lesson.Recall || g.Knew == nil:
		return []string{typed}, nil
	case *g.Knew:
		return []string{typed, Knew}, nil
	default:
		return []string{typed, Missed}, nil
	}
}

func (g Given) picked(question lesson.Question) ([]string, error) {
	chosen := []string{}
	for i, position := range g.Chosen {
		if position < 0 || position >= len(question.Options) || slices.Contains(g.Chosen[:i], position) {
			return nil, refuse.Invalidf("options are numbered 0 to %d, and each counts once", len(question.Options)-1)
		}
		chosen = append(chosen, question.Options[position].Text)
	}
	ordering, anyNumber := question.Type == lesson.Order, question.Many || question.Type == lesson.Sort
	switch {
	case ordering && len(chosen) != len(question.Options):
		return nil, refuse.Invalidf("put all %d options in order", len(question.Options))
	case ordering && g.Shown != "" && slices.IsSorted(g.Chosen):
		return nil, refuse.Invalid("the options are still in the order in which they were shuffled; move them first. No try was used")
	case anyNumber && g.None && len(chosen) > 0:
		return nil, refuse.Invalid("pick some options or “None of these”, but not both. No try was used")
	case anyNumber && !g.None && len(chosen) == 0:
		return nil, refuse.Invalid(`pick at least one option, or “None of these” ("none": true). No try was used`)
	case !ordering && !anyNumber && len(chosen) != 1:
		return nil, refuse.Invalid("pick one option")
	}
	return chosen, nil
}

func (g Given) sorted(question lesson.Question) ([]string, error) {
	chosen := []string{}
	for i, option := range question.Options {
		if i >= len(g.Sides) || (g.Sides[i] != sim.ModelSeat && g.Sides[i] != sim.HarnessSeat) {
			return nil, refuse.Invalid("put each of them on one side")
		}
		if g.Sides[i] == sim.ModelSeat {
			chosen = append(chosen, option.Text)
		}
	}
	return chosen, nil
}
