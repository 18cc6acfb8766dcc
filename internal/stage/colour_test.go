package stage_test

import (
	"testing"

	"roundtrip/internal/stage"
)

func TestCodeIsColouredAndKeptWhole(t *testing.T) {
	const source = "def information(x1):\n    \"\"\"if\n#\"\"\"\n    return f'a \\' # b' or 42 # \"c\n'open"
	const wanted = "keyword[def] information(x1):\n    string[\"\"\"if\n#\"\"\"]\n" +
		"    keyword[return] string[f'a \\' # b'] keyword[or] literal[42] comment[# \"c]\n'open"
	got := ""
	for _, span := range stage.Python(source) {
		if span.Class != "" {
			span.Text = span.Class + "[" + span.Text + "]"
		}
		got += span.Text
	}
	if got != wanted {
		t.Errorf("got %s", got)
	}
}
