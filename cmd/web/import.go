package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"time"

	"roundtrip/internal/account"
	"roundtrip/internal/interop/imports"
	"roundtrip/internal/interop/transcript"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/recorder"
)

type importCommand struct {
	File string `arg:"" help:"A transcript, log, HAR file, trace or saved run; - for standard input. The format is detected."`
	JSON bool   `name:"json" help:"Print each run as one line of JSON."`
}

func (c *importCommand) Run(ctx context.Context, cli *commands) error {
	data, err := c.read()
	if err != nil {
		return badInput(err)
	}
	progress := transcript.Paced(time.Second, func(doing string, done, of int) {
		fmt.Fprintf(os.Stderr, "%s: %s of %s\n", doing, words.Number(done), words.Number(of))
	})
	found, err := transcript.Read(ctx, data, progress)
	if err != nil {
		return badInput(fmt.Errorf("%s cannot be imported: %w", c.File, err))
	}
	for _, warning := range found.Warnings {
		fmt.Fprintln(os.Stderr, "Warning:", printable(warning))
	}
	if found.Masked > 0 {
		fmt.Fprintf(os.Stderr, "Masked %s.\n", words.Count(found.Masked, "likely key"))
	}
	if err := storeImport(ctx, cli.Data, found, progress); err != nil {
		return err
	}
	for _, run := range found.Runs {
		if err := c.print(ctx, run); err != nil {
			return err
		}
	}
	return nil
}

func (c *importCommand) read() (_ []byte, err error) {
	file := os.Stdin
	if c.File != "-" {
		if file, err = os.Open(c.File); err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }()
	}
	if info, err := file.Stat(); err == nil && info.Size() > transcript.MaxBytes {
		return nil, fmt.Errorf("%s cannot be imported: %w", c.File, transcript.ErrTooLarge)
	}
	return io.ReadAll(io.LimitReader(file, transcript.MaxBytes+1))
}

// storeImport gives each run an id, and keeps it for instructors if there is a data folder.
func storeImport(ctx context.Context, folder string, found *transcript.Import, progress transcript.Progress) error {
	if folder == "" {
		for _, run := range found.Runs {
			run.ID = recorder.NewID()
		}
		return nil
	}
	database, err := db.Open(ctx, folder)
	if err != nil {
		return badInput(err)
	}
	defer func() { _ = database.Close() }()
	if err := imports.Store(ctx, found, recorder.New(database), account.FirstInstructor().ID, progress); err != nil {
		return err
	}
	if found.AlreadyStored > 0 {
		fmt.Fprintf(os.Stderr, "Found %s from an earlier import of this file.\n", words.Count(found.AlreadyStored, "run"))
	}
	added := words.Count(len(found.Runs)-found.AlreadyStored, "run")
	fmt.Fprintf(os.Stderr, "Stored %s. Sign in as the first instructor, and look under Runs.\n", added)
	return nil
}

func (c *importCommand) print(ctx context.Context, run transcript.NamedRun) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if c.JSON {
		return run.WriteJSON(os.Stdout, run.Name)
	}
	fmt.Println(printable(run.Name + " (" + run.Setup.Describe() + ")"))
	return printer{out: os.Stdout}.Record(ctx, run.ID, run.Steps)
}
