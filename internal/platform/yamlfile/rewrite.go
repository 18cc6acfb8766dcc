package yamlfile

import (
	"encoding/json"
	"slices"
	"strings"

	"roundtrip/internal/platform/jsontext"
)

// Same says whether two values of a top-level key mean the same. An item of a list has the key "".
type Same func(key string, a, b json.RawMessage) bool

// Rewrite gives a file a new value. It keeps every comment, and the text of each top-level member that has not changed.
func Rewrite(source string, value json.RawMessage, same Same) string {
	old, mistakes := Parse("", []byte(source))
	if mistakes != nil {
		return Write(value)
	}
	written, kept := reuseMembers(source, old, value, same)
	// Anchors, or brackets around the whole file, can tie members together. Then only writing it all afresh is right.
	if !spells(written, value, same) {
		written, kept = Write(value), nil
	}
	return carryComments(source, old, kept, written)
}

// membersOf lists a mapping's fields, or a list's items as fields without a name.
func membersOf(value json.RawMessage) []jsontext.Field {
	members := jsontext.Fields(value)
	for _, item := range jsontext.Items(value) {
		members = append(members, jsontext.Field{Value: item})
	}
	return members
}

// reuseMembers writes a value from the old text where it can, and says which of the old lines it kept.
func reuseMembers(source string, old *Node, value json.RawMessage, same Same) (written string, kept map[int]bool) {
	lines := strings.SplitAfter(strings.TrimRight(source, "\n")+"\n", "\n")
	var out strings.Builder
	kept = map[int]bool{}
	keep := func(from, to int) {
		for i := from; i < min(to, len(lines)); i++ {
			out.WriteString(lines[i])
			kept[i+1] = true
		}
	}
	startOfMember := func(i int) int {
		if i == len(old.children) {
			return len(lines)
		}
		return startOf(lines, old.children[i].Line)
	}
	for _, member := range membersOf(value) {
		hasKey := func(child *Node) bool { return child.key == member.Name }
		unchanged := func(child *Node) bool { return hasKey(child) && same(child.key, child.JSON(), member.Value) }
		if at := slices.IndexFunc(old.children, unchanged); at >= 0 {
			keep(startOfMember(at), startOfMember(at+1))
			continue
		}
		if at := slices.IndexFunc(old.children, hasKey); at >= 0 && old.kind == mapping {
			keep(startOfMember(at), old.children[at].Line-1)
		} else if out.Len() > 0 && !fitsALine(member.Value) {
			out.WriteString("\n")
		}
		if value[0] == '[' {
			out.WriteString(block(jsontext.Encode([]json.RawMessage{member.Value})))
		} else {
			out.WriteString(block(jsontext.Object([]jsontext.Field{member})))
		}
	}
	return out.String(), kept
}

// spells reports whether a text reads as a value that has members.
func spells(written string, value json.RawMessage, same Same) bool {
	read, mistakes := Parse("", []byte(written))
	matches := func(child *Node, member jsontext.Field) bool {
		return child.key == member.Name && same(child.key, child.JSON(), member.Value)
	}
	return mistakes == nil && len(read.children) > 0 && slices.EqualFunc(read.children, membersOf(value), matches)
}

// startOf counts the blank lines and comments above a line as part of it.
func startOf(lines []string, line int) int {
	start := min(line-1, len(lines))
	for start > 0 && (strings.TrimSpace(lines[start-1]) == "" || strings.HasPrefix(lines[start-1], "#")) {
		start--
	}
	return start
}
