package stage_test

import (
	"fmt"
	"strings"
	"testing"

	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/sim"
	"roundtrip/internal/stage"
	"roundtrip/internal/testkit"
)

// onLongImports measures work that should cost ten times as much for ten times the turns.
func onLongImports(b *testing.B, work func(*sim.Run) error) {
	const call = `{"role":"assistant","tool_calls":[{"id":"c#","function":{"name":"f","arguments":"{}"}}]},
		{"role":"tool","tool_call_id":"c#","content":"ok"}`
	onLongImportsOf(b, "calls", call, work)
	onLongImportsOf(b, "calls without ids", strings.ReplaceAll(call, "c#", ""), work)
	onLongImportsOf(b, "answers", `{"role":"assistant","content":"Answer #"},{"role":"user","content":"More"}`, work)
}

func onLongImportsOf(b *testing.B, name, turn string, work func(*sim.Run) error) {
	for _, turns := range []int{300, 3000} {
		b.Run(fmt.Sprint(name, "/", turns), func(b *testing.B) {
			var file strings.Builder
			file.WriteString(`[{"role":"user","content":"Go"}`)
			for i := range turns {
				file.WriteString("," + strings.ReplaceAll(turn, "#", fmt.Sprint(i)))
			}
			found, err := transcript.Read(b.Context(), []byte(file.String()+"]"), nil)
			testkit.Must(b, err)
			b.ReportAllocs()
			for b.Loop() {
				testkit.Must(b, work(found.Runs[0].Run))
			}
		})
	}
}

func BenchmarkDiagram(b *testing.B) {
	onLongImports(b, func(run *sim.Run) error {
		diagram, err := stage.DiagramOf(b.Context(), run)
		diagram.Mermaid()
		return err
	})
}

func BenchmarkSideBySide(b *testing.B) {
	onLongImports(b, func(run *sim.Run) error {
		_, err := stage.SetSideBySide(b.Context(), run, run)
		return err
	})
}
