package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"roundtrip/internal/authoring"
	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/platform/words"
)

type newCommand struct {
	Dir   string `arg:"" help:"The folder to make, such as my-lessons/booking. Its name goes into addresses."`
	Title string `help:"The lesson's title."`
}

func (c *newCommand) Run() error {
	name := filepath.Base(c.Dir)
	if slug := authoring.SlugOf(name, "lesson"); slug != name {
		return badInput(fmt.Errorf("the folder's name %q goes into addresses; use small letters, digits and hyphens, as in %s", name, slug))
	}
	if entries, _ := os.ReadDir(c.Dir); len(entries) > 0 {
		return badInput(fmt.Errorf("%s already holds files; choose another folder", c.Dir))
	}
	if c.Title == "" {
		c.Title = words.Capital(strings.ReplaceAll(name, "-", " "))
	}
	if err := os.CopyFS(c.Dir, editor.Blank(c.Title).FS()); err != nil {
		return err
	}
	fmt.Printf("Made %s. To see it, and each change as you save it: roundtrip serve --lessons %s\n", c.Dir, c.Dir)
	return nil
}
