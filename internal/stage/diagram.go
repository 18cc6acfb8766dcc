package stage

import (
	"context"
	"fmt"
	"strings"
	"unicode"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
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

// Diagram is the sequence diagram of a whole run.
type Diagram struct {
	Model string // describes the model at the last step; empty if there is no step
	Steps []DiagramStep
}

// DiagramStep holds the arrows of one step.
type DiagramStep struct {
	Seq    int
	Arrows []Arrow
}

// DiagramOf draws only the arrows, which costs much less than whole frames. It stops when the context ends.
func DiagramOf(ctx context.Context, run *sim.Run) (diagram Diagram, _ error) {
	b, err := NewBuilder(run, nil, 1)
	if err != nil || len(run.Steps) == 0 {
		return diagram, err
	}
	for _, step := range run.Steps {
		if err := ctx.Err(); err != nil {
			return Diagram{}, err
		}
		b.advance(step)
		diagram.Steps = append(diagram.Steps, DiagramStep{step.Seq, sequence{b.moment}.arrows(step)})
		b.next++
	}
	diagram.Model = b.run.Setup.Describe()
	return diagram, nil
}

// Mermaid spells the diagram in Mermaid's language.
func (d Diagram) Mermaid() string {
	var out strings.Builder
	out.WriteString("sequenceDiagram\n")
	for _, actor := range Actors() {
		fmt.Fprintf(&out, "    participant %s\n", words.Capital(string(actor)))
	}
	if d.Model != "" {
		fmt.Fprintf(&out, "    Note over Model,Harness: %s\n", mermaidText(d.Model))
	}
	for _, step := range d.Steps {
		for _, arrow := range step.Arrows {
			from, to, head := words.Capital(string(arrow.From)), words.Capital(string(arrow.To)), "->>"
			if arrow.Failed {
				head = "-x"
			}
			fmt.Fprintf(&out, "    %s%s%s: %d. %s\n", from, head, to, step.Seq, mermaidText(arrow.Label))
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
