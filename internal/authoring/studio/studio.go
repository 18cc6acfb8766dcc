// Package studio is what an instructor does with lessons: start one, edit it, publish it, and arrange a course.
package studio

import (
	"cmp"
	"context"
	"strconv"

	"roundtrip/internal/authoring"
	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/authoring/library"
	"roundtrip/internal/lesson"
	"roundtrip/internal/sim/sandbox"
)

// Studio holds the services that it needs. In each method, the owner is the instructor.
type Studio struct {
	Library *library.Library
	Sandbox *sandbox.Pool
}

// Summary is a lesson as a list shows it.
type Summary struct {
	authoring.Entry
	Title   string
	Current bool // students get just what the draft holds
}

func (s Studio) summaryOf(ctx context.Context, draft authoring.Draft) (Summary, error) {
	current, err := s.Library.IsPublished(ctx, draft)
	return Summary{draft.Entry, cmp.Or(editor.Title(draft.Files, lesson.LessonFile), draft.Slug), current}, err
}

// Lessons lists an instructor's own, the last edited first.
func (s Studio) Lessons(ctx context.Context, owner string) ([]Summary, error) {
	entries, err := s.Library.Entries(ctx, owner)
	var all []Summary
	for i := 0; i < len(entries) && err == nil; i++ {
		var draft authoring.Draft
		if draft, err = s.Library.Draft(ctx, owner, entries[i].Slug); err == nil {
			var summary Summary
			summary, err = s.summaryOf(ctx, draft)
			all = append(all, summary)
		}
	}
	return all, err
}

// Inspection is a draft that has been checked, with the forms of one of its pages.
type Inspection struct {
	Summary
	Loads        bool
	Problems     []editor.Problem
	Notes        []editor.Problem // what looks unfinished, and does not stop publishing
	Lesson, Page editor.Control
	Unreadable   bool // forms need a file that can be read
}

// Inspect checks a draft. Without a page's slug, it makes only the lesson's own form.
func (s Studio) Inspect(ctx context.Context, draft authoring.Draft, page string) (found Inspection, err error) {
	if found.Summary, err = s.summaryOf(ctx, draft); err != nil {
		return found, err
	}
	found.Loads, err = s.Library.Check(ctx, draft)
	if found.Problems, err = editor.Problems(draft.Files, err); err != nil {
		return found, err
	}
	found.Notes = editor.Notes(draft.Files)
	forms := editor.Editor{Files: draft.Files, Sandbox: s.Sandbox}
	var lessonErr, pageErr error
	if found.Lesson, lessonErr = forms.Form(ctx, lesson.LessonFile); page != "" {
		found.Page, pageErr = forms.Form(ctx, editor.FileOf(draft.Files, page))
	}
	found.Unreadable = lessonErr != nil || pageErr != nil
	return found, nil //nolint:nilerr // the check has reported why a file cannot be read
}

// AsShown refuses a form from a page that shows an older draft. A program may leave the revision out.
func AsShown(revision string, draft authoring.Draft) error {
	if revision != "" && revision != strconv.Itoa(draft.Revision) {
		return library.ErrStale
	}
	return nil
}
