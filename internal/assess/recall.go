package assess

import (
	"context"
	"slices"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
)

// recall takes the student's word for how well they did. Its answer is their text and, once they have rated it, the rating.
type recall struct{ typed }

// The ratings, as they are stored.
const (
	knew      = "knew"
	fellShort = "missed"
)

func (r recall) read(q lesson.Question, given Given) ([]string, error) {
	answer, err := r.typed.read(q, given)
	switch {
	case err != nil || given.Knew == nil:
		return answer, err
	case *given.Knew:
		return append(answer, knew), nil
	default:
		return append(answer, fellShort), nil
	}
}

func (recall) judge(_ context.Context, _ sim.Sandbox, q lesson.Question, answer []string) (Verdict, error) {
	return recalled(q, answer...), nil
}

func (recall) key(q lesson.Question) Key {
	return Key{
		Right:  recalled(q, unseenText, knew),
		Others: []Outcome{{"unrated", recalled(q, unseenText)}, {isWrong, recalled(q, unseenText, fellShort)}},
	}
}

func recalled(q lesson.Question, answer ...string) Verdict {
	verdict := wrongText(q, answer[0], q.Why)
	verdict.ModelAnswer, verdict.Unrated, verdict.Correct = jsontext.Plain(q.Answer), len(answer) == 1, slices.Contains(answer[1:], knew)
	return verdict
}

// Rated reports whether a try at a recall has its writer's rating. Until then it is neither right nor wrong.
func (a Answer) Rated() bool { return len(a.Chosen) > 1 }

// RightAtFirst reports whether the first of a question's tries was right. For a recall, that is the first one with a rating.
func RightAtFirst(tries []Answer, selfRated bool) bool {
	first := slices.IndexFunc(tries, func(try Answer) bool { return !selfRated || try.Rated() })
	return first >= 0 && tries[first].Correct
}
