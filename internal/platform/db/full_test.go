package db_test

import (
	"io/fs"
	"syscall"
	"testing"

	"roundtrip/internal/platform/db"
)

// SQLite gives a database at its page limit the same code as one whose disk answers ENOSPC.
func TestALackOfSpaceIsToldFromOtherErrors(t *testing.T) {
	t.Parallel()
	database, err := db.Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = database.Close() }()
	const large = `INSERT INTO expired_runs VALUES (hex(randomblob(100000)))`
	if err := database.Exec(t.Context(), `PRAGMA max_page_count = 1; `+large); !db.Full(err) {
		t.Errorf("without room: %v", err)
	}
	if err := database.Exec(t.Context(), `PRAGMA max_page_count = 10000; `+large); err != nil {
		t.Errorf("with room again: %v", err)
	}
	if db.Full(database.Exec(t.Context(), `INSERT INTO nowhere VALUES (1)`)) || !db.Full(&fs.PathError{Op: "write", Err: syscall.ENOSPC}) {
		t.Error("a mistake counts as a full disk, or ENOSPC does not")
	}
}
