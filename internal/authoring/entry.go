// Package authoring describes an instructor's lessons: their files, drafts, versions and courses. It stores nothing.
package authoring

import "time"

// Audience says who may open a published lesson.
type Audience string

// Its author always may.
const (
	Private Audience = "private"
	Classes Audience = "classes"
	Public  Audience = "public"
)

// DraftMark follows a slug in the address of a draft. A draft thus has runs and answers of its own.
const DraftMark = "~draft"

// Entry is what is known of an instructor's lesson beside its files.
type Entry struct {
	Slug, Owner string
	Audience    Audience
	Revision    int
	Published   int // the version that students get, or 0
	Updated     time.Time
}

// Draft is a lesson as its author is working on it.
type Draft struct {
	Entry
	Files Files
}

// Version is a lesson's files as they once were.
type Version struct {
	Number  int
	Reason  string
	Created time.Time
}

// Arrangement is an instructor's own course: a choice of lessons, in order.
type Arrangement struct {
	ID, Owner, Title string
	Lessons          []string
}
