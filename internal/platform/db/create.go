package db

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// createIfMissing gives a new database its name only once it is whole. So an empty file under that name is always damage.
func createIfMissing(ctx context.Context, path string) error {
	if !missing(path) {
		return nil
	}
	if logHoldsChanges(path) {
		return damage("the file is missing, but its write-ahead log is there")
	}
	lock := flock.New(filepath.Join(filepath.Dir(path), "create.lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	if !missing(path) { // another command was first
		return nil
	}
	unfinished := path + ".new" // if a start is killed, the next one goes on with this file
	if err := build(ctx, unfinished); err != nil {
		return err
	}
	return os.Rename(unfinished, path)
}

func build(ctx context.Context, path string) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600) // SQLite would let everyone read it
	if err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	writer, err := sql.Open("sqlite", dsn(path, writerOptions))
	if err != nil {
		return err
	}
	return errors.Join(migrate(ctx, writer), writer.Close())
}

func missing(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}
