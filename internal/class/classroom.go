package class

import (
	"context"
	"crypto/rand"
	"database/sql"
	"encoding/json"
	"errors"
	"strings"
	"time"
	_ "time/tzdata" // a bare server may have no zones of its own

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
)

// ErrNoClass covers another instructor's class too.
var ErrNoClass = errors.New("there is no class with that code; check it with your instructor")

// Classroom is one class: an instructor, the students who joined by its code, and their work.
type Classroom struct {
	Code   string `json:"-"`
	Owner  string `json:"-"`
	Name   string `json:"name"`
	Closed bool   `json:"closed"` // to newcomers
	Zone   string `json:"zone"`
	Homework
	TokensEach  int `json:"tokens_each"` // a day, on the operator's keys
	TokensTotal int `json:"tokens_total"`
}

// Location is the class's time zone.
func (r Classroom) Location() *time.Location {
	if location, err := time.LoadLocation(r.Zone); err == nil {
		return location
	}
	return time.UTC
}

// No two of these look alike on a projector.
const codeLetters = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"

func newCode(length int) string {
	code := make([]byte, 0, length)
	for drawn := make([]byte, 1); len(code) < length; {
		if _, _ = rand.Read(drawn); int(drawn[0]%32) < len(codeLetters) {
			code = append(code, codeLetters[drawn[0]%32])
		}
	}
	return string(code)
}

// TidyCode reads a code as a phone's keyboard may have typed it.
func TidyCode(typed string) string {
	return strings.ToUpper(strings.Join(strings.Fields(strings.ReplaceAll(typed, "-", "")), ""))
}

// Open makes a class, with the default rules.
func (c *Class) Open(ctx context.Context, owner, name, zone string) (Classroom, error) {
	room := Classroom{Code: newCode(6), Owner: owner, Name: name, Zone: zone, Homework: Homework{Rules: Rules{Completing, 50, DefaultPoints}}}
	return room, c.db.Exec(ctx, `INSERT INTO classes (code, owner, settings) VALUES (?, ?, ?)`, room.Code, owner, string(jsontext.Encode(room)))
}

// Classroom finds a class by its code.
func (c *Class) Classroom(ctx context.Context, code string) (Classroom, error) {
	rooms, err := c.classroomsWhere(ctx, `code = ?`, TidyCode(code))
	if err != nil {
		return Classroom{}, err
	} else if rooms == nil {
		return Classroom{}, ErrNoClass
	}
	return rooms[0], nil
}

// Classrooms lists the classes that someone teaches or has joined.
func (c *Class) Classrooms(ctx context.Context, owner string) ([]Classroom, error) {
	return c.classroomsWhere(ctx, `owner = ?1 OR code IN (SELECT class FROM members WHERE owner = ?1)`, owner)
}

// TeachersOf lists the owners of the classes that someone has joined.
func (c *Class) TeachersOf(ctx context.Context, owner string) ([]string, error) {
	return db.Query(ctx, c.db, scanText, `SELECT classes.owner FROM members JOIN classes ON code = class WHERE members.owner = ?`, owner)
}

func (c *Class) classroomsWhere(ctx context.Context, condition string, arguments ...any) ([]Classroom, error) {
	return db.Query(ctx, c.db, func(rows *sql.Rows) (room Classroom, err error) {
		var settings []byte
		err = rows.Scan(&room.Code, &room.Owner, &settings)
		return room, errors.Join(err, json.Unmarshal(settings, &room))
	}, `SELECT code, owner, settings FROM classes WHERE `+condition+` ORDER BY rowid DESC`, arguments...)
}

// Change edits a class's settings as they stand at that moment, so two tabs undo nothing of each other's.
func (c *Class) Change(ctx context.Context, code string, edit func(*Classroom)) error {
	return c.db.Write(ctx, func(tx *sql.Tx) error {
		return change(tx, code, func(room *Classroom) error { edit(room); return nil })
	})
}

func change(tx *sql.Tx, code string, edit func(*Classroom) error) error {
	var settings []byte
	var room Classroom
	if err := tx.QueryRow(`SELECT settings FROM classes WHERE code = ?`, code).Scan(&settings); errors.Is(err, sql.ErrNoRows) {
		return ErrNoClass
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal(settings, &room); err != nil {
		return err
	}
	if err := edit(&room); err != nil {
		return err
	}
	_, err := tx.Exec(`UPDATE classes SET settings = ? WHERE code = ?`, string(jsontext.Encode(room)), code)
	return err
}

// Disband deletes a class with its records. What its students did stays theirs.
// They go one at a time, so that other classes' votes do not wait for a large one.
func (c *Class) Disband(ctx context.Context, code string) error {
	students, err := c.Students(ctx, code)
	for i := 0; i < len(students) && err == nil; i++ {
		err = c.db.Exec(ctx, `DELETE FROM students WHERE id = ?`, students[i].ID)
	}
	if err != nil {
		return err
	}
	return c.db.Exec(ctx, `DELETE FROM classes WHERE code = ?`, code)
}
