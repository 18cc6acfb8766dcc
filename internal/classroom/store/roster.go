package store

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"time"

	"roundtrip/internal/classroom"
	"roundtrip/internal/classroom/roster"
	"roundtrip/internal/platform/words"
)

// TakeRoster matches entries to a class's students, by an id or else by a name that only one of them has. The rest wait to be claimed.
func (c *Classes) TakeRoster(ctx context.Context, code string, entries []roster.Entry) (matched int, err error) {
	students, err := c.Students(ctx, code)
	if err != nil {
		return 0, err
	}
	list := index(students, entries)
	var changed, added []classroom.Student
	for _, entry := range entries {
		if student := list.match(entry); student != nil {
			if student.Entry != nil {
				entry = entry.Over(*student.Entry)
			}
			student.Entry = &entry
			changed = append(changed, *student)
		} else {
			added = append(added, classroom.Student{Name: list.freeName(entry), Entry: &entry, Extensions: map[string]time.Time{}})
		}
	}
	return len(changed), c.db.Write(ctx, func(tx *sql.Tx) (err error) {
		for i := 0; i < len(changed) && err == nil; i++ {
			err = save(tx, changed[i])
		}
		for i := 0; i < len(added) && err == nil; i++ {
			_, err = addStudent(tx, code, added[i])
		}
		return err
	})
}

type classList struct {
	byMark, byName map[string]*classroom.Student
	namesakes      map[string]int // in the roster
	used           map[*classroom.Student]bool
}

func index(students []classroom.Student, entries []roster.Entry) classList {
	list := classList{map[string]*classroom.Student{}, map[string]*classroom.Student{}, map[string]int{}, map[*classroom.Student]bool{}}
	for i, student := range students {
		if list.byName[classroom.NameKey(student.Name)] = &students[i]; student.Entry != nil {
			for _, mark := range student.Entry.Marks() {
				list.byMark[mark] = &students[i]
			}
		}
	}
	for _, entry := range entries {
		list.namesakes[classroom.NameKey(entry.Name)]++
	}
	return list
}

func (l classList) match(entry roster.Entry) *classroom.Student {
	var candidates []*classroom.Student
	for _, mark := range entry.Marks() {
		candidates = append(candidates, l.byMark[mark])
	}
	if namesake := l.byName[classroom.NameKey(entry.Name)]; namesake != nil && l.namesakes[classroom.NameKey(entry.Name)] == 1 && !contradicts(entry, namesake.Entry) {
		candidates = append(candidates, namesake)
	}
	for _, student := range candidates {
		if student != nil && !l.used[student] {
			l.used[student] = true
			return student
		}
	}
	return nil
}

// contradicts reports whether two entries give different values for the same kind of id.
func contradicts(entry roster.Entry, old *roster.Entry) bool {
	return old != nil && !slices.Equal(entry.Over(*old).Marks(), old.Over(entry).Marks())
}

// freeName tells namesakes apart by the end of their id, which they will know and which gives little away.
func (l classList) freeName(entry roster.Entry) string {
	name := words.TidyName(entry.SpokenName())
	if id := []rune(entry.Number); len(id) > 0 && (l.namesakes[classroom.NameKey(name)] > 1 || l.byName[classroom.NameKey(name)] != nil) {
		name += " (…" + string(id[max(0, len(id)-3):]) + ")"
	}
	for base, n := name, 2; l.byName[classroom.NameKey(name)] != nil; n++ {
		name = fmt.Sprintf("%s (%d)", base, n)
	}
	l.byName[classroom.NameKey(name)] = &classroom.Student{}
	l.used[l.byName[classroom.NameKey(name)]] = true
	return name
}
