package db_test

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/testkit"
)

const insert = `INSERT INTO places (owner, lesson, page) VALUES (hex(randomblob(8)), '', 'kept')`

func open(t *testing.T, folder string) *db.DB {
	t.Helper()
	database, err := db.Open(t.Context(), folder)
	testkit.Must(t, err)
	t.Cleanup(func() { _ = database.Close() })
	return database
}

// filled makes a closed database of a few megabytes.
func filled(t *testing.T) (folder, path string) {
	t.Helper()
	folder = t.TempDir()
	database, err := db.Open(t.Context(), folder)
	testkit.Must(t, err)
	testkit.Must(t, database.Exec(t.Context(), `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3000)
		INSERT INTO places (owner, lesson, page) SELECT i, '', hex(zeroblob(500)) FROM n`))
	testkit.Must(t, database.Close())
	return folder, filepath.Join(folder, db.FileName)
}

func zeroTheMiddle(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(make([]byte, 1<<18), 1<<20)
	return errors.Join(err, file.Close())
}

func TestADamagedDatabaseIsNeitherOpenedNorBackedUpNorChanged(t *testing.T) {
	t.Parallel()
	for name, harm := range map[string]func(path string) error{
		"empty":         func(path string) error { return os.Truncate(path, 0) },
		"one byte":      func(path string) error { return os.Truncate(path, 1) },
		"cut short":     func(path string) error { return os.Truncate(path, 1<<20) },
		"zeroed middle": zeroTheMiddle,
		"a backup beside another's log": func(path string) error {
			return errors.Join(db.Backup(t.Context(), filepath.Dir(path), path+".copy"), os.Rename(path+".copy", path),
				os.WriteFile(path+"-wal", []byte("changes"), 0o600))
		},
	} {
		t.Run(name, func(t *testing.T) {
			folder, path := filled(t)
			testkit.Must(t, harm(path))
			before, _ := os.ReadFile(path)
			backup := filepath.Join(t.TempDir(), "backup.db")
			_, opening := db.Open(t.Context(), folder)
			for _, err := range []error{opening, db.Backup(t.Context(), folder, backup)} {
				if err == nil || strings.Contains(err.Error(), "\n") {
					t.Fatalf("got %v", err)
				}
				testkit.Holds(t, err.Error(), "it is damaged", "restore a backup")
			}
			after, _ := os.ReadFile(path)
			if left, _ := os.ReadDir(filepath.Dir(backup)); !bytes.Equal(before, after) || len(left) > 0 {
				t.Errorf("the file has changed, or the backup left %v", left)
			}
		})
	}
}

func TestALogWithoutItsDatabaseIsNotAFirstStart(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(folder, db.FileName+"-wal"), []byte("changes"), 0o600))
	if _, err := db.Open(t.Context(), folder); err == nil || !strings.Contains(err.Error(), "the file is missing") {
		t.Errorf("got %v", err)
	}
}

func TestAFirstStartThatWasKilledIsFinishedByTheNext(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	testkit.Must(t, os.WriteFile(filepath.Join(folder, db.FileName+".new"), nil, 0o600))
	var starts sync.WaitGroup
	for range 3 {
		starts.Go(func() {
			if database, err := db.Open(t.Context(), folder); err != nil {
				t.Error(err)
			} else if err := errors.Join(database.Exec(t.Context(), insert), database.Close()); err != nil {
				t.Error(err)
			}
		})
	}
	starts.Wait()
	var rows int
	if testkit.Must(t, open(t, folder).Reader.QueryRow(`SELECT count(*) FROM places`).Scan(&rows)); rows != 3 {
		t.Errorf("%d rows", rows)
	}
}

func TestNoChangeIsAcknowledgedOnceTheFileIsLost(t *testing.T) {
	t.Parallel()
	folder, _ := filled(t)
	backup := filepath.Join(t.TempDir(), "backup.db")
	testkit.Must(t, db.Backup(t.Context(), folder, backup))
	other, err := os.ReadFile(backup)
	testkit.Must(t, err)
	for name, test := range map[string]struct {
		harm func(path string) error
		want db.Fault
	}{
		"folder deleted": {func(path string) error { return os.RemoveAll(filepath.Dir(path)) }, db.ErrGone},
		"file deleted":   {os.Remove, db.ErrGone},
		"log deleted":    {func(path string) error { return os.Remove(path + "-wal") }, db.ErrGone},
		"replaced":       {func(path string) error { return errors.Join(os.Remove(path), os.WriteFile(path, other, 0o600)) }, db.ErrGone},
		"copied over":    {func(path string) error { return os.WriteFile(path, other, 0o600) }, db.ErrDamaged},
		"emptied":        {func(path string) error { return os.Truncate(path, 0) }, db.ErrDamaged},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			database := open(t, folder)
			testkit.Must(t, errors.Join(database.Exec(t.Context(), insert), database.Check(t.Context())))
			during := database.Write(t.Context(), func(tx *sql.Tx) error {
				_, err := tx.Exec(insert)
				return errors.Join(err, test.harm(filepath.Join(folder, db.FileName)))
			})
			for _, err := range []error{during, database.Exec(t.Context(), insert), database.Check(t.Context())} {
				if !errors.Is(err, test.want) {
					t.Errorf("got %v", err)
				}
			}
		})
	}
}

func TestDamageThatAReadMeetsStopsChanges(t *testing.T) {
	t.Parallel()
	folder, path := filled(t)
	database := open(t, folder)
	testkit.Must(t, zeroTheMiddle(path))
	_, reading := db.Query(t.Context(), database, func(rows *sql.Rows) (page string, err error) {
		err = rows.Scan(&page)
		return page, err
	}, `SELECT page FROM places`)
	for _, err := range []error{reading, database.Exec(t.Context(), insert), database.Check(t.Context())} {
		if !errors.Is(err, db.ErrDamaged) {
			t.Errorf("got %v", err)
		}
	}
}
