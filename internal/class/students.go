package class

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"roundtrip/internal/classroom/roster"
	"roundtrip/internal/platform/db"
)

// Errors about a class's students.
var (
	ErrNoStudent   = errors.New("that student is not in this class")
	ErrNameTaken   = errors.New("someone in this class has that name already; if it is you, use your return code, and if not, add an initial")
	ErrClosed      = errors.New("this class takes no new students; ask your instructor")
	ErrBadName     = errors.New("give a name of up to 80 characters")
	ErrWrongReturn = errors.New("that return code is not one of this class's; your instructor can give you a new one")
	ErrNotOnRoster = errors.New("that name is not on the class list; write it as your university does, with any middle name")
	ErrWhichOne    = errors.New("several students on the class list have this name; give your student id, login or e-mail address too")
	ErrTwoEntries  = errors.New("these are two entries of the roster; undo the wrong claim first")
)

// Student is a place in a class. It may be an entry of the roster that nobody has claimed.
type Student struct {
	ID         string
	Joined     bool
	Name       string // empty after a wrong claim was undone
	Entry      *roster.Entry
	Extensions map[string]time.Time
}

// Called is the name to show.
func (s Student) Called() string { return cmp.Or(s.Name, fmt.Sprintf("Unnamed %.4s", s.ID)) }

// nameKey is the same for "O'Neil, Zoë" and "zoe o’neil", and is not fooled by invisible characters.
func nameKey(name string) string {
	plain := strings.Map(func(r rune) rune {
		switch isAccent := r >= 0x300 && r <= 0x36F; {
		case isAccent, unicode.In(r, unicode.Cf, unicode.Cc), strings.ContainsRune("'’‘`´", r):
			return -1
		case strings.ContainsRune(",.-", r):
			return ' '
		default:
			return r
		}
	}, norm.NFD.String(Folded(name)))
	return strings.Join(slices.Sorted(strings.FieldsSeq(plain)), " ")
}

// CheckName gives a name as it is stored.
func CheckName(typed string) (string, error) {
	name := TidyName(strings.Join(strings.FieldsFunc(typed, unicode.IsControl), " "))
	if nameKey(name) == "" || utf8.RuneCountInString(name) > longestName {
		return "", ErrBadName
	}
	return name, nil
}

const (
	isClaimed      = `EXISTS (SELECT 1 FROM members WHERE student = students.id)`
	studentColumns = `SELECT id, ` + isClaimed + `, name, entry, extensions FROM students WHERE `
	placeOfMember  = `id = (SELECT student FROM members WHERE class = ? AND owner = ?)`
)

func scanStudent(scan func(...any) error) (student Student, err error) {
	var entry, extensions []byte
	if err := scan(&student.ID, &student.Joined, &student.Name, &entry, &extensions); errors.Is(err, sql.ErrNoRows) {
		return student, ErrNoStudent
	} else if err != nil {
		return student, err
	}
	return student, errors.Join(json.Unmarshal(entry, &student.Entry), json.Unmarshal(extensions, &student.Extensions))
}

// Students lists a class by name.
func (c *Class) Students(ctx context.Context, code string) ([]Student, error) {
	students, err := db.Query(ctx, c.db, func(rows *sql.Rows) (Student, error) { return scanStudent(rows.Scan) }, studentColumns+`class = ?`, code)
	slices.SortFunc(students, func(a, b Student) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return students, err
}

// Student finds one by id.
func (c *Class) Student(ctx context.Context, code, id string) (Student, error) {
	return scanStudent(c.db.Reader.QueryRowContext(ctx, studentColumns+`class = ? AND id = ?`, code, id).Scan)
}

// Member finds a person's place in a class.
func (c *Class) Member(ctx context.Context, code, owner string) (Student, error) {
	return scanStudent(c.db.Reader.QueryRowContext(ctx, studentColumns+placeOfMember, code, owner).Scan)
}

// Enrolled reports whether a person is in any class.
func (c *Class) Enrolled(ctx context.Context, owner string) (enrolled bool, err error) {
	err = c.db.Reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM members WHERE owner = ?)`, owner).Scan(&enrolled)
	return enrolled, err
}

// Refusal says why a change to a class cannot be made.
type Refusal string

func (r Refusal) Error() string { return string(r) }
