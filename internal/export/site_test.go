package export_test

import (
	"html"
	"regexp"
	"strings"
	"testing"

	"roundtrip/internal/export"
	"roundtrip/internal/lesson"
	"roundtrip/internal/testkit"
)

func TestMain(m *testing.M) { testkit.Main(m) }

func TestAnExportedLessonHasOnlyRelativeLinksAndAWholeHandout(t *testing.T) {
	testkit.Slow(t)
	taught, _ := testkit.BuiltIn(t).Lesson("read-or-write")
	files, err := export.Site(t.Context(), testkit.Sandbox(t), &lesson.Course{Lessons: []*lesson.Lesson{taught}})
	testkit.Must(t, err)
	fromTheRoot := regexp.MustCompile(` (href|src)="/[^"]*"`)
	for name, content := range files {
		if link := fromTheRoot.Find(content); link != nil && strings.HasSuffix(name, ".html") {
			t.Errorf("%s has%s, which fails from a file", name, link)
		}
	}
	testkit.Holds(t, string(files["lessons/read-or-write/self-check/index.html"]),
		`<a href="../../../handouts/read-or-write/answers/index.html">handout`)

	handout := html.UnescapeString(string(files["handouts/read-or-write/index.html"]))
	prompted, _ := taught.Page("prompt-only")
	testkit.Holds(t, handout, "System prompt:</b> "+strings.TrimSpace(prompted.Scenario.System), "def before(",
		"<h2>Lab: least privilege</h2>", "(choose yes or no)")
}
