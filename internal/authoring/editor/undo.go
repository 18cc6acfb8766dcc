package editor

import (
	"bytes"
	"maps"
	"slices"
	"strconv"

	"roundtrip/internal/authoring"
)

// RestoreFile is the edit that takes a file back from a version, whose number is its value. It needs the library.
const RestoreFile = "restore-file"

// ReasonToKeep says why the draft should be kept as a version before an edit is saved, or gives "".
// That is so if the edit deletes a page or a file, or replaces a file that cannot be read as text.
func ReasonToKeep(before, after authoring.Files, edit Edit) string {
	if edit.Do == "remove-page" && !before.Equal(after) {
		return "The draft, before the page " + edit.Value + " was removed"
	}
	for _, step := range Undo(before, after, 0) {
		if step.Do == RestoreFile {
			return "The draft, before " + step.File + " was replaced or deleted"
		}
	}
	return ""
}

// Undo gives the edits that lead back from one set of files to the one before, which may have been kept as a version.
func Undo(before, after authoring.Files, version int) []Edit {
	edits := []Edit{}
	for _, name := range slices.Sorted(maps.Keys(before)) {
		now, kept := after[name]
		if kept && bytes.Equal(before[name], now) {
			continue
		}
		if text, err := Source(before, name); err == nil && kept {
			edits = append(edits, Edit{Do: "source", File: name, Value: text})
		} else {
			edits = append(edits, Edit{Do: RestoreFile, File: name, Value: strconv.Itoa(version)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(after)) {
		if _, existed := before[name]; !existed {
			edits = append(edits, Edit{Do: "remove-file", File: name})
		}
	}
	return edits
}
