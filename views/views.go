// Package views holds the templ components: values in, HTML out.
package views

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"roundtrip/internal/authoring/library"
	"roundtrip/internal/lesson"
)

// Site is what every page needs.
type Site struct {
	CSS, JS, Icon string
	Instructor    bool
	Course        *lesson.Course

	Offline bool            // the page asks no server for anything
	Packed  templ.Component // for a single file: what stands in place of the links to CSS, JS and Icon
}

// LessonPath is the address of one page of a lesson.
func LessonPath(lesson *lesson.Lesson, page string) string {
	if page == lesson.Pages[0].Slug {
		return "/lessons/" + lesson.Slug
	}
	return "/lessons/" + lesson.Slug + "/" + page
}

// HandoutPath is the address of a lesson on paper.
func HandoutPath(lesson *lesson.Lesson, withAnswers bool) string {
	return "/lessons/" + lesson.Slug + "/handout" + choose(withAnswers, "?answers=1", "")
}

// StepPath is the address of a step on a page that has a stage.
func StepPath(path string, step int) string {
	return fmt.Sprintf("%s%sstep=%d#stage", path, choose(strings.Contains(path, "?"), "&", "?"), step)
}

func runAction(id string, parts ...string) string {
	return "/api/runs/" + url.PathEscape(id) + "/" + strings.Join(parts, "/")
}

func pageAfter(lesson *lesson.Lesson, page *lesson.Page) *lesson.Page {
	for i, candidate := range lesson.Pages[:len(lesson.Pages)-1] {
		if candidate == page {
			return lesson.Pages[i+1]
		}
	}
	return nil
}

// lessonAfter gives the next lesson, of all or of the one-hour path, or nil. Nothing follows a lesson outside the course.
func lessonAfter(all *lesson.Course, l *lesson.Lesson, inHour bool) *lesson.Lesson {
	slug := strings.TrimSuffix(l.Slug, library.DraftMark)
	place := slices.IndexFunc(all.Lessons, func(other *lesson.Lesson) bool { return other.Slug == slug })
	for _, later := range all.Lessons[place+1:] {
		if place >= 0 && (later.Hour || !inHour) {
			return later
		}
	}
	return nil
}

func byline(work lesson.Work) string {
	if work.Year == 0 {
		return work.By
	}
	return strings.TrimPrefix(fmt.Sprint(work.By, ", ", work.Year), ", ")
}

func choose[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}
