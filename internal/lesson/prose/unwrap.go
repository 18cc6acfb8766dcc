package prose

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// Unwrap puts each paragraph on one line, for a text field that wraps by itself. The text renders as before.
func Unwrap(source string) string {
	var out strings.Builder
	copied := 0
	walk([]byte(source), func(node ast.Node) {
		if node.Kind() != ast.KindParagraph && node.Kind() != ast.KindTextBlock {
			return
		}
		for i := 1; i < node.Lines().Len(); i++ {
			above, next := node.Lines().At(i-1), node.Lines().At(i)
			line := strings.TrimRight(source[above.Start:above.Stop], "\r\n")
			if strings.HasSuffix(line, "  ") || strings.HasSuffix(line, `\`) { // a line break that the author asked for
				continue
			}
			out.WriteString(source[copied:above.Start] + strings.TrimRight(line, " \t"))
			out.WriteByte(' ')
			copied = next.Start
		}
	})
	return out.String() + source[copied:]
}
