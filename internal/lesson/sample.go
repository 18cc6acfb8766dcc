package lesson

import (
	"fmt"
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"strings"
)

const maxSampleLength = 500

// sample is a regular expression read backwards: it writes texts that fit.
type sample struct{ *syntax.Regexp }

func parseSample(pattern string) (sample, error) {
	parsed, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return sample{}, fmt.Errorf("this is not a regular expression: %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	if s := (sample{parsed}); s.longest() <= maxSampleLength {
		return s, nil
	}
	return sample{}, fmt.Errorf("a pattern to draw from may hold text, [a-z], \\d, (one|other), ? and {2,5}, "+
		"and give up to %d characters; write \\. for a dot", maxSampleLength)
}

// longest is past the limit for what has no sensible values, such as a dot or a star.
func (s sample) longest() (length int) {
	switch s.Op {
	case syntax.OpEmptyMatch:
	case syntax.OpLiteral:
		length = len(s.Rune)
	case syntax.OpCharClass:
		if length = 1; len(s.Rune) == 0 || s.Rune[0] < ' ' {
			length = maxSampleLength + 1
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpQuest:
		for _, part := range s.Sub {
			length += sample{part}.longest()
		}
	case syntax.OpAlternate:
		for _, part := range s.Sub {
			length = max(length, sample{part}.longest())
		}
	case syntax.OpRepeat:
		if length = s.Max * (sample{s.Sub[0]}).longest(); s.Max < 0 {
			length = maxSampleLength + 1
		}
	default:
		length = maxSampleLength + 1
	}
	return min(length, maxSampleLength+1)
}

func (s sample) text(random *rand.Rand) string {
	parts := s.Sub
	switch s.Op {
	case syntax.OpLiteral:
		return string(s.Rune)
	case syntax.OpCharClass:
		return string(pickRune(s.Rune, random))
	case syntax.OpAlternate:
		parts = []*syntax.Regexp{s.Sub[random.IntN(len(s.Sub))]}
	case syntax.OpQuest:
		parts = s.Sub[:random.IntN(2)]
	case syntax.OpRepeat:
		parts = slices.Repeat(s.Sub, s.Min+random.IntN(s.Max-s.Min+1))
	}
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(sample{part}.text(random))
	}
	return text.String()
}

// pickRune takes ranges, each given by its first and its last rune.
func pickRune(ranges []rune, random *rand.Rand) rune {
	var total rune
	for pair := range slices.Chunk(ranges, 2) {
		total += pair[1] - pair[0] + 1
	}
	pick := random.Int32N(total)
	for pick > ranges[1]-ranges[0] {
		pick, ranges = pick-(ranges[1]-ranges[0]+1), ranges[2:]
	}
	return ranges[0] + pick
}
