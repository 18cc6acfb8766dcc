package editor

import (
	"maps"
	"regexp"
	"slices"
	"strings"

	"roundtrip/internal/authoring"
	"roundtrip/internal/lesson"
)

// Relink gives a copy of a lesson in which the links to its former slugs lead to its new one. Other files keep every byte.
func Relink(files authoring.Files, former []string, slug string) authoring.Files {
	relinked := maps.Clone(files)
	for name := range files {
		old, err := Source(files, name)
		if err != nil || !textFile.MatchString(name) || strings.HasSuffix(name, recordingEnding) {
			continue
		}
		text := old
		for _, from := range former {
			text = replaceBetween(text, `(?m:^|[\s(<"'])/lessons/`, from, `[^\w-]|$`, slug)
			// A query may name two scenarios, as in /compare?a=SLUG/one&b=SLUG/two.
			text = ownAddress.ReplaceAllStringFunc(text, func(address string) string {
				return replaceBetween(address, `[?&]\w+=`, from, `/|%2[Ff]`, slug)
			})
		}
		if text != old {
			relinked[name] = []byte(text)
		}
	}
	return relinked
}

var ownAddress = regexp.MustCompile(`(?m:^|[\s(<"'])/\w[^\s)>"']*`)

// givenPageName matches the names that the editor gives to pages, which unrelated lessons thus share.
var givenPageName = regexp.MustCompile(`^(works|run|success|bad-arguments|refusal|self-check|(scenario|lab)-\d+)$`)

// FormerSlugs tells under which slugs an uploaded lesson knows itself: its folder's name and, in case the folder
// was renamed, those of the server's lessons that it is plainly a copy of.
func FormerSlugs(files authoring.Files, folder string, served *lesson.Course) (slugs []string) {
	if folder != "" {
		slugs = append(slugs, folder)
	}
	var pages []string
	for _, page := range Pages(files) {
		pages = append(pages, page.Slug())
	}
	hasOwnName := func(page *lesson.Page) bool { return !givenPageName.MatchString(page.Slug) }
	title := Title(files, lesson.LessonFile)
	for _, other := range served.Lessons {
		hasAll := !slices.ContainsFunc(other.Pages, func(page *lesson.Page) bool { return !slices.Contains(pages, page.Slug) })
		if hasAll && (other.Title == title || slices.ContainsFunc(other.Pages, hasOwnName)) {
			slugs = append(slugs, other.Slug)
		}
	}
	return slugs
}
