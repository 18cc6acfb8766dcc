package main

import (
	"database/sql"
	"errors"
	"fmt"
	"html"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"roundtrip/internal/platform/db"
	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/testkit"
)

// scoreOf reads a student's cell of the plain grades file.
func (c classroom) scoreOf(name, column string) string {
	c.t.Helper()
	cells := c.contentAt(c.api + "/grades.csv").(map[string]any)
	for key, cell := range cells {
		if row, isName := strings.CutSuffix(key, " Student"); isName && cell == name {
			return fmt.Sprint(cells[row+" "+column])
		}
	}
	return "no such student"
}

func (c classroom) wantScore(when, name, column, want string) {
	c.t.Helper()
	if got := c.scoreOf(name, column); got != want {
		c.t.Errorf("%s, %s has %s in %s, and not %s", when, name, got, column, want)
	}
}

// ask publishes the lesson with these questions. Option 0 of each is right.
func (d *draft) ask(ids ...string) {
	questions := []fields{}
	for _, id := range ids {
		questions = append(questions,
			fields{"id": id, "ask": id + "?", "options": []fields{{"text": "yes", "right": true, "why": "."}, {"text": "no", "why": "."}}})
	}
	d.edit("source", "self-check.yaml", "", string(jsontext.Encode(questions)))
	d.post(d.path+"/publish", fields{"audience": "classes"})
}

func (v *visitor) pick(option int, ids ...string) {
	for _, id := range ids {
		v.post("/api/lessons/ours/answers/"+id, fields{"chosen": []int{option}})
	}
}

// assigned gives a class whose homework is the lesson "Ours", with the questions a and b.
func assigned(t *testing.T, counting string) (classroom, *draft) {
	t.Parallel()
	c := startServer(t).instructor().openClass()
	lesson := c.draft("Ours")
	lesson.ask("a", "b")
	c.post(c.api+"/work", fields{"ours": true, "counting": counting})
	return c, lesson
}

var formValue = regexp.MustCompile(`<(?:input type="hidden"|button class="primary") name="([^"]+)" value="([^"]*)"`)

// confirmed gives what a preview's form sends.
func confirmed(preview string) fields {
	form := fields{}
	for _, found := range formValue.FindAllStringSubmatch(preview, -1) {
		form[found[1]] = html.UnescapeString(found[2])
	}
	return form
}

func TestNothingDoneToALessonMovesAScore(t *testing.T) {
	c, lesson := assigned(t, "best")
	sam, half, late := c.join("Sam"), c.join("Half"), c.join("Late")
	sam.pick(0, "a", "b")
	half.pick(0, "a")
	unmoved := func(when string) {
		t.Helper()
		c.wantScore(when, "Sam", "Ours", "10")
		c.wantScore(when, "Half", "Ours", "5")
		testkit.Holds(t, sam.get("/join/"+c.code), "<b>10</b> / 10")
	}
	lesson.ask("a", "b", "c")
	unmoved("with a question more")
	lesson.ask("a")
	unmoved("with a question less")
	lesson.ask("x", "y")
	unmoved("with other questions")
	late.pick(0, "x", "y")
	c.wantScore("on the only version left", "Late", "Ours", "10")
	lesson.edit("add-page", "lesson.md", "", "lab")
	c.post(lesson.path+"/publish", fields{"audience": "classes"})
	testkit.Holds(t, c.get(c.page+"/grades"), "has changed since you assigned it")
	unmoved("with a lab")
	c.post(lesson.path+"/restore", fields{"version": 2})
	c.post(lesson.path+"/publish", fields{"audience": "private"})
	unmoved("restored and private")
	c.post(lesson.path+"/delete", "")
	unmoved("deleted")
	c.stop(syscall.SIGTERM)
	c.start()
	unmoved("after a restart")
	c.wantScore("in the end", "Late", "Ours", "10")
}

func TestChangingScoresIsPreviewedAndLogged(t *testing.T) {
	c, lesson := assigned(t, "best")
	sam, browser := c.join("Sam"), c.asBrowser()
	sam.pick(0, "a", "b")
	lesson.ask("a", "b", "c", "d")
	testkit.Holds(t, c.post(c.api+"/work?preview", fields{"ours.update": true}), `"was":"10 / 10","now":"5 / 10"`)
	preview := browser.post(c.api+"/work", fields{"ours.update": true})
	testkit.Holds(t, preview, "This would change 1 score", "10 / 10", "5 / 10")
	c.wantScore("after previews", "Sam", "Ours", "10")

	c.join("Ana").pick(0, "a")
	preview = browser.post(c.api+"/work", confirmed(preview))
	testkit.Holds(t, preview, "look again", "This would change 2 scores")
	browser.post(c.api+"/work", confirmed(preview))
	browser.post(c.api+"/work", confirmed(preview))
	c.wantScore("once confirmed", "Sam", "Ours", "5")
	log := c.get(c.page + "/log")
	if testkit.Holds(t, log, "2 scores changed", "10 / 10"); strings.Count(log, "graded by its present version") != 1 {
		t.Error("the change is not logged exactly once")
	}
	for _, change := range []fields{{"ours": false}, {"ours.points": 4}, {"ours.due": "2020-01-01"}, {"counting": "completing"}} {
		testkit.Holds(t, browser.post(c.api+"/work", change), "This would change")
	}
	c.wantScore("with nothing confirmed", "Sam", "Ours", "5")
}

func TestAnOldHomeworkFormUndoesNothing(t *testing.T) {
	c, _ := assigned(t, "best")
	old := confirmed(c.get(c.page + "/work")) // with "false" for each lesson, as an unticked box sends
	old["ours"], old["ours.points"], old["counting"], old["runs-twice"] = true, 10, "best", true
	c.post(c.api+"/work", fields{"round-trip": true, "ours.points": 7, "counting": "first"})
	c.asBrowser().post(c.api+"/work", old)
	testkit.Holds(t, c.get(c.page+"/grades"), "first try", `Ours <span class="muted">/ 7<`)
	if columns := strings.Count(c.get(c.page+"/grades"), `<span class="muted">/ `); columns != 5 {
		t.Errorf("there are %d columns, for three lessons, taking part and the total", columns)
	}
}

func TestNothingAStudentDeletesMovesAScore(t *testing.T) {
	c, _ := assigned(t, "first")
	c.post(c.api+"/work", fields{"round-trip": true})
	sam := c.join("Sam")
	sam.pick(1, "a")
	sam.pick(0, "b")
	run := sam.await(sam.startRun(fields{"scenario": "round-trip/works"})).ID
	sam.post("/api/runs/"+run+"/predictions/what-crosses", fields{"chosen": []int{0}})
	part, firstAnswers := c.scoreOf("Sam", "Taking part"), c.get(c.api+"/grades.csv?format=questions")
	if part == "0" {
		t.Fatal("the prediction earned nothing")
	}
	sam.post("/api/runs/"+run+"/delete", "")
	testkit.Holds(t, sam.get("/api/progress"), "what-crosses")
	sam.call(204, "POST", "/api/progress/erase", fields{"runs": true})
	testkit.Lacks(t, sam.get("/api/progress"), "what-crosses")
	if now := c.get(c.api + "/grades.csv?format=questions"); now != firstAnswers {
		t.Errorf("the first answers were\n%s\nand are\n%s", firstAnswers, now)
	}
	c.admit(sam.visitor, "Sam").pick(0, "a")
	c.wantScore("after erasing and joining again", "Sam", "Ours", "5")
	c.wantScore("after erasing and joining again", "Sam", "Taking part", part)

	sam.post(c.api+"/not-me", "")
	testkit.Holds(t, c.get(c.page+"/log"), "by the student", "“Sam” loses that name")
}

func TestWorkFromAnotherBrowserOnlyAddsToAScore(t *testing.T) {
	c, _ := assigned(t, "first")
	lesson := "/api/lessons/round-trip/answers/who-sends"
	c.post(c.api+"/work", fields{"round-trip": true, "round-trip.points": 8})
	earlier, sam := c.server.visitor(), c.join("Sam")
	earlier.post(lesson, fields{"chosen": []int{0}})
	sam.post(lesson, fields{"chosen": []int{1}})
	before := c.scoreOf("Sam", "Total")
	c.comeBack(earlier, sam.returnCode)
	if c.wantScore("with an earlier wrong try brought along", "Sam", "Total", "1"); before != "1" {
		t.Errorf("it was %s", before)
	}
}

func TestAMergeStaysWithinItsClass(t *testing.T) {
	c, _ := assigned(t, "best")
	other := c.openClass()
	other.post(other.api+"/work", fields{"ours": true, "counting": "best"})
	c.post(c.api+"/work", fields{"ours.due": "2020-01-01"})
	sam, twin := c.join("Sam"), c.join("Twin")
	other.admit(sam.visitor, "Sam")
	sam.pick(0, "a")
	twin.pick(0, "b")
	c.change(sam.id, fields{"do": "extend", "lesson": "ours", "due": "2099-01-01"})
	c.change(twin.id, fields{"do": "extend", "lesson": "ours", "due": "2021-01-01"})
	preview := c.asBrowser().post(c.api+"/students/"+twin.id, fields{"do": "merge", "into": sam.id})
	testkit.Holds(t, preview, "5 / 10", "2.5 / 10", "<b>10 / 10</b>")
	c.asBrowser().post(c.api+"/students/"+twin.id, confirmed(preview))
	c.wantScore("merged", "Sam", "Ours", "10")
	other.wantScore("merged elsewhere", "Sam", "Ours", "5")
	testkit.Holds(t, twin.get("/join/"+c.code), "2099")
	testkit.Holds(t, c.get(c.page+"/log"), "become one student", "2 scores changed")
}

func TestALessonWithoutQuestionsEarnsPointsOnlyForWork(t *testing.T) {
	c, lesson := assigned(t, "completing")
	lesson.ask()
	lesson.edit("source", "works.yaml", "", "task: Go\nscript: [{say: Done}]")
	c.post(lesson.path+"/publish", fields{"audience": "classes"})
	c.post(c.api+"/work", fields{"ours.update": true})
	c.join("Idle")
	c.join("Reader").call(204, "POST", "/api/lessons/ours/visits/works", "")
	c.wantScore("at first", "Idle", "Ours", "0")
	c.wantScore("at first", "Reader", "Ours", "10")
}

func TestVotesKeepTheirCredit(t *testing.T) {
	t.Parallel()
	c := startServer(t).instructor().openClass()
	sam, ana := c.join("Sam"), c.join("Ana")
	c.post(c.api+"/present", fields{"move": "start", "lecture": "first"})
	ask := func(voter student) {
		c.post(c.api+"/present", fields{"move": "ask", "ask": "Which?", "options": "A\nB"})
		c.vote(voter, 200, c.console().number("data-round"), 0)
	}
	ask(sam)
	c.post(c.api+"/present", fields{"move": "hands", "hands": []int{3, 4}})
	c.wantScore("after a show of hands", "Sam", "Taking part", "10")
	ask(ana)
	c.wantScore("though she may have raised a hand", "Ana", "Taking part", "10")
	c.wantScore("after a vote that he missed", "Sam", "Taking part", "5")
	c.change(ana.id, fields{"do": "remove"})
	c.wantScore("once the only voter is removed", "Sam", "Taking part", "5")
}

func TestCheckWithNothingChosenUsesNoTry(t *testing.T) {
	t.Parallel()
	v := startServer(t).visitor()
	many := "/api/runs/" + v.await(v.startRun(fields{"scenario": "round-trip/works"})).ID + "/predictions/what-crosses"
	for _, empty := range []any{fields{}, fields{"chosen": []int{}}, fields{"chosen": []int{0}, "none": true}} {
		testkit.Holds(t, v.call(400, "POST", many, empty), "No try was used")
	}
	v.call(400, "POST", "/api/lessons/round-trip/answers/who-sends", fields{})
	form := regexp.MustCompile(`(?s)answers/one-trip.*?name="shown" value="(\w+)"`).FindStringSubmatch(v.get("/lessons/round-trip/self-check"))
	order := func(answer string) int {
		status, _ := v.send("POST", "/api/lessons/round-trip/answers/one-trip", "application/x-www-form-urlencoded", strings.NewReader(answer))
		return status
	}
	if status := order("chosen=4&chosen=3&chosen=2&chosen=1&chosen=0&shown=older"); status != 409 {
		t.Errorf("an answer to an older wording got %d", status)
	}
	status := order("chosen=0&chosen=1&chosen=2&chosen=3&chosen=4&shown=" + form[1])
	if record := v.get("/api/progress"); status != 400 || strings.Contains(record, `"question"`) {
		t.Errorf("an untouched order got %d, and the record is %s", status, record)
	}
	testkit.Holds(t, v.post(many, fields{"none": true}), `"verdict"`)
}

// The wanted scores are those that the first release shows for the same databases.
func TestMigratedScoresAreThoseOfTheRelease(t *testing.T) {
	t.Parallel()
	for name, test := range map[string]struct{ change, first, second string }{
		"as stored":        {`SELECT 1`, "13.5", "6.67"},
		"a show of hands":  {`UPDATE rounds SET hands = '[1, 1]' WHERE id = 1`, "13.5", "5"},
		"a deleted lesson": {`UPDATE lessons SET owner = '', published = 0`, "10", "10"},
		"no questions": {`UPDATE lesson_files SET data = cast('[]' AS BLOB) WHERE name = 'self-check.yaml';
			UPDATE lesson_files SET data = cast('{"task": "Go", "script": [{"say": "Done"}]}' AS BLOB) WHERE name = 'book.yaml'`, "26.5", "24"},
	} {
		t.Run(name, func(t *testing.T) {
			folder := t.TempDir()
			testkit.Must(t, os.CopyFS(folder, os.DirFS("testdata/stored/0.1.0")))
			old, err := sql.Open("sqlite", filepath.Join(folder, db.FileName))
			testkit.Must(t, err)
			_, err = old.Exec(test.change)
			testkit.Must(t, errors.Join(err, old.Close()))
			c := classroom{visitor: startServer(t, "--data", folder).instructor(), api: "/api/classes/6696CM"}
			c.wantScore("migrated", "First Example", "Total", test.first)
			c.wantScore("migrated", "Second Éxample", "Total", test.second)
		})
	}
}

func TestTheClassPagesShowWhatIsMissingOrGone(t *testing.T) {
	c, lesson := assigned(t, "best")
	c.upload(200, c.api+"/roster", "r.csv", []byte(canvasExport))
	sam := c.join("Sam Lee")
	sam.pick(0, "a")
	sam.post("/api/lessons/runs-twice/labs/exactly-once", fields{})
	testkit.Holds(t, c.get(c.page+"/understood"), "lab not passed", "1 of 1")
	if dashes := strings.Count(c.get(c.page+"/grades"), ">–</td>"); dashes != 9 {
		t.Errorf("three students who have not joined have %d dashes in three columns", dashes)
	}
	before := c.get(c.api + "/grades.csv?format=questions")
	c.post(lesson.path+"/delete", "")
	testkit.Holds(t, c.get(c.api+"/grades.csv?format=questions"), before, "ours,a,a?")
	page := c.get(c.page + "/work")
	testkit.Holds(t, page, `name="ours" value="true" checked> Ours`, `name="ours.points"`, "can no longer open")
	form := confirmed(page)
	form["ours"], form["late_percent"] = true, 40
	c.asBrowser().post(c.api+"/work", form)
	c.wantScore("after saving the form with the lesson gone", "Sam Lee", "Ours", "5")
}
