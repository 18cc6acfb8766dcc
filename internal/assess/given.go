package assess

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/sim"
)

const errReworded = refuse.Conflict("this question has changed since the page was opened; reload the page. No try was used")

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

// askAgain refuses an answer for a reason, which is a whole sentence.
func askAgain(reason string) error { return refuse.Invalid(reason + " No try was used") }

// texts gives those of the options that were chosen, in the order sent.
func (g Given) texts(options []lesson.Option) ([]string, error) {
	chosen := []string{}
	for i, position := range g.Chosen {
		if position < 0 || position >= len(options) || slices.Contains(g.Chosen[:i], position) {
			return nil, refuse.Invalidf("options are numbered 0 to %d, and each counts once", len(options)-1)
		}
		chosen = append(chosen, options[position].Text)
	}
	return chosen, nil
}

// anyOf reads a choice of any number of options. Choosing none must be said, so that an empty form is no answer.
func (g Given) anyOf(options []lesson.Option) ([]string, error) {
	switch {
	case g.None && len(g.Chosen) > 0:
		return nil, askAgain("pick some options or “None of these”, but not both.")
	case !g.None && len(g.Chosen) == 0:
		return nil, askAgain(`pick at least one option, or “None of these” ("none": true).`)
	default:
		return g.texts(options)
	}
}
