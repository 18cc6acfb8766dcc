package provider

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Refusal is an error status, or a connection that failed. No model has worked for it.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// statusError says what to do about a refusal, and marks those that the vendors' SDKs would try again.
func (c *Client) statusError(answer *http.Response, body string) error {
	status, wait := answer.StatusCode, askedWait(answer.Header, body)
	cause := fmt.Sprint("the provider answered ", status)
	if said := wire.ErrorMessage(body); said != "" && !strings.HasPrefix(said, "<") { // a proxy's HTML page says nothing more
		cause += ": “" + words.Clip(said, 140) + "”"
	}
	err := Refusal(c.advice(answer, body, wait) + ". " + words.Capital(cause))
	passing := status == http.StatusRequestTimeout || status == http.StatusConflict || status == http.StatusTooManyRequests || status >= 500
	if told := answer.Header.Get("X-Should-Retry"); told != "" {
		passing = told == "true"
	}
	switch {
	case passing && wait <= c.vendor.longestWait:
		return sim.PassingError{Err: err, Cause: cause, Wait: max(0, wait)}
	case passing && c.vendor.ignoresLongWait:
		return sim.PassingError{Err: err, Cause: cause}
	default:
		return err
	}
}

// advice also reads the body, because Gemini answers a bad key with 400, and the Responses API an unknown model.
func (c *Client) advice(answer *http.Response, body string, wait time.Duration) string {
	switch status := answer.StatusCode; {
	case status == http.StatusUnauthorized || status == http.StatusForbidden || strings.Contains(body, "API_KEY_INVALID"):
		return c.keyAdvice()
	case status == http.StatusNotFound || strings.Contains(body, "model_not_found"):
		return "check the model's name, and that the base URL and the dialect should lead to " + answer.Request.URL.Path
	case strings.Contains(body, "tool_use_failed"):
		return "the model wrote a call that the provider itself rejected, so run it again or make the tool's schema clearer"
	case status == http.StatusTooManyRequests && wait >= time.Second:
		return fmt.Sprintf("a rate limit was reached, so wait %s and run it again", wait.Round(time.Second))
	case status == http.StatusTooManyRequests:
		return "a rate limit or quota was reached, so wait a while and run it again"
	case status >= 500:
		return "the fault is on the provider's side, so run it again later"
	case status < 400:
		return "this address redirects, so give the final one as the base URL"
	default:
		return "the request was not accepted, so change what the provider objects to"
	}
}

func (c *Client) keyAdvice() string {
	if c.settings.Key == "" {
		return "no key was sent, so if this server needs one, name its variable with " + cmp.Or(c.settings.KeyPlace, "key_env")
	}
	return "the key was not accepted, so check " + cmp.Or(c.settings.KeyPlace, "it")
}

func askedWait(header http.Header, body string) time.Duration {
	spellings := []string{header.Get("Retry-After-Ms") + "ms", header.Get("Retry-After") + "s"}
	for _, detail := range jsontext.Items(jsontext.At(json.RawMessage(body), "error", "details")) {
		spellings = append(spellings, jsontext.Plain(jsontext.At(detail, "retryDelay")))
	}
	for _, spelling := range spellings {
		if wait, err := time.ParseDuration(spelling); err == nil {
			return wait
		}
	}
	if date, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(date)
	}
	return 0
}
