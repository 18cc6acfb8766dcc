package yamlfile_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func anyJSON(depth int) *rapid.Generator[json.RawMessage] {
	text := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "word", "é", " ", "  ", "\n", "\n", "\t", ": ", " #42", "-", "- ", "? ", ",", "'", `"`, `\`, "{{", "}", "[", "*", "&", "!",
		"|", ">", "%", "---", "...", "null", "true", "No", "01", "1.50", "<<", "“", "\u00a0", "\u2028", "\r", "😀", "\x01",
	}), 0, 6), func(parts []string) string { return strings.Join(parts, "") })
	return rapid.Custom(func(t *rapid.T) json.RawMessage {
		switch kind := rapid.IntRange(0, 2+min(2, 2*depth)).Draw(t, "kind"); kind {
		case 0:
			return json.RawMessage(
				rapid.SampledFrom([]string{"null", "true", "0", "-7", "34.50", "1e400", "12345678901234567890123"}).Draw(t, "literal"))
		case 3:
			return jsontext.Encode(append([]json.RawMessage{}, rapid.SliceOfN(anyJSON(depth-1), 0, 3).Draw(t, "items")...))
		case 4:
			object := json.RawMessage("{}")
			for _, key := range rapid.SliceOfN(text, 0, 3).Draw(t, "keys") {
				object = jsontext.With(object, key, anyJSON(depth-1).Draw(t, "value"))
			}
			return object
		default:
			return jsontext.Encode(text.Draw(t, "text"))
		}
	})
}

func TestWhatIsWrittenReadsBackTheSame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		value := jsontext.With(jsontext.With(nil, "first", anyJSON(3).Draw(t, "first")), "second", anyJSON(3).Draw(t, "second"))
		written := yamlfile.Write(value)
		if node, mistakes := yamlfile.Parse("f", []byte(written)); mistakes != nil || !bytes.Equal(node.JSON(), value) {
			t.Fatalf("%s\nwas written as\n%s\n%v", value, written, mistakes)
		}
	})
}

func TestRewritingKeepsTheCommentsAndLayoutOfWhatHasNotChanged(t *testing.T) {
	same := func(_ string, a, b json.RawMessage) bool { return bytes.Equal(a, b) }
	for _, c := range [][3]string{
		{"# top\na: 1   # one\n\n# about b\nb: [x,   y]\n", `{"a":1,"b":["z"],"c":2}`, "# top\na: 1   # one\n\n# about b\nb: [z]\nc: 2\n"},
		{"# first\n- {q: 1}\n# second\n- {q: 2}\n", `[{"q":3},{"q":2}]`, "# first\n- q: 3\n# second\n- {q: 2}\n"},
		{"a: &shared [1]\nb: *shared\n", `{"a":[2],"b":[1]}`, "a: [2]\nb: [1]\n"},
		{"a: {\"word #42\": word}   # kept\nb: 1\n", `{"a":{"word #42":"word"},"b":2}`, "a: {\"word #42\": word}   # kept\nb: 2\n"},
		{
			"# top\na: &shared [1] # one\n# about b\nb: *shared\n# end\n", `{"a":[2],"b":[1]}`,
			"# top\n# one\na: [2]\n# about b\nb: [1]\n# end\n",
		},
		{
			"a:\n  # x\n  - {n: x}\n  # y\n  - n: y # why\n", `{"a":[{"n":"y"},{"n":"x"}]}`,
			"a:\n  # y\n  # why\n  - n: y\n  # x\n  - n: x\n",
		},
		{"# first\n- {q: 1, r: a}\n", `[{"q":0},{"q":2,"r":"a"}]`, "- q: 0\n# first\n- q: 2\n  r: a\n"},
		{"# top\n---\na: 1\nb: 2\n", `{"b":2}`, "# top\nb: 2\n"},
		{"a: | # code\n  # no comment\n  x\n", `{"a":"y"}`, "# code\na: y\n"},
		{"# nothing yet\n", `[1]`, "- 1\n# nothing yet\n"},
		{"# the only one\n- 1\n", `[]`, "# the only one\n[]\n"},
		{"{a: 1, b: 2}", `{"a":1,"b":3}`, "a: 1\nb: 3\n"},
	} {
		if got := yamlfile.Rewrite(c[0], json.RawMessage(c[1]), same); got != c[2] {
			t.Errorf("%q became %q", c[0], got)
		}
	}
}

func TestNoCommentIsLostOrChangesAValue(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before := jsontext.With(jsontext.With(nil, "first", anyJSON(3).Draw(t, "first")), "second", anyJSON(3).Draw(t, "second"))
		source, comments := yamlfile.Write(before), []string{}
		for at := strings.Count(source, "\n"); at >= 0; at-- {
			comment := fmt.Sprintf("# note %d.\n", at)
			with := strings.Join(slices.Insert(strings.SplitAfter(source, "\n"), at, comment), "")
			// not within a text
			if node, mistakes := yamlfile.Parse("f", []byte(with)); mistakes == nil && bytes.Equal(node.JSON(), before) {
				source, comments = with, append(comments, comment)
			}
		}
		after := jsontext.With(before, rapid.SampledFrom([]string{"first", "second", "third"}).Draw(t, "key"), anyJSON(3).Draw(t, "new"))
		written := yamlfile.Rewrite(source, after, func(_ string, a, b json.RawMessage) bool { return bytes.Equal(a, b) })
		node, mistakes := yamlfile.Parse("f", []byte(written))
		lost := slices.ContainsFunc(comments, func(comment string) bool { return strings.Count(written, comment) != 1 })
		if lost || mistakes != nil || !bytes.Equal(node.JSON(), after) {
			t.Fatalf("%s\nbecame\n%s\n%v", source, written, mistakes)
		}
	})
}
