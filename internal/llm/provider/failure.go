package provider

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"roundtrip/internal/platform/jsontext"
	"roundtrip/internal/platform/words"
	"roundtrip/internal/sim"
	"roundtrip/internal/sim/wire"
)

// Asked to wait longer than this, a run stops and says for how long.
const longestWait = 2 * time.Minute

// Refusal is an error status, or a connection that failed. No model has worked for it.
type Refusal string

func (r Refusal) Error() string { return string(r) }

// refused is an answer that holds no reply. Its body matters too, since vendors use the statuses differently.
type refused struct {
	*http.Response
	body string
}

func (r refused) is(statuses ...int) bool { return slices.Contains(statuses, r.StatusCode) }

func (r refused) says(phrases ...string) bool {
	start := strings.ToLower(r.body[:min(len(r.body), 10_000)])
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(start, phrase) })
}

// Gemini answers a bad key with 400.
func (r refused) badKey() bool {
	return r.is(http.StatusUnauthorized) || (r.is(http.StatusBadRequest) && r.says("api_key_invalid"))
}

// OpenAI says so with 429, and Anthropic with 400.
func (r refused) noCredit() bool {
	return r.is(http.StatusPaymentRequired) || r.says("insufficient_quota", "billing_error", "credit balance is too low")
}

func (r refused) noSuchModel() bool {
	said := strings.ToLower(wire.ErrorMessage(r.body))
	return r.says("model_not_found") || (r.is(http.StatusNotFound) && json.Valid([]byte(r.body)) &&
		strings.Contains(said, "model") && !strings.Contains(said, strings.ToLower(r.Request.URL.Path)))
}

// strayed finds the answers with which a server hides a wrong path under status 200: its web page, or LM Studio's note.
func (r refused) strayed() bool {
	start := strings.TrimSpace(r.body[:min(len(r.body), 100)])
	return strings.HasPrefix(start, "<") || strings.HasPrefix(start, `{"error":"Unexpected endpoint`)
}

// explain says what to do about a refusal, and marks those that may pass by themselves.
func (c *Client) explain(answer refused) error {
	status, wait := answer.StatusCode, askedWait(answer.Header, answer.body)
	cause := fmt.Sprint("the provider answered ", status)
	if said := wire.ErrorMessage(answer.body); strings.HasPrefix(said, "<") {
		cause += " with a web page"
	} else if said != "" {
		cause += ": “" + words.Clip(said, 140) + "”"
	}
	advice, lasting := c.lastingAdvice(answer)
	err := Refusal(cmp.Or(advice, statusAdvice(status, wait)) + ". " + words.Capital(cause))
	passing := !lasting && (answer.is(http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests) || status >= 500)
	if told := answer.Header.Get("X-Should-Retry"); told != "" {
		passing = told == "true"
	}
	if passing && wait <= longestWait {
		return sim.PassingError{Err: err, Cause: cause, Wait: max(0, wait)}
	}
	return err
}

// lastingAdvice covers the causes that waiting does not mend, whatever their status.
func (c *Client) lastingAdvice(answer refused) (advice string, found bool) {
	switch {
	case answer.badKey():
		advice = c.keyAdvice()
	case answer.noCredit():
		advice = "the account has no credit left, so its owner must add some, or raise its spending limit"
	case answer.is(http.StatusForbidden) && c.settings.Key == "":
		advice = "the server does not allow this request; it may not take requests from this machine, and " + c.keyAdvice()
	case answer.is(http.StatusForbidden):
		advice = "this request is not allowed, so check that the account may use this model, and from this country and network"
	case answer.noSuchModel():
		advice = "the provider has no such model for this account, so check the model's name"
	case answer.is(http.StatusNotFound, http.StatusMethodNotAllowed, http.StatusOK):
		advice = "the server has no API at " + answer.Request.URL.Path + ", so " + c.baseAdvice()
	case answer.says("http request to an https server", "plain http request was sent to https port"):
		advice = "this server speaks HTTPS, so start the base URL with https://"
	case answer.says("does not support tools", "requires --jinja", "--enable-auto-tool-choice"):
		advice = "this server does not offer tools with this model, so choose a model that has them, or switch them on in the server"
	case answer.is(http.StatusRequestEntityTooLarge),
		answer.says("context_length_exceeded", "maximum context length", "prompt is too long", "exceed_context_size"):
		advice = "the conversation is too long for this model, so make the tools return less, or give the model a larger context"
	case answer.says("invalid_encrypted_content"):
		advice = "the earlier replies are sealed for another account, so fork the run to go on with this key"
	case answer.says("unsupported_parameter") && answer.says(wire.LimitField):
		advice = "this server knows the reply limit by its other name, so set limit_field for it in the config file"
	case answer.is(http.StatusBadRequest) && answer.says("budget_tokens", "thinking.type", "adaptive thinking"):
		advice = "the thinking settings in the config file do not fit this model, so use the type adaptive, " +
			"or for an older model a budget_tokens of at least 1,024 and under the reply limit"
	case answer.says("tool_use_failed"):
		advice = "the model wrote a call that the provider itself rejected, so run it again or make the tool's schema clearer"
	}
	return advice, advice != ""
}

func statusAdvice(status int, wait time.Duration) string {
	again := "run it again later"
	if wait >= time.Second {
		again = fmt.Sprintf("wait %s and run it again", wait.Round(time.Second))
	}
	switch {
	case status == http.StatusTooManyRequests:
		return "a rate limit or quota was reached, so " + again
	case status >= 500, status == http.StatusRequestTimeout:
		return "the fault is on the provider's side, so " + again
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

// baseAdvice knows that OpenAI's base URLs end in the API's version, and that the others' stop before it.
func (c *Client) baseAdvice() string {
	base := strings.TrimSuffix(c.base.Path, "/")
	first, _, _ := strings.Cut(c.vendor.replyPath, "/")
	switch versioned := strings.HasPrefix(first, "v1"); {
	case strings.HasSuffix(base, "/"+c.vendor.replyPath):
		return "take /" + c.vendor.replyPath + " off the end of the base URL"
	case versioned && strings.HasSuffix(base, "/"+first):
		return "take /" + first + " off the end of the base URL"
	case !versioned && !strings.Contains(base, "/v1"):
		return "the base URL probably needs /v1 at its end"
	default:
		return "check the base URL, and that the server speaks the " + c.settings.Dialect.Name() + " dialect"
	}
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
