package stage

import (
	"fmt"
	"strings"
	"unicode"

	"roundtrip/internal/platform/words"
)

// Actors are the lifelines of a sequence diagram, from left to right.
func Actors() []Author { return []Author{Model, Harness, World, You} }

// Plain is a label for a file of its own: one line, with nothing that XML or a terminal would trip over.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == 0xfffe || r == 0xffff {
			return unicode.ReplacementChar
		}
		return r
	}, words.Line(text, 200))
}

// Mermaid spells a run's sequence diagram in Mermaid's language.
func Mermaid(frames []Frame) string {
	var out strings.Builder
	out.WriteString("sequenceDiagram\n")
	for _, actor := range Actors() {
		fmt.Fprintf(&out, "    participant %s\n", words.Capital(string(actor)))
	}
	if len(frames) > 0 {
		fmt.Fprintf(&out, "    Note over Model,Harness: %s\n", mermaidText(frames[len(frames)-1].Setup.Describe()))
	}
	for _, frame := range frames {
		for _, arrow := range frame.Arrows {
			from, to, head := words.Capital(string(arrow.From)), words.Capital(string(arrow.To)), "->>"
			if arrow.Failed {
				head = "-x"
			}
			fmt.Fprintf(&out, "    %s%s%s: %d. %s\n", from, head, to, frame.Seq, mermaidText(arrow.Label))
		}
	}
	return out.String()
}

// These would end a statement, or begin a comment, a directive, markup, a formula or a style.
const mermaidSyntax = "#;%<>&$`\\"

// mermaidText writes what Mermaid would act on as its numbered entities.
func mermaidText(text string) string {
	var out strings.Builder
	runes := []rune(Plain(text))
	for i, r := range runes {
		if strings.ContainsRune(mermaidSyntax, r) || (r == ':' && i+1 < len(runes) && runes[i+1] != ' ') {
			fmt.Fprintf(&out, "#%d;", r)
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}
