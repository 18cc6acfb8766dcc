package class

import (
	"cmp"
	"context"
	"crypto/rand"
	"database/sql"
	"errors"

	"roundtrip/internal/lesson"
)

// NewReturnCode makes what gets a student back in from any browser. Their earlier ones stop working.
// A code that a person makes for themselves also leads to their own runs and progress. With no owner, it opens only the class.
func (c *Class) NewReturnCode(ctx context.Context, student Student, owner string) (string, error) {
	if !student.Joined {
		return "", Refusal("nobody has claimed this entry yet, so there is nothing to return to")
	}
	code := newCode(10)
	return code[:5] + "-" + code[5:], c.db.Exec(ctx, `
		DELETE FROM return_codes WHERE student = ?2;
		INSERT INTO return_codes (code, student, owner) VALUES (?1, ?2, ?3)`, hashOf(code), student.ID, owner)
}

// Return is where a return code leads.
type Return struct {
	Student
	owner string
}

// MadeBy reports whether a person made the code, as its student or as the class's instructor.
func (r Return) MadeBy(person string, room Classroom) bool {
	return person == cmp.Or(r.owner, room.Owner)
}

// Returning finds the student that a return code belongs to.
func (c *Class) Returning(ctx context.Context, code, returnCode string) (to Return, err error) {
	var id string
	err = c.db.Reader.QueryRowContext(ctx, `SELECT student, owner FROM return_codes WHERE code = ?`, hashOf(TidyCode(returnCode))).Scan(&id, &to.owner)
	if err == nil {
		to.Student, err = c.Student(ctx, code, id)
	}
	if errors.Is(err, sql.ErrNoRows) || errors.Is(err, ErrNoStudent) {
		return to, ErrWrongReturn
	}
	return to, err
}

// Browser is where someone has typed a return code.
type Browser struct {
	Owner  string
	Shared bool // they say that its work is someone else's
}

// ComeBack lets a browser work as a student again. If that makes it another person, it gives the browser's new cookie.
func (c *Class) ComeBack(ctx context.Context, code string, to Return, from Browser, lessons *lesson.Course) (cookie string, err error) {
	enrolled, err := c.Enrolled(ctx, from.Owner)
	if err != nil {
		return "", err
	}
	here, err := c.Member(ctx, code, from.Owner)
	if err != nil && !errors.Is(err, ErrNoStudent) {
		return "", err
	}
	cookie, person := rand.Text(), from.Owner
	switch someoneElse := from.Shared || (here.Joined && here.ID != to.ID); {
	case to.owner == from.Owner:
		return "", nil
	case someoneElse && to.owner != "":
		return cookie, c.Join(ctx, cookie, to.owner)
	case someoneElse:
		person = Newcomer(cookie)
	case to.owner != "" && !enrolled:
		if err := c.Merge(ctx, from.Owner, to.owner); err != nil {
			return "", err
		}
		return cookie, c.Join(ctx, cookie, to.owner)
	default: // the browser stays who it is, with its other classes
		cookie = ""
	}
	return cookie, c.db.Write(ctx, func(tx *sql.Tx) error { return addMember(tx, code, person, to.Student, lessons) })
}
