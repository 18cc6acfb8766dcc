package main

import (
	"context"
	"slices"

	"roundtrip/internal/authoring/library"
	"roundtrip/internal/class"
	"roundtrip/internal/recorder"
)

// readerLookups lets the recorder ask the library and the classes, which it cannot import.
func readerLookups(lessons *library.Library, classes *class.Class) recorder.Lookups {
	return recorder.Lookups{
		OpensLesson: func(ctx context.Context, reader, slug string) (opens bool, err error) {
			viewer := library.Viewer{Owner: reader}
			if lessons.HasClassLessons() {
				viewer.Teachers, err = classes.TeachersOf(ctx, reader)
			}
			_, opens = lessons.CourseFor(ctx, viewer).Lesson(slug)
			return opens, err
		},
		Teaches: func(ctx context.Context, reader, student string) (bool, error) {
			teachers, err := classes.TeachersOf(ctx, student)
			return slices.Contains(teachers, reader), err
		},
	}
}
