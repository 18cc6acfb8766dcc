package db

import (
	"errors"
	"os"
	"time"
)

const (
	logSuffix     = "-wal"
	emptyLogEvery = 2 * time.Second
)

// emptyLog moves the write-ahead log into the database and cuts it to nothing, since it holds copies of erased rows.
// Writes wait meanwhile, so it gives way to a long read, such as a backup. Whatever fails is tried again at the next tick.
func (db *DB) emptyLog() {
	if errors.Is(db.watch.fault(), ErrDamaged) { // the file may be a backup that was copied over ours
		return
	}
	_, _ = db.writer.Exec(`PRAGMA busy_timeout(20); PRAGMA wal_checkpoint(TRUNCATE)`)
	_, _ = db.writer.Exec(`PRAGMA ` + waitForLocks)
}

func logHoldsChanges(path string) bool {
	info, err := os.Stat(path + logSuffix)
	return err == nil && info.Size() > 0
}

// usesLog reads the byte of SQLite's header that says so. A backup uses none until it is first opened.
func usesLog(database *os.File) bool {
	const offset, writeAheadLog = 18, 2
	var format [1]byte
	_, err := database.ReadAt(format[:], offset)
	return err == nil && format[0] == writeAheadLog
}
