package main

import (
	"fmt"
	"strings"
	"time"
)

// fromRun makes a lesson of a long import, with one text replaced, and publishes it.
func (b *bench) fromRun() result {
	const atMost = 15
	usualServer, makeUsual := b.lessonMaker(b.many(300))
	largeServer, makeLarge := b.lessonMaker(10 * b.many(300))
	large, usual := inTurns(b.many(3), makeLarge, makeUsual)
	return result{What: "an import of 3,000 turns made into a published lesson, against one of 300", Figures: []figure{
		milliseconds("replacing, making and publishing", large).besideTime(usual).atMost(atMost),
		amount("resident memory", largeServer.memory()/1e6, "MB").beside(usualServer.memory() / 1e6).atMost(atMost),
	}}
}

// lessonMaker starts a server that holds an import of so many turns, each of about 400 bytes.
func (b *bench) lessonMaker(turns int) (*server, func() time.Duration) {
	messages := []fields{{"role": "user", "content": "Check every order of ada@example.org."}}
	for turn := range turns {
		id := fmt.Sprint("call_", turn)
		call := fields{"id": id, "type": "function", "function": fields{"name": "get_order", "arguments": fmt.Sprintf(`{"id":%d}`, turn)}}
		messages = append(messages, fields{"role": "assistant", "tool_calls": []fields{call}},
			fields{"role": "tool", "tool_call_id": id, "content": "For ada@example.org: " + strings.Repeat("one kettle, ", 16)})
	}
	s := b.roundtrip(b.folder())
	author := s.instructor()
	run := find(author.post("/api/imports", append(messages, fields{"role": "assistant", "content": "All are fine."})).text(), `"id":"(\w+)"`)
	return s, func() time.Duration {
		return timed(func() {
			made := author.post("/teach/from-run/"+run, fields{"find-0": "ada@example.org", "with-0": "a customer"})
			author.post("/teach/lessons/"+find(made.text(), `"slug":"([\w-]+)"`)+"/publish", fields{"audience": "public"})
		})
	}
}
