package db

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
)

// Claim marks a data folder as served by this process, until release or exit.
// A second server would take the first one's live runs for interrupted ones.
func Claim(folder string) (release func() error, err error) {
	if _, err := writablePath(folder); err != nil {
		return nil, err
	}
	lock := flock.New(filepath.Join(folder, "serve.lock"))
	won, err := lock.TryLock()
	if err != nil {
		return nil, fmt.Errorf("cannot lock the data folder %s: %w", folder, err)
	}
	if !won {
		return nil, fmt.Errorf("another Roundtrip server is using the data folder %s; stop it or choose another folder with --data", folder)
	}
	return lock.Unlock, nil
}

// HoldRun marks a run as driven by this process, until release or exit. A server that starts meanwhile leaves it alone.
func HoldRun(folder, id string) (release func() error, err error) {
	lock := runLock(folder, id)
	if err := lock.Lock(); err != nil {
		return nil, fmt.Errorf("cannot make a lock in the data folder %s: %w", folder, err)
	}
	return func() error { return errors.Join(lock.Unlock(), os.Remove(lock.Path())) }, nil
}

// RunIsHeld reports whether a living process holds a run. It clears away the lock of a dead one.
func RunIsHeld(folder, id string) (bool, error) {
	lock := runLock(folder, id)
	won, err := lock.TryLock()
	if err != nil || !won {
		return err == nil, err
	}
	defer func() { _ = os.Remove(lock.Path()) }() // its holder may be removing it too
	return false, lock.Unlock()
}

func runLock(folder, id string) *flock.Flock {
	return flock.New(filepath.Join(folder, "run-"+id+".lock"))
}
