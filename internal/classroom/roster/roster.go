// Package roster reads a list of students, as spreadsheets and course platforms save it.
package roster

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
)

const (
	// MaxBytes is the size of the largest roster.
	MaxBytes = 1_900_000
	// MaxStudents is the size of the largest class.
	MaxStudents = 10_000
)

// Entry is one student. Ids are text, so their leading zeros survive.
type Entry struct {
	Name     string `json:"name"` // as the file has it, which may be "Lee, Sam"
	CanvasID string `json:"canvas_id,omitempty"`
	Number   string `json:"number,omitempty"` // Canvas's SIS User ID, Moodle's ID number
	Login    string `json:"login,omitempty"`
	Email    string `json:"email,omitempty"`
	Section  string `json:"section,omitempty"`
}

// SpokenName turns "Lee, Sam" into "Sam Lee".
func (e Entry) SpokenName() string {
	if parts := strings.Split(e.Name, ","); len(parts) == 2 {
		return strings.TrimSpace(strings.TrimSpace(parts[1]) + " " + parts[0])
	}
	return e.Name
}

// Marks lists what tells this student from a namesake.
func (e Entry) Marks() (marks []string) {
	for _, mark := range [][2]string{{"Canvas id", e.CanvasID}, {"id", e.Number}, {"login", e.Login}, {"e-mail", e.Email}} {
		if mark[1] != "" {
			marks = append(marks, mark[0]+" "+strings.ToLower(mark[1]))
		}
	}
	return marks
}

// Over fills this entry's gaps from an older one.
func (e Entry) Over(old Entry) Entry {
	return Entry{e.Name, cmp.Or(e.CanvasID, old.CanvasID), cmp.Or(e.Number, old.Number), cmp.Or(e.Login, old.Login), cmp.Or(e.Email, old.Email), cmp.Or(e.Section, old.Section)}
}

// Read gives a file's students, or none of them. Without the name of an encoding, the file is UTF-8 or has a byte order mark.
func Read(data []byte, encodingName string) ([]Entry, error) {
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) || bytes.HasPrefix(data, []byte("\xD0\xCF\x11\xE0")) {
		return nil, refuse.Invalid("this is a workbook; save it as CSV first")
	}
	if len(data) > MaxBytes {
		return nil, refuse.Invalidf("the file is larger than %s; make it smaller", words.Size(MaxBytes))
	}
	decoded, err := decode(data, encodingName)
	if err != nil {
		return nil, err
	}
	sheet, err := findTable(decoded)
	if err != nil {
		return nil, err
	}
	var entries []Entry
	firstSeen := map[string]int{}
	for _, row := range sheet.rows {
		entry, err := sheet.entryIn(row)
		if err != nil {
			return nil, err
		}
		if entry.Name == "" {
			continue
		}
		for _, mark := range entry.Marks() {
			if earlier, twice := firstSeen[mark]; twice {
				return nil, refuse.Invalidf("lines %d and %d have the same %s; keep one of them", earlier, row.line, words.Clip(mark, 80))
			}
			firstSeen[mark] = row.line
		}
		entries = append(entries, entry)
	}
	if len(entries) == 0 || len(entries) > MaxStudents {
		return nil, refuse.Invalidf("a roster has 1 to %s students, and this one has %s", words.Number(MaxStudents), words.Number(len(entries)))
	}
	return entries, nil
}

var (
	roundedNumber = regexp.MustCompile(`^\d[.,]\d+E\+\d+$`)
	totalRow      = regexp.MustCompile(`(?i)^((grand )?total\b.*|` + "```" + `.*)$`) // or the fence around a pasted table
	// Canvas adds these rows to every export.
	notStudents = []string{"points possible", "student, test", "test student"}
)

func (t table) entryIn(r row) (Entry, error) {
	cell := func(meaning column) string {
		if at, found := t.columns[meaning]; found && at < len(r.cells) {
			return r.cells[at]
		}
		return ""
	}
	entry := Entry{Name: cmp.Or(cell(fullName), strings.TrimSpace(cell(firstName)+" "+cell(lastName))), Number: cmp.Or(cell(number), cell(plainID)), Login: cell(login), Email: cell(email), Section: cell(section)}
	if t.fromCanvas {
		entry.CanvasID, entry.Number = cell(plainID), cell(number)
	}
	switch {
	case t.fromCanvas && slices.Contains(notStudents, strings.ToLower(entry.Name)), slices.Equal(r.cells, t.header), totalRow.MatchString(r.cells[0]):
		return Entry{}, nil
	case len(r.cells) > t.width:
		return entry, refuse.Invalidf("line %d has more columns than the header; put a name with a comma in quotes", r.line)
	case entry.Name == "" && entry.Marks() != nil:
		return entry, refuse.Invalidf("line %d has no name", r.line)
	case r.open && len(r.cells) < t.width:
		return entry, refuse.Invalidf("a closing quote is missing in line %d", r.line)
	case len([]rune(entry.Name)) > 80:
		return entry, refuse.Invalidf("the name in line %d is longer than 80 characters", r.line)
	case roundedNumber.MatchString(entry.Number), roundedNumber.MatchString(entry.CanvasID):
		return entry, refuse.Invalidf("a spreadsheet has rounded the id in line %d; format that column as text, or export the file again", r.line)
	}
	return entry, nil
}

// HasID reports whether a student has typed one of this entry's ids.
func (e Entry) HasID(typed string) bool {
	typed = strings.TrimSpace(typed)
	return typed != "" && slices.ContainsFunc([]string{e.Number, e.Login, e.Email, e.CanvasID}, func(id string) bool { return strings.EqualFold(id, typed) })
}
