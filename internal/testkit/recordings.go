//go:build recordings

package testkit

import (
	"os"
	"path/filepath"
	"testing"
)

// Recordings is the folder of real traffic and transcripts. They are other projects' data, and so live beside the repository.
func Recordings(t *testing.T) string {
	folder := filepath.Join(Root(t), "..", "shared", "data")
	if _, err := os.Stat(folder); err != nil {
		t.Fatalf("the build tag recordings needs the recordings beside this clone: %v", err)
	}
	return folder
}

func recordedCaptures(t *testing.T, dialect string) []Capture {
	return capturesIn(t, filepath.Join(Recordings(t), "captures"), dialect)
}
