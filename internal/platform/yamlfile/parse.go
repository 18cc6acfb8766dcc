package yamlfile

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"
)

const (
	maxDepth = 100
	// The YAML parser's cost grows with the square of a mapping's keys.
	maxYAMLKeys = 10_000
	// maxSize bounds a file with its aliases spelled out, which a few lines can make gigabytes.
	maxSize = 4 * MaxBytes
)

// reader builds the nodes of one file.
type reader struct {
	file     string
	lines    []string
	anchors  map[string]*Node
	comments map[int]bool // the lines whose comment starts with a digit
	merged   int          // keys that merges have looked at
	mistakes Mistakes
}

// Parse reads the bytes of a YAML or JSON file.
func Parse(file string, data []byte) (*Node, Mistakes) {
	source, mistakes := ReadText(file, data)
	if mistakes != nil {
		return nil, mistakes
	}
	r := &reader{file: file, lines: strings.Split(source, "\n"), anchors: map[string]*Node{}, comments: map[int]bool{}}
	read := r.readYAML
	if json.Valid([]byte(source)) {
		read = r.readJSON
	}
	root := read(source)
	if r.mistakes != nil {
		return nil, r.mistakes
	}
	return root, nil
}

func (r *reader) node(line int, k kind) *Node {
	return &Node{File: r.file, Line: line, kind: k, size: 4}
}

func (r *reader) fail(line int, message string) *Node {
	r.mistakes = append(r.mistakes, Mistake{File: r.file, Line: line, Message: message})
	return r.node(line, null)
}

const (
	tooDeep  = "this is nested more than 100 levels deep; flatten it"
	tooLarge = "with its aliases spelled out the file is too large, over 4 MB; use fewer"
)

// add puts a child in a list or mapping, unless that would outgrow a limit.
func (r *reader) add(parent, child *Node) {
	parent.size += child.size + len(child.key)
	switch {
	case parent.size <= maxSize && child.height <= maxDepth:
		parent.children, parent.height = append(parent.children, child), max(parent.height, child.height+1)
	case r.mistakes != nil:
	case parent.size > maxSize:
		r.fail(child.Line, tooLarge)
	default:
		r.fail(child.Line, tooDeep)
	}
}

func (r *reader) readYAML(source string) (root *Node) {
	defer func() {
		if recover() != nil { // the parser panics on some malformed input
			root = r.fail(1, "this cannot be read as YAML; check its brackets and indentation")
		}
	}()
	tokens := lexer.Tokenize(source)
	if line := lineTooDeep(tokens); line > 0 {
		return r.fail(line, tooDeep)
	}
	keys := slices.DeleteFunc(slices.Clone(tokens), func(t *token.Token) bool { return t.Type != token.MappingValueType })
	if len(keys) > maxYAMLKeys {
		return r.fail(keys[maxYAMLKeys].Position.Line, "the file has more than 10,000 keys; make it smaller, or write it as JSON")
	}
	for _, t := range tokens {
		if t.Type == token.CommentType && numberComment.MatchString(" #"+t.Value) {
			r.comments[t.Position.Line] = true
		}
	}
	parsed, err := parser.Parse(tokens, 0)
	if err != nil {
		return r.syntaxError(err)
	}
	root = r.node(1, null)
	for _, document := range parsed.Docs {
		if _, directive := document.Body.(*ast.DirectiveNode); directive || document.Body == nil {
			continue
		}
		if root.kind != null {
			return r.fail(document.Body.GetToken().Position.Line, "a second document starts here; keep one to a file")
		}
		root = r.convert(document.Body, 0)
	}
	return root
}

// lineTooDeep looks before the parser does, whose cost grows with the square of the depth.
func lineTooDeep(tokens token.Tokens) int {
	depth, dashes := 0, 0
	for _, t := range tokens {
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			depth++
		case token.SequenceEndType, token.MappingEndType:
			depth--
		case token.SequenceEntryType, token.MappingKeyType:
			if dashes++; t.Prev == nil || t.Prev.Position.Line != t.Position.Line {
				dashes = 1
			}
		}
		if depth > maxDepth || dashes > maxDepth {
			return t.Position.Line
		}
	}
	return 0
}

func (r *reader) syntaxError(err error) *Node {
	syntax, ok := errors.AsType[yaml.Error](err)
	if !ok || syntax.GetToken() == nil {
		return r.fail(1, "this is not valid YAML: "+err.Error())
	}
	line := min(max(1, syntax.GetToken().Position.Line), len(r.lines))
	return r.fail(line, "this is not valid YAML ("+syntax.GetMessage()+"); "+advice(r.lines[line-1], syntax.GetMessage()))
}

func (r *reader) convert(from ast.Node, depth int) *Node {
	line := from.GetToken().Position.Line
	if depth > maxDepth {
		return r.fail(line, tooDeep)
	}
	switch from := from.(type) {
	case *ast.MappingNode:
		return r.convertMapping(line, from.Values, depth)
	case *ast.MappingValueNode:
		return r.convertMapping(line, []*ast.MappingValueNode{from}, depth)
	case *ast.SequenceNode:
		items := r.node(line, list)
		for _, item := range from.Values {
			r.add(items, r.convert(item, depth+1))
		}
		return items
	case *ast.AnchorNode:
		anchored := r.convert(from.Value, depth+1)
		r.anchors[from.Name.GetToken().Value] = anchored
		return anchored
	case *ast.AliasNode:
		name := from.Value.GetToken().Value
		if r.anchors[name] == nil {
			return r.fail(line, "*"+name+" names no earlier anchor; if it is text, put it in quotes")
		}
		return new(*r.anchors[name])
	case *ast.TagNode:
		tagged := r.convert(from.Value, depth+1)
		if from.Start.Value == "!!str" && tagged.kind < stringValue {
			tagged.kind = stringValue
		} else if !strings.HasPrefix(from.Start.Value, "!!") {
			return r.fail(line, "YAML reads "+from.Start.Value+" as a tag; put the text in quotes")
		}
		return tagged
	case *ast.LiteralNode:
		block := r.text(line, from.Value.Value)
		block.block = true
		return block
	default:
		return r.scalar(from)
	}
}

func (r *reader) convertMapping(line int, pairs []*ast.MappingValueNode, depth int) *Node {
	result := r.node(line, mapping)
	var bases []*Node
	for _, pair := range pairs {
		value := r.convert(pair.Value, depth+1)
		if _, merge := pair.Key.(*ast.MergeKeyNode); merge && value.kind == list {
			bases = append(bases, value.children...)
			continue
		} else if merge {
			bases = append(bases, value)
			continue
		}
		key := r.convert(pair.Key, depth+1)
		if key.kind > stringValue {
			r.fail(key.Line, "a key must be plain text; if this is text that starts with {, put it in quotes")
		} else if strings.ContainsAny(key.written, curlyQuotes+noBreakSpace) && pair.Key.GetToken().Type == token.StringType {
			r.fail(key.Line, advice(key.written, ""))
		}
		value.key, value.Line = key.written, key.Line
		r.add(result, value)
	}
	if bases != nil {
		r.merge(result, bases)
	}
	return result
}

// merge adds the keys that a mapping lacks. Those that it has already count towards the limit too, since they take time.
func (r *reader) merge(into *Node, bases []*Node) {
	has := map[string]bool{}
	for _, child := range into.children {
		has[child.key] = true
	}
	for _, base := range bases {
		if r.merged += len(base.children); r.merged > maxSize/4 {
			r.fail(into.Line, tooLarge)
			return
		}
		for _, child := range base.children {
			if !has[child.key] {
				has[child.key] = true
				r.add(into, child)
			}
		}
	}
}

func (r *reader) text(line int, value string) *Node {
	node := r.node(line, stringValue)
	node.written, node.size = value, len(value)+4
	return node
}
