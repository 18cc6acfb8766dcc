package store_test

import (
	"errors"
	"fmt"
	"testing"

	"roundtrip/internal/account"
	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/roster"
	"roundtrip/internal/classroom/store"
	"roundtrip/internal/lesson"
	"roundtrip/internal/testkit"
)

type rosterClass struct {
	*store.Classes
	t    *testing.T
	room classroom.Class
}

func classWith(t *testing.T, files ...string) rosterClass {
	database := testkit.Database(t)
	c := rosterClass{Classes: store.New(database, &account.People{DB: database}), t: t}
	var err error
	c.room, err = c.Open(t.Context(), classroom.Class{Owner: "teacher"}, nil)
	testkit.Must(t, err)
	for _, file := range files {
		c.upload(file)
	}
	return c
}

func (c rosterClass) upload(file string) {
	table, err := roster.Open([]byte(file), "")
	testkit.Must(c.t, err)
	entries, err := table.Entries()
	testkit.Must(c.t, err)
	_, err = c.TakeRoster(c.t.Context(), c.room.Code, entries)
	testkit.Must(c.t, err)
}

func (c rosterClass) join(owner, name, id string) (classroom.Student, error) {
	return c.Enrol(c.t.Context(), c.room, store.Applicant{Owner: owner, Name: name, ID: id}, &lesson.Course{})
}

func (c rosterClass) list() (listed string) {
	students, err := c.Students(c.t.Context(), c.room.Code)
	testkit.Must(c.t, err)
	for _, student := range students {
		listed += fmt.Sprintf("[%s %s]", student.Name, student.Entry.Number)
	}
	return listed
}

func TestARosterHoldsEachPersonOnce(t *testing.T) {
	testkit.Slow(t)
	const zeros, dropped, twins = "Name,ID\nAna,007\nBo,008", "Name,ID\nAna R.,7\nBo,8", "Ana\nBo\nBo"
	for name, test := range map[string]struct {
		files []string
		want  string
	}{
		"zeros dropped":           {[]string{zeros, dropped}, "[Ana 007][Bo 008]"},
		"zeros brought back":      {[]string{"Name,ID\nAna,7\nBo,8", zeros}, "[Ana 007][Bo 008]"},
		"namesakes, twice":        {[]string{twins, twins, twins}, "[Ana ][Bo ][Bo (2) ]"},
		"namesakes gain ids":      {[]string{twins, "Name,ID\nBo,1\nBo,2"}, "[Ana ][Bo 1][Bo (2) 2]"},
		"namesakes lose ids":      {[]string{"Name,ID\nBo,1\nBo,2", "Bo\nBo"}, "[Bo (…1) 1][Bo (…2) 2]"},
		"a namesake with own id":  {[]string{"Name,ID\nBo,1", "Name,ID\nBo,2"}, "[Bo 1][Bo (…2) 2]"},
		"the surname comes first": {[]string{"Sam Lee", "Lee, Sam", "Name,ID\nLee Sam,4"}, "[Sam Lee 4]"},
		"words in either order":   {[]string{"Wei Li\nLi Wei", "Name,ID\nLi Wei,1\nWei Li,2"}, "[Li Wei (2) 1][Wei Li 2]"},
	} {
		if got := classWith(t, test.files...).list(); got != test.want {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestAStudentClaimsOnlyTheirOwnEntry(t *testing.T) {
	c := classWith(t, "Wei Li\nLi Wei")
	if student, err := c.join("one", "li wei", ""); err != nil || student.Entry.Name != "Li Wei" {
		t.Errorf("Li Wei became %+v (%v)", student.Entry, err)
	}
	if _, err := c.join("two", "Li Wei", ""); !errors.Is(err, classroom.ErrNameTaken) {
		t.Errorf("a second Li Wei got %v", err)
	}
	c.upload("Name,ID\nBo Ek,0041\nBo Ek,0042")
	if student, err := c.join("three", "Bo Ek", "42"); err != nil || student.Entry.Number != "0042" {
		t.Errorf("an id without its zeros led to %+v (%v)", student.Entry, err)
	}
}

func TestRostersTogetherKeepToTheSizeOfAClass(t *testing.T) {
	c := classWith(t, "Ana")
	entries := make([]roster.Entry, classroom.MaxStudents)
	for i := range entries {
		entries[i].Name = "Bo"
	}
	if _, err := c.TakeRoster(t.Context(), c.room.Code, entries); err == nil || c.list() != "[Ana ]" {
		t.Errorf("one too many: %v", err)
	}
}

func TestTakingANameAfterLosingOneIsLogged(t *testing.T) {
	c := classWith(t, "Ana Roy")
	student, err := c.join("one", "Ana Roy", "")
	testkit.Must(t, err)
	testkit.Must(t, c.Do(t.Context(), c.room.Code, classroom.LogEntry{What: "Freed."}, store.Unclaim(c.room.Code, student)))
	_, err = c.join("one", "Ana Roy", "")
	testkit.Must(t, err)
	log, err := c.Log(t.Context(), c.room.Code)
	if err != nil || len(log) != 2 || !log[0].ByStudent {
		t.Fatalf("the log is %+v (%v)", log, err)
	}
	testkit.Holds(t, log[0].What, "joins again as “Ana Roy”")
}
