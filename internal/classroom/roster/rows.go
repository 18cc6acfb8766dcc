package roster

import (
	"bytes"
	"encoding/csv"
	"strings"

	"github.com/xuri/excelize/v2"

	"roundtrip/internal/platform/refuse"
)

type row struct {
	line  int
	cells []string // without empty ones at the end
	open  bool     // a quote ran on into the next line
}

func (r row) cell(at int) string {
	if at < 0 || at >= len(r.cells) {
		return ""
	}
	return r.cells[at]
}

func tidy(cells []string) []string {
	for i, cell := range cells {
		if quoted, found := strings.CutPrefix(cell, `="`); found { // how some exports protect leading zeros
			cell = strings.TrimSuffix(quoted, `"`)
		}
		cells[i] = strings.Join(strings.Fields(cell), " ")
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return cells
}

func split(text string, separator rune) (rows []row) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	for {
		cells, err := reader.Read()
		if err != nil { // so lenient a reader fails only at the end
			return rows
		}
		last := cells[len(cells)-1]
		open := strings.Contains(last, "\n") && strings.ContainsRune(last, separator)
		if line, _ := reader.FieldPos(0); len(tidy(cells)) > 0 {
			rows = append(rows, row{line, tidy(cells), open})
		}
	}
}

// IsWorkbook reports whether a file is a spreadsheet's own, and so has no encoding to choose.
func IsWorkbook(data []byte) bool {
	return bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0"))
}

const (
	maxUnpackedBytes = 40_000_000
	maxSheetCells    = 2_000_000
)

var errNoWorkbook = refuse.Invalid(
	`this file cannot be read as an .xlsx workbook: it is of another kind, has a password, or is too large; ` +
		`save it as "CSV UTF-8"`,
)

// sheets gives the rows of each visible sheet, with the cells as the spreadsheet shows them. An id that is shown with zeros keeps them.
func sheets(data []byte) (all [][]row, err error) {
	limits := excelize.Options{UnzipSizeLimit: maxUnpackedBytes, UnzipXMLSizeLimit: maxUnpackedBytes}
	book, err := excelize.OpenReader(bytes.NewReader(data), limits)
	if err != nil {
		return nil, errNoWorkbook
	}
	defer func() { _ = book.Close() }() // it holds only memory
	room := maxSheetCells
	for _, name := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(name); !visible {
			continue
		}
		lines, err := book.Rows(name)
		var rows []row
		for line := 1; err == nil && room >= 0 && lines.Next(); line++ {
			var cells []string
			cells, err = lines.Columns()
			if room -= len(cells); len(tidy(cells)) > 0 {
				rows = append(rows, row{line: line, cells: tidy(cells)})
			}
		}
		if err != nil || room < 0 || lines.Error() != nil {
			return nil, errNoWorkbook
		}
		if rows != nil {
			all = append(all, rows)
		}
	}
	return all, nil
}
