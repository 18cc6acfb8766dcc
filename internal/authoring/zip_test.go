package authoring_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"strings"
	"testing"

	"roundtrip/internal/authoring"
	"roundtrip/internal/testkit"
)

func zipOf(t *testing.T, pairs ...string) []byte {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(pairs); i += 2 {
		header := &zip.FileHeader{Name: pairs[i], Method: zip.Deflate}
		if pairs[i+1] == "a link" {
			header.SetMode(fs.ModeSymlink)
		}
		entry, err := archive.CreateHeader(header)
		testkit.Must(t, err)
		_, err = entry.Write([]byte(pairs[i+1]))
		testkit.Must(t, err)
	}
	testkit.Must(t, archive.Close())
	return out.Bytes()
}

func TestAZipAsPeopleMakeItGivesTheSameFolder(t *testing.T) {
	want := authoring.Files{"lesson.md": []byte("\ufeffL\r\n"), "notes/café.png": []byte("P")}
	var own bytes.Buffer
	testkit.Must(t, want.WriteZip(&own, "mine"))
	for name, archive := range map[string][]byte{
		"mine": own.Bytes(),
		"":     zipOf(t, "./lesson.md", "\ufeffL\r\n", "notes/", "", "notes/café.png", "P"),
		"mac": zipOf(t, "wrap/mac/lesson.md", "\ufeffL\r\n", "wrap/mac/notes/cafe\u0301.png", "P", "wrap/mac/.DS_Store", "x",
			"__MACOSX/wrap/mac/._lesson.md", "x", "wrap/mac/.git/HEAD", "x"),
		"legacy": zipOf(t, `legacy\lesson.md`, "\ufeffL\r\n", "legacy\\notes\\caf\x82.png", "P", `legacy\Thumbs.db`, "x"),
	} {
		if files, folder, err := authoring.ReadZip(archive); err != nil || folder != name || !files.Equal(want) {
			t.Errorf("%q: %q, %q, %v", name, folder, files, err)
		}
	}
}

func TestAZipThatCannotBeOneLessonIsRefusedWithTheCause(t *testing.T) {
	half := strings.Repeat("0", authoring.MaxLessonBytes/2+1)
	for _, c := range []struct {
		cause   string
		archive []byte
	}{
		{"not a whole zip", zipOf(t, "lesson.md", "L")[:40]},
		{"0 files named lesson.md", zipOf(t, "a.yaml", "")},
		{"2 files named lesson.md", zipOf(t, "a/lesson.md", "", "b/lesson.md", "")},
		{"rename a/Lesson.md.txt to lesson.md", zipOf(t, "a/Lesson.md.txt", "")},
		{"leads out of its folder", zipOf(t, "lesson.md", "", "../x", "")},
		{"leads out of its folder", zipOf(t, "a/lesson.md", "", `a\..\..\x`, "")},
		{"leads out of its folder", zipOf(t, "lesson.md", "", "/x", "")},
		{"leads out of its folder", zipOf(t, "lesson.md", "", `C:\x`, "")},
		{"is a link", zipOf(t, "lesson.md", "", "x.png", "a link")},
		{"twice", zipOf(t, "lesson.md", "", "lesson.md", "")},
		{"20.0 MB", zipOf(t, "lesson.md", half, "x", half)},
	} {
		if _, _, err := authoring.ReadZip(c.archive); err == nil || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("want %q, got %v", c.cause, err)
		}
	}
}
