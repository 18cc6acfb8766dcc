package search

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/kljensen/snowball/english"
)

const mostWords = 12

// phrase is one word of a search, as the stems of its parts: "tool_use" has two, which must follow each other.
type phrase []string

func parse(query string) (wanted []phrase) {
	for field := range strings.FieldsSeq(strings.NewReplacer("'s ", " ", "’s ", " ").Replace(query + " ")) {
		var stems phrase
		for _, word := range wordsIn(field) {
			stems = append(stems, english.Stem(field[word.Start:word.End], true))
		}
		if stems != nil && len(wanted) < mostWords {
			wanted = append(wanted, stems)
		}
	}
	return wanted
}

// Span is a stretch of a text, in bytes.
type Span struct{ Start, End int }

// wordsIn finds the runs of letters and digits. In a script that has no spaces, each character counts as a word.
func wordsIn(text string) (words []Span) {
	joins := false
	for at, r := range text {
		isPart := unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r)
		alone := r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
		if end := at + utf8.RuneLen(r); isPart && joins && !alone {
			words[len(words)-1].End = end
		} else if isPart {
			words = append(words, Span{at, end})
		}
		joins = isPart && !alone
	}
	return words
}

// startsAt reports whether the words of a text begin with the phrase.
func (p phrase) startsAt(text string, words []Span) bool {
	return len(words) >= len(p) && slices.EqualFunc(p, words[:len(p)], func(stem string, word Span) bool {
		written := text[word.Start:word.End]
		// Stemming is slow, and it keeps the first letter.
		first, _ := utf8.DecodeRuneInString(written)
		wanted, _ := utf8.DecodeRuneInString(stem)
		return unicode.ToLower(first) == wanted && english.Stem(written, true) == stem
	})
}

// countIn says how many of the wanted phrases a text holds.
func countIn(text string, wanted []phrase) (found int) {
	words := wordsIn(text)
	for _, one := range wanted {
		for i := range words {
			if one.startsAt(text, words[i:]) {
				found++
				break
			}
		}
	}
	return found
}

// Matches finds the words of a search in a passage, in order and without overlaps.
func Matches(passage, query string) (matches []Span) {
	wanted := parse(query)
	for words := wordsIn(passage); len(words) > 0; words = words[1:] {
		if at := slices.IndexFunc(wanted, func(one phrase) bool { return one.startsAt(passage, words) }); at >= 0 {
			start := words[0].Start
			words = words[len(wanted[at])-1:]
			matches = append(matches, Span{start, words[0].End})
		}
	}
	return matches
}
