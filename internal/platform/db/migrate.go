package db

import (
	"context"
	"database/sql"
	"embed"
	"fmt"
	"io/fs"

	"github.com/pressly/goose/v3"
)

//go:embed migrations/*.sql
var migrations embed.FS

func newMigrator(writer *sql.DB) (*goose.Provider, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return goose.NewProvider(goose.DialectSQLite3, writer, files, goose.WithDisableGlobalRegistry(true), goose.WithGoMigrations(
		goose.NewGoMigration(9, &goose.GoFunc{RunTx: lessonsToUTF8}, nil),
	))
}

func migrate(ctx context.Context, writer *sql.DB) error {
	migrator, err := newMigrator(writer)
	if err != nil {
		return err
	}
	found, known, err := migrator.GetVersions(ctx)
	if err != nil {
		return err
	}
	if found > known {
		return fmt.Errorf("a newer release of Roundtrip wrote it (format %d, and this release knows up to %d), "+
			"so upgrade or choose another folder with --data", found, known)
	}
	if _, err := writer.ExecContext(ctx, "PRAGMA journal_mode = WAL"); err != nil {
		return err
	}
	_, err = migrator.Up(ctx)
	return err
}
