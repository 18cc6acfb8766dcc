package main

import (
	"roundtrip/internal/lesson"
	"roundtrip/lessons"
)

// loadCourse gives the built-in lessons, with those of a folder if one is named.
func loadCourse(folder string) (*lesson.Course, error) {
	builtIn, err := lesson.Load(lessons.Files, "lessons")
	if err != nil || folder == "" {
		return builtIn, err
	}
	own, err := lesson.LoadFolder(folder)
	if err != nil {
		return nil, badInput(err)
	}
	return builtIn.With(own), nil
}
