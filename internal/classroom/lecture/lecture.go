// Package lecture describes a playlist of scenarios and votes, and where its presentation stands. It stores nothing.
package lecture

import (
	_ "embed"
	"errors"
	"fmt"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/yamlfile"
)

// ErrNotFound covers a colleague's lecture too.
var ErrNotFound = refuse.NotFound("there is no such lecture")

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
		return refuse.Invalid("a lecture has 1 to 200 parts")
	}
	for i, item := range l.Items {
		if err := item.check(lessons); err != nil {
			return refuse.Invalidf("part %d: %v", i+1, err)
		}
	}
	for _, slug := range l.Homework {
		if _, found := lessons.Lesson(slug); !found {
			return refuse.Invalidf("the homework names the lesson %.60q, which is not there", slug)
		}
	}
	return nil
}

// CheckHomework refuses to announce a lesson that is not among those which students may open.
func (l Lecture) CheckHomework(open *lesson.Course) error {
	for _, slug := range l.Homework {
		if _, found := open.Lesson(slug); !found {
			return refuse.Invalidf("students cannot open the homework %.60q; publish it for your classes first", slug)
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

// BuiltIn reads the lecture that comes with the course.
func BuiltIn() (Lecture, error) {
	builtIn := Lecture{ID: BuiltInID}
	source, mistakes := yamlfile.Parse("first.yaml", firstLecture)
	if mistakes == nil {
		mistakes = source.Decode(&builtIn)
	}
	return builtIn, mistakes.Err()
}
