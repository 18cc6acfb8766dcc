package db

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
)

// Fault is why an open database takes no more changes. It names no path, so anyone may be told.
type Fault string

func (f Fault) Error() string { return string(f) }

// What can happen to a database while it is open.
const (
	ErrGone    Fault = "the database's files have been deleted, moved or replaced"
	ErrDamaged Fault = "the database is damaged or has been overwritten"
)

// watch notices when a database is lost. SQLite does not: it goes on writing to a file that has been deleted.
type watch struct {
	mutex   sync.Mutex
	file    *os.File               // stays open, because closing any handle of a file drops SQLite's locks on it
	opened  map[string]fs.FileInfo // the database and its log, by path
	size    int64                  // the largest so far; the file never shrinks
	damaged bool
}

func (w *watch) begin(path string) (err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.opened = map[string]fs.FileInfo{}
	for _, name := range []string{path, path + logSuffix} {
		if w.opened[name], err = os.Stat(name); err != nil {
			return err
		}
	}
	w.file, err = os.Open(path)
	return err
}

func (w *watch) end() error {
	if w.file == nil {
		return nil
	}
	return w.file.Close()
}

// note passes an error on, and remembers if it shows damage.
func (w *watch) note(err error) error {
	if !corrupt(err) {
		return err
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.damaged = true
	return fmt.Errorf("%w: %w", ErrDamaged, err)
}

// fault is nil while a commit would be there at the next start.
func (w *watch) fault() error {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if w.file == nil { // the database is still being opened
		return nil
	}
	info, err := w.file.Stat()
	if err != nil {
		return err
	}
	if w.damaged = w.damaged || info.Size() < w.size || !usesLog(w.file); w.damaged {
		return ErrDamaged
	}
	w.size = info.Size()
	for name, opened := range w.opened {
		if now, err := os.Stat(name); err != nil || !os.SameFile(now, opened) {
			return errors.Join(ErrGone, err)
		}
	}
	return nil
}
