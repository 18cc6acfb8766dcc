package main

import (
	"context"
	"fmt"
	"path/filepath"

	"roundtrip/internal/authoring/check"
	"roundtrip/internal/export"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/sandbox"
)

type exportCommand struct {
	Out     string `arg:"" help:"The folder to write: a new one, an empty one, or an earlier export."`
	Lessons string `placeholder:"DIR" help:"Folder of lessons to export beside the built-in ones."`
}

func (c *exportCommand) Run(ctx context.Context) error {
	if err := export.CheckFolder(c.Out); err != nil {
		return badInput(err)
	}
	sandbox := sandbox.NewPool()
	defer sandbox.Close()
	lessons, err := c.course(ctx, sandbox)
	if err != nil {
		return badInput(err)
	}
	files, err := export.Site(ctx, sandbox, lessons)
	if err != nil {
		return err
	}
	if err := files.Write(c.Out); err != nil {
		return fmt.Errorf("cannot write the site to %s: %w", c.Out, err)
	}
	fmt.Printf("Wrote %s. Open %s, or put the folder on any web server.\nThe site holds the answer keys, so do not use it for an exam.\n",
		words.Count(len(lessons.Lessons), "lesson"), filepath.Join(c.Out, "index.html"))
	return nil
}

// course checks only the folder's lessons. The built-in ones are proved by the tests.
func (c *exportCommand) course(ctx context.Context, sandbox *sandbox.Pool) (*lesson.Course, error) {
	builtIn, err := loadCourse("")
	if err != nil || c.Lessons == "" {
		return builtIn, err
	}
	own, err := lesson.LoadFolder(c.Lessons)
	if err != nil {
		return nil, err
	}
	return builtIn.With(own), check.Lessons(ctx, own, sandbox, builtIn)
}
