package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// manyTools opens the page of a gateway whose program has offered thousands of tools.
func (b *bench) manyTools() result {
	owner := b.roundtrip(b.folder()).visitor()
	page := func(count int) func() time.Duration {
		opened := owner.post("/api/gateways", fields{"source": "task: Hi\nscript: [{say: Hello}]"}).text()
		tools := make([]fields, count)
		for i := range tools {
			tools[i] = fields{"name": fmt.Sprint("tool_", i), "description": fmt.Sprintf("Read shelf %d.", i), "input_schema": fields{
				"type": "object", "properties": fields{"row": fields{"type": "integer", "description": "The row, from the top."}},
			}}
		}
		owner.post(find(opened, `(/g/[^"]+)"`)+"/v1/messages", fields{
			"model": "any", "max_tokens": 100, "tools": tools, "messages": []fields{{"role": "user", "content": "Hi"}},
		})
		path := find(opened, `"page":"([^"]+)"`)
		return func() time.Duration { return timed(func() { owner.get(path) }) }
	}
	usual, larger := b.many(500), b.many(5000)
	largerTime, usualTime := inTurns(b.many(7), page(larger), page(usual))
	return result{What: fmt.Sprintf("a gateway's page with %d tools against %d", larger, usual), Figures: []figure{
		milliseconds("opening", largerTime).besideTime(usualTime).atMost(15),
	}}
}

// largeReply gives a model's reply of 30 MB to a new server, in each of its forms.
func (b *bench) largeReply() result {
	size := b.many(30_000_000)
	stream := func(text string) string {
		event := `data: {"id":"chatcmpl-` + strings.Repeat("0", 100) + `","object":"chat.completion.chunk","model":"any",` +
			`"choices":[{"index":0,"delta":{"content":"` + text + `"},"finish_reason":null}]}` + "\n\n"
		return strings.Repeat(event, size/len(event)) + "data: [DONE]\n\n"
	}
	memoryAfter := func(contentType, body string) float64 {
		provider := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", contentType)
			_, _ = io.WriteString(w, body)
		}))
		defer provider.Close()
		data := b.folder()
		config := filepath.Join(data, "config.yaml")
		check(os.WriteFile(config, fmt.Appendf(nil, "providers: {local: {base_url: %q}}", provider.URL+"/v1"), 0o600))
		s := b.roundtrip(data, "--config", config)
		defer s.kill()
		owner := s.instructor()
		id := find(owner.post("/api/runs", fields{"source": "task: Hi", "provider": "local", "model": "any"}).text(), `"id":"(\w+)"`)
		owner.follow("/ws/runs/"+id+"?until=0", func(io.Reader) {})
		return s.memory() / 1e6
	}
	plain := `{"choices":[{"message":{"content":"` + strings.Repeat("word ", size/5) + `"}}]}`
	return result{What: fmt.Sprintf("the server's memory after a model's response of %.1f MB", float64(size)/1e6), Figures: []figure{
		amount("a stream with a word in each event", memoryAfter("text/event-stream", stream("word ")), "MB").atMost(400),
		amount("a stream with too much text", memoryAfter("text/event-stream", stream(strings.Repeat("word ", 2000))), "MB").atMost(400),
		amount("a plain reply with too much text", memoryAfter("application/json", plain), "MB").atMost(400),
	}}
}
