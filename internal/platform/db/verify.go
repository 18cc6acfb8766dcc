package db

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"

	"roundtrip/internal/platform/words"
)

func damage(found string) error {
	return fmt.Errorf("it is damaged (%s); restore a backup into an empty folder, or choose another folder with --data", found)
}

// verify reads the whole of a database for damage, and changes nothing in it.
func verify(ctx context.Context, path string) error {
	if err := verifyFiles(path); err != nil {
		return err
	}
	reader, err := sql.Open("sqlite", dsn(path, "mode=ro"))
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	var finding string
	var ours bool
	err = reader.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = 'goose_db_version')`).Scan(&ours)
	if err == nil {
		err = reader.QueryRowContext(ctx, `PRAGMA quick_check(1)`).Scan(&finding)
	}
	switch cause, _ := errors.AsType[*sqlite.Error](err); {
	case corrupt(err):
		return damage(err.Error())
	case cause != nil && cause.Code() == sqlite3.SQLITE_READONLY_ROLLBACK:
		return nil // a start was killed just after it had passed this check, and only a writer can undo its last step
	case err != nil:
		return err
	case finding != "ok":
		return damage("SQLite's check says: " + words.Line(finding, 200))
	case !ours:
		return damage("it holds none of Roundtrip's tables")
	default:
		return nil
	}
}

// verifyFiles looks for what SQLite would accept: it takes an empty file for a new database, and any log for the database's own.
func verifyFiles(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	info, err := file.Stat()
	switch {
	case err != nil:
		return err
	case info.Size() == 0:
		return damage("the file is empty")
	case logHoldsChanges(path) && !usesLog(file):
		return damage("the write-ahead log beside it belongs to another database")
	default:
		return nil
	}
}

func corrupt(err error) bool {
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return false
	}
	code := cause.Code() & 0xFF // without the detail that an extended code adds
	return code == sqlite3.SQLITE_CORRUPT || code == sqlite3.SQLITE_NOTADB
}
