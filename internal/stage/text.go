package stage

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
)

// A card shows this much at most. The download holds everything.
const (
	maxShownBytes  = 20_000
	maxShownFields = 100
	maxFieldBytes  = 2_000
	maxFieldDepth  = 4
)

// Span is a stretch of text with one look.
type Span struct {
	Text   string
	Class  string // key, string, literal, keyword, comment or ""
	Secret string // the prop secret that it is or names
}

// Body is the content of a card: an object as rows, and anything else as text.
type Body struct {
	Text   []Span
	Code   bool // to be set in a fixed-width face
	Fields []Field
	Hidden int // fields beyond those listed
}

// Field is one value of an object, under its dotted path.
type Field struct {
	Name  string
	Value []Span
}

// painter colours text, and marks the scenario's secrets wherever they turn up.
type painter map[string]string

func (m *moment) painter() painter { return m.run.Scenario.Secrets }

func shown(text string, limit int) string {
	if len(text) <= limit {
		return text
	}
	return words.Clip(text, limit) + " [" + words.Size(len(text)-limit) + " more not shown]"
}

func (p painter) prose(text string) Body {
	return Body{Text: p.marked(Span{Text: shown(text, maxShownBytes)})}
}

func (p painter) value(text string) Body {
	if !json.Valid([]byte(text)) {
		return p.prose(text)
	}
	leaves := leavesOf("", json.RawMessage(text), 0)
	if leaves[0].Name == "" {
		return Body{Text: p.json(shown(text, maxShownBytes)), Code: true}
	}
	body := Body{Hidden: max(0, len(leaves)-maxShownFields)}
	for _, leaf := range leaves[:len(leaves)-body.Hidden] {
		body.Fields = append(body.Fields, Field{words.Clip(leaf.Name, 100), p.leaf(leaf.Value)})
	}
	return body
}

// leaf keeps a string's quotes, since "42" is not 42, but spells out its escapes.
func (p painter) leaf(value json.RawMessage) []Span {
	if value[0] == '"' {
		return p.marked(Span{Text: `"` + shown(jsontext.Plain(value), maxFieldBytes) + `"`, Class: "string"})
	}
	return p.json(shown(string(value), maxFieldBytes))
}

// leavesOf flattens a value into at least one leaf. A list of plain values counts as one.
func leavesOf(name string, value json.RawMessage, depth int) []jsontext.Field {
	children := jsontext.Fields(value)
	if items := jsontext.Items(value); len(items) > 0 && jsontext.IsObject(items[0]) {
		for position, item := range items {
			children = append(children, jsontext.Field{Name: strconv.Itoa(position), Value: item})
		}
	}
	if children == nil || depth == maxFieldDepth {
		return []jsontext.Field{{Name: name, Value: value}}
	}
	var leaves []jsontext.Field
	for _, child := range children {
		leaves = append(leaves, leavesOf(strings.TrimPrefix(name+"."+child.Name, "."), child.Value, depth+1)...)
	}
	return leaves
}

// FieldCount is how many values the body has as an object.
func (b Body) FieldCount() int { return len(b.Fields) + b.Hidden }

func (p painter) json(text string) []Span { return p.marked(colour(jsonToken, text)...) }

func (p painter) toolCode(source string) []Span {
	spans := Python(shown(strings.TrimRight(source, "\n"), maxShownBytes))
	for i, span := range spans {
		if span.Class == "string" {
			spans[i].Secret = p[strings.Trim(span.Text, `"'`)]
		}
	}
	return p.marked(spans...)
}

// marked splits spans around the secrets in them.
func (p painter) marked(spans ...Span) []Span {
	for _, secret := range slices.Sorted(maps.Values(p)) {
		var split []Span
		for _, span := range spans {
			if span.Secret != "" || secret == "" {
				split = append(split, span)
				continue
			}
			for i, around := range strings.Split(span.Text, secret) {
				if i > 0 {
					split = append(split, Span{Text: secret, Secret: secret})
				}
				split = append(split, Span{Text: around, Class: span.Class})
			}
		}
		spans = split
	}
	return slices.DeleteFunc(spans, func(span Span) bool { return span.Text == "" })
}
