package main

import (
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"roundtrip/internal/testkit"
)

func TestAPageThatIsSharedNeverShowsWhatIsOnePersonsOwn(t *testing.T) {
	t.Parallel()
	const lesson = "/lessons/round-trip/works"
	s := startServer(t, configFor(t, testkit.NewProvider(t, testkit.Plain(200, `{"data":[]}`)).URL, "")...)
	forker, answerer, keyed := s.visitor(), s.visitor(), s.visitor()
	plain := s.visitor().get(lesson)
	recording := runOnPage(plain)
	forker.call(201, "POST", "/api/runs/"+recording+"/fork", fields{"at": 7, "content": "mine alone"})
	answerer.post("/api/runs/"+recording+"/predictions/first-move", fields{"chosen": []int{0}})
	keyed.submit("/models/mock", url.Values{"action": {"hold"}, "key": {"sk-only-for-this-test"}})
	for who, page := range map[string]string{
		"one who forked": forker.get(lesson), "one who answered": answerer.get(lesson), "one with a key": keyed.get(lesson),
		"an instructor": s.instructor().get(lesson), "another step": s.visitor().get(lesson + "?step=2"),
	} {
		if page == plain {
			t.Errorf("%s got the page of everyone else", who)
		}
	}
	if s.visitor().get(lesson) != plain {
		t.Error("a newcomer's page has changed with what others did")
	}
}

func TestWhatIsSharedFollowsAnEditThatLeavesTheRunAlone(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	save := func(file, text string) {
		testkit.Must(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, file)), 0o700))
		testkit.Must(t, os.WriteFile(filepath.Join(folder, file), []byte(text), 0o600))
	}
	scenario := func(caption string) string {
		return "task: Hello\nscript: [{say: Hi}]\ncaptions: [{at: {kind: answer}, text: " + caption + "}]"
	}
	for _, slug := range []string{"one", "two"} {
		save(slug+"/lesson.md", "---\ntitle: Lesson "+slug+"\n---\n::: scenario hello\n")
		save(slug+"/hello.yaml", scenario("Early words"))
	}
	v := startServer(t, "--lessons", folder).visitor()
	seen := func() string {
		page := v.get("/lessons/one")
		for _, frame := range v.follow(runOnPage(page), settled) {
			page += frame.HTML
		}
		return page
	}
	testkit.Holds(t, seen(), "Early words", "Lesson two")
	save("two/lesson.md", "---\ntitle: The neighbour, renamed\n---\n::: scenario hello\n")
	testkit.Holds(t, seen(), "The neighbour, renamed")
	save("one/hello.yaml", scenario("Words of a later day"))
	testkit.Holds(t, seen(), "Words of a later day")
}

func TestAClientThatTakesNoGzipGetsTheSameText(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	v := s.visitor()
	for _, path := range append(regexp.MustCompile(`/static/[^"]+`).FindAllString(v.get("/"), -1), "/glossary", "/lessons/round-trip") {
		for _, accepted := range []string{"identity", "gzip;q=0", "gzip, br"} {
			request, _ := http.NewRequest(http.MethodGet, s.url+path, nil)
			request.Header.Set("Accept-Encoding", accepted)
			response, err := http.DefaultClient.Do(request)
			testkit.Must(t, err)
			body, _ := io.ReadAll(response.Body)
			_ = response.Body.Close()
			zipped := strings.HasSuffix(accepted, "br")
			if (response.Header.Get("Content-Encoding") == "gzip") != zipped || (string(body) == v.get(path)) == zipped ||
				response.Header.Get("Vary") != "Accept-Encoding" {
				t.Errorf("%s for %s came as %v", path, accepted, response.Header)
			}
		}
	}
}
