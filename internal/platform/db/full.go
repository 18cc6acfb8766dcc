package db

import (
	"errors"
	"syscall"

	"modernc.org/sqlite"
	sqlite3 "modernc.org/sqlite/lib"
)

// Full reports whether an error means that the disk takes no more.
// SQLite has a code of its own for a lack of space, but reports a quota or a limit on a file's size as a failed write.
func Full(err error) bool {
	if cause, ok := errors.AsType[*sqlite.Error](err); ok {
		code := cause.Code()
		return code == sqlite3.SQLITE_FULL || code == sqlite3.SQLITE_IOERR_WRITE || code == sqlite3.SQLITE_IOERR_SHMSIZE
	}
	return errors.Is(err, syscall.ENOSPC)
}
