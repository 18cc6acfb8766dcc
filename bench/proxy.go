package main

import (
	"bufio"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// streamReply stands for a provider that begins at once, so that all delay is the gateway's.
func streamReply(w http.ResponseWriter, request *http.Request) {
	_, _ = io.Copy(io.Discard, request.Body)
	w.Header().Set("Content-Type", "text/event-stream")
	for _, choice := range []string{
		`"delta":{"role":"assistant","content":"It is"}`, `"delta":{"content":" free."}`, `"delta":{},"finish_reason":"stop"`,
	} {
		_, _ = fmt.Fprintf(w, `data: {"id":"reply","object":"chat.completion.chunk","model":"any","choices":[{"index":0,%s}]}`+"\n\n", choice)
		_ = http.NewResponseController(w).Flush()
	}
	_, _ = io.WriteString(w, "data: [DONE]\n\n")
}

func (b *bench) proxy() result {
	provider := httptest.NewServer(http.HandlerFunc(streamReply))
	b.afterwards(provider.Close)
	data := b.folder()
	config := filepath.Join(data, "config.yaml")
	check(os.WriteFile(config, fmt.Appendf(nil, "providers: {local: {base_url: %q}}", provider.URL+"/v1"), 0o600))
	opened := b.roundtrip(data, "--config", config).instructor().post("/api/gateways", fields{"provider": "local", "model": "any"})

	// Conversations of five requests each, so that some begin a run and some continue one.
	firstByte := func(base string) func() time.Duration {
		calls, messages := 0, ""
		return func() time.Duration {
			if calls%5 == 0 {
				messages = `{"role":"system","content":"You book rooms."}`
			} else {
				messages += `,{"role":"assistant","content":"It is free."}`
			}
			calls++
			messages += fmt.Sprintf(`,{"role":"user","content":"Is room %d free?"}`, calls)
			time.Sleep(5 * time.Millisecond)
			began := time.Now()
			response, err := http.Post(base+"/v1/chat/completions", "application/json",
				strings.NewReader(`{"model":"any","stream":true,"messages":[`+messages+`]}`))
			check(err)
			defer func() { _ = response.Body.Close() }()
			body := bufio.NewReader(response.Body)
			must(body.Peek(1))
			took := time.Since(began)
			find(string(must(io.ReadAll(body))), `(\[DONE\])`)
			return took
		}
	}
	calls := b.many(200)
	through, direct := inTurns(calls, firstByte(find(opened.text(), `"base_url":"([^"]+)"`)), firstByte(provider.URL))
	return result{What: fmt.Sprintf("the gateway as a proxy, medians of %d streamed calls", calls), Figures: []figure{
		milliseconds("to the body's first byte", through).besideTime(direct),
		milliseconds("added", through-direct).atMost(2),
	}}
}
