package prose_test

import (
	"fmt"
	"strings"
	"testing"

	"roundtrip/internal/lesson/prose"
)

// onLongPages measures work that should cost ten times as much for ten times the text.
func onLongPages(b *testing.B, work func(source string)) {
	const paragraph = "A *model* only writes a [[call]], and the [harness](/glossary) decides what `comes` of it.\n\n"
	for _, size := range []int{30_000, 300_000} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			source := strings.Repeat(paragraph, size/len(paragraph))
			b.ReportAllocs()
			for b.Loop() {
				work(source)
			}
		})
	}
}

func BenchmarkPassages(b *testing.B) { onLongPages(b, func(source string) { prose.Passages(source) }) }
func BenchmarkLinks(b *testing.B)    { onLongPages(b, func(source string) { prose.Links(source) }) }
