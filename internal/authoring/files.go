package authoring

import (
	"bytes"
	"fmt"
	"image"
	_ "image/gif" // for DecodeConfig
	_ "image/jpeg"
	_ "image/png"
	"io/fs"
	"maps"
	"regexp"
	"strings"
	"testing/fstest"
	"unicode"

	"golang.org/x/text/runes"
	"golang.org/x/text/unicode/norm"

	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
)

// What one lesson may hold.
const (
	MaxLessonBytes = 20_000_000
	maxFiles       = 300
	maxMegapixels  = 100
)

// Files is a lesson's folder: each file's bytes by its path.
type Files map[string][]byte

// FilesOf copies a folder.
func FilesOf(folder fs.FS) (Files, error) {
	files := Files{}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && isLitter(name):
			return fs.SkipDir
		case entry.Type().IsRegular() && !isLitter(name):
			files[name], err = fs.ReadFile(folder, name)
		}
		return err
	})
	return files, err
}

// FS lets the files be read as any folder is.
func (f Files) FS() fs.FS {
	folder := fstest.MapFS{}
	for name, data := range f {
		folder[name] = &fstest.MapFile{Data: data, Mode: 0o644}
	}
	return folder
}

// With gives a copy that has one file more, or another in its place.
func (f Files) With(name string, data []byte) Files {
	files := maps.Clone(f)
	files[name] = data
	return files
}

// Equal compares every byte.
func (f Files) Equal(other Files) bool { return maps.EqualFunc(f, other, bytes.Equal) }

// WithinLimits refuses a lesson that is too large.
func (f Files) WithinLimits() error {
	size := 0
	for name, data := range f {
		size += len(data)
		// The server never unpacks a picture, but each student's browser would.
		picture, _, err := image.DecodeConfig(bytes.NewReader(data))
		if err == nil && int64(picture.Width)*int64(picture.Height) > maxMegapixels*1e6 {
			return refuse.TooLarge(fmt.Sprintf("the image %s has more than %d megapixels; shrink it", words.Clip(name, 100), maxMegapixels))
		}
	}
	if size > MaxLessonBytes || len(f) > maxFiles {
		return errTooLarge
	}
	return nil
}

var errTooLarge = refuse.TooLarge(fmt.Sprintf("a lesson may hold %d files and %s; remove or shrink some", maxFiles,
	words.Size(MaxLessonBytes)))

var notInSlugs = regexp.MustCompile(`[^a-z0-9_]+`)

// SlugOf makes a name fit for an address.
func SlugOf(title, otherwise string) string {
	plain := runes.Remove(runes.In(unicode.Mn)).String(norm.NFD.String(strings.ToLower(title)))
	slug := notInSlugs.ReplaceAllString(plain, "-")
	if slug = strings.Trim(slug[:min(len(slug), 50)], "-_"); slug == "" {
		return otherwise
	}
	return slug
}
