package grades

import (
	"bytes"
	"regexp"
	"strings"

	"roundtrip/internal/platform/words"
)

// Excel reads UTF-8 only after this mark. The platforms need none.
const byteOrderMark = "\ufeff"

const formulaStart = `[\s\pZ]*[=+\-@＝＋－＠]`

var (
	formula = regexp.MustCompile(`^` + formulaStart)
	// Where ; or a tab is the separator, a spreadsheet honours quotes only at the start of a line, and splits any later cell.
	formulaAfterSplit = regexp.MustCompile(`([;\t\n])("*` + formulaStart + `)`)
)

// asText keeps a spreadsheet from running a cell as a formula, and a terminal that prints the file from obeying it.
// It does the quoting too, since encoding/csv cannot be told to quote a cell with a semicolon.
func asText(cell string, first bool) string {
	cell = words.Printable(cell)
	if formula.MatchString(cell) {
		cell = "'" + cell
	}
	if !first {
		cell = formulaAfterSplit.ReplaceAllString(cell, "$1'$2")
	}
	if strings.ContainsAny(cell, ",;\t\"\r\n") {
		return `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}

func write(start string, rows [][]string) []byte {
	out := bytes.NewBufferString(start)
	for _, row := range rows {
		for i, cell := range row {
			row[i] = asText(cell, i == 0)
		}
		out.WriteString(strings.Join(row, ",") + "\r\n")
	}
	return out.Bytes()
}
