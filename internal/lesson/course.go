package lesson

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/platform/yamlfile"
)

// Course is lessons in order.
type Course struct {
	Title   string // of an instructor's own arrangement
	Lessons []*Lesson
	Others  []*Lesson // can be opened, but are not part of it
	Edition string    // differs between any two courses of one server that differ in anything
	Broken  map[string]error

	Unlisted func(slug string) *Lesson // finds what is loaded only when asked for; may be nil
}

// LoadLesson reads one lesson's folder. Messages call the place name.
func LoadLesson(files fs.FS, slug, name string) (*Lesson, yamlfile.Mistakes) {
	return newFolder(files, name).lesson(slug)
}

// Load reads every lesson folder in files. Messages call the place name.
func Load(files fs.FS, name string) (*Course, error) {
	found, err := fs.Glob(files, "*/"+LessonFile)
	if err != nil || found == nil {
		top, _ := fs.Glob(files, "*")
		below, _ := fs.Glob(files, "*/*")
		return nil, fmt.Errorf("%s holds no lesson: %s", name,
			cmp.Or(Misnamed(LessonFile, slices.Concat(top, below)), "each is a folder with a "+LessonFile+" in it"))
	}
	course, mistakesIn := &Course{Lessons: make([]*Lesson, len(found))}, make([]yamlfile.Mistakes, len(found))
	var loading sync.WaitGroup // this is most of the server's start
	for i, file := range found {
		slug := path.Dir(file)
		within, err := fs.Sub(files, slug)
		if err != nil {
			return nil, err
		}
		loading.Go(func() { course.Lessons[i], mistakesIn[i] = LoadLesson(within, slug, filepath.Join(name, slug)) })
	}
	loading.Wait()
	mistakes := slices.Concat(mistakesIn...)
	if mistakes != nil {
		return nil, mistakes
	}
	return (&Course{}).With(course), nil
}

// LoadFolder reads a folder of lessons from disk, or the folder of a single lesson.
func LoadFolder(name string) (*Course, error) {
	if info, err := os.Stat(name); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("there is no folder %s", name)
	}
	if _, err := os.Stat(filepath.Join(name, LessonFile)); err != nil {
		return Load(os.DirFS(name), name)
	}
	whole, err := filepath.Abs(name)
	if err != nil {
		return nil, err
	}
	lesson, mistakes := newFolder(os.DirFS(name), name).lesson(filepath.Base(whole))
	return &Course{Lessons: []*Lesson{lesson}}, mistakes.Err()
}

// With adds another course's lessons, which replace those of the same slug. Unnumbered ones go last.
func (c *Course) With(other *Course) *Course {
	lessons := slices.DeleteFunc(slices.Clone(c.Lessons), func(lesson *Lesson) bool {
		_, replaced := other.Lesson(lesson.Slug)
		return replaced || other.Broken[lesson.Slug] != nil
	})
	lessons = append(lessons, other.Lessons...)
	const last = 1 << 30
	slices.SortStableFunc(lessons, func(a, b *Lesson) int { return cmp.Compare(cmp.Or(a.Number, last), cmp.Or(b.Number, last)) })
	broken := map[string]error{}
	maps.Copy(broken, c.Broken)
	maps.Copy(broken, other.Broken)
	return &Course{Lessons: lessons, Broken: broken}
}

// Arranged picks lessons, and numbers them anew. With none of them to be had, it gives the course as it is.
func (c *Course) Arranged(title string, slugs []string) *Course {
	arranged := &Course{Title: title, Others: c.Lessons, Broken: c.Broken}
	for _, slug := range slugs {
		if lesson, found := c.Lesson(slug); found {
			placed := *lesson
			placed.Number, placed.Part = len(arranged.Lessons)+1, ""
			arranged.Lessons = append(arranged.Lessons, &placed)
		}
	}
	if arranged.Lessons == nil {
		return c
	}
	return arranged
}

// Lesson finds a lesson by its slug.
func (c *Course) Lesson(slug string) (*Lesson, bool) {
	lesson, found := first(slices.Concat(c.Lessons, c.Others), func(lesson *Lesson) bool { return lesson.Slug == slug })
	if !found && c.Unlisted != nil {
		lesson = c.Unlisted(slug)
	}
	return lesson, lesson != nil
}

// Scenario finds "lesson/scenario".
func (c *Course) Scenario(ref string) (*Scenario, error) {
	lessonSlug, pageSlug, _ := strings.Cut(strings.TrimSpace(ref), "/")
	if lesson, found := c.Lesson(lessonSlug); found {
		if page, found := lesson.Page(pageSlug); found && page.Scenario != nil {
			return page.Scenario, nil
		}
	}
	if ref == "" { // most runs come from no lesson, and need no suggestion
		return nil, refuse.NotFound("no scenario is named")
	}
	var refs []string
	for _, lesson := range c.Lessons {
		for _, scenario := range lesson.Scenarios() {
			refs = append(refs, scenario.Ref())
		}
	}
	return nil, refuse.NotFound(fmt.Sprintf("there is no scenario %q; %s", words.Clip(ref, 100), words.Suggest(ref, refs)))
}
