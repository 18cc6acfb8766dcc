package yamlfile

import (
	"regexp"
	"strings"

	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/token"
)

var (
	number        = regexp.MustCompile(`^([-+]?)(0|[1-9]\d*|)(\.\d+)?([eE][-+]?\d+)?$`)
	numberComment = regexp.MustCompile(`^\s+#\d+`)
)

// scalar types a bare word as JSON would. YAML's further rules turn a postcode such as 01234 into another number.
func (r *reader) scalar(from ast.Node) *Node {
	t := from.GetToken()
	node := r.text(t.Position.Line, t.Value)
	if t.Type == token.SingleQuoteType || t.Type == token.DoubleQuoteType {
		return node
	}
	lower, parts := strings.ToLower(t.Value), number.FindStringSubmatch(t.Value)
	switch {
	case t.Type == token.ImplicitNullType:
		node.kind, node.written = null, ""
	case from.Type() == ast.NullType:
		node.kind = null
	case lower == "true" || lower == "false":
		node.kind, node.json = literal, lower
	case parts != nil && parts[2]+parts[3] != "":
		node.kind, node.json = literal, strings.Trim(parts[1], "+")+max(parts[2], "0")+parts[3]+parts[4]
	case node.Line <= len(r.lines) && r.comments[node.Line]:
		if _, rest, found := strings.Cut(r.lines[node.Line-1], t.Value); found && numberComment.MatchString(rest) {
			r.fail(node.Line,
				"YAML drops everything from "+strings.TrimSpace(numberComment.FindString(rest))+
					" on as a comment; put the whole text in quotes")
		}
	}
	return node
}
