package provider

import (
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim/wire"
)

// Passage is another program's request, to go to the model as it is.
type Passage struct {
	Dialect wire.Dialect
	Body    string
	Stream  bool        // for a dialect that asks for a stream in its URL
	Array   bool        // Gemini's stream without alt=sse
	Header  http.Header // of which only the API's version and betas go on
}

// Forward sends a passage under the client's key, and relays the answer to w as it arrives.
// It gives the status, which is zero if nothing was relayed, and all that w got.
func (c *Client) Forward(
	ctx context.Context, passage Passage, w http.ResponseWriter, sofar func(wire.Response),
) (int, wire.Response, error) {
	request, err := c.passageRequest(ctx, passage)
	if err != nil {
		return 0, wire.Response{}, Refusal(c.cause(ctx, err))
	}
	answer, response, err := c.do(request, func(answer *http.Response) { c.relayTo(w, answer) }, sofar) //nolint:bodyclose // do closes it
	if answer == nil {
		return 0, response, err
	}
	return answer.StatusCode, response, err
}

func (c *Client) passageRequest(ctx context.Context, passage Passage) (*http.Request, error) {
	path := VendorOf(passage.Dialect).pathFor(passage.Stream)
	if passage.Array {
		path, _, _ = strings.Cut(path, "?")
	}
	request, err := c.request(ctx, http.MethodPost, address(c.base, path, c.settings.Model), passage.Body)
	if err != nil {
		return nil, err
	}
	for _, name := range []string{"Anthropic-Version", "Anthropic-Beta", "Openai-Beta"} {
		if values := passage.Header.Values(name); values != nil {
			request.Header[name] = values
		}
	}
	return request, nil
}

// relayTo passes the headers on at once, and the body as it is read.
func (c *Client) relayTo(w http.ResponseWriter, answer *http.Response) {
	for _, name := range []string{"Content-Type", "Retry-After", "Retry-After-Ms", "X-Should-Retry", "Request-Id", "X-Request-Id"} {
		if value := answer.Header.Get(name); value != "" {
			w.Header().Set(name, c.Mask(value))
		}
	}
	w.WriteHeader(answer.StatusCode)
	relay := &relay{from: answer.Body, to: w, key: c.settings.Key}
	_ = relay.pass("") // a program that has gone is noticed at the next write
	answer.Body = relay
}

// relay passes on whatever is read through it. Even a stream under status 200 may repeat the key in
// an error, and in two pieces, so it holds back just those last bytes that could be the key's start.
type relay struct {
	from io.ReadCloser
	to   http.ResponseWriter
	key  string
	held string
}

func (r *relay) Read(buffer []byte) (int, error) {
	n, err := r.from.Read(buffer)
	text := words.Mask(r.held+string(buffer[:n]), r.key)
	safe := len(text)
	if err == nil {
		safe -= startOfKey(text, r.key)
	}
	r.held = text[safe:]
	if failed := r.pass(text[:safe]); failed != nil {
		return n, fmt.Errorf("the program stopped reading: %w", failed)
	}
	return n, err
}

func (r *relay) Close() error { return r.from.Close() }

func (r *relay) pass(text string) error {
	if _, err := io.WriteString(r.to, text); err != nil {
		return err
	}
	return http.NewResponseController(r.to).Flush()
}

// startOfKey measures the longest end of text that begins the key, in any spelling that words.Mask knows.
func startOfKey(text, key string) (longest int) {
	for _, spelling := range []string{key, strings.ReplaceAll(key, "/", `\/`), url.QueryEscape(key)} {
		for n := longest + 1; n < len(spelling); n++ {
			if strings.HasSuffix(text, spelling[:n]) {
				longest = n
			}
		}
	}
	return longest
}
