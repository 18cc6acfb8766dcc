package lesson

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/yamlfile"
)

// Draw has, for each example value in a lab's file, a pattern for the values that take its place in a run.
type Draw map[string]string

// Drawn has the value that takes each example's place.
type Drawn map[string]string

const (
	maxDraws  = 50
	drawTries = 200
)

// Values draws a value for each example. None is an example, and no two are equal.
func (d Draw) Values(random *rand.Rand) (Drawn, error) {
	drawn := Drawn{}
	for _, example := range slices.Sorted(maps.Keys(d)) {
		value, err := d.fresh(example, drawn, random)
		if err != nil {
			return nil, err
		}
		drawn[example] = value
	}
	return drawn, nil
}

// Twin gives the same values but for one, which is as unlike the first as its pattern allows.
// So even one character of a secret, or its length, is likely to differ between the two.
func (d Draw) Twin(drawn Drawn, example string, random *rand.Rand) (Drawn, error) {
	twin, best := maps.Clone(drawn), -1
	for range drawTries {
		value, err := d.fresh(example, drawn, random)
		if err != nil {
			return nil, err
		}
		if alike := likeness(value, drawn[example]); best < 0 || alike < best {
			twin[example], best = value, alike
		}
	}
	return twin, nil
}

// likeness counts what two texts share: characters at the same place from either end, and their length.
func likeness(a, b string) (shared int) {
	same := func(x, y int) {
		if x == y {
			shared++
		}
	}
	for i := range min(len(a), len(b)) {
		same(int(a[i]), int(b[i]))
		same(int(a[len(a)-1-i]), int(b[len(b)-1-i]))
	}
	same(len(a), len(b))
	return shared
}

func (d Draw) fresh(example string, taken Drawn, random *rand.Rand) (string, error) {
	pattern, err := parseSample(d[example])
	if err != nil {
		return "", err
	}
	used := slices.Collect(maps.Values(taken))
	for range drawTries {
		value := pattern.text(random)
		if _, isExample := d[value]; value != "" && !isExample && !slices.Contains(used, value) {
			return value, nil
		}
	}
	return "", fmt.Errorf("the pattern for %q has too few values; each must differ from the examples and from the other draws", example)
}

// Text replaces each example that stands as a whole word.
func (d Drawn) Text(text string) string {
	examples := slices.SortedFunc(maps.Keys(d), func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	var out strings.Builder
	for at := 0; at < len(text); {
		if example, found := first(examples, func(example string) bool { return standsAt(text, at, example) }); found {
			out.WriteString(d[example])
			at += len(example)
		} else {
			out.WriteByte(text[at])
			at++
		}
	}
	return out.String()
}

func standsAt(text string, at int, word string) bool {
	if word == "" || !strings.HasPrefix(text[at:], word) {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(text[:at])
	after, _ := utf8.DecodeRuneInString(text[at+len(word):])
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return !inWord(before) && !inWord(after)
}

var jsonScalar = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*`)

// WithDrawn gives a copy of a part of a lab, with the drawn values in all its texts and numbers.
func WithDrawn[T any](part T, drawn Drawn) (changed T, err error) {
	encoded := jsonScalar.ReplaceAllFunc(jsontext.Encode(part), func(scalar []byte) []byte {
		text := jsontext.Plain(scalar)
		switch value := drawn.Text(text); {
		case value == text:
			return scalar
		case scalar[0] != '"' && json.Valid([]byte(value)):
			return []byte(value)
		default:
			return jsontext.Encode(value)
		}
	})
	decoder := json.NewDecoder(bytes.NewReader(encoded))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&changed); err != nil {
		return changed, fmt.Errorf("an example is also one of the file's keys or settings; choose another (%w)", err)
	}
	return changed, nil
}

func (r *rules) draw(at *yamlfile.Node, s *Scenario) {
	lab, before := s.Lab, len(r.Mistakes)
	if len(lab.Draw) > maxDraws {
		r.Add(at, "there are %d examples; keep to %d", len(lab.Draw), maxDraws)
		return
	}
	parts := []any{lab.Goals}
	for _, variant := range lab.Variants {
		parts = append(parts, variant.Scenario.Scenario)
	}
	for example, pattern := range lab.Draw {
		marked := Drawn{example: example + "?"}
		changed, _ := WithDrawn(parts, marked)
		untouched, _ := WithDrawn(parts, nil)
		edited, isEdited := first(s.LabFields(), func(field Field) bool { return marked.Text(field.Value) != field.Value })
		if _, err := parseSample(pattern); err != nil {
			r.Add(at.Near(example), "%v", err)
		} else if bytes.Equal(jsontext.Encode(changed), jsontext.Encode(untouched)) {
			r.Add(at.Near(example), "%q is nowhere in the scenario as a whole word, so nothing would be drawn", example)
		} else if isEdited {
			r.Add(at.Near(example), "%q is in %s, which the student edits; have the code read it from the world", example, edited.Name)
		}
	}
	for i := 0; i < len(lab.Variants) && len(r.Mistakes) == before; i++ {
		if _, err := lab.Case(i, rand.New(rand.NewPCG(0, 0))); err != nil {
			r.Add(at, "%v", err)
		}
	}
}
