package studio

import (
	"context"
	"slices"

	"roundtrip/internal/authoring"
	"roundtrip/internal/authoring/library"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
)

// Arrange stores a course of published lessons, each once, and gives its id.
func (s Studio) Arrange(ctx context.Context, course authoring.Arrangement) (id string, err error) {
	all, slugs := s.Library.Own(ctx, course.Owner), course.Lessons
	course.Lessons = nil
	for _, slug := range slugs {
		if !slices.ContainsFunc(all.Lessons, func(one *lesson.Lesson) bool { return one.Slug == slug }) {
			return "", refuse.Invalidf("there is no published lesson %q", authoring.SlugOf(slug, ""))
		}
		if !slices.Contains(course.Lessons, slug) {
			course.Lessons = append(course.Lessons, slug)
		}
	}
	if course.Lessons == nil {
		return "", refuse.Invalid("tick at least one lesson")
	}
	return s.Library.Arrange(ctx, course)
}

// Course gives one of an instructor's own courses, or for "new", an empty one.
func (s Studio) Course(ctx context.Context, owner, id string) (authoring.Arrangement, error) {
	if id == "new" {
		return authoring.Arrangement{Owner: owner}, nil
	}
	course, err := s.Library.Arrangement(ctx, id)
	if err == nil && course.Owner != owner {
		err = library.ErrNotFound
	}
	return course, err
}

// CanFollow refuses a course in which someone may open no lesson.
func (s Studio) CanFollow(ctx context.Context, id string, visible *lesson.Course) error {
	course, err := s.Library.Arrangement(ctx, id)
	if err == nil && !opensAny(visible, course) {
		return refuse.NotFound("no lesson of this course is open to you; join the instructor's class, or ask them to publish its lessons")
	}
	return err
}

func opensAny(lessons *lesson.Course, course authoring.Arrangement) bool {
	return slices.ContainsFunc(course.Lessons, func(slug string) bool {
		_, open := lessons.Lesson(slug)
		return open
	})
}

// ForStudents gives the lessons that an instructor's students may open: all of them, or with an id, those of one course.
func (s Studio) ForStudents(ctx context.Context, owner, id string) (*lesson.Course, error) {
	lessons := &lesson.Course{Lessons: s.Library.Assignable(ctx, owner).Lessons}
	if id == "" {
		return lessons, nil
	}
	course, err := s.Course(ctx, owner, id)
	if err == nil && !opensAny(lessons, course) {
		err = refuse.Invalid("students can open no lesson of this course; publish one for your classes or for everyone first")
	}
	return lessons.Arranged(course.Title, course.Lessons), err
}
