// Package lecture presents a playlist of scenarios and votes to a class.
package lecture

import (
	"context"
	"crypto/rand"
	"database/sql"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/yamlfile"
)

// ErrNotFound covers a colleague's lecture too.
var ErrNotFound = errors.New("there is no such lecture")

// Refusal says why something cannot be done just now.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// Lecture is a playlist.
type Lecture struct {
	ID       string   `json:"-"`
	Title    string   `json:"title"`
	Items    []Item   `json:"items"`
	Homework []string `json:"homework"`
}

// Item is a scenario, or else a slide, which with options is a question to vote on.
type Item struct {
	Scenario string `json:"scenario,omitempty"`
	Vote     string `json:"vote,omitempty"` // the prediction to stop at
	Title    string `json:"title,omitempty"`
	Text     string `json:"text,omitempty"`
	Options  string `json:"options,omitempty"` // one on each line, with * before a right one
	Notes    string `json:"notes,omitempty"`
	Minutes  int    `json:"minutes,omitempty"`
}

// Minutes adds up the plan.
func (l Lecture) Minutes() (minutes int) {
	for _, item := range l.Items {
		minutes += item.Minutes
	}
	return minutes
}

// Check names the first item that cannot be presented.
func (l Lecture) Check(lessons *lesson.Course) error {
	if len(l.Items) == 0 || len(l.Items) > 200 {
		return Refusal("a lecture has 1 to 200 parts")
	}
	for i, item := range l.Items {
		if err := item.check(lessons); err != nil {
			return Refusal(fmt.Sprintf("part %d: %v", i+1, err))
		}
	}
	for _, slug := range l.Homework {
		if _, found := lessons.Lesson(slug); !found {
			return Refusal(fmt.Sprintf("the homework names the lesson %.60q, which is not there", slug))
		}
	}
	return nil
}

func (i Item) check(lessons *lesson.Course) error {
	switch {
	case i.Scenario != "":
		scenario, err := lessons.Scenario(i.Scenario)
		if err != nil {
			return err
		}
		if _, found := lesson.FindQuestion(scenario.Predictions, i.Vote); i.Vote != "" && !found {
			return fmt.Errorf("the scenario has no prediction %.60q", i.Vote)
		}
	case i.Options != "":
		_, err := MakePoll(i.Title, i.Options)
		return err
	case i.Title == "":
		return errors.New("pick a scenario, or give the slide a title")
	}
	return nil
}

//go:embed first.yaml
var firstLecture []byte

// BuiltInID names the lecture that comes with the course.
const BuiltInID = "first"

// Store keeps lectures, where each class's lecture stands, and the votes.
type Store struct{ DB *db.DB }

// List gives an instructor's own, and then the built-in one.
func (s Store) List(ctx context.Context, owner string) ([]Lecture, error) {
	builtIn := Lecture{ID: BuiltInID}
	source, mistakes := yamlfile.Parse("first.yaml", firstLecture)
	if mistakes == nil {
		mistakes = source.Decode(&builtIn)
	}
	own, err := db.Query(ctx, s.DB, func(rows *sql.Rows) (lecture Lecture, err error) {
		var stored []byte
		err = rows.Scan(&lecture.ID, &stored)
		return lecture, errors.Join(err, json.Unmarshal(stored, &lecture))
	}, `SELECT id, lecture FROM lectures WHERE owner = ? ORDER BY rowid DESC`, owner)
	return append(own, builtIn), errors.Join(err, mistakes.Err())
}

// Find gives one that an instructor may present.
func (s Store) Find(ctx context.Context, owner, id string) (Lecture, error) {
	all, err := s.List(ctx, owner)
	if err != nil {
		return Lecture{}, err
	}
	if at := slices.IndexFunc(all, func(lecture Lecture) bool { return lecture.ID == id }); at >= 0 {
		return all[at], nil
	}
	return Lecture{}, ErrNotFound
}

// Save keeps a lecture. The built-in one is saved as a copy.
func (s Store) Save(ctx context.Context, owner string, lecture Lecture) (id string, err error) {
	if lecture.ID == "" || lecture.ID == BuiltInID {
		lecture.ID = strings.ToLower(rand.Text()[:12])
	}
	return lecture.ID, s.DB.Exec(ctx, `INSERT OR REPLACE INTO lectures (id, owner, lecture) VALUES (?, ?, ?)`, lecture.ID, owner, string(jsontext.Encode(lecture)))
}

// Delete leaves a presentation of the lecture running, since that has a copy.
func (s Store) Delete(ctx context.Context, id string) error {
	return s.DB.Exec(ctx, `DELETE FROM lectures WHERE id = ?`, id)
}
