package editor_test

import (
	"fmt"
	"strings"
	"testing"

	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/testkit"
)

func TestSampleTextIsPointedOutUntilItIsRewritten(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	a := newAuthor(t, editor.Blank("T"))
	a.do("add", "self-check.yaml", "", "6")
	a.do("set", "self-check.yaml", "1 ask", "Why is a key kept from the model?")
	testkit.Holds(t, fmt.Sprint(editor.Notes(a.Files)), "Who looked the room up?", "I asked, and was told", "[1 answer]",
		"[pages 0 before] works")
	for round := 0; round < 50 && editor.Notes(a.Files) != nil; round++ {
		note := editor.Notes(a.Files)[0]
		a.do("set", note.File, strings.Join(note.Path, " "), fmt.Sprint("My own words ", round))
	}
	if a.sound(); editor.Notes(a.Files) != nil {
		t.Errorf("still noted: %v", editor.Notes(a.Files))
	}
}

func TestABuiltInLessonLooksFinishedAndItsProseHasNoLineBreaksInTheForms(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, original := range testkit.BuiltIn(t).Lessons {
		files, err := editor.CopyOf(original, "Mine")
		testkit.Must(t, err)
		if notes := editor.Notes(files); notes != nil {
			t.Errorf("%s: %v", original.Slug, notes)
		}
	}
	const wrapped = "One\ntwo.\n\n- three\n  four\n\n> five\n> six\n\nkept  \nbreak\n\n```\na\nb\n```\n\n| c |\n|---|\n| d |"
	a := newAuthor(t, editor.Blank("T"))
	a.do("set", "lesson.md", "pages 0 before", wrapped)
	form, err := a.Form(t.Context(), "lesson.md")
	testkit.Must(t, err)
	const want = "One two.\n\n- three four\n\n> five six\n\nkept  \nbreak\n\n```\na\nb\n```\n\n| c |\n|---|\n| d |"
	if shown := form.Children[len(form.Children)-1].Children[0].Children[0].Value; shown != want {
		t.Errorf("the form shows %q", shown)
	}
}

func TestACallThatNoLongerRunsIsBlamedAtItsOwnField(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, c := range []struct{ field, typed string }{{"arguments", "name: Priya"}, {"arguments", `{"room": "12"}`},
		{"name", "room_statsu"}} {
		a := newAuthor(t, editor.Blank("T"))
		path := "script 0 call 0 " + c.field
		a.do("set", "works.yaml", path, c.typed)
		if got := a.problems(); len(got) != 1 || got[0].File != "works.yaml" ||
			!strings.HasPrefix(path, strings.Join(got[0].Path, " ")) || len(got[0].Path) < 4 {
			t.Errorf("%s: %+v", c.typed, got)
		}
	}
	a := newAuthor(t, editor.Blank("T"))
	a.do("source", "self-check.yaml", "", "[]")
	a.do("set", "works.yaml", "script 0 say", "")
	a.do("set", "works.yaml", "script 0 call 0 arguments", "room twelve")
	a.sound() // an invalid call may be the point of a lesson
	testkit.Holds(t, fmt.Sprint(editor.Notes(a.Files)), "[script 0 call 0 arguments] works These arguments are not JSON")
}
