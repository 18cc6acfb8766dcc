package words

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAKeyIsMaskedHoweverAStreamSplitsIt(t *testing.T) {
	const key = "sk-01/234567"
	rapid.Check(t, func(t *rapid.T) {
		said := strings.Join(rapid.SliceOf(rapid.SampledFrom([]string{key, key[:9], `"`, `":"`, `\`, "\n", " is "})).Draw(t, "words"), "")
		var stream strings.Builder
		for rest := said; rest != ""; {
			size := rapid.IntRange(0, min(len(rest), 15)).Draw(t, "size")
			quoted, _ := json.Marshal(rest[:size])
			fmt.Fprintf(&stream, "data: {\"id\":\"r\",\"n\":1,\"delta\":{\"text\": %s}}\n\n", quoted)
			rest = rest[size:]
		}
		Mask(stream.String()[:rapid.IntRange(0, stream.Len()).Draw(t, "cut")], key) // a draft may end anywhere

		heard := ""
		for line := range strings.FieldsFuncSeq(Mask(stream.String(), key), func(r rune) bool { return r == '\n' }) {
			var event struct{ Delta struct{ Text string } }
			if err := json.Unmarshal([]byte(strings.TrimPrefix(line, "data:")), &event); err != nil {
				t.Fatal(line, err)
			}
			heard += event.Delta.Text
		}
		if want := strings.ReplaceAll(said, key, hiddenKey); heard != want {
			t.Fatalf("heard %q, want %q", heard, want)
		}
	})
}
