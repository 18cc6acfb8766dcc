package assess

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"
)

// vocabulary is all the words and patterns by which short answers are read. An export's script is handed the same ones,
// so each pattern must mean the same in Go and in JavaScript.
type vocabulary struct {
	Token     *regexp.Regexp     `json:"token"`     // a numeral, a word or a sign; other punctuation only separates
	Numeral   *regexp.Regexp     `json:"numeral"`   // a token that is a number
	Ambiguous *regexp.Regexp     `json:"ambiguous"` // a numeral that is not read as one: 2.000 is two in England and two thousand in Spain
	Unclear   *regexp.Regexp     `json:"unclear"`   // a term that changes the meaning of a number beside it
	Fillers   []string           `json:"fillers"`   // never part of an answer
	Numbers   map[string]float64 `json:"numbers"`
	Scales    map[string]float64 `json:"scales"`
}

const (
	numeral   = `(?:\d{1,3}(?:[,'’_\p{Zs}]\d{3})+\b(?:\.\d+)?|\d*\.\d+|\d+)`
	ambiguous = `-?[1-9]\d{0,2}\.\d{3}|.{16,}` // a float would round a longer one
)

var english = vocabulary{
	Token: regexp.MustCompile(`(?:\B-)?` + numeral + `|[\p{L}\p{M}]+|[<>!]=|` +
		`[^\p{Z}\p{C}\p{Pd}\p{Pi}\p{Pf}\p{Sc}_'"„\x60.,;:!?()*/]`),
	Numeral:   regexp.MustCompile(`^-?` + numeral + `$`),
	Ambiguous: regexp.MustCompile(`^(?:` + ambiguous + `)$`),
	Unclear: regexp.MustCompile(`^(?:no|not|t|cannot|isnt|dont|nor|neither|or|but|except|than|more|less|fewer|least|most|` +
		`over|under|above|below|up|max\w*|min(?:imum|us)|between|plus|negative|per|each|every|half|halves|quarters?|point|double|` +
		`triple|squared|pairs?|couples?|dozens|grand|first|second|third|m|mn|bn|mil|mio|` +
		`hun[dr]\w*|th[ou]+s[aen]\w*|thou|o+|\w+illions?|[^\p{L}\p{M}%~≈#]+)$`),
	Fillers: strings.Fields("a an the it its s is was are were i think answer"),
	Numbers: map[string]float64{
		"zero": 0, "none": 0, "never": 0, "nothing": 0, "one": 1, "once": 1, "single": 1, "two": 2, "twice": 2, "three": 3, "thrice": 3,
		"four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9, "ten": 10, "eleven": 11, "twelve": 12, "thirteen": 13,
		"fourteen": 14, "fifteen": 15, "sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19, "twenty": 20, "thirty": 30,
		"forty": 40, "fifty": 50, "sixty": 60, "seventy": 70, "eighty": 80, "ninety": 90,
	},
	Scales: map[string]float64{"dozen": 12, "hundred": 100, "thousand": 1e3, "k": 1e3, "million": 1e6, "billion": 1e9},
}

// term is a word, or a number however it was written.
type term struct {
	word   string // empty for a number
	number float64
}

func (t term) isNumber() bool { return t.word == "" }

// terms drops what does not change an answer's meaning: case, punctuation, fillers, and how a number is spelt.
// An answer that has nothing else is kept as it is.
func (v vocabulary) terms(answer string) (terms []term) {
	answer = lowerCase(norm.NFC.String(answer))
	tokens := v.Token.FindAllString(answer, -1)
	kept := slices.DeleteFunc(slices.Clone(tokens), func(token string) bool { return slices.Contains(v.Fillers, token) })
	if len(kept) > 0 {
		tokens = kept
	} else if tokens == nil {
		tokens = []string{"(" + strings.TrimSpace(answer) + ")"}
	}
	for len(tokens) > 0 {
		if number, used := v.numberAt(tokens); used > 0 {
			terms, tokens = append(terms, term{number: number}), tokens[used:]
		} else {
			terms, tokens = append(terms, term{word: tokens[0]}), tokens[1:]
		}
	}
	return terms
}

// lowerCase agrees with JavaScript's toLowerCase, which strings.ToLower does not on İ and Σ.
func lowerCase(text string) string { return cases.Lower(language.Und).String(text) }

// numberAt reads the number that tokens start with, such as "2.5 k" or "two thousand and five", and says how many it used.
func (v vocabulary) numberAt(tokens []string) (number float64, used int) {
	var total, group, room float64 // a further word may add less than room: "twenty one" is a number, and "one twenty" is two
	for i, token := range tokens {
		value, isWord := v.Numbers[token]
		scale, isScale := v.Scales[token]
		switch {
		case i == 0 && v.Numeral.MatchString(token) && !v.Ambiguous.MatchString(token):
			group, _ = strconv.ParseFloat(separators.ReplaceAllString(token, ""), 64) // the pattern has checked it
		case isWord && (i == 0 || (value > 0 && value < room)):
			if group, room = group+value, 0; value >= 20 {
				room = 10
			}
		case isScale && i == used && (group != 0 || (i == 0 && len(token) > 1)):
			if group, room = cmp.Or(group, 1)*scale, scale; scale >= 1000 {
				total, group = total+group, 0
			}
		case token == "and" && i == used && room >= 100:
			continue
		default:
			return rounded(total + group), used
		}
		used = i + 1
	}
	return rounded(total + group), used
}

var separators = regexp.MustCompile(`[^\d.-]`)

// rounded makes 1.1 times 1000 equal 1100.
func rounded(number float64) float64 {
	number, _ = strconv.ParseFloat(strconv.FormatFloat(number, 'g', 15, 64), 64) // reads what was just written
	return number
}

// soleNumber finds the one number in an answer, with the terms that follow it. Of a calculation it takes the result.
func (v vocabulary) soleNumber(terms []term) (number float64, after []term, found bool) {
	for slices.Contains(terms, term{word: "="}) {
		terms = terms[slices.Index(terms, term{word: "="})+1:]
	}
	at := slices.IndexFunc(terms, term.isNumber)
	if at < 0 || slices.ContainsFunc(terms[at+1:], term.isNumber) || slices.ContainsFunc(terms, v.unclear) {
		return 0, nil, false
	}
	return terms[at].number, terms[at+1:], true
}

func (v vocabulary) unclear(t term) bool { return v.Unclear.MatchString(t.word) }
