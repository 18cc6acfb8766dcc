package main

import (
	"fmt"
	"strings"
	"time"
)

// Work of ten times the usual size may cost this many times the time and memory.
const tenfoldAtMost = 15

// drawing measures the pages that go through all of a long run, and a search that goes through a long page.
func (b *bench) drawing() result {
	var figures []figure
	usual, large := b.withImport(b.many(300)), b.withImport(10*b.many(300))
	for _, path := range []string{"/runs/ID/publish", "/runs/ID/sequence.svg", "/compare?a=ID&b=ID"} {
		figures = append(figures, b.tenfold(path, usual, large)...)
	}
	figures = append(figures, b.tenfold("/search?q=harness", b.withPage(b.many(30_000)), b.withPage(10*b.many(30_000)))...)
	return result{What: "an import of 3,000 turns against 300; a published page of 300 KB against 30", Figures: figures}
}

// prepared is a data folder, and the id of the run in it.
type prepared struct{ data, id string }

// tenfold compares a request on two folders. Each gets a new server, so that its memory shows only this request.
func (b *bench) tenfold(path string, usual, large prepared) []figure {
	start := func(on prepared) (*server, func() time.Duration) {
		s := b.roundtrip(on.data)
		asker := s.instructor()
		return s, func() time.Duration { return timed(func() { asker.get(strings.ReplaceAll(path, "ID", on.id)) }) }
	}
	usualServer, askUsual := start(usual)
	defer usualServer.kill()
	largeServer, askLarge := start(large)
	defer largeServer.kill()
	largeTime, usualTime := inTurns(b.many(5), askLarge, askUsual)
	return []figure{
		milliseconds(path, largeTime).besideTime(usualTime).atMost(tenfoldAtMost),
		amount(path+", resident memory", largeServer.memory()/1e6, "MB").beside(usualServer.memory() / 1e6).atMost(tenfoldAtMost),
	}
}

// withImport stores a Chat message list with one call in each turn.
func (b *bench) withImport(turns int) prepared {
	messages := []fields{{"role": "user", "content": "Read the whole log."}}
	for turn := range turns {
		id, function := fmt.Sprint("call_", turn), fields{"name": "read_page", "arguments": fmt.Sprintf(`{"page":%d}`, turn)}
		messages = append(messages, fields{"role": "assistant", "tool_calls": []fields{{"id": id, "type": "function", "function": function}}},
			fields{"role": "tool", "tool_call_id": id, "content": strings.Repeat(fmt.Sprintf("Request %d took 7 ms. ", turn), 10)})
	}
	s := b.roundtrip(b.folder())
	defer s.kill()
	return prepared{s.data, find(s.instructor().post("/api/imports", messages).text(), `"id":"(\w+)"`)}
}

// withPage publishes a lesson whose one page has so many bytes.
func (b *bench) withPage(size int) prepared {
	const paragraph = "The **harness** checks a `call`, and then *runs* it.\n\n"
	s := b.roundtrip(b.folder())
	defer s.kill()
	author := s.instructor()
	lesson := "/teach/lessons/" + find(author.post("/teach/lessons", fields{"title": "Long"}).text(), `"slug":"([\w-]+)"`)
	page := "---\ntitle: Long\nsummary: One long page.\n---\n" + strings.Repeat(paragraph, size/len(paragraph)) + "::: scenario works\n"
	author.post(lesson+"/edit", fields{"revision": 1, "do": "source", "file": "lesson.md", "value": page})
	author.post(lesson+"/publish", fields{"audience": "public"})
	find(s.visitor().get("/search?q=harness+checks").text(), `(/lessons/long)`)
	return prepared{data: s.data}
}
