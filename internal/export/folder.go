package export

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// manifest lists the files of an export. It marks the folder as one, and tells the next export what is its own to remove.
const manifest = ".roundtrip-export"

// CheckFolder refuses a place where an export could overwrite someone's own files.
func CheckFolder(folder string) error {
	if info, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err == nil && !info.IsDir() {
		return fmt.Errorf("%s is a file; name a new or empty folder", folder)
	}
	entries, err := os.ReadDir(folder)
	if err != nil {
		return err
	}
	// A fresh clone is as good as empty, and so is a folder that a Mac has looked at.
	entries = slices.DeleteFunc(entries, func(entry fs.DirEntry) bool { return entry.Name() == ".git" || entry.Name() == ".DS_Store" })
	if _, err := os.Stat(filepath.Join(folder, manifest)); err != nil && len(entries) > 0 {
		return fmt.Errorf("%s is not empty (it holds %s) and is not an earlier export; name a new or empty folder", folder,
			entries[0].Name())
	}
	return nil
}

// Write puts a site into a folder. It removes what an earlier export left there, and nothing that anyone else has added.
func (files Files) Write(folder string) error {
	if err := CheckFolder(folder); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder) // no name in a manifest, and no symbolic link, leads out of a root
	if err != nil {
		return err
	}
	defer func() { _ = root.Close() }()
	if err := files.removeStale(root); err != nil {
		return err
	}
	// The manifest comes first, so that an export that is cut short can be run again.
	if err := root.WriteFile(manifest, []byte(strings.Join(slices.Sorted(maps.Keys(files)), "\n")+"\n"), 0o644); err != nil {
		return err
	}
	for name, content := range files {
		if err := root.MkdirAll(path.Dir(name), 0o755); err != nil {
			return err
		}
		if err := root.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (files Files) removeStale(root *os.Root) error {
	listed, err := root.ReadFile(manifest)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	for line := range strings.Lines(string(listed)) {
		name := strings.TrimRight(line, "\r\n")
		if _, kept := files[name]; kept || name == "" {
			continue
		}
		if err := root.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot remove a file that %s lists: %w", manifest, err)
		}
		for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
			_ = root.Remove(parent) // goes only once it is empty
		}
	}
	return nil
}
