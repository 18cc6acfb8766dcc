// Package library gathers the lessons of a server: built in, from a folder, and written by instructors.
package library

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"

	"roundtrip/internal/authoring/check"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/sim/sandbox"
)

// Audience says who may open a published lesson.
type Audience string

// Its author always may.
const (
	Private Audience = "private"
	Classes Audience = "classes"
	Public  Audience = "public"
)

// DraftMark follows a slug in the address of a draft. A draft thus has runs and answers of its own.
const DraftMark = "~draft"

// Library holds every published lesson in memory.
type Library struct {
	db      *db.DB
	sandbox *sandbox.Pool
	builtIn *lesson.Course
	folder  *Folder // may be nil

	mutex     sync.Mutex
	published map[string]shelved
}

type shelved struct {
	Entry
	lesson *lesson.Lesson
	broken error
}

// Open reads what instructors have published.
func Open(ctx context.Context, database *db.DB, sandbox *sandbox.Pool, builtIn *lesson.Course, folder *Folder) (*Library, error) {
	l := &Library{db: database, sandbox: sandbox, builtIn: builtIn, folder: folder, published: map[string]shelved{}}
	entries, err := l.entriesWhere(ctx, `published > 0`)
	for i := 0; i < len(entries) && err == nil; i++ {
		err = l.shelve(ctx, entries[i].Slug)
	}
	return l, err
}

// shelve brings memory into line with the database, for one lesson.
func (l *Library) shelve(ctx context.Context, slug string) error {
	ctx = context.WithoutCancel(ctx) // the database has changed, whether or not anyone still waits to hear it
	l.mutex.Lock()
	defer l.mutex.Unlock()
	entries, err := l.entriesWhere(ctx, `slug = ? AND published > 0`, slug)
	if delete(l.published, slug); err != nil || entries == nil {
		return err
	}
	files, err := l.files(ctx, slug, entries[0].Published)
	if err == nil {
		lesson, mistakes := lesson.LoadLesson(files.FS(), slug, "")
		l.published[slug] = shelved{entries[0], lesson, mistakes.Err()}
	}
	return err
}

// Viewer is who is asking.
type Viewer struct {
	Owner    string
	Teachers []string // of the classes that they are in
	Course   string   // the id of the one that they follow, if any
}

// HasClassLessons reports whether a viewer's teachers make any difference.
func (l *Library) HasClassLessons() bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	for _, one := range l.published {
		if one.Audience == Classes {
			return true
		}
	}
	return false
}

// CourseFor gives the lessons that one person may open.
func (l *Library) CourseFor(ctx context.Context, viewer Viewer) *lesson.Course {
	own := &lesson.Course{Broken: map[string]error{}}
	l.mutex.Lock()
	for _, slug := range slices.Sorted(maps.Keys(l.published)) {
		switch one := l.published[slug]; {
		case one.Owner != viewer.Owner && one.Audience != Public && (one.Audience != Classes || !slices.Contains(viewer.Teachers, one.Owner)):
		case one.broken != nil:
			own.Broken[slug] = one.broken
		default:
			own.Lessons = append(own.Lessons, one.lesson)
		}
	}
	l.mutex.Unlock()
	all := l.builtIn.With(l.folder.Read(ctx)).With(own)
	if viewer.Course != "" {
		if arranged, err := l.Arrangement(ctx, viewer.Course); err == nil {
			all = all.Arranged(arranged.Title, arranged.Lessons)
		}
	}
	all.Unlisted = l.draftsOf(ctx, viewer.Owner)
	return all
}

// draftsOf loads a draft when it is first asked for, and keeps it for the rest of one request.
func (l *Library) draftsOf(ctx context.Context, owner string) func(string) *lesson.Lesson {
	var loaded sync.Map
	return func(address string) *lesson.Lesson {
		slug, isDraft := strings.CutSuffix(address, DraftMark)
		if known, found := loaded.Load(address); found || !isDraft {
			lesson, _ := known.(*lesson.Lesson)
			return lesson
		}
		draft, err := l.Draft(ctx, owner, slug)
		if err != nil {
			return nil
		}
		lesson, mistakes := lesson.LoadLesson(draft.Files.FS(), slug, "")
		if mistakes != nil {
			return nil
		}
		lesson.Slug = address
		loaded.Store(address, lesson)
		return lesson
	}
}

// Check proves a draft as the command line would, beside the lessons that its author can see. Mistakes come back as the error.
func (l *Library) Check(ctx context.Context, draft Draft) (loads bool, err error) {
	taught, mistakes := lesson.LoadLesson(draft.Files.FS(), draft.Slug, "")
	if mistakes != nil {
		return false, mistakes
	}
	return true, check.Lessons(ctx, &lesson.Course{Lessons: []*lesson.Lesson{taught}}, l.sandbox, l.CourseFor(ctx, Viewer{Owner: draft.Owner}))
}
