package assess

import (
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/lesson"
)

// shortKey is what a question says about short answers. gradeShort in static/question/typed.js follows its methods step by step,
// and TestServerAndExportGradeTypedAnswersAlike holds the two together.
type shortKey struct {
	Vocabulary vocabulary `json:"vocabulary"`
	Known      []known    `json:"known,omitempty"`      // the first that fits counts
	Quantities []quantity `json:"quantities,omitempty"` // those of the known answers that are a number
	Numeric    bool       `json:"numeric"`              // only a number can be right
	Asides     []string   `json:"asides"`               // words that an answer may repeat or add without saying anything
}

type known struct {
	Text    string `json:"text"`
	Outcome string `json:"outcome"`
}

type quantity struct {
	Number  float64 `json:"number"`
	Unit    string  `json:"unit"`
	Outcome string  `json:"outcome"`
}

var (
	digit            = regexp.MustCompile(`\d`)
	endsInAWord      = regexp.MustCompile(`(?i)[aeiou][a-z]+$|[a-z]{2}[aeiouy]$`) // "http" has no plural
	earlierSentences = regexp.MustCompile(`(?s)^.*[.?!]\s+`)
	commonAsides     = strings.Fields("in total all altogether overall only just exactly time times of their this that maybe probably")
)

func shortKeyOf(q lesson.Question) *shortKey {
	key := &shortKey{Vocabulary: english}
	for _, text := range q.Accept {
		key.add(text, isRight)
	}
	key.Numeric = len(key.Quantities) == len(q.Accept) && slices.ContainsFunc(q.Accept, digit.MatchString)
	for i, option := range q.Options {
		key.add(option.Text, foreseen(i))
	}
	for _, answer := range slices.Clone(key.Known) { // these come last, so that "tools" can be a likely mistake for "tool"
		for _, form := range pluralsAndSingulars(answer.Text) {
			key.Known = append(key.Known, known{form, answer.Outcome})
		}
	}
	key.Asides = key.asidesIn(q.Ask)
	return key
}

func (k *shortKey) add(text, outcome string) {
	k.Known = append(k.Known, known{text, outcome})
	terms := k.Vocabulary.terms(text)
	if number, after, found := k.Vocabulary.soleNumber(terms); found && terms[0].isNumber() && len(terms) <= 2 {
		one := quantity{Number: number, Outcome: outcome}
		if len(after) > 0 {
			one.Unit = after[0].word
		}
		k.Quantities = append(k.Quantities, one)
	}
}

func pluralsAndSingulars(text string) []string {
	switch {
	case !endsInAWord.MatchString(text):
		return nil
	case strings.HasSuffix(text, "ies"):
		return []string{strings.TrimSuffix(text, "ies") + "y"}
	case strings.HasSuffix(text, "y"):
		return []string{strings.TrimSuffix(text, "y") + "ies", text + "s"}
	case strings.HasSuffix(text, "s") && !strings.HasSuffix(text, "ss"):
		return []string{strings.TrimSuffix(text, "s"), strings.TrimSuffix(text, "es")}
	default:
		return []string{text + "s", text + "es"}
	}
}

// asidesIn takes the words of the sentence that asks, so that "the harness runs them" answers "Who runs them?".
// It takes none from a sentence that offers a choice, and none that a known answer needs.
func (k *shortKey) asidesIn(ask string) []string {
	asides, asking := slices.Clone(commonAsides), k.Vocabulary.terms(earlierSentences.ReplaceAllString(strings.TrimSpace(ask), ""))
	for _, one := range asking {
		if !slices.Contains(asking, term{word: "or"}) && !one.isNumber() && !k.Vocabulary.unclear(one) {
			asides = append(append(asides, one.word), pluralsAndSingulars(one.word)...)
		}
	}
	for _, answer := range k.Known {
		terms := k.Vocabulary.terms(answer.Text)
		if at := k.find(without(terms, asides), slices.Equal); at < 0 || k.Known[at].Outcome != answer.Outcome {
			asides = slices.DeleteFunc(asides, func(word string) bool { return slices.Contains(terms, term{word: word}) })
		}
	}
	return asides
}

func without(terms []term, words []string) []term {
	return slices.DeleteFunc(slices.Clone(terms), func(one term) bool { return slices.Contains(words, one.word) })
}

// outcome names what a typed answer comes to.
func (k *shortKey) outcome(text string) string {
	terms := without(k.Vocabulary.terms(text), k.Asides)
	if at := k.find(terms, slices.Equal); at >= 0 {
		return k.Known[at].Outcome
	}
	number, after, isNumber := k.Vocabulary.soleNumber(terms)
	switch {
	case isNumber && slices.ContainsFunc(k.Quantities, quantity.isRight):
		return k.outcomeOfNumber(number, after)
	case k.Numeric:
		return noNumber
	case k.find(terms, holdsPhrase) >= 0:
		return wordy
	case k.find(terms, isSlipOf) >= 0:
		return misspelt
	default:
		return isWrong
	}
}

func (k *shortKey) find(terms []term, fits func(typed, known []term) bool) int {
	return slices.IndexFunc(k.Known, func(answer known) bool { return fits(terms, k.Vocabulary.terms(answer.Text)) })
}

func (q quantity) isRight() bool { return q.Outcome == isRight }

// takes reports whether the words after a number agree with the unit. One may shorten the other, as "min" does "minutes".
func (q quantity) takes(after []term) bool {
	return len(after) == 0 || slices.ContainsFunc(after, func(one term) bool {
		return strings.HasPrefix(one.word, q.Unit) || strings.HasPrefix(q.Unit, one.word)
	})
}

func (k *shortKey) outcomeOfNumber(number float64, after []term) string {
	fitting := slices.DeleteFunc(slices.Clone(k.Quantities), func(one quantity) bool { return !one.takes(after) })
	var right []float64
	for _, one := range fitting {
		if one.isRight() {
			right = append(right, one.Number)
		}
	}
	switch at := slices.IndexFunc(fitting, func(one quantity) bool { return one.Number == number }); {
	case right == nil:
		return otherUnit
	case at >= 0:
		return fitting[at].Outcome
	case number < slices.Min(right):
		return tooLow
	case number > slices.Max(right):
		return tooHigh
	default:
		return isWrong
	}
}

func holdsPhrase(typed, known []term) bool {
	for start := 0; start+len(known) <= len(typed); start++ {
		if slices.Equal(typed[start:start+len(known)], known) {
			return true
		}
	}
	return false
}

// isSlipOf reports whether one letter of a long answer is missing, added, changed, or swapped with the next.
func isSlipOf(typed, known []term) bool {
	a, b := letters(typed), letters(known)
	if len(b) < 6 || slices.ContainsFunc(known, term.isNumber) {
		return false
	}
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return max(len(a), len(b)) <= 1 || (len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0])
}

func letters(terms []term) (all []rune) {
	for _, one := range terms {
		all = append(all, []rune(one.word)...)
	}
	return all
}
