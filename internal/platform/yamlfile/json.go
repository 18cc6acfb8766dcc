package yamlfile

import (
	"encoding/json"
	"fmt"
	"strings"
)

// jsonReader takes over for files that are JSON, where the YAML parser trips on tabs and some escapes.
type jsonReader struct {
	*reader
	source  string
	decoder *json.Decoder
	offset  int
	line    int
}

func (r *reader) readJSON(source string) *Node {
	decoder := json.NewDecoder(strings.NewReader(source))
	decoder.UseNumber()
	return (&jsonReader{reader: r, source: source, decoder: decoder, line: 1}).value(0)
}

func (r *jsonReader) next() json.Token {
	next, _ := r.decoder.Token() // the text is known to be valid
	offset := int(r.decoder.InputOffset())
	r.line += strings.Count(r.source[r.offset:offset], "\n")
	r.offset = offset
	return next
}

func (r *jsonReader) value(depth int) *Node {
	switch next := r.next().(type) {
	case json.Delim:
		if depth == maxDepth {
			r.fail(r.line, tooDeep)
		}
		if next == '[' {
			return r.members(list, depth)
		}
		return r.members(mapping, depth)
	case string:
		return r.text(r.line, next)
	case nil:
		return r.node(r.line, null)
	default:
		node := r.text(r.line, fmt.Sprint(next))
		node.kind, node.json = literal, node.written
		return node
	}
}

func (r *jsonReader) members(k kind, depth int) *Node {
	parent := r.node(r.line, k)
	seen := map[string]bool{}
	for r.decoder.More() {
		if k == list {
			r.add(parent, r.value(depth+1))
			continue
		}
		key, line := fmt.Sprint(r.next()), r.line
		if seen[key] {
			r.fail(line, fmt.Sprintf("the key %q is given twice; keep one of the two", key))
		}
		child := r.value(depth + 1)
		seen[key], child.key, child.Line = true, key, line
		r.add(parent, child)
	}
	r.next()
	return parent
}
