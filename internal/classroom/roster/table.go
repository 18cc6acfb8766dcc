package roster

import (
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/refuse"
)

// Column is one of a file's, as the preview shows it.
type Column struct {
	Title   string   `json:"title"`
	Meaning Meaning  `json:"meaning"`
	Samples []string `json:"samples"`
}

// Table is a file's rows, and what its columns are taken to hold.
type Table struct {
	header   []string // nil if there is none
	meanings []Meaning
	rows     []row
	chosen   bool // by the instructor
	guessed  bool // no header was understood, so the first row may or may not be one
}

// Open finds the table in a file. Without the name of an encoding, a text file is UTF-8 or has a byte order mark.
func Open(data []byte, encoding string) (Table, error) {
	if len(data) > MaxBytes {
		return Table{}, errTooLarge
	}
	if IsWorkbook(data) {
		return openWorkbook(data)
	}
	text, err := decode(data, encoding)
	if err != nil {
		return Table{}, err
	}
	ways := [][]row{split(text, '\t'), split(text, ';'), split(text, ',')}
	lines := slices.Clone(ways[0])
	for i, line := range lines { // with one column, a comma is part of a name
		lines[i].cells = []string{strings.Trim(strings.Join(line.cells, " "), `,;"`)}
	}
	table, found := understood(ways)
	switch {
	case found && len(table.header) == 1:
		table, _ = understood([][]row{lines})
	case !found && isPlainList(text, lines):
		table = Table{meanings: []Meaning{FullName}, rows: lines, guessed: lines != nil}
	case !found:
		table = unread(slices.MaxFunc(ways, func(a, b []row) int { return cellsIn(a) - cellsIn(b) }))
	}
	return table, nil
}

func openWorkbook(data []byte) (Table, error) {
	all, err := sheets(data)
	if err != nil || all == nil {
		return Table{}, err
	}
	var tables []Table
	for _, rows := range all {
		if table, found := understood([][]row{rows}); found {
			tables = append(tables, table)
		}
	}
	switch {
	case len(tables) == 1:
		return tables[0], nil
	case len(all) > 1:
		return Table{}, refuse.Invalid("several sheets of this workbook could be the roster; save the right sheet as a file of its own")
	case cellsIn(all[0]) == len(all[0]):
		return Table{meanings: []Meaning{FullName}, rows: all[0], guessed: true}, nil
	default:
		return unread(all[0]), nil
	}
}

func cellsIn(rows []row) (count int) {
	for _, r := range rows {
		count += len(r.cells)
	}
	return count
}

// understood looks at the top of each way to split a file, and takes the header with the most known titles.
func understood(ways [][]row) (best Table, found bool) {
	most := 0
	for _, rows := range ways {
		fromCanvas := slices.ContainsFunc(rows, func(r row) bool { return strings.EqualFold(r.cells[0], "Points Possible") })
		for i, header := range rows[:min(len(rows), 20)] {
			meanings := meaningsOf(header.cells, fromCanvas)
			known := len(slices.DeleteFunc(slices.Clone(meanings), func(m Meaning) bool { return m == Unused }))
			if holdNames(meanings) && (known > most || (known == most && len(meanings) > len(best.meanings))) {
				best, most = Table{header: header.cells, meanings: meanings, rows: rows[i+1:]}, known
			}
		}
	}
	return best, most > 0
}

// Bare commas with no space after them separate columns, as in "Lee,Sam". Those might be a header.
var notANameList = regexp.MustCompile(`[;\t@0-9]|,\S`)

// isPlainList reports whether each line can only be a name, such as "Sam Lee" or "Lee, Sam".
func isPlainList(text string, lines []row) bool {
	return !notANameList.MatchString(text) && !slices.ContainsFunc(lines, func(r row) bool { return strings.Count(r.cells[0], ",") > 1 })
}

// unread is a table whose columns the instructor must name. It starts at the first of the widest rows.
func unread(rows []row) Table {
	if rows == nil {
		return Table{}
	}
	top := rows[:min(len(rows), 20)]
	width := len(slices.MaxFunc(top, func(a, b row) int { return len(a.cells) - len(b.cells) }).cells)
	start := slices.IndexFunc(top, func(r row) bool { return len(r.cells) > width/2 })
	meanings := append(meaningsOf(rows[start].cells, false), slices.Repeat([]Meaning{Unused}, width-len(rows[start].cells))...)
	table := Table{header: rows[start].cells, meanings: meanings, rows: rows[start:], guessed: true}
	return table.WithHeader(!strings.ContainsAny(strings.Join(table.header, ""), "@0123456789"))
}

// HeaderInDoubt reports whether only a person can tell if the first row holds titles.
func (t Table) HeaderInDoubt() bool { return t.guessed }

// HasHeader reports whether the first row is taken for titles.
func (t Table) HasHeader() bool { return t.header != nil }

// WithHeader settles that doubt.
func (t Table) WithHeader(has bool) Table {
	if t.guessed {
		if t.header = nil; has {
			t.header = t.rows[0].cells // Entries skips every row that repeats the header
		}
	}
	return t
}

// WithColumns says what each column holds, from left to right. Those that are not named are left out.
func (t Table) WithColumns(meanings []Meaning) (Table, error) {
	for _, meaning := range meanings {
		if !slices.Contains(Meanings(), meaning) {
			return t, refuse.Invalidf("%.40q is not a kind of column; use one of %v", meaning, Meanings())
		}
	}
	if len(meanings) > len(t.meanings) {
		return t, refuse.Invalidf("%d columns are named, and the file has %d", len(meanings), len(t.meanings))
	}
	t.meanings, t.chosen = append(slices.Clone(meanings), slices.Repeat([]Meaning{Unused}, len(t.meanings)-len(meanings))...), true
	return t, nil
}

// Columns describes each, with its first values.
func (t Table) Columns() []Column {
	columns := make([]Column, len(t.meanings))
	for at, meaning := range t.meanings {
		columns[at] = Column{Title: row{cells: t.header}.cell(at), Meaning: meaning, Samples: []string{}}
		for _, r := range t.rows[:min(len(t.rows), 20)] {
			if !t.skips(r) && r.cell(at) != "" && len(columns[at].Samples) < 2 {
				columns[at].Samples = append(columns[at].Samples, r.cell(at))
			}
		}
	}
	return columns
}

// check finds what only the instructor can settle about the columns.
func (t Table) check() error {
	columns := t.Columns()
	for at, column := range columns {
		if earlier := slices.Index(t.meanings, column.Meaning); earlier < at && column.Meaning != Unused {
			return unclear("both %q and %q could be the column “%s”", columns[earlier].Title, column.Title, column.Meaning.Label())
		}
	}
	if !holdNames(t.meanings) {
		return unclear("no header says which column holds the names")
	}
	if t.chosen || slices.Contains(t.meanings, Number) || slices.Contains(t.meanings, CanvasID) {
		return nil
	}
	for at, column := range columns {
		if column.Meaning == Unused && t.looksLikeIDs(at) {
			return unclear("the column %q looks like student ids, and its title is not a known one", column.Title)
		}
	}
	return nil
}

// ColumnsField ends a message that asks for the columns. It names the field for a program, and a page leaves it out.
const ColumnsField = ` ("columns")`

func unclear(format string, arguments ...any) error {
	return refuse.Invalidf(format+"; say what each column holds"+ColumnsField, arguments...)
}

var idShape = regexp.MustCompile(`^\pL{0,4}-?\d{4,}[\pL\d]?$`)

// looksLikeIDs reports whether most students have a long number of their own in a column.
func (t Table) looksLikeIDs(at int) bool {
	seen := map[string]bool{}
	for _, r := range t.rows {
		if cell := r.cell(at); idShape.MatchString(cell) {
			seen[cell] = true
		}
	}
	return len(seen) > len(t.rows)/2
}
