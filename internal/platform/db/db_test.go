package db

import (
	"bytes"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEveryOlderFormatIsUpgradedWithItsRuns(t *testing.T) {
	t.Parallel()
	must := func(_ any, err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	for format, latest := int64(0), int64(1); format < latest; format++ {
		folder := t.TempDir()
		old, err := sql.Open("sqlite", filepath.Join(folder, FileName))
		must(nil, err)
		migrator, err := newMigrator(old)
		must(nil, err)
		latest = int64(len(migrator.ListSources()))
		must(migrator.UpTo(t.Context(), format+1))
		must(
			old.Exec(
				`INSERT INTO runs (id, owner, name, lesson, version, scenario, setup, status, created_at) VALUES ('r', 'o', 'kept', '', '', '{}', '{}', 'done', 0);
			INSERT INTO steps VALUES ('r', 1, '{}')`,
			),
		)
		must(nil, old.Close())

		upgraded, err := Open(t.Context(), folder)
		must(nil, err)
		var name string
		must(nil, upgraded.Reader.QueryRow(`SELECT name || form FROM runs JOIN steps ON run_id = id`).Scan(&name))
		must(nil, upgraded.Close())
		if name != "kept" {
			t.Errorf("from format %d: %q", format+1, name)
		}
	}
}

func TestDeletedTextLeavesTheFile(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	database, err := Open(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	const insert = `INSERT INTO places (owner, lesson, page) VALUES (?1, '', ?2)`
	err = errors.Join(
		database.Exec(t.Context(), insert, "leaves", strings.Repeat("erased words ", 2000)),
		database.Exec(t.Context(), insert, "stays", "kept words"),
		database.Exec(t.Context(), `DELETE FROM places WHERE owner = ?`, "leaves"),
		database.Close())
	file, unread := os.ReadFile(filepath.Join(folder, FileName))
	if erased, kept := bytes.Count(file, []byte("erased words")), bytes.Count(file, []byte("kept words")); err != nil || erased > 0 ||
		kept == 0 {
		t.Errorf("the file has the erased words %d times and the kept ones %d times (%v, %v)", erased, kept, err, unread)
	}
}
