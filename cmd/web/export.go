package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"roundtrip/internal/authoring"
	"roundtrip/internal/authoring/check"
	"roundtrip/internal/authoring/library"
	"roundtrip/internal/export"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/sandbox"
)

type exportCommand struct {
	Out     string `arg:"" help:"The folder to write: a new one, an empty one, or an earlier export."`
	Lessons string `placeholder:"DIR" help:"Folder of lessons to export beside the built-in ones."`

	Audience string `default:"public" enum:"public,classes,private" help:"With --data: the narrowest audience whose lessons are exported."`
}

func (c *exportCommand) Run(ctx context.Context, cli *commands) error {
	if err := export.CheckFolder(c.Out); err != nil {
		return badInput(err)
	}
	sandbox := sandbox.NewPool()
	defer sandbox.Close()
	lessons, err := c.course(ctx, sandbox)
	if err == nil && cli.Data != "" {
		lessons, err = c.withPublished(ctx, sandbox, lessons, cli.Data)
	}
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

// withPublished adds the lessons that instructors have published in a data folder, and names those that it leaves out.
func (c *exportCommand) withPublished(
	ctx context.Context, box *sandbox.Pool, beside *lesson.Course, folder string,
) (*lesson.Course, error) {
	if _, err := os.Stat(filepath.Join(folder, db.FileName)); err != nil {
		return nil, fmt.Errorf("there is no database in %s; give --data the folder that serve uses", folder)
	}
	database, err := db.Open(ctx, folder)
	if err != nil {
		return nil, err
	}
	defer func() { _ = database.Close() }()
	stored, err := library.Open(ctx, database, box, beside, nil)
	if err != nil {
		return nil, err
	}
	widestFirst := []authoring.Audience{authoring.Public, authoring.Classes, authoring.Private}
	published, others, err := stored.PublishedFor(widestFirst[:slices.Index(widestFirst, authoring.Audience(c.Audience))+1]...)
	if err != nil {
		return nil, err
	}
	for _, entry := range others {
		fmt.Printf("Left out %s, which is not published for everyone. To export it, add --audience %s.\n", entry.Slug, entry.Audience)
	}
	return beside.With(published), nil
}
