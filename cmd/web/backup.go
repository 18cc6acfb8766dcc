package main

import (
	"cmp"
	"context"
	"fmt"

	"roundtrip/internal/platform/db"
)

type backupCommand struct {
	File string `arg:"" help:"New file to write."`
}

func (c *backupCommand) Run(ctx context.Context, cli *commands) error {
	if err := db.Backup(ctx, cmp.Or(cli.Data, "data"), c.File); err != nil {
		return err
	}
	fmt.Printf("Wrote %s. To restore it, put it in an empty folder as %s, and serve that with --data.\n", c.File, db.FileName)
	return nil
}
