package main

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"roundtrip/internal/testkit"
)

// oddLessons holds the lesson "odd", which has markup wherever someone writes.
func oddLessons(t *testing.T) string {
	return filepath.Join(testkit.Root(t), "cmd", "web", "testdata", "publishing")
}

// asMarkup is in a page only if the odd lesson's text has become an element.
const asMarkup = "<img src=x"

func exportTo(t *testing.T, out string, flags ...string) {
	t.Helper()
	if done := finish(t, program(t, append([]string{"export", out}, flags...)...)); done.code != 0 ||
		!strings.Contains(done.stdout, "holds the answer keys") {
		t.Fatalf("export: %+v", done)
	}
}

// attributesOf gives the values of every tag's attributes by name, also within templates.
func attributesOf(page string) map[string][]string {
	found := map[string][]string{}
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		for _, attribute := range tokens.Token().Attr {
			found[attribute.Key] = append(found[attribute.Key], attribute.Val)
		}
	}
	return found
}

func TestExportLinksResolveAndASecondExportCleansUp(t *testing.T) {
	t.Parallel()
	out := filepath.Join(t.TempDir(), "new", "site")
	exportTo(t, out, "--lessons", oddLessons(t))
	files := map[string]string{}
	testkit.Must(t, fs.WalkDir(os.DirFS(out), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := os.ReadFile(filepath.Join(out, name))
		files[name] = string(content)
		return err
	}))
	linked := map[string]bool{".roundtrip-export": true}
	for name, content := range files {
		if path.Ext(name) != ".html" {
			continue
		}
		attributes := attributesOf(content)
		if attributes["onerror"] != nil || attributes["data-place"] != nil || !strings.Contains(content, "It holds the answer keys") {
			t.Errorf("%s runs markup, reports to a server, or does not say that it holds the keys", name)
		}
		for _, key := range []string{"href", "src", "action"} {
			for _, address := range attributes[key] {
				linked[checkLink(t, files, name, address)] = true
			}
		}
	}
	for name := range files {
		if !linked[name] {
			t.Errorf("nothing links to %s", name)
		}
	}
	testkit.Holds(t, files["lessons/odd/index.html"], `href="../../lessons/odd/index.html?step=3"`,
		`about/index.html#server">playground (needs the server)</a>`)
	testkit.Holds(t, files["handouts/odd/answers/index.html"], "Why that word.", "If you refuse the call")
	testkit.Lacks(t, files["handouts/odd/index.html"], "Why that word.")
	testkit.Holds(t, files["lessons/who-wrote-it/stop-the-leak/index.html"], "This lab needs the server")

	own := filepath.Join(out, "CNAME")
	testkit.Must(t, os.WriteFile(own, []byte("example.org"), 0o600))
	exportTo(t, out)
	if _, err := os.Stat(filepath.Join(out, "lessons", "odd")); err == nil {
		t.Error("the earlier export's lesson is still there")
	}
	if _, err := os.Stat(own); err != nil {
		t.Errorf("a file that was not the export's is gone: %v", err)
	}
}

// checkLink gives the file that an address leads to.
func checkLink(t *testing.T, files map[string]string, from, address string) string {
	target, err := url.Parse(address)
	testkit.Must(t, err)
	name := from
	if target.Scheme != "" {
		return name
	} else if target.Path != "" {
		name = path.Join(path.Dir(from), target.Path)
	}
	content, exists := files[name]
	if !exists || strings.HasPrefix(address, "/") || (target.Fragment != "" && !strings.Contains(content, `id="`+target.Fragment+`"`)) {
		t.Errorf("%s links to %s, which is not there", from, address)
	}
	return name
}

func TestExportRefusesBadInputAndWritesNothing(t *testing.T) {
	t.Parallel()
	thesis := writeFile(t, "thesis.txt", "mine")
	broken, fresh := filepath.Join(t.TempDir(), "broken"), filepath.Join(t.TempDir(), "site")
	testkit.Must(t, os.CopyFS(broken, os.DirFS(filepath.Join(oddLessons(t), "odd"))))
	testkit.Must(t, os.Remove(filepath.Join(broken, "café dot.svg")))
	for wanted, arguments := range map[string][]string{
		"is not empty (it holds thesis.txt)": {filepath.Dir(thesis)},
		"is a file":                          {thesis},
		"lesson.md:7: there is no image":     {fresh, "--lessons", broken},
		"there is no folder nowhere":         {fresh, "--lessons", "nowhere"},
	} {
		done := finish(t, program(t, append([]string{"export"}, arguments...)...))
		if testkit.Holds(t, done.stderr, wanted); done.code != exitBadInput {
			t.Errorf("%v: exit %d", arguments, done.code)
		}
	}
	beside, _ := os.ReadDir(filepath.Dir(thesis))
	if _, err := os.Stat(fresh); err == nil || len(beside) != 1 {
		t.Error("a refused export wrote something")
	}
}
