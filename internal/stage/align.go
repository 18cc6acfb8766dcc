package stage

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/sergi/go-diff/diffmatchpatch"
)

// align pairs the positions of two lists that are equal, in order. An item without a partner gets -1 for one.
func align(a, b []string) [][2]int {
	// The library compares characters, so each different item stands in as one, from beyond the surrogates.
	codes := map[string]rune{}
	encode := func(items []string) []rune {
		encoded := make([]rune, len(items))
		for i, item := range items {
			if codes[item] == 0 {
				codes[item] = 0x10000 + rune(len(codes))
			}
			encoded[i] = codes[item]
		}
		return encoded
	}
	var pairs [][2]int
	inA, inB := 0, 0
	for _, stretch := range diffmatchpatch.New().DiffMainRunes(encode(a), encode(b), false) {
		for range utf8.RuneCountInString(stretch.Text) {
			pair := [2]int{-1, -1}
			if stretch.Type != diffmatchpatch.DiffInsert {
				pair[0], inA = inA, inA+1
			}
			if stretch.Type != diffmatchpatch.DiffDelete {
				pair[1], inB = inB, inB+1
			}
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// excerpts shortens two long texts, and keeps the place where they first differ.
func excerpts(a, b string) (string, string) {
	const limit, lead = 2 * maxFieldBytes, 80
	alike := 0
	for alike < min(len(a), len(b)) && a[alike] == b[alike] {
		alike++
	}
	if a != b && alike > limit-lead {
		a, b = "…"+strings.ToValidUTF8(a[alike-lead:], ""), "…"+strings.ToValidUTF8(b[alike-lead:], "")
	}
	return shown(a, limit), shown(b, limit)
}

var word = regexp.MustCompile(`[\pL\pN_]+\s*|[^\pL\pN_]\s*`)

// differences gives two texts with the words marked that the other lacks.
func differences(a, b string) [2][]Span {
	texts := [2][]string{word.FindAllString(a, -1), word.FindAllString(b, -1)}
	var spans [2][]Span
	for _, pair := range align(texts[0], texts[1]) {
		for side, position := range pair {
			if position < 0 {
				continue
			}
			span := Span{Text: texts[side][position]}
			if pair[1-side] < 0 {
				span.Class = "differs"
			}
			if last := len(spans[side]) - 1; last >= 0 && spans[side][last].Class == span.Class {
				spans[side][last].Text += span.Text
			} else {
				spans[side] = append(spans[side], span)
			}
		}
	}
	return spans
}
