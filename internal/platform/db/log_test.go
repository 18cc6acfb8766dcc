package db

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"
)

func TestErasedTextLeavesTheLogWhileTheDatabaseIsOpen(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	database, err := Open(t.Context(), folder)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = database.Close() }()
	const insert = `INSERT INTO places (owner, lesson, page) VALUES (?, '', ?)`
	err = database.Exec(t.Context(), insert, "leaves", "erased words")
	longRead, unread := database.Reader.Query(`SELECT page FROM places`)
	if err := errors.Join(err, unread, database.Exec(t.Context(), `DELETE FROM places`)); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = longRead.Close() }()
	held := func() bool {
		log, _ := os.ReadFile(filepath.Join(folder, FileName+logSuffix))
		file, _ := os.ReadFile(filepath.Join(folder, FileName))
		return bytes.Contains(append(log, file...), []byte("erased words"))
	}
	database.emptyLog()
	if err := errors.Join(database.Exec(t.Context(), insert, "stays", "kept"), longRead.Err()); err != nil || !held() {
		t.Fatalf("a read under way must keep its rows, and must not stop a write: %v", err)
	}
	for longRead.Next() { // reading to the end lets go of the log
	}
	for giveUp := time.Now().Add(time.Minute); held(); time.Sleep(50 * time.Millisecond) {
		if time.Now().After(giveUp) {
			t.Fatal("the erased words are still there")
		}
	}
}
