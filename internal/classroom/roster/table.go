package roster

import (
	"encoding/csv"
	"slices"
	"strings"
	"unicode"

	"roundtrip/internal/platform/refuse"
)

// column is what a header's title means.
type column string

const (
	fullName  column = "the name"
	firstName column = "the first name"
	lastName  column = "the last name"
	plainID   column = "the id"
	number    column = "the student number"
	login     column = "the login"
	email     column = "the e-mail address"
	section   column = "the section"
)

// titles are in lower case, with nothing but their letters.
var titles = map[column][]string{
	fullName:  {"student", "students", "name", "names", "fullname", "studentname", "firstnamelastname", "firstnamesurname"},
	firstName: {"firstname", "givenname", "first", "forename"},
	lastName:  {"lastname", "surname", "familyname", "last"},
	plainID:   {"id"},
	number:    {"sisuserid", "idnumber", "studentid", "studentnumber", "studentno"},
	login:     {"sisloginid", "loginid", "login", "username", "netid"},
	email:     {"email", "emailaddress", "mail", "studentemail", "universityemail"},
	section:   {"section"},
}

type row struct {
	line  int
	cells []string // without empty ones at the end
	open  bool     // a quote ran on into the next line
}

type table struct {
	columns    map[column]int
	header     []string
	width      int
	fromCanvas bool
	line       int // of the header
	rows       []row
}

// findTable tries each separator, and takes the one under which a header is best understood.
func findTable(text string) (best table, err error) {
	for _, separator := range ",;\t" {
		rows := split(text, separator)
		for i, header := range rows[:min(len(rows), 20)] {
			found, doubt := tableUnder(header)
			if found.rows = rows[i+1:]; found.hasNames() && len(found.columns) > len(best.columns) {
				best, err = found, doubt
			}
		}
	}
	if best.columns == nil {
		return bareNames(text)
	}
	best.fromCanvas = best.fromCanvas || slices.ContainsFunc(best.rows, func(r row) bool { return strings.EqualFold(r.cells[0], "Points Possible") })
	if _, hasLast := best.columns[lastName]; !hasLast { // beside a first name, "Name" is the last
		if _, hasFirst := best.columns[firstName]; hasFirst {
			best.columns[lastName] = best.columns[fullName]
			delete(best.columns, fullName)
		}
	}
	if best.width == 1 { // with one column, a comma is part of a name
		best.rows = slices.DeleteFunc(split(text, '\t'), func(r row) bool { return r.line <= best.line })
		for _, r := range best.rows {
			r.cells[0] = strings.Trim(r.cells[0], `,;"`)
		}
	}
	return best, err
}

func (t table) hasNames() bool {
	has := func(meaning column) bool { _, found := t.columns[meaning]; return found }
	return has(fullName) || (has(firstName) && has(lastName))
}

func tableUnder(header row) (t table, doubt error) {
	t = table{columns: map[column]int{}, header: header.cells, width: len(header.cells), line: header.line}
	for at, cell := range header.cells {
		title := strings.Join(strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(",;0123456789", r) }), "")
		t.fromCanvas = t.fromCanvas || title == "sisuserid" || title == "sisloginid"
		for meaning, known := range titles {
			if !slices.Contains(known, title) {
				continue
			}
			if earlier, twice := t.columns[meaning]; twice {
				doubt = refuse.Invalidf("both %q and %q could be %s; remove or rename one of these columns", header.cells[earlier], cell, meaning)
			}
			t.columns[meaning] = at
		}
	}
	return t, doubt
}

// bareNames takes a file with no header, if each line can only be a name.
func bareNames(text string) (table, error) {
	if strings.ContainsAny(text, ",;\t@0123456789") {
		return table{}, refuse.Invalid(`no header says which column holds the names; add a line with "Name", or "First name" and "Last name"`)
	}
	return table{columns: map[column]int{fullName: 0}, width: 1, rows: split(text, ',')}, nil
}

func split(text string, separator rune) (rows []row) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes, reader.TrimLeadingSpace = separator, -1, true, separator != '\t'
	for {
		cells, err := reader.Read()
		if err != nil { // so lenient a reader fails only at the end
			return rows
		}
		open := strings.Contains(cells[len(cells)-1], "\n") && strings.ContainsRune(cells[len(cells)-1], separator)
		for i, cell := range cells {
			if quoted, found := strings.CutPrefix(cell, `="`); found { // how some exports protect leading zeros
				cell = strings.TrimSuffix(quoted, `"`)
			}
			cells[i] = strings.Join(strings.Fields(cell), " ")
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		if line, _ := reader.FieldPos(0); len(cells) > 0 {
			rows = append(rows, row{line, cells, open})
		}
	}
}
