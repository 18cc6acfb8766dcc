package yamlfile

import (
	"bytes"
	"slices"
	"strings"

	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/token"
)

// carryComments puts the comments of an old file's lines that were not kept into its new text, each above the value that it was about.
// The comment of a value that has gone goes above what held that value.
func carryComments(source string, old *Node, kept map[int]bool, written string) string {
	fresh, mistakes := Parse("", []byte(written))
	if mistakes != nil {
		return written
	}
	oldLines, lines := strings.Split(source, "\n"), strings.SplitAfter(written, "\n")
	above := make([]string, len(lines))
	for _, comment := range lexer.Tokenize(source) {
		if comment.Type != token.CommentType || kept[comment.Position.Line] {
			continue
		}
		at := len(lines) - 1 // the end of the file, unless a value follows
		if line, found := subjectOf(oldLines, comment.Position.Line); found {
			at = counterpart(old, fresh, old.PathTo(line)).Line - 1
		}
		indent := len(lines[at]) - len(strings.TrimLeft(lines[at], " "))
		above[at] += strings.Repeat(" ", indent) + "#" + strings.TrimRight(comment.Value, " \n") + "\n"
	}
	var out strings.Builder
	for i, line := range lines {
		out.WriteString(above[i] + line)
	}
	if check, mistakes := Parse("", []byte(out.String())); mistakes != nil || !bytes.Equal(check.JSON(), fresh.JSON()) {
		return strings.Join(above, "") + written // one fell inside a text of several lines; the top of a file is always safe
	}
	return out.String()
}

// subjectOf finds the line that a comment is about: its own, or the next that holds more than a comment.
func subjectOf(lines []string, comment int) (line int, found bool) {
	for line = comment; line <= len(lines); line++ {
		if content := strings.TrimSpace(lines[line-1]); content != "" && content != "---" && !strings.HasPrefix(content, "#") {
			return line, true
		}
	}
	return 0, false
}

// counterpart follows a path of the old file through the new one, as far as it leads.
func counterpart(old, fresh *Node, path []string) *Node {
	for _, key := range path {
		next := fresh.Child(key)
		if old = old.Child(key); fresh.kind == list {
			next = mostLike(old, next, fresh.children)
		}
		if next == nil {
			break
		}
		fresh = next
	}
	return fresh
}

// mostLike knows an item by what it says, since items move. The one in its old place wins a tie.
func mostLike(item, inItsPlace *Node, items []*Node) *Node {
	said := scalarsOf(item)
	shared := func(other *Node) int {
		return len(slices.DeleteFunc(scalarsOf(other), func(scalar string) bool { return !slices.Contains(said, scalar) }))
	}
	best, most := inItsPlace, shared(inItsPlace)
	for _, other := range items {
		if count := shared(other); count > most {
			best, most = other, count
		}
	}
	return best
}

func scalarsOf(n *Node) (scalars []string) {
	if n == nil {
		return nil
	}
	if n.kind < list {
		return []string{n.written}
	}
	for _, child := range n.children {
		scalars = append(scalars, scalarsOf(child)...)
	}
	return scalars
}
