package main

import (
	"html"
	"net/http"
	"regexp"
	"testing"

	"roundtrip/internal/testkit"
)

func TestARunsProgramsAreShownAsTextAndAreAsPrivateAsTheRun(t *testing.T) {
	t.Parallel()
	s := startServer(t)
	v := s.visitor()
	path := "/runs/" + v.await(
		v.startRun(fields{"source": "task: <b>Go</b>\ntools: [{name: t, code: 'def run(args): return 1'}]\nscript: [{say: Done}]"})).ID + "/code"
	shown := v.get(path)
	testkit.Holds(t, shown, "&lt;b&gt;Go&lt;/b&gt;", "The body of t.", "<summary>The loop</summary>")
	testkit.Lacks(t, shown, "<b>Go", "/gateway?scenario=")
	source := regexp.MustCompile(`name="source" value="([^"]*)"`).FindStringSubmatch(shown)[1]
	v.call(http.StatusCreated, http.MethodPost, "/api/gateways", fields{"source": html.UnescapeString(source)})
	for file, variable := range map[string]string{
		"/with_anthropic.py": "ANTHROPIC_BASE_URL", "/with_openai_agents.py": "OPENAI_BASE_URL", "/with_google_adk.py": "GOOGLE_GEMINI_BASE_URL",
	} {
		testkit.Holds(t, shown, path+file)
		testkit.Holds(t, v.get(path+file), `"<b>Go</b>"`, `os.environ.get("`+variable+`")`)
		s.visitor().call(http.StatusNotFound, http.MethodGet, path+file, "")
	}
	s.visitor().call(http.StatusNotFound, http.MethodGet, path, "")
	testkit.Holds(t, v.call(http.StatusNotFound, http.MethodGet, path+"/other.py", ""), "with_anthropic.py")

	testkit.Holds(t, v.get("/code?scenario=three-sdks/review"), "get_pr_diff", "/gateway?scenario=three-sdks%2Freview")
	testkit.Holds(t, v.call(http.StatusNotFound, http.MethodGet, "/code?scenario=runs-twice/exactly-once", ""), "lab has no run")
	v.call(http.StatusNotFound, http.MethodGet, "/code?scenario=no/such", "")
}
