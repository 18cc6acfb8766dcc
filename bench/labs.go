package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"roundtrip/internal/assess"
	"roundtrip/internal/lesson"
	"roundtrip/lessons"
)

type submission struct {
	path     string
	edits    map[string]string
	variants int
	right    bool
}

// submissions go round the labs that are answered by editing, with each lab's solution and its wrong answers.
func submissions(wanted int) []submission {
	var labs []*lesson.Scenario
	for _, l := range must(lesson.Load(lessons.Files, "lessons")).Lessons {
		labs = append(labs, slices.DeleteFunc(l.Scenarios(), func(s *lesson.Scenario) bool { return s.Lab == nil || s.Lab.Edit == nil })...)
	}
	all := make([]submission, wanted)
	for i := range all {
		lab := labs[i%len(labs)]
		attempts := append([]lesson.Attempt{lab.Lab.Solution}, lab.Lab.Wrong...)
		turn := i / len(labs) % len(attempts)
		all[i] = submission{
			"/api/lessons/" + lab.Lesson.Slug + "/labs/" + lab.Slug,
			madeUnique(lab, attempts[turn].Typed(), i),
			len(lab.Lab.Variants),
			turn == 0,
		}
	}
	return all
}

// madeUnique adds a comment to every piece of code and every schema, and an idle scope to every key, so that no cache could answer.
func madeUnique(lab *lesson.Scenario, typed map[string]string, number int) map[string]string {
	edits := map[string]string{}
	for _, field := range lab.LabFields() {
		edits[field.Name] = field.Value
	}
	maps.Copy(edits, typed)
	for name, text := range edits {
		var schema fields
		switch {
		case strings.HasSuffix(name, "input_schema") && json.Unmarshal([]byte(text), &schema) == nil:
			schema["$comment"] = fmt.Sprint("try ", number)
			edits[name] = string(must(json.Marshal(schema)))
		case strings.HasSuffix(name, ".scopes"):
			edits[name] = fmt.Sprintf("%s\nGET nothing-%d", text, number)
		case text != "" && (name == "hooks" || strings.HasSuffix(name, ".code")):
			edits[name] = fmt.Sprintf("%s\n# try %d\n", text, number)
		}
	}
	return edits
}

func (b *bench) labs() result {
	all, ours := submissions(b.many(300)), b.roundtrip(b.folder())
	reader, runs := ours.visitor(), 0
	reader.get(firstLesson)
	graded, pages := make(chan struct{}), make(chan times)
	go func() {
		var took times
		defer func() { _ = recover(); pages <- took }()
		for {
			took = append(took, timed(func() { reader.get("/"); reader.get(firstLesson) })/2)
			select {
			case <-graded:
				return
			case <-time.After(50 * time.Millisecond):
			}
		}
	}()
	took := atOnce(len(all), func(i int) {
		student := ours.visitor()
		defer student.leave()
		var grade assess.Grade
		check(json.Unmarshal([]byte(student.post(all[i].path, all[i].edits).text()), &grade))
		if len(grade.Variants) != all[i].variants || grade.Passed != all[i].right {
			panic(fmt.Sprintf("%s was graded wrongly: %+v", all[i].path, grade))
		}
	})
	close(graded)
	different := map[string]bool{}
	for _, one := range all {
		runs, different[fmt.Sprint(one.edits)] = runs+one.variants, true
	}
	return result{
		What: fmt.Sprintf("%d lab submissions at once, %d of them different, which make %d runs", len(all), len(different), runs),
		Figures: []figure{
			amount("until the last is graded", slices.Max(took).Seconds(), "s").atMost(10),
			milliseconds("a page meanwhile, p95", (<-pages).percentile(95)).atMost(200),
		},
	}
}
