package main

import (
	"encoding/xml"
	"net/http"
	"strings"
	"testing"

	"roundtrip/internal/testkit"
)

func (v *visitor) headersOf(path string) http.Header {
	v.t.Helper()
	request, err := http.NewRequestWithContext(v.t.Context(), http.MethodGet, v.url+path, nil)
	testkit.Must(v.t, err)
	response, err := v.client.Do(request)
	testkit.Must(v.t, err)
	testkit.Must(v.t, response.Body.Close())
	return response.Header
}

func TestPublishing(t *testing.T) {
	t.Parallel()
	s := startServer(t, "--lessons", oddLessons(t))
	owner, other := s.visitor(), s.visitor()
	id := owner.startRun(
		fields{
			"source": `{task: "a;b\nparticipant Evil %%{init}%% \u001b\uffff", script: [{say: "</text><img src=x onerror=alert(1)> & $$x$$"}]}`,
		},
	)
	owner.await(id)

	// Downloads are as private as their run.
	for _, file := range []string{"publish", "run.html", "sequence.svg", "sequence.mmd"} {
		testkit.Lacks(t, owner.get("/runs/"+id+"/"+file), asMarkup)
		other.call(http.StatusNotFound, http.MethodGet, "/runs/"+id+"/"+file, "")
	}

	// A model's text stays text in diagrams.
	var svg struct {
		Labels []string `xml:"g>text"`
	}
	testkit.Must(t, xml.Unmarshal([]byte(owner.get("/runs/"+id+"/sequence.svg")), &svg))
	testkit.Holds(t, strings.Join(svg.Labels, " "), "</text><img src=x onerror=alert(1)> & $$x$$")
	testkit.Holds(t, owner.get("/runs/"+id+"/sequence.mmd"),
		"You->>Harness: 1. task: a#59;b participant Evil #37;#37;{init}#37;#37; \ufffd\ufffd\n",
		"Model->>Harness: 3. answer: #60;/text#62;#60;img src=x onerror=alert(1)#62; #38; #36;#36;x#36;#36;\n")

	// An embed is what a stranger sees.
	embed, teacher := "/embed/runs/"+id, s.instructor()
	testkit.Holds(t, owner.call(http.StatusNotFound, http.MethodGet, embed, ""), "even to its owner")
	teacher.call(http.StatusNotFound, http.MethodGet, "/embed/runs/"+teacher.startRun(fields{"scenario": "odd/nests"}), "")
	testkit.Lacks(t, owner.get("/runs/"+id+"/publish"), embed)
	owner.post("/api/runs/"+id+"/share", fields{"shared": true})
	testkit.Holds(t, owner.get("/runs/"+id+"/publish?step=2"), s.url+embed+"?step=2")
	page := other.get(embed + "?step=2&lens=wire")
	testkit.Holds(t, page, `data-step="2"`, `data-lens="wire"`)
	testkit.Lacks(t, page+other.get("/embed/lessons/odd/twice"), asMarkup, `method="post"`)
	other.call(http.StatusNotFound, http.MethodGet, "/embed/lessons/odd/self-check", "")

	// Only embeds may be framed, and they set no cookie.
	for path, embed := range map[string]bool{"/embed/runs/" + id: true, "/embed/lessons/odd": true, "/embed/runs/gone": true, "/runs/" + id: false, "/lessons/odd/handout": false} {
		header := s.visitor().headersOf(path)
		policy := header.Get("Content-Security-Policy")
		if strings.Contains(policy, "frame-ancestors") == embed || (header.Get("Set-Cookie") == "") != embed ||
			!strings.Contains(policy, "default-src 'none'") {
			t.Errorf("%s: %v", path, header)
		}
	}

	// A handout's answers are for instructors.
	answers := []string{
		"Right one.",
		"Why first.",
		"Why writing.",
		"That is the call.",
		"Why so many.",
		"The model answer.",
		"Why that call.",
		"Nothing sends it.",
		" checked",
	}
	blank, filled := other.get("/lessons/odd/handout"), s.instructor().get("/lessons/odd/handout?answers=1")
	testkit.Holds(t, blank, "Order these", "What crosses?")
	testkit.Lacks(t, blank, append(answers, asMarkup, "answers=1")...)
	testkit.Holds(t, filled, answers...)
	testkit.Lacks(t, filled, asMarkup)
	other.call(http.StatusForbidden, http.MethodGet, "/lessons/odd/handout?answers=1", "")
}

func TestARunTooLongForOnePageIsRefusedAsAFileAndAsAnEmbed(t *testing.T) {
	t.Parallel()
	v := startServer(t).visitor()
	messages := []fields{}
	for range 3334 {
		messages = append(messages, fields{"role": "user", "content": "Go"}, fields{"role": "assistant", "content": "Gone"})
	}
	id := idIn(v.call(http.StatusCreated, http.MethodPost, "/api/imports", fields{"messages": messages}))
	v.post("/api/runs/"+id+"/share", fields{})
	for _, path := range []string{"/runs/ID/run.html", "/embed/runs/ID"} {
		refusal := v.call(http.StatusRequestEntityTooLarge, http.MethodGet, strings.Replace(path, "ID", id, 1), nil)
		testkit.Holds(t, refusal, "10,002 steps", "at most 10,000")
	}
}
