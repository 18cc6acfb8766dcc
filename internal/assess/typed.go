package assess

import (
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/input"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
)

const maxTypedBytes = 10_000

// unseenText stands in a key for what the student will type. The script puts that in its place.
const unseenText = "…"

// typed is what the graders of written answers share. Their answer is the text alone.
type typed struct{}

func (typed) arrange(q lesson.Question, _ *sim.Run) []lesson.Option { return q.Options }

func (typed) read(_ lesson.Question, given Given) ([]string, error) {
	text := strings.TrimSpace(input.Tidy(given.Text))
	if text == "" || len(text) > maxTypedBytes {
		return nil, refuse.Invalidf(`write an answer ("text") of up to %s`, words.Size(maxTypedBytes))
	}
	return []string{text}, nil
}

func (typed) describe(answer []string) string {
	if len(answer) == 0 { // stored while the question had another type
		return choice{}.describe(answer)
	}
	return answer[0]
}

func rightText(q lesson.Question, text string) Verdict {
	verdict := wrongText(q, text, q.Why)
	verdict.Correct = true
	return verdict
}

func wrongText(q lesson.Question, text, why string) Verdict {
	return Verdict{Typed: text, Why: why, Scenario: q.Scenario, Step: q.Step}
}

func unreadableText(text, why string) Verdict {
	return Verdict{Typed: text, Why: why, unreadable: true}
}
