package yamlfile_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"roundtrip/internal/platform/yamlfile"
	"roundtrip/internal/testkit"
)

func asJSON(t *testing.T, source string) string {
	t.Helper()
	node, mistakes := yamlfile.Parse("f.yaml", []byte(source))
	if mistakes != nil {
		return mistakes.Error()
	}
	return string(node.JSON())
}

func TestValuesMeanWhatTheirAuthorMeant(t *testing.T) {
	for source, want := range map[string]string{
		"z: 1\na: 2": `{"z":1,"a":2}`,
		"[01234, 0x1F, 1_000, yes, 2026-03-14, 1:30, .inf]":      `["01234","0x1F","1_000","yes","2026-03-14","1:30",".inf"]`,
		"[1.50, +5, -.5, 1e3, 12345678901234567890123, True, ~]": `[1.50,5,-0.5,1e3,12345678901234567890123,true,null]`,
		"a: !!str 5\nb:\nc: '5'\nd: text # comment\n42: x":       `{"a":"5","b":null,"c":"5","d":"text","42":"x"}`,
		"a: &x {p: 1, q: 2}\nb: {<<: *x, p: 3}\nc: *x":           `{"a":{"p":1,"q":2},"b":{"p":3,"q":2},"c":{"p":1,"q":2}}`,
		"%YAML 1.2\n---\na: |\n  one\n  two\n...\n":              `{"a":"one\ntwo\n"}`,
		"{\n\t\"a\": \"\\ud83d\\ude00\\/\"\n}":                   `{"a":"😀/"}`,
	} {
		if got := asJSON(t, source); got != want {
			t.Errorf("%s\n got %s\nwant %s", source, got, want)
		}
	}
}

func TestFilesAsEditorsSaveThem(t *testing.T) {
	const source, want = "task: café “ok”\ncode: |\n  one\n  two\n", `{"task":"café “ok”","code":"one\ntwo\n"}`
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	} {
		for _, ending := range []string{"\n", "\r\n", "\r"} {
			data, err := saved.NewEncoder().String(strings.ReplaceAll(source, "\n", ending))
			testkit.Must(t, err)
			if got := asJSON(t, data); got != want {
				t.Errorf("%v with %q: %s", saved, ending, got)
			}
		}
	}
}

func TestMistakesHaveALineAndAdvice(t *testing.T) {
	bomb := "a0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := 1; i < 12; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for source, want := range map[string][]string{
		"a: 1\nb: see issue #42 please":    {"f.yaml:2:", "drops everything from #42"},
		"a: 1\nb: Note: this":              {"f.yaml:2:", "colon in quotes"},
		"a:\n\tb: 1":                       {"f.yaml:2:", "not tabs"},
		"a: 1\na: 2":                       {"f.yaml:2:", "keep one"},
		"{\"a\": 1,\n\"a\": 2}":            {"f.yaml:2:", "keep one"},
		"a: 1\nb: {{result}}":              {"f.yaml:2:", "in quotes"},
		"{“a”: 1}":                         {"f.yaml:1:", "curly quotes"},
		"a:\n\u00a0\u00a0b: 1":             {"f.yaml:2:", "no-break space"},
		"a: 1\n---\nb: 2":                  {"f.yaml:3:", "second document"},
		"```yaml\na: 1\n```":               {"f.yaml:1:", "Markdown"},
		"// note\n{\"a\": 1}":              {"f.yaml:1:", "not //"},
		strings.Repeat("k: 1\n", 10_001):   {"f.yaml:10001:", "more than 10,000 keys"},
		"a: *b":                            {"f.yaml:1:", "no earlier anchor"},
		"a: &a [*a]":                       {"f.yaml:1:", "no earlier anchor"},
		"PK\x03\x04\x00\x00":               {"f.yaml:1:", "not UTF-8 text"},
		"task: Où est Zoë?\n# caf\xe9":     {"f.yaml:2:", "not UTF-8 text", "save it"},
		"a\x00:\x00":                       {"f.yaml:1:", "not UTF-8 text"},
		bomb:                               {"too large"},
		"a: " + strings.Repeat("[", 50000): {"levels deep"},
		strings.Repeat("- ", 50000):        {"levels deep"},
		strings.Repeat("x", 1_000_001):     {"larger than 1.0 MB"},
	} {
		testkit.Holds(t, asJSON(t, source), want...)
	}
}
