package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies a folder's database, as of one moment, into a new file. A server may be using it, and it is not migrated.
func Backup(ctx context.Context, folder, file string) (err error) {
	path, err := filepath.Abs(filepath.Join(folder, FileName))
	if _, missing := os.Stat(path); err != nil || missing != nil {
		return fmt.Errorf("there is no database in %s; name its folder with --data", folder)
	}
	if _, err := os.Lstat(file); err == nil {
		return fmt.Errorf("%s exists already; choose a new name", file)
	}
	if err := verify(ctx, path); err != nil {
		return fmt.Errorf("cannot copy %s: %w", path, err)
	}
	// The copy gets its name only once it is whole, so a failed one cannot pass for a backup.
	partial, err := os.CreateTemp(filepath.Dir(file), "unfinished-backup-")
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", file, cause.Err)
	} else if err != nil {
		return err
	}
	defer func() { _ = os.Remove(partial.Name()) }()
	source, err := sql.Open("sqlite", dsn(path, "mode=rw"))
	if err == nil {
		_, err = source.ExecContext(ctx, `VACUUM INTO ?`, partial.Name())
		err = errors.Join(err, source.Close())
	}
	if err := errors.Join(err, partial.Sync(), partial.Close()); err != nil {
		return fmt.Errorf("cannot copy %s: %w", path, err)
	}
	return os.Rename(partial.Name(), file)
}
