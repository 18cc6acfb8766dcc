package editor

import (
	"bytes"

	"roundtrip/internal/authoring"
)

// Replaced gives the old text of each text file that an edit changed or deleted, for Undo.
// Undo cannot put back a file that cannot be read, so then it also gives a reason to keep the draft as a version.
func Replaced(before, after authoring.Files) (texts map[string]string, reasonToKeep string) {
	texts = map[string]string{}
	for name, data := range before {
		if !textFile.MatchString(name) || bytes.Equal(data, after[name]) {
			continue
		}
		if text, err := Source(before, name); err == nil {
			texts[name] = text
		} else {
			reasonToKeep = "The draft, before " + name + " was replaced or deleted"
		}
	}
	return texts, reasonToKeep
}
