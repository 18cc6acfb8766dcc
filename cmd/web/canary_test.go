package main

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/testkit"
)

// The operator's key is canaryKey, and the gateway's client sends programsKey.
const (
	visitorsKey = "pasted-3f9a61d0c4b7"
	recordedKey = "8c1e5b7a90d24f63" // no vendor's prefix gives it away, only its header
)

// parrot is a provider that repeats keys: the request's own, and any in its body. The task says how.
type parrot struct{ heard sync.Map }

var parrotsWays = []string{
	"in-an-error",
	"in-a-retry",
	"in-a-page",
	"in-a-reply",
	"in-a-call",
	"in-a-stream",
	"in-pieces",
	"in-a-broken-stream",
}

func (p *parrot) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	key := strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")
	p.heard.Store(key, true)
	if strings.Contains(string(body), programsKey) {
		key = programsKey
	}
	way := regexp.MustCompile(`in-[a-z-]+`).FindString(string(body))
	if strings.Contains(string(body), `"role":"tool"`) {
		way = "in-a-reply"
	}
	status, contentType, reply := parroted(way, key)
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Retry-After-Ms", "1")
	w.Header().Set("X-Request-Id", r.Header.Get("Authorization"))
	w.WriteHeader(status)
	_, _ = io.WriteString(w, reply)
}

func parroted(way, key string) (status int, contentType, body string) {
	const plain, stream, end = "application/json", "text/event-stream", `data: {"choices":[{"delta":{},"finish_reason":"stop"}]}` + "\n\ndata: [DONE]\n\n"
	failure := `{"error":{"message":"Wrong key: ` + key + `"}}`
	piece := func(text string) string {
		return `data: {"id":"r","choices":[{"delta":{"content":"` + text + `"}}]}` + "\n\n"
	}
	switch way {
	case "in-an-error":
		return http.StatusUnauthorized, plain, failure
	case "in-a-retry":
		return http.StatusTooManyRequests, plain, failure
	case "in-a-page":
		return http.StatusOK, "text/html", "<p>Who is " + key + "?"
	case "in-a-reply":
		return http.StatusOK, plain, `{"choices":[{"message":{"reasoning_content":"` + key + `","content":"It is ` + key + `"}}]}`
	case "in-a-call":
		return http.StatusOK, plain, `{"choices":[{"message":{"tool_calls":[{"id":"` + key + `","function":{"name":"t","arguments":"{\"a\":\"` + key + `\"}"}}]}}]}`
	case "in-a-stream":
		return http.StatusOK, stream, piece("It is "+key) + end
	case "in-pieces": // as a model writes it, token by token
		return http.StatusOK, stream, piece("It is "+key[:3]) + piece(key[3:10]) + piece(key[10:]+".") + end
	case "in-a-broken-stream":
		return http.StatusOK, stream, piece("It") + "data: " + failure + "\n\n"
	default:
		return http.StatusOK, plain, `{"data":[{"id":"` + key + `"}]}`
	}
}

func harOfParrot() string {
	var entries []fields
	for _, way := range parrotsWays {
		status, _, reply := parroted(way, recordedKey)
		entries = append(entries, fields{"response": fields{"status": status, "content": fields{"text": reply}}, "request": fields{
			"method": "POST", "url": "https://example.org/v1/chat/completions?key=" + recordedKey,
			"headers":  []json.RawMessage{[]byte(`{"name": "api-key", "value": "` + recordedKey + `"}`)},
			"postData": fields{"text": `{"model":"m","messages":[{"role":"user","content":"` + way + `"}]}`},
		}})
	}
	return string(jsontext.Encode(fields{"log": fields{"entries": entries}}))
}

func TestARealKeyTurnsUpNowhere(t *testing.T) {
	t.Parallel()
	provider := new(parrot)
	remote := httptest.NewServer(provider)
	t.Cleanup(remote.Close)
	config := configFor(t, remote.URL, "")
	s, w, variables := startServer(t, config...), newWalk(t), []string{"TEST_KEY=" + canaryKey, "OPENAI_API_KEY=" + canaryKey}
	teacher, student := w.watch(s.instructor()), w.watch(s.visitor())

	teacher.submit("/models/mock", url.Values{"action": {"test"}})
	student.submit("/models/mock", url.Values{"action": {"hold"}, "key": {visitorsKey + " and a slip"}})
	gate := teacher.gateway(fields{"provider": "mock", "model": "m"})
	var last string
	for _, way := range parrotsWays {
		scenario := "task: " + way + "\ntools: [{name: t, returns: 1}]"
		student.submit("/models/mock", url.Values{"action": {"hold"}, "key": {visitorsKey}}) // a rejected key is forgotten
		for _, v := range []*visitor{student, teacher} {
			id := v.startRun(fields{"source": scenario, "provider": "mock", "model": "m"})
			w.wantMasked(way, v.await(id))
			if way == "in-pieces" {
				last = id
			}
		}
		for _, task := range []string{way, way + " " + programsKey} {
			_, reply := gate.send(http.MethodPost, chatPath+"?key="+programsKey, `{"model":"m","messages":[{"role":"user","content":"`+task+`"}]}`)
			if w.wantMasked(way, gate.latest()); task == way { // a program may have its own key back
				w.keep("the gateway's reply "+way, "", reply.Body)
			}
		}
	}
	teacher.gateway(fields{"scenario": "round-trip/works"}).expect(http.StatusOK, chatPath,
		`{"model":"m","messages":[{"role":"user","content":"`+programsKey+`"}],"tools":[{"type":"function","function":{"name":"get_issue"}}]}`)
	testkit.Holds(t, student.call(http.StatusCreated, http.MethodPost, "/api/imports", harOfParrot()), `"masked":1`)

	for _, way := range []string{"in-an-error", "in-pieces"} {
		run := append([]string{"run", writeFile(t, "s.yaml", "task: "+way), "--provider", "mock", "--model", "m", "--data", s.data}, config...)
		testkit.Holds(t, w.command(variables, run...).stdout, "[key hidden]")
		testkit.Holds(t, w.command(variables, append(run, "--json")...).stdout, "[key hidden]")
	}
	testkit.Holds(t, w.command(variables, "import", writeFile(t, "a.har", harOfParrot()), "--json", "--data", s.data).stdout, "[key hidden]")

	teacher.call(http.StatusCreated, http.MethodPost, "/teach/from-run/"+last, fields{"title": "Recorded"})
	w.export(variables, unzipped(t, teacher.get("/teach/lessons/recorded/download")))
	w.crawl(student, "/runs", "/models", "/playground", "/api/providers/mock/models", "/api/progress")
	w.crawl(teacher, "/runs", "/models", "/teach", "/gateway/"+gate.ID, "/api/gateways/"+gate.ID+"/news")

	backups := t.TempDir()
	testkit.Holds(t, w.command(variables, "backup", filepath.Join(backups, "copy.db"), "--data", s.data).stdout, "Wrote")
	w.files("backup", os.DirFS(backups))
	w.files("data while serving", os.DirFS(s.data))
	s.stop(syscall.SIGTERM)
	w.files("data", os.DirFS(s.data))
	w.keep("the log", "terminal", s.log.String())

	for _, sight := range w.sights {
		for _, key := range []string{canaryKey, visitorsKey, programsKey, recordedKey} {
			if at := strings.Index(sight.body, key); at >= 0 {
				t.Errorf("%s holds %s", sight.from, around(sight.body, at))
			}
		}
	}
	// The search means something only if the keys were in play, and the text that held them got to each place.
	for _, key := range []string{canaryKey, visitorsKey} {
		if _, heard := provider.heard.Load(key); !heard {
			t.Errorf("the provider never got %s", key)
		}
	}
	places := []string{
		"GET /runs/",
		"GET /api/runs/",
		"POST /models/",
		"socket",
		"export",
		"backup",
		"data while serving",
		"data " + db.FileName,
	}
	for _, place := range places {
		if !slices.ContainsFunc(w.sights, func(s sight) bool {
			return strings.HasPrefix(s.from, place) && strings.Contains(s.body, "[key hidden]")
		}) {
			t.Errorf("nothing under %q shows where a key was", place)
		}
	}
}

func (w *walk) wantMasked(way string, run runJSON) {
	w.t.Helper()
	if !strings.Contains(fmt.Sprint(run.Steps[2].Response, run.last().Text), "[key hidden]") {
		w.t.Errorf("%s: no key was masked in %+v", way, run.last())
	}
}

func unzipped(t *testing.T, archive string) (folder string) {
	files, err := zip.NewReader(strings.NewReader(archive), int64(len(archive)))
	testkit.Must(t, err)
	folder = t.TempDir()
	testkit.Must(t, os.CopyFS(folder, files))
	return folder
}
