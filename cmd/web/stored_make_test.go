//go:build store

package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"roundtrip/internal/authoring"
	"roundtrip/internal/platform/db"
	"roundtrip/internal/testkit"
)

var storeAs = flag.String("store", "", "remake the database, run file and expected content in testdata/stored/`VERSION`")

// TestMakeStoredData uses the program as a small class would. It uses no built-in lesson, since those may be reworded,
// and nothing in it expires: each run is a student's, an instructor's or shared.
func TestMakeStoredData(t *testing.T) {
	if *storeAs == "" {
		t.Fatal("name the version to write with -store")
	}
	folder, err := filepath.Abs(filepath.Join("testdata", "stored", *storeAs))
	testkit.Must(t, err)
	provider := testkit.NewProvider(
		t,
		testkit.Stream(
			`{"choices":[{"delta":{"content":"A mock says hello."},"finish_reason":"stop"}],"usage":{"prompt_tokens":9,"completion_tokens":5}}`,
			"[DONE]"),
	)
	s := startServer(t, configFor(t, provider.URL, "")...)
	m := maker{
		t:      t,
		people: map[string]*visitor{"instructor": s.visitor(), "first": s.visitor(), "second": s.visitor(), "stranger": s.visitor()},
	}
	m.makeLesson(filepath.Join(folder, storedLesson))
	room := m.makeClass()
	fork := m.makeRuns()
	m.makeLecture(room)

	m.Cookies = map[string]string{}
	address, _ := url.Parse(s.url)
	for _, who := range []string{"instructor", "first", "second"} {
		m.Cookies[who] = m.people[who].client.Jar.Cookies(address)[0].Value
	}
	for i, reading := range m.Database {
		m.Database[i].Content = m.contentAt(m.people[reading.Who], reading.Path)
	}
	reader := startServer(t, "--lessons", filepath.Join(folder, storedLesson)).instructor()
	for _, page := range []string{"", "/recorded?step=" + lastStep, "/keep-back", "/self-check", "/handout?answers=1", "/images/plan.png"} {
		path := "/lessons/" + storedLesson + page
		m.Lesson = append(m.Lesson, keptReading{"instructor", path, m.contentAt(reader, path)})
	}

	expected, err := json.MarshalIndent(m.keptData, "", " ")
	testkit.Must(t, err)
	testkit.Must(t, os.WriteFile(filepath.Join(folder, "expected.json"), append(expected, '\n'), 0o600))
	testkit.Must(t, os.WriteFile(filepath.Join(folder, "run.json"), []byte(m.people["first"].get("/api/runs/"+fork+"?download")), 0o600))
	_ = os.Remove(filepath.Join(folder, db.FileName)) // backup overwrites nothing
	testkit.Holds(t, finish(t, program(t, "backup", filepath.Join(folder, db.FileName), "--data", s.data)).stdout, "Wrote")
}

type maker struct {
	keptData
	t       *testing.T
	people  map[string]*visitor
	written string // by the people, as against the program's own wording
}

func (m *maker) own(text string) string {
	m.written += "\n" + text
	return text
}

// keep has addresses read once everything is made.
func (m *maker) keep(who string, paths ...string) {
	for _, path := range paths {
		m.Database = append(m.Database, keptReading{Who: who, Path: path})
	}
}

func (m *maker) keepRun(who, id string) string {
	m.keep(who, "/api/runs/"+id, "/runs/"+id+"?step="+lastStep)
	return id
}

// contentAt leaves out what a later release or a later day may change: the program's wording, and whether a gateway is open.
func (m *maker) contentAt(v *visitor, path string) any {
	content := v.contentAt(path)
	if named, isObject := content.(map[string]any); isObject {
		maps.DeleteFunc(named, func(name string, value any) bool {
			onPage := value == true && !strings.HasPrefix(path, "/api/")
			return name == "open" || onPage && (len(name) < 12 || !strings.Contains(name, " ") || !strings.Contains(m.written, name))
		})
		if len(named) == 0 {
			m.t.Errorf("%s shows nothing that was stored", path)
		}
	}
	return content
}

func (m *maker) makeLesson(folder string) {
	teacher := m.people["instructor"]
	teacher.get(teacher.pathOf(teacher.signIn))
	teacher.post("/account", fields{"name": m.own(storedTeacher), "password": storedPassword})
	files, err := authoring.FilesOf(os.DirFS(folder))
	testkit.Must(m.t, err)
	for _, data := range files {
		m.own(string(data))
	}
	var archive bytes.Buffer
	testkit.Must(m.t, files.WriteZip(&archive, storedLesson))
	teacher.upload(http.StatusCreated, "/teach/upload", "lesson.zip", archive.Bytes())
	lesson := &draft{teacher, "/teach/lessons/" + storedLesson, 1}
	teacher.post(lesson.path+"/publish", fields{"audience": "classes"})
	lesson.edit("set", "book.yaml", "task", m.own("A task that only the draft has."))
	arranged := idIn(teacher.post("/teach/courses/new", fields{"title": m.own("A made-up course"), "lessons": []string{storedLesson}}))
	m.keep("instructor", "/teach", lesson.path+"/download", "/lessons/rooms~draft", "/teach/courses/"+arranged)
	m.keep("second", "/lessons/rooms", "/lessons/rooms/handout", "/lessons/rooms/images/plan.png")
}

func (m *maker) makeClass() classroom {
	room := m.people["instructor"].openClass()
	room.post(room.api+"/settings", fields{"name": m.own("A made-up class"), "tokens_each": 5000, "tokens_total": 9000})
	room.upload(http.StatusOK, room.api+"/roster", "roster.csv", []byte(m.own("Student,ID,SIS User ID,SIS Login ID,Section,Email\n"+
		"First Example,1,001,first,A,first@example.org\nAbsent Example,2,002,absent,A,absent@example.org\n")))
	first, second := room.admit(m.people["first"], "First Example"), room.admit(m.people["second"], m.own("Second Éxample"))
	// The first is long overdue and the second has centuries, so the grades stay as they are.
	room.post(room.api+"/work",
		fields{storedLesson: true, "rooms.due": "2020-01-02", "rooms.points": 14, "counting": "best", "late_percent": 25})
	room.change(second.id, fields{"do": "extend", "lesson": storedLesson, "due": "2999-01-01"})

	const lesson = "/api/lessons/" + storedLesson
	first.post(lesson+"/answers/who-books", fields{"chosen": []int{0}})
	first.post(lesson+"/answers/who-books", fields{"chosen": []int{1}})
	first.post(lesson+"/answers/explain", fields{"text": m.own("It asks, and the program acts."), "knew": true})
	second.post(lesson+"/answers/which-room", fields{"text": "twelve"})
	second.post(lesson+"/answers/in-order", fields{"chosen": []int{0, 1}})
	for _, code := range []string{`def run(args): return "4471"`, `def run(args): return "free"`} {
		m.keepRun("instructor", valueIn(first.post(lesson+"/labs/keep-back", fields{"tools.status.code": code}), "variants", "0", "run"))
	}
	m.Class, m.ReturnCode, m.PersonalLink = room.code, first.returnCode, room.pathOf(valueIn(first.post("/api/progress/link", ""), "link"))
	m.keep("first", "/api/progress", "/progress")
	m.keep("second", "/api/progress", "/join/"+room.code)
	m.keep("instructor", room.page, room.page+"/understood?lesson="+storedLesson)
	for _, format := range []string{"plain", "questions", "canvas", "moodle"} {
		m.keep("instructor", room.api+"/grades.csv?format="+format)
	}
	return room
}

// makeRuns gives the fork, which has the most kinds of step.
func (m *maker) makeRuns() string {
	v, book := m.people["first"], fields{"scenario": "rooms/book"}
	waiting := v.await(v.startRun(book))
	v.post("/api/runs/"+waiting.ID+"/predictions/first", fields{"chosen": []int{0}})
	m.WaitingRun = m.keepRun("first", waiting.ID)
	m.keepRun("first", waiting.ID+".7")

	fork := v.fork(waiting.ID, fields{"at": waiting.last().Seq - 2, "arguments": fields{"room": 7}})
	v.post("/api/runs/"+fork.ID+"/decision", fields{"at": fork.last().Seq, "allowed": true})
	v.await(m.keepRun("first", fork.ID))
	m.keep("first", "/api/runs/"+fork.ID+"/family", "/runs")

	passerBy := v.visitor()
	shared := passerBy.await(
		passerBy.startRun(fields{"source": m.own("task: A task for anyone to read.\nscript: [{say: Hello}]"), "dialect": "gemini"})).ID
	passerBy.post("/api/runs/"+shared+"/rename", fields{"name": m.own("A run that is shared")})
	passerBy.post("/api/runs/"+shared+"/share", fields{"shared": true})
	m.keepRun("stranger", shared)

	teacher := m.people["instructor"]
	m.keepRun("instructor", teacher.importText(m.own(`[{"role": "user", "content": "A task from another program."},
		{"role": "assistant", "tool_calls": [{"id": "c", "type": "function", "function": {"name": "f", "arguments": "{}"}}]}]`)))
	m.keepRun("instructor",
		teacher.await(teacher.startRun(fields{"source": m.own("task: A task for a mock provider."), "provider": "mock", "model": "mock"})).ID)
	gate := teacher.gateway(fields{"source": "task: Go\nscript: [{say: Done}]"})
	gate.expect(http.StatusOK, "/v1/responses", m.own(`{"model": "any", "input": "A task through the gateway."}`))
	m.keepRun("instructor", gate.latest().ID)
	m.keep("instructor", "/api/gateways/"+gate.ID)
	return fork.ID
}

// makeLecture leaves one vote behind it, and one open.
func (m *maker) makeLecture(room classroom) {
	plan := idIn(
		room.post("/teach/lectures/new", fields{"title": m.own("A made-up lecture"), "homework": []string{storedLesson}, "items": []fields{
			{
				"title":   m.own("Have you booked a room?"),
				"options": m.own("*Yes, I have booked one\nNo, I never have"),
				"notes":   m.own("Wait for the back row."),
			},
			{"scenario": "rooms/book", "vote": "first"},
		}}),
	)
	room.post(room.api+"/present", fields{"move": "start", "lecture": plan})
	for _, question := range []string{"Have you booked a room?", "What does the model write first?"} {
		for screen := room.console(); screen.number("data-round") == 0 || !strings.Contains(screen.Parts["poll"], question); screen = room.console() {
			room.move("next")
		}
		for i, who := range []string{"second", "first"} {
			room.vote(student{visitor: m.people[who]}, http.StatusOK, room.console().number("data-round"), i)
		}
	}
	m.keep("instructor", "/teach/lectures/"+plan, room.page+"/understood")
}
