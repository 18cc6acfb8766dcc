package studio_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"roundtrip/internal/authoring"
	"roundtrip/internal/authoring/editor"
	"roundtrip/internal/authoring/library"
	"roundtrip/internal/authoring/studio"
	"roundtrip/internal/lesson"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/refuse"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
	"roundtrip/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

const owner = "instructors"

// desk is a studio on a real database, with one lesson open.
type desk struct {
	studio.Studio
	t    *testing.T
	db   *db.DB
	slug string
}

func newDesk(t *testing.T) *desk {
	t.Parallel()
	database := testkit.Database(t)
	d := &desk{t: t, db: database}
	d.Sandbox = testkit.Sandbox(t)
	var err error
	d.Library, err = library.Open(t.Context(), database, d.Sandbox, testkit.BuiltIn(t), nil)
	testkit.Must(t, err)
	d.slug, err = d.Start(t.Context(), owner, "Mine", "", nil)
	testkit.Must(t, err)
	return d
}

func (d *desk) draft() authoring.Draft {
	draft, err := d.Library.Draft(d.t.Context(), owner, d.slug)
	testkit.Must(d.t, err)
	return draft
}

func (d *desk) edit(edits ...editor.Edit) (undo []editor.Edit) {
	d.t.Helper()
	for _, edit := range edits {
		edited, err := d.Edit(d.t.Context(), d.draft(), d.draft().Revision, edit)
		testkit.Must(d.t, err)
		undo = edited.Undo
	}
	return undo
}

func (d *desk) publish(audience authoring.Audience) {
	d.t.Helper()
	testkit.Must(d.t, d.Library.Publish(d.t.Context(), d.draft(), audience))
}

func (d *desk) addImage(size int) error {
	image := studio.Image{Page: "works", Name: "plan.svg", Alt: "A plan", Data: bytes.Repeat([]byte("x"), size)}
	return d.AddImage(d.t.Context(), d.draft(), image)
}

func setTask(text string) editor.Edit {
	return editor.Edit{Do: "set", File: "works.yaml", Path: []string{"task"}, Value: text}
}

func zipOf(t *testing.T, files authoring.Files, folder string) []byte {
	var archive bytes.Buffer
	testkit.Must(t, files.WriteZip(&archive, folder))
	return archive.Bytes()
}

func TestEachEditIsUndoneExactlyAndOnlyItself(t *testing.T) {
	testkit.Slow(t)
	d := newDesk(t)
	testkit.Must(t, d.addImage(10))
	var states []authoring.Files
	var undos [][]editor.Edit
	for _, edit := range []editor.Edit{
		setTask("Another task"), {Do: "remove-file", File: "plan.svg"}, {Do: "add-page", Value: "lab"},
		{Do: "remove-page", Value: "works"}, {Do: "remove-file", File: ".schemas/scenario.json"},
	} {
		states = append(states, d.draft().Files)
		undos = append(undos, d.edit(edit))
	}
	for i := len(undos) - 1; i >= 0; i-- {
		if d.edit(undos[i]...); !d.draft().Files.Equal(states[i]) {
			t.Errorf("undoing edit %d gives another lesson", i)
		}
	}
	versions, err := d.Library.Versions(t.Context(), d.slug)
	testkit.Must(t, err)
	testkit.Holds(t, fmt.Sprint(versions), "before the page works was removed", "before plan.svg")
}

func TestVersionsStoreAnImageOnceAndDeletingFreesIt(t *testing.T) {
	testkit.Slow(t)
	d := newDesk(t)
	stored := func() (size int) {
		testkit.Must(t, d.db.Reader.QueryRow(`SELECT coalesce(sum(length(data)), 0) FROM lesson_contents`).Scan(&size))
		return size
	}
	testkit.Must(t, d.addImage(300_000))
	once := stored()
	for version := range 3 {
		d.edit(setTask(fmt.Sprint("Task ", version)))
		d.publish(authoring.Public)
	}
	d.edit(editor.Edit{Do: "remove-file", File: "plan.svg"})
	testkit.Must(t, d.Library.Restore(t.Context(), d.draft(), 1))
	if files := d.draft().Files; stored() > once+5000 || len(files["plan.svg"]) != 300_000 ||
		!bytes.Contains(files["works.yaml"], []byte("Task 0")) {
		t.Errorf("%d bytes have become %d", once, stored())
	}
	if testkit.Must(t, d.Library.Delete(t.Context(), d.draft())); stored() != 0 {
		t.Errorf("%d bytes are left", stored())
	}
}

func TestWhatIsTooLargeIsRefusedAsSuchAndChangesNothing(t *testing.T) {
	testkit.Slow(t)
	d := newDesk(t)
	before := d.draft()
	_, longTask := d.Edit(t.Context(), before, before.Revision, setTask(strings.Repeat("a", 1_000_001)))
	_, bigZip := d.Upload(t.Context(), owner, "big.zip",
		zipOf(t, before.Files.With("big.txt", make([]byte, authoring.MaxLessonBytes)), "big"))
	_, bigScenario := lesson.ParseScenario("source", "task: "+strings.Repeat("a", 1_000_001))
	for what, err := range map[string]error{"task": longTask, "zip": bigZip, "scenario": bigScenario, "image": d.addImage(4_000_001)} {
		if _, tooLarge := errors.AsType[refuse.TooLarge](err); !tooLarge || d.draft().Revision != before.Revision {
			t.Errorf("%s: %v", what, err)
		}
	}
}

func TestLinksToALessonItselfFollowItsNewSlug(t *testing.T) {
	testkit.Slow(t)
	d := newDesk(t)
	const links = "[a](/lessons/SLUG) [b](/lessons/SLUG/works?step=2) [c](/compare?a=SLUG/works&b=SLUG/works) " +
		"[d](/lessons/round-trip/works) [e](https://example.org/lessons/mine?a=mine/works)"
	for file, path := range map[string]string{"lesson.md": "pages 0 after", "self-check.yaml": "0 options 0 why"} {
		d.edit(editor.Edit{Do: "set", File: file, Path: strings.Fields(path), Value: strings.ReplaceAll(links, "SLUG", "mine")})
	}
	d.publish(authoring.Public)
	original := d.draft().Files
	relinked := func(slug string, err error) {
		t.Helper()
		testkit.Must(t, err)
		d.slug = slug
		for _, file := range []string{"lesson.md", "self-check.yaml"} {
			testkit.Holds(t, string(d.draft().Files[file]), strings.ReplaceAll(links, "SLUG", slug))
		}
	}
	relinked(d.Upload(t.Context(), owner, "x.zip", zipOf(t, original, "mine")))
	relinked(d.Upload(t.Context(), owner, "x.zip", zipOf(t, original, "Renamed folder")))
	relinked(d.Start(t.Context(), owner, "A copy", "mine", d.Library.Own(t.Context(), owner)))
	relinked(d.slug, d.Replace(t.Context(), d.draft(), zipOf(t, original, "mine")))
}

func TestACourseIsOfferedOnlyToThoseWhoCanOpenALessonOfIt(t *testing.T) {
	testkit.Slow(t)
	d := newDesk(t)
	course := authoring.Arrangement{Owner: owner, Title: "Week 1", Lessons: []string{d.slug}}
	d.publish(authoring.Private)
	id, err := d.Arrange(t.Context(), course)
	testkit.Must(t, err)
	testkit.Holds(t, fmt.Sprint(d.CanFollow(t.Context(), id, d.Library.Assignable(t.Context(), owner))), "no lesson of this course")

	d.publish(authoring.Classes)
	testkit.Must(t, d.CanFollow(t.Context(), id, d.Library.Assignable(t.Context(), owner)))
	testkit.Holds(t, fmt.Sprint(d.CanFollow(t.Context(), id, d.Library.Own(t.Context(), "a stranger"))), "no lesson of this course")
	if exported, err := d.ForStudents(t.Context(), owner, id); err != nil || len(exported.Lessons) != 1 {
		t.Errorf("the course exports as %v, %v", exported, err)
	}

	d.publish(authoring.Private)
	_, err = d.ForStudents(t.Context(), owner, id)
	testkit.Holds(t, fmt.Sprint(err), "can open no lesson")
}

func TestALongRunBecomesALessonThatGrowsOnlyAsTheRunDoes(t *testing.T) {
	testkit.Slow(t)
	d := newDesk(t)
	size := map[int]int{}
	for _, turns := range []int{10, 100} {
		script := strings.Repeat("{call: {name: read}}, ", turns)
		run := testkit.Play(t,
			"task: Ask ada@example.org\nlimits: {turns: 200}\ntools: [{name: read, returns: ada@example.org}]\nscript: ["+script+"{say: Done}]")
		run.Setup, run.Scenario.Script = sim.Setup{Dialect: wire.Dialects()[0].Name(), Model: "real"}, nil
		replacements := []editor.Replacement{{Find: "ada@example.org", With: "a colleague"}}
		run, failed := studio.Disguise(t.Context(), run, replacements)
		testkit.Must(t, failed[0])
		var err error
		d.slug, err = d.FromRun(t.Context(), owner, "Long", run, replacements)
		testkit.Must(t, err)
		d.publish(authoring.Public)
		published, _ := d.Library.Own(t.Context(), "a stranger").Lesson(d.slug)
		if request := published.Pages[0].Scenario.Recorded.RequestAt(len(run.Steps)); strings.Count(request, "a colleague") != turns+1 {
			t.Errorf("the last request is %.500s", request)
		}
		size[turns] = len(d.draft().Files["run.run.json"])
	}
	if size[100] > 11*size[10] {
		t.Errorf("the recordings' sizes are %v", size)
	}
}
