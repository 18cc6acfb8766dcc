package authoring

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
)

// WriteZip packs the files into a folder of that name.
func (f Files) WriteZip(w io.Writer, folder string) error {
	archive := zip.NewWriter(w)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: folder + "/" + name, Method: zip.Deflate, Modified: time.Now()})
		if err == nil {
			_, err = entry.Write(f[name])
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

// isLitter spots what operating systems and git leave in a folder.
func isLitter(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "/"), func(part string) bool {
		return slices.Contains([]string{"__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git"}, part) || strings.HasPrefix(part, "._")
	})
}

// ReadZip finds the one lesson in an archive, however deep it is wrapped. The folder's name is "" if it has none.
func ReadZip(data []byte) (files Files, folder string, err error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, "", refuse.Invalid("that is not a whole zip file; zip the lesson's folder and try again")
	}
	entries, root, err := lessonIn(archive)
	if err != nil {
		return nil, "", err
	}
	files, room := Files{}, MaxLessonBytes
	for name, entry := range entries {
		within, inLesson := strings.CutPrefix(name, root)
		if !inLesson {
			continue
		}
		if files[within], err = unpack(entry, room); err != nil {
			return nil, "", refuse.Invalidf("%s cannot be unpacked (%v); zip the folder again, without a password", words.Clip(name, 100),
				err)
		}
		if room -= len(files[within]); room < 0 || len(files) > maxFiles {
			return nil, "", errTooLarge
		}
	}
	return files, strings.Trim(path.Base("/"+root), "/"), nil
}

func lessonIn(archive *zip.Reader) (entries map[string]*zip.File, root string, err error) {
	entries = map[string]*zip.File{}
	var roots []string
	for _, entry := range archive.File {
		name := nameOf(entry)
		switch shown := words.Clip(name, 100); {
		case isLitter(name), strings.HasSuffix(name, "/"), name == "":
			continue
		case !fs.ValidPath(name), strings.Contains(name, ":/"), !entry.Mode().IsRegular():
			return nil, "", refuse.Invalidf("the zip's entry %q is a link or leads out of its folder; zip just the lesson's own files",
				shown)
		case entries[name] != nil:
			return nil, "", refuse.Invalidf("the zip holds %q twice; zip the folder afresh", shown)
		case path.Base(name) == lesson.LessonFile:
			roots = append(roots, strings.TrimSuffix(name, lesson.LessonFile))
		}
		entries[name] = entry
	}
	if advice := lesson.Misnamed(lesson.LessonFile, slices.Sorted(maps.Keys(entries))); roots == nil && advice != "" {
		return nil, "", refuse.Invalid("the zip holds no " + lesson.LessonFile + "; " + advice)
	}
	if len(roots) != 1 {
		return nil, "", refuse.Invalidf("the zip holds %s named %s; zip the folder of exactly one lesson",
			words.Count(len(roots), "file"), lesson.LessonFile)
	}
	return entries, roots[0], nil
}

// nameOf undoes Windows' backslashes and code page, and a Mac's way of spelling accents.
func nameOf(entry *zip.File) string {
	name := entry.Name
	if !utf8.ValidString(name) {
		name, _ = charmap.CodePage437.NewDecoder().String(name)
	}
	return strings.TrimPrefix(norm.NFC.String(strings.ReplaceAll(name, `\`, "/")), "./")
}

// unpack reads one byte more than there is room for, and never trusts the size that an entry claims.
func unpack(entry *zip.File, room int) ([]byte, error) {
	reader, err := entry.Open()
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(reader, int64(room)+1))
	return data, errors.Join(err, reader.Close())
}
