package db

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/gofrs/flock"
)

func TestABackupRemovesWhatAKilledOneLeft(t *testing.T) {
	data, backups := t.TempDir(), t.TempDir()
	database, err := Open(t.Context(), data)
	if err != nil {
		t.Fatal(err)
	}
	killed, working := filepath.Join(backups, unfinishedPrefix+"1"), filepath.Join(backups, unfinishedPrefix+"2")
	lock := flock.New(filepath.Join(working, "lock"))
	err = errors.Join(os.Mkdir(killed, 0o700), os.Mkdir(working, 0o700), lock.Lock(),
		os.WriteFile(filepath.Join(killed, FileName), []byte("half"), 0o600),
		Backup(t.Context(), data, filepath.Join(backups, "copy.db")), lock.Unlock(), database.Close())
	if err != nil {
		t.Fatal(err)
	}
	if left, _ := os.ReadDir(backups); len(left) != 2 || left[0].Name() != "copy.db" || left[1].Name() != filepath.Base(working) {
		t.Errorf("the folder holds %v", left)
	}
}
