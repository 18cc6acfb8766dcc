package main

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/net/html"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/sim"
	"roundtrip/internal/testkit"
)

// Each folder of testdata/stored holds what one release stored. Every later release must pass this test on all of
// them, so never change a folder once its release is out. To add a release, copy the newest folder under the new
// version, add any new features to its lesson and to stored_make_test.go, and run:
//
//	go test ./cmd/web -run TestMakeStoredData -store VERSION
func TestWhatEachReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	releases, _ := filepath.Glob(filepath.Join("testdata", "stored", "*", "expected.json"))
	if len(releases) == 0 {
		t.Fatal("there is no stored data")
	}
	for _, file := range releases {
		folder := t.TempDir() // a copy, since opening a database upgrades it
		testkit.Must(t, os.CopyFS(folder, os.DirFS(filepath.Dir(file))))
		var kept keptData
		testkit.Must(t, json.Unmarshal(readIn(t, folder, "expected.json"), &kept))
		t.Run(filepath.Base(filepath.Dir(file)), func(t *testing.T) {
			t.Run("database", func(t *testing.T) { kept.checkDatabase(t, folder) })
			t.Run("lesson and run file", func(t *testing.T) { kept.checkFiles(t, folder) })
		})
	}
}

// keptData is how to get at a release's data, and what that release showed of it.
type keptData struct {
	Cookies                         map[string]string // by person
	Class, ReturnCode, PersonalLink string
	WaitingRun                      string
	Database, Lesson                []keptReading
}

type keptReading struct {
	Who, Path string
	Content   any
}

const (
	storedLesson   = "rooms"
	storedTeacher  = "Instructor Example"
	storedPassword = "made-up password"
)

// These files are made for other programs, and their shape follows those. The plain file holds the same scores.
var platformFile = regexp.MustCompile(`format=(canvas|moodle)$`)

func readIn(t *testing.T, folder, name string) []byte {
	data, err := os.ReadFile(filepath.Join(folder, name))
	testkit.Must(t, err)
	return data
}

func (k keptData) checkDatabase(t *testing.T, folder string) {
	s := startServer(t, "--data", folder, "--expire-runs-after", "never") // the data only gets older
	people := map[string]*visitor{"stranger": s.visitor()}
	address, _ := url.Parse(s.url)
	for who, cookie := range k.Cookies {
		people[who] = s.visitor()
		people[who].client.Jar.SetCookies(address, []*http.Cookie{{Name: "roundtrip_visitor", Value: cookie}})
	}
	for _, reading := range k.Database {
		if platformFile.MatchString(reading.Path) {
			continue
		}
		wantKept(t, reading.Who+" at "+reading.Path, reading.Content, people[reading.Who].contentAt(reading.Path))
	}

	// What was under way goes on, and every way back in still works.
	student, teacher, returning, linked := people["first"], s.visitor(), s.visitor(), s.visitor()
	student.post("/api/runs/"+k.WaitingRun+"/decision", fields{"at": student.run(k.WaitingRun).last().Seq, "allowed": true})
	if run := student.await(k.WaitingRun); run.Status != sim.Done {
		t.Errorf("after its approval the waiting run is %s", run.Status)
	}
	screen := student.look(k.Class)
	if testkit.Holds(t, screen.all(), "What does the model write first?"); fmt.Sprint(screen.Ballot.Chosen) != "[1]" {
		t.Errorf("the vote is now %+v", screen.Ballot)
	}
	teacher.post("/sign-in", fields{"name": storedTeacher, "password": storedPassword})
	teacher.post("/api/classes/"+k.Class+"/present", fields{"move": "next"})
	returning.call(http.StatusCreated, http.MethodPost, "/api/classes/"+k.Class+"/join", fields{"return_code": k.ReturnCode})
	linked.post(k.PersonalLink, fields{})
	returning.run(k.WaitingRun)
	linked.run(k.WaitingRun)
	people["stranger"].call(http.StatusNotFound, http.MethodGet, "/api/runs/"+k.WaitingRun, "")
}

func (k keptData) checkFiles(t *testing.T, folder string) {
	lesson := filepath.Join(folder, storedLesson)
	if done := finish(t, program(t, "check", lesson)); done.code != 0 {
		t.Errorf("check: %s", done.stderr)
	}
	v := startServer(t, "--lessons", lesson).instructor()
	for _, reading := range k.Lesson {
		wantKept(t, reading.Path, reading.Content, v.contentAt(reading.Path))
	}

	var saved any
	file := string(readIn(t, folder, "run.json"))
	id := v.importText(file) // an import gets an id of its own
	testkit.Must(t, json.Unmarshal([]byte(strings.ReplaceAll(file, idIn(file), id)), &saved))
	wantKept(t, "run.json", saved, v.contentAt("/api/runs/"+id))
	v.get("/runs/" + id + "?step=" + lastStep)
}

// contentAt reads an address as plain values: JSON as it is, a CSV file's rows, a zip's files, or the set of a page's texts.
func (v *visitor) contentAt(path string) (content any) {
	body, named := v.get(path), map[string]any{}
	switch {
	case strings.Contains(path, ".csv"):
		rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(body, "\ufeff"))).ReadAll()
		testkit.Must(v.t, err)
		for i, row := range rows[1:] {
			for column, cell := range row {
				named[fmt.Sprint(i+1, " ", rows[0][column])] = cell
			}
		}
	case strings.HasSuffix(path, "/download"):
		archive, err := zip.NewReader(strings.NewReader(body), int64(len(body)))
		testkit.Must(v.t, err)
		names, _ := fs.Glob(archive, "*/*.*")
		for _, name := range names {
			if data, err := fs.ReadFile(archive, name); err == nil {
				named[name] = digestOf(data)
			}
		}
	case strings.Contains(path, "/images/"):
		return digestOf([]byte(body))
	case strings.HasPrefix(path, "/api/"):
		testkit.Must(v.t, json.Unmarshal([]byte(body), &content))
		return content
	default:
		for tokens := html.NewTokenizer(strings.NewReader(body)); tokens.Next() != html.ErrorToken; {
			if token := tokens.Token(); token.Type == html.TextToken {
				named[strings.TrimSpace(token.Data)] = true
			}
		}
		for _, value := range attributesOf(body)["value"] {
			named[value] = true
		}
	}
	return named
}

func digestOf(data []byte) string { return fmt.Sprintf("sha256 %x", sha256.Sum256(data)) }

func wantKept(t *testing.T, where string, kept, now any) {
	t.Helper()
	for _, loss := range losses(where, kept, now) {
		t.Error(loss)
	}
}

// losses lists what has gone or changed. A later release may add fields.
func losses(where string, kept, now any) (lost []string) {
	keptFields, isObject := kept.(map[string]any)
	nowFields, stillObject := now.(map[string]any)
	keptItems, isList := kept.([]any)
	nowItems, stillList := now.([]any)
	switch {
	case isObject && stillObject:
		for name, value := range keptFields {
			lost = append(lost, losses(where+" → "+name, value, nowFields[name])...)
		}
	case isList && stillList && len(keptItems) == len(nowItems):
		for i := range keptItems {
			lost = append(lost, losses(fmt.Sprint(where, " → ", i), keptItems[i], nowItems[i])...)
		}
	case !reflect.DeepEqual(kept, now) && !sameMoment(kept, now):
		lost = append(lost, fmt.Sprintf("%s was %.300s and is %.300s", where, jsontext.Encode(kept), jsontext.Encode(now)))
	}
	return lost
}

// sameMoment lets the server run in any time zone.
func sameMoment(a, b any) bool {
	first, errA := time.Parse(time.RFC3339, fmt.Sprint(a))
	second, errB := time.Parse(time.RFC3339, fmt.Sprint(b))
	return errA == nil && errB == nil && first.Equal(second)
}
