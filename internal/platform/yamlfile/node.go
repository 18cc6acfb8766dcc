// Package yamlfile reads YAML and JSON that people wrote by hand. It keeps key
// order and line numbers, and reports every mistake in a file with its place.
package yamlfile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/refuse"
)

type kind int

const (
	null    kind = iota
	literal      // a number, true or false
	stringValue
	list
	mapping
)

// Node is a value in a file.
type Node struct {
	File string
	Line int // for a mapping's value, the line of its key

	kind     kind
	written  string // a scalar as the author wrote it
	json     string // a literal as JSON spells it
	block    bool   // text that starts on the next line
	key      string
	children []*Node
	size     int // about the bytes it takes with aliases spelled out
	height   int // how many levels it has below it, likewise
}

// Child finds a mapping's value or a list's item. It gives nil for none.
func (n *Node) Child(key string) *Node {
	if position, err := strconv.Atoi(key); n.kind == list && err == nil && position >= 0 && position < len(n.children) {
		return n.children[position]
	}
	for _, child := range n.children {
		if n.kind == mapping && child.key == key {
			return child
		}
	}
	return nil
}

// Near follows keys and positions as far as they lead, to find a line to blame.
func (n *Node) Near(path ...any) *Node {
	for _, key := range path {
		if child := n.Child(fmt.Sprint(key)); child != nil {
			n = child
		} else if key != 0 { // a single item may stand for a list of one
			break
		}
	}
	return n
}

// PathTo is the reverse of Near: the keys that lead to the outermost value which starts nearest above a line.
func (n *Node) PathTo(line int) []string {
	var path []string
	nearest := 0
	var search func(node *Node, sofar []string)
	search = func(node *Node, sofar []string) {
		if node.Line <= line && node.Line > nearest && sofar != nil {
			path, nearest = slices.Clone(sofar), node.Line
		}
		for i, child := range node.children {
			key := child.key
			if node.kind == list {
				key = strconv.Itoa(i)
			}
			search(child, append(sofar, key))
		}
	}
	search(n, nil)
	return path
}

// Text is a scalar as written.
func (n *Node) Text() string { return n.written }

// Over gives the mapping n with the keys of base that it lacks.
func (n *Node) Over(base *Node) *Node {
	merged := *n
	merged.children = slices.Clone(n.children)
	for _, child := range base.children {
		if n.Child(child.key) == nil {
			merged.children = append(merged.children, child)
		}
	}
	return &merged
}

// Into is Over at every depth: mappings merge, and anything else replaces what base has.
func (n *Node) Into(base *Node) *Node {
	if n.kind != mapping || base == nil || base.kind != mapping {
		return n
	}
	merged := *n
	merged.children = nil
	for _, child := range n.children {
		merged.children = append(merged.children, child.Into(base.Child(child.key)))
	}
	return merged.Over(base)
}

// Without gives the mapping n less some keys.
func (n *Node) Without(keys ...string) *Node {
	rest := *n
	rest.children = slices.DeleteFunc(slices.Clone(n.children), func(child *Node) bool { return slices.Contains(keys, child.key) })
	return &rest
}

// JSON spells the value as JSON, keys in their written order.
func (n *Node) JSON() json.RawMessage {
	switch n.kind {
	case literal:
		return json.RawMessage(n.json)
	case stringValue:
		return jsontext.Encode(n.written)
	case list:
		items := make([]json.RawMessage, len(n.children))
		for i, child := range n.children {
			items[i] = child.JSON()
		}
		return jsontext.Encode(items)
	case mapping:
		fields := make([]jsontext.Field, len(n.children))
		for i, child := range n.children {
			fields[i] = jsontext.Field{Name: child.key, Value: child.JSON()}
		}
		return jsontext.Object(fields)
	default:
		return json.RawMessage("null")
	}
}

// Mistake is something wrong at a place in a file.
type Mistake struct {
	File    string
	Line    int
	Message string

	TooLarge bool // the file is past the limit on its size
}

// Mistakes is an error with a line for each mistake.
type Mistakes []Mistake

// Add notes a mistake at a node.
func (m *Mistakes) Add(at *Node, format string, arguments ...any) {
	*m = append(*m, Mistake{File: at.File, Line: at.Line, Message: fmt.Sprintf(format, arguments...)})
}

// AddWithin notes a mistake at a line, counted from 1, of a node's text.
func (m *Mistakes) AddWithin(at *Node, line int, message string) {
	if !at.block {
		line = 0
	}
	*m = append(*m, Mistake{File: at.File, Line: at.Line + line, Message: message})
}

// And adds the mistakes on other lines. One on the same line is likely an echo of the first.
func (m Mistakes) And(more Mistakes) Mistakes {
	known := map[Mistake]bool{}
	for _, mistake := range m {
		known[Mistake{File: mistake.File, Line: mistake.Line}] = true
	}
	return append(m, slices.DeleteFunc(more, func(mistake Mistake) bool {
		return known[Mistake{File: mistake.File, Line: mistake.Line}]
	})...)
}

// Err is nil when there are no mistakes.
func (m Mistakes) Err() error {
	if len(m) == 0 {
		return nil
	}
	return m
}

// Unwrap lets a file that is too large be told from one that is wrong.
func (m Mistakes) Unwrap() error {
	if at := slices.IndexFunc(m, func(mistake Mistake) bool { return mistake.TooLarge }); at >= 0 {
		return refuse.TooLarge(m[at].Message)
	}
	return nil
}

func (m Mistakes) Error() string {
	const most = 50
	sorted := slices.SortedFunc(slices.Values(m), func(a, b Mistake) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Message, b.Message))
	})
	var lines []string
	for _, mistake := range slices.Compact(sorted) {
		lines = append(lines, fmt.Sprintf("%s:%d: %s", mistake.File, mistake.Line, mistake.Message))
	}
	if len(lines) > most {
		lines = append(lines[:most], fmt.Sprintf("and %d more", len(lines)-most))
	}
	return strings.Join(lines, "\n")
}
