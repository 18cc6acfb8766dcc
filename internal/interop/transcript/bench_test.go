package transcript_test

import (
	"fmt"
	"testing"
)

// BenchmarkRead should cost ten times as much for ten times the turns.
func BenchmarkRead(b *testing.B) {
	for name, file := range map[string]func(turns int) string{
		"list": func(turns int) string {
			return list(repeated(turns, func(id, _ string) string { return calls(id, "{}") + "," + result(id, "ok") })...)
		},
		"Claude Code": func(turns int) string {
			return lines(repeated(turns, func(id, before string) string {
				return claudeLine("u"+id, before, user("Go")) + "\n" + claudeLine(id, "u"+id, says("Gone"))
			})...)
		},
		"Codex CLI": func(turns int) string {
			return lines(repeated(turns, func(id, _ string) string { return codexSays("user", id) + "\n" + codexSays("assistant", id) })...)
		},
		"Gemini CLI": func(turns int) string {
			return `{"sessionId":"s","projectHash":"p"}` + "\n" + lines(repeated(turns, func(id, _ string) string {
				return geminiSays("u"+id, "user", "Go", "") + "\n" + geminiSays(id, "gemini", "Gone", "")
			})...)
		},
		"chained HAR": func(turns int) string {
			return har(repeated(turns, func(id, before string) string {
				return entry("/v1/responses", `{"previous_response_id":"`+before+`","input":"Go"}`, 200,
					`{"id":"`+id+`","output":[`+says("Gone")+`]}`)
			})...)
		},
	} {
		for _, turns := range []int{300, 3000} {
			b.Run(fmt.Sprint(name, "/", turns), func(b *testing.B) {
				text := file(turns)
				b.ReportAllocs()
				for b.Loop() {
					if found := read(b, text); len(found.Runs) != 1 {
						b.Fatalf("%d runs", len(found.Runs))
					}
				}
			})
		}
	}
}

func repeated(turns int, turn func(id, before string) string) (all []string) {
	for i := range turns {
		all = append(all, turn(fmt.Sprint("t", i+1), fmt.Sprint("t", i)))
	}
	return all
}
