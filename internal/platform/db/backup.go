package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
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
	removeUnfinished(filepath.Dir(file))
	workplace, err := os.MkdirTemp(filepath.Dir(file), unfinishedPrefix)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", file, cause.Err)
	} else if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(workplace) }()
	lock := flock.New(filepath.Join(workplace, "lock"))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer func() { _ = lock.Unlock() }()
	partial := filepath.Join(workplace, FileName)
	if err := copyDatabase(ctx, path, partial); err != nil {
		return fmt.Errorf("cannot copy %s: %w", path, err)
	}
	return os.Rename(partial, file)
}

func copyDatabase(ctx context.Context, from, to string) error {
	file, err := os.OpenFile(to, os.O_RDWR|os.O_CREATE, 0o600) // SQLite would let everyone read it
	if err != nil {
		return err
	}
	source, err := sql.Open("sqlite", dsn(from, "mode=rw"))
	if err == nil {
		_, err = source.ExecContext(ctx, `VACUUM INTO ?`, to)
		err = errors.Join(err, source.Close())
	}
	return errors.Join(err, file.Sync(), file.Close())
}

const unfinishedPrefix = "unfinished-backup-"

// removeUnfinished deletes what killed backups have left in a folder. One that is still at work holds its lock.
func removeUnfinished(folder string) {
	entries, _ := os.ReadDir(folder) // the backup itself says what is wrong with the folder
	for _, entry := range entries {
		if !entry.IsDir() || !strings.HasPrefix(entry.Name(), unfinishedPrefix) {
			continue
		}
		workplace := filepath.Join(folder, entry.Name())
		lock := flock.New(filepath.Join(workplace, "lock"))
		if free, _ := lock.TryLock(); free && lock.Unlock() == nil {
			_ = os.RemoveAll(workplace)
		}
	}
}
